#pragma once

#include <limits>

#include "exchange/surface/streaming.h"

namespace fieldstone::exchange::scene {

using formats::Patches;
using formats::SceneObject;

// The objects of a tile, whose column and row are `place`.
[[nodiscard]] SceneObject ground_object(std::string_view place, int level, const ExportOptions& options);
[[nodiscard]] SceneObject collision_object(std::string_view place);
[[nodiscard]] SceneObject object_in(std::string_view group, std::string_view place);

/// Counts what goes into a scene, and passes it on to a writer if there is one.
class SceneOutput {
public:
    /// What an output without a writer throws once it has more triangles than it may.
    struct OverBudget : std::exception {};

    explicit SceneOutput(formats::SceneWriter& writer) : writer_(&writer), format_(writer.format()) {}

    /// An output that only tells whether a scene would keep a budget.
    SceneOutput(const formats::MeshFormat& format, std::uint64_t most_triangles)
        : format_(format), most_triangles_(most_triangles) {}

    [[nodiscard]] const formats::MeshFormat& format() const { return format_; }
    [[nodiscard]] const Tally& tally() const { return tally_; }

    // These are as in `formats::SceneWriter`, but there may be no patches. They throw `Error` for a scene that outgrows
    // the format.
    [[nodiscard]] Commit encode(const SceneObject& object, const SectionMesh& part);
    void end_objects();
    void add_instances(const SceneObject& object, const Patches& patches, std::span<const formats::InstancePose> poses);

    /// Adds a part of an object at once.
    void add(const SceneObject& object, Patches patches) { encode(object, {std::move(patches)})(); }

    void count(const Tally& part);

private:
    formats::SceneWriter* writer_ = nullptr;
    const formats::MeshFormat& format_;
    std::uint64_t most_triangles_ = std::numeric_limits<std::uint64_t>::max();
    Tally tally_;
};

}  // namespace fieldstone::exchange::scene
