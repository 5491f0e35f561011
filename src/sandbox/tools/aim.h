#pragma once

#include "fieldstone/preview.h"
#include "fieldstone/world.h"
#include "jobs/task.h"
#include "sandbox/tools/tool_table.h"
#include "terrain/block_cache.h"

namespace fieldstone::sandbox {

/// Finds the block that the player points at, as far as they can see. Past the loaded chunks it follows the ray through
/// the true blocks in the background, so a distant hit may be that of a moment ago.
class Aim {
public:
    /// The site and its world must outlive this object.
    Aim(const Site& site, const World& world) : site_(site), world_(world) {}

    /// Looks through any preview that the world shows, so that a brush does not climb its own hill.
    [[nodiscard]] std::optional<RayHit> cast(const Ray& ray, ToolInfo::Aims aims, const CommandPreview& shown);

private:
    struct FarCast {
        glm::dvec3 origin{};
        glm::dvec3 direction{};
        ToolInfo::Aims aims = ToolInfo::Aims::at_blocks;
        std::uint64_t event_count = 0;
        std::shared_ptr<const terrain::CompiledRecipe> terrain;

        friend bool operator==(const FarCast&, const FarCast&) = default;
    };

    void start(const FarCast& cast);

    const Site& site_;
    const World& world_;
    std::shared_ptr<const terrain::BlockCache> far_blocks_;
    FarCast started_;
    bool is_far_ = false;  ///< every ray since the last one that was started has left the loaded chunks
    std::optional<RayHit> far_hit_;
    jobs::Task<std::optional<RayHit>> casting_;
};

}  // namespace fieldstone::sandbox
