// A scene as binary glTF 2.0: a node for each object and each instance, under a parent for each group.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/file_formats.h"
#include "formats/mesh/glb_primitives.h"

namespace fieldstone::formats {
namespace {

using GlbPrimitives = std::map<Material, GlbPrimitive>;

GlbPrimitives primitives_of(const SceneObject& object, const Patches& patches) {
    GlbPrimitives primitives;
    for (const auto& [material, patch] : patches) {
        primitives[material] = GlbPrimitive::of(material, patch, object.is_collision);
    }
    return primitives;
}

/// The fields of a node that put it in a pose, each after a comma. Those with the default value are left out.
std::string fields_of(const InstancePose& pose) {
    static constexpr std::array<std::string_view, 4> rotations{"", "0,-0.70710678,0,0.70710678", "0,1,0,0",
                                                               "0,0.70710678,0,0.70710678"};
    std::string text = fmt::format(R"(,"translation":[{},{},{}])", pose.position.x, pose.position.y, pose.position.z);
    if (pose.turns != 0) {
        text += fmt::format(R"(,"rotation":[{}])", rotations[pose.turns]);
    }
    if (pose.scale != glm::vec3(1)) {
        text += fmt::format(R"(,"scale":[{},{},{}])", pose.scale.x, pose.scale.y, pose.scale.z);
    }
    return text;
}

class GlbWriter final : public SceneWriter {
public:
    GlbWriter(const std::filesystem::path& path, glm::ivec3 size) : file_(path), primitives_(file_), size_(size) {}

    [[nodiscard]] const MeshFormat& format() const override { return glb_format; }

    [[nodiscard]] Commit encode(const SceneObject& object, const Patches& patches) override {
        return [this, object, primitives = primitives_of(object, patches)] { gather(object, primitives); };
    }

    void end_objects() override {
        for (auto& [name, open] : open_) {
            const std::size_t mesh = add_mesh(open);
            children_of(open.object).push_back(file_.add("nodes", {{"name", name}, {"mesh", mesh}}));
        }
        open_.clear();
        gathered_ = 0;
    }

    void add_instances(const SceneObject& object, const Patches& patches,
                       std::span<const InstancePose> poses) override {
        OpenObject whole{.object = object};
        whole.gathered = primitives_of(object, patches);
        const std::size_t mesh = add_mesh(whole);
        std::vector<std::size_t>& children = children_of(object);
        for (std::size_t i = 0; i < poses.size(); ++i) {
            children.push_back(file_.add_text(
                "nodes", fmt::format(R"({{"name":"{}_{}","mesh":{}{}}})", object.name, i, mesh, fields_of(poses[i]))));
        }
    }

    /// Each level of detail is a scene. Some importers load all scenes on top of each other, so the parent of a coarser
    /// level also stands beside the box.
    void finish() {
        for (const auto& [level, groups] : levels_) {
            std::vector<std::size_t> roots;
            roots.reserve(groups.size());
            for (const auto& [name, children] : groups) {
                nlohmann::json parent{{"name", name}, {"children", children}};
                if (level > 0) {
                    parent["translation"] = {level * (size_.x + size_.x / 8 + 1), 0, 0};
                } else if (name == collision_group_) {
                    // A path tracer shows holes where an invisible face lies exactly in a visible one.
                    parent["translation"] = {0.0013, -0.003, 0.0021};
                }
                roots.push_back(file_.add("nodes", parent));
            }
            file_.add("scenes", {{"name", level > 0 ? fmt::format("LOD{}", level) : "Scene"}, {"nodes", roots}});
        }
        file_.finish();
    }

private:
    struct OpenObject {
        SceneObject object;
        GlbPrimitives gathered;
        std::string written;  ///< the entries of the primitives that are in the file already
    };

    /// Parts are joined, so that a file has few primitives, but only so far that memory stays bounded.
    void gather(const SceneObject& object, const GlbPrimitives& primitives) {
        OpenObject& open = open_[object.name];
        open.object = object;
        if (object.is_collision) {
            collision_group_ = object.group;
        }
        for (const auto& [material, primitive] : primitives) {
            open.gathered[material].append(primitive);
            gathered_ += primitive.vertices.size() + primitive.indices.size() * sizeof(std::uint32_t);
        }
        if (gathered_ >= gathered_bytes) {
            for (auto& entry : open_) {
                write_gathered(entry.second);
            }
            gathered_ = 0;
        }
    }

    void write_gathered(OpenObject& open) {
        for (const auto& [material, primitive] : open.gathered) {
            open.written += open.written.empty() ? "" : ",";
            open.written += primitives_.add(material, primitive, open.object.is_collision).dump();
        }
        open.gathered.clear();
    }

    std::size_t add_mesh(OpenObject& open) {
        write_gathered(open);
        return file_.add_text("meshes",
                              fmt::format(R"({{"name":"{}","primitives":[{}]}})", open.object.name, open.written));
    }

    std::vector<std::size_t>& children_of(const SceneObject& object) { return levels_[object.level][object.group]; }

    GlbFile file_;
    GlbPrimitiveWriter primitives_;
    glm::ivec3 size_;
    std::map<std::string, OpenObject> open_;
    std::size_t gathered_ = 0;
    std::string collision_group_;
    std::map<int, std::map<std::string, std::vector<std::size_t>>> levels_;  ///< the nodes of each group of each level
};

}  // namespace

Exported write_glb(const MeshSource& source, const std::filesystem::path& path) {
    GlbWriter writer(path, source.size);
    Exported exported = source.stream(writer);
    writer.finish();
    return exported;
}

}  // namespace fieldstone::formats
