#include "exchange/scene/scene_output.h"

#include <fmt/format.h>

namespace fieldstone::exchange::scene {

SceneObject ground_object(std::string_view place, int level, const ExportOptions& options) {
    const std::string suffix = options.levels_of_detail > 0 ? fmt::format("_LOD{}", level) : "";
    const std::string group = level > 0 ? "Tiles" + suffix : "Tiles";
    const std::string name = fmt::format("Tile_{}{}", place, suffix);
    return {group, name, level};
}

SceneObject collision_object(std::string_view place) {
    SceneObject object = object_in("Collision", place);
    object.name += "-colonly";  // Godot makes a static body of it
    object.is_collision = true;
    return object;
}

SceneObject object_in(std::string_view group, std::string_view place) {
    SceneObject object;
    object.group = group;
    object.name = fmt::format("{}_{}", group, place);
    return object;
}

Commit SceneOutput::encode(const SceneObject& object, const SectionMesh& part) {
    const bool is_written = writer_ != nullptr && !part.patches.empty();
    return [this, tally = tally_of(part, format_),
            commit = is_written ? writer_->encode(object, part.patches) : Commit()] {
        count(tally);
        if (commit) {
            commit();
        }
    };
}

void SceneOutput::end_objects() {
    if (writer_ != nullptr) {
        writer_->end_objects();
    }
}

void SceneOutput::add_instances(const SceneObject& object, const Patches& patches,
                                std::span<const formats::InstancePose> poses) {
    count({.triangles = triangles_in(patches)});
    if (writer_ != nullptr) {
        writer_->add_instances(object, patches, poses);
    }
}

void SceneOutput::count(const Tally& part) {
    tally_.add(part);
    if (tally_.triangles > most_triangles_) {
        throw OverBudget();
    }
    if (tally_.bytes > format_.most_bytes) {
        format_.refuse_size();
    }
}

}  // namespace fieldstone::exchange::scene
