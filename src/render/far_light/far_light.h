#pragma once

#include <atomic>
#include <chrono>

#include "jobs/job_group.h"
#include "render/culling/cut_finder.h"
#include "render/far_light/far_light_maps.h"
#include "render/quality.h"
#include "render/terrain/mesh_pool.h"

namespace fieldstone::render {

/// Keeps the shadows and the sky light of the whole view up to date, and gives them to far_light.glsl.
///
/// A worker bakes them from the heights of the terrain whenever the terrain, the eye or the sun has moved enough, and
/// frames go on with the last result meanwhile.
class FarLight {
public:
    /// The world and the pool must outlive this object.
    FarLight(world::WorldStreamer& world, const MeshPool& pool, const Effects& effects)
        : world_(world), pool_(pool), side_(effects.far_light_side), has_near_shadows_(effects.shadow_cascades == 0) {}

    /// Binds the maps and the `FarLight` block for a frame. With `is_exact`, or after a jump in time, the maps are
    /// first brought up to date on this thread. `revision` must change with the meshes. Throws `OutOfDeviceMemory`.
    void bind(const Frame& frame, const Sky& sky, std::uint64_t revision, bool is_exact);

private:
    using Clock = std::chrono::steady_clock;

    /// What the uploaded maps were baked for.
    struct Baked {
        world::SweepAxes axes;
        BlockPos eye;
        double hours = 0;
        int levels = 0;
        int reach = 0;  ///< of each level, in its cells
        float near_middle = 0;
        int valley_floor = 0;
        int cover_at_eye = 0;
        bool is_eye_shaded = false;
    };

    /// All that a request follows from.
    struct Inputs {
        std::uint64_t revision = 0;
        BlockPos eye;
        glm::dvec3 towards_light{};

        friend bool operator==(const Inputs&, const Inputs&) = default;
    };

    [[nodiscard]] world::BakeRequest empty_request(const Inputs& inputs) const;
    void bake_nothing(const Inputs& inputs, double hours);
    [[nodiscard]] bool begin_bake(const Inputs& inputs, double hours);
    [[nodiscard]] bool step_bake();
    void take_bake();
    void move_mist(glm::dvec3 eye, bool is_exact);
    void bind_uniforms(const Frame& frame, const Sky& sky) const;

    world::WorldStreamer& world_;
    const MeshPool& pool_;
    int side_;
    bool has_near_shadows_;
    FarLightMaps maps_;
    Buffer uniforms_;
    Baked baked_;
    double mist_floor_ = 0;  ///< follows the valley floor slowly
    CutFinder cuts_;
    bool was_exact_ = false;
    bool has_loaded_ = false;

    // While there is a job, these belong to it until it sets `is_done_`.
    world::LightBaker baker_;
    Clock::duration baking_time_{};
    std::atomic<bool> is_done_ = false;

    Inputs requested_;
    double requested_hours_ = 0;
    int requested_reach_ = 0;
    Clock::time_point next_bake_;
    std::optional<jobs::JobGroup> job_;  // last, so that it stops before the rest is destroyed
};

}  // namespace fieldstone::render
