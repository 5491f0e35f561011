#pragma once

// The input of the writers of meshes. Positions are in blocks from the box's lowest corner, with Y up.

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "fieldstone/region.h"
#include "formats/mesh/material.h"

namespace fieldstone::formats {

/// Triangles of one material, anticlockwise as seen from outside.
struct Patch {
    std::vector<MeshVertex> vertices;
    std::vector<std::uint32_t> indices;

    /// Adds a polygon as a fan around its first corner.
    void add_polygon(std::span<const MeshVertex> corners) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        vertices.insert(vertices.end(), corners.begin(), corners.end());
        for (std::uint32_t corner = 2; corner < corners.size(); ++corner) {
            indices.insert(indices.end(), {first, first + corner - 1, first + corner});
        }
    }
};

/// The triangles of one section of a mesh. No patch is empty.
using Patches = std::map<Material, Patch>;

/// Adds an encoded section to the output. Commits are called one at a time, in the order of the sections.
using Commit = std::function<void()>;

/// Prepares a section for the output. Several threads may call an encoder at once.
using Encoder = std::function<Commit(Patches)>;

/// A mesh for viewing has textures or colours. A mesh for printing is a closed manifold of the solid blocks.
enum class Purpose : std::uint8_t { viewing, printing };

/// What a format of meshes is for, and how much it holds.
struct MeshFormat {
    std::string_view name;  ///< ".glb file"
    Purpose purpose = Purpose::viewing;
    std::uint64_t vertex_bytes = 0;    ///< the least that a vertex takes
    std::uint64_t triangle_bytes = 0;  ///< the least that a triangle takes
    std::uint64_t most_bytes = 0;      ///< the limit on the sum of both
    std::string_view limit;            ///< that limit in words for the user
    bool has_instances = false;

    /// Throws the `Error` for a mesh that is over the limit.
    [[noreturn]] void refuse_size() const {
        throw Error("the box is too large for a " + std::string(name) + ": the limit is " + std::string(limit));
    }
};

/// A named mesh in a scene.
struct SceneObject {
    std::string group;          ///< the name of its parent, in a format that has parents
    std::string name;           ///< unique, and of letters, digits, dashes and underscores
    int level = 0;              ///< above 0, it is a coarser copy, which is not shown with the rest
    bool is_collision = false;  ///< it is invisible, and only its positions count
};

/// Where an instance stands. Its mesh is scaled, then turned, and then moved.
struct InstancePose {
    glm::vec3 position{};
    int turns = 0;  ///< quarter turns, clockwise as seen from above
    glm::vec3 scale{1};
};

/// Takes a scene that need not fit in memory, because its objects come in parts.
class SceneWriter {
public:
    /// A writer holds about this many bytes of unfinished objects.
    static constexpr std::size_t gathered_bytes = 16 << 20;

    virtual ~SceneWriter() = default;

    [[nodiscard]] virtual const MeshFormat& format() const = 0;

    /// Prepares a part of an object, with at least one patch. Several threads may call it at once.
    [[nodiscard]] virtual Commit encode(const SceneObject& object, const Patches& patches) = 0;

    /// Says that the objects so far will get no more parts.
    virtual void end_objects() = 0;

    /// Adds one mesh that stands in many places. Only a format that `has_instances` is asked to.
    virtual void add_instances(const SceneObject& /*object*/, const Patches& /*patches*/,
                               std::span<const InstancePose> /*poses*/) {}
};

struct MeshSource {
    glm::ivec3 size{};  ///< the sides of the box, in blocks

    /// Sends the whole scene to a writer, ends its objects, and returns a summary with notes on the meshing. Throws
    /// `Error` for a scene that is empty, or too large for the format.
    std::function<Exported(SceneWriter&)> stream;
};

}  // namespace fieldstone::formats
