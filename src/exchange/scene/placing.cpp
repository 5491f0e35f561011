#include "exchange/scene/placing.h"

#include <utility>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "base/hash.h"
#include "base/text.h"

namespace fieldstone::exchange::scene {
namespace {

/// Tells which meshes are copied for each placement, instead of being instanced.
struct Copying {
    bool of_trees = false;
    bool of_plants = false;

    Copying(const Instances& instances, const formats::MeshFormat& format) : of_trees(!format.has_instances) {
        const auto plants = std::ranges::count_if(instances.placements, [&](const Placement& placement) {
            return instances.meshes[placement.mesh].is_plant;
        });
        of_plants = of_trees || static_cast<std::size_t>(plants) > most_plant_nodes;
    }

    [[nodiscard]] bool includes(const InstancedMesh& mesh) const { return mesh.is_plant ? of_plants : of_trees; }
};

std::string_view group_of(bool is_plant) {
    return is_plant ? "Plants" : "Trees";
}

std::uint64_t triangles_of_cut_trees(const Instances& instances) {
    std::uint64_t triangles = instances.triangles;
    for (const InstancedMesh& mesh : instances.meshes) {
        triangles -= triangles_in(mesh.patches);
    }
    return triangles;
}

/// Drops plants or trees, evenly over the box, until copies of them take at most `room` triangles. Returns how many
/// they take.
std::uint64_t thin_copies(Instances& instances, bool of_plants, std::uint64_t room) {
    std::vector<std::pair<std::uint64_t, std::size_t>> lots;
    for (std::size_t i = 0; i < instances.placements.size(); ++i) {
        if (instances.meshes[instances.placements[i].mesh].is_plant == of_plants) {
            lots.emplace_back(hash_of(0, i), i);
        }
    }
    std::ranges::sort(lots);
    std::uint64_t triangles = 0;
    std::size_t kept = 0;
    for (; kept < lots.size(); ++kept) {
        const std::uint64_t more = triangles_in(instances.meshes[instances.placements[lots[kept].second].mesh].patches);
        if (triangles + more > room) {
            break;
        }
        triangles += more;
    }
    if (kept < lots.size()) {
        constexpr std::uint32_t dropped = ~0U;
        for (const auto& [lot, i] : std::span(lots).subspan(kept)) {
            instances.placements[i].mesh = dropped;
        }
        std::erase_if(instances.placements, [](const Placement& placement) { return placement.mesh == dropped; });
        instances.notes.push_back(
            fmt::format("this format has no instances, so the budget left room for only {}; "
                        ".glb keeps more",
                        counted(kept, of_plants ? "plant" : "tree")));
    }
    return triangles;
}

void add_copy(Patches& copies, const InstancedMesh& mesh, const Placement& placement) {
    const Placement turning{.turns = placement.turns, .scale = 1.0f / placement.scale};
    for (const auto& [material, patch] : mesh.patches) {
        Patch& copy = copies[material];
        const auto first = static_cast<std::uint32_t>(copy.vertices.size());
        for (const MeshVertex& vertex : patch.vertices) {
            copy.vertices.push_back({placement.place(vertex.position),
                                     glm::normalize(turning.place(vertex.normal)) + 0.0f, vertex.uv, vertex.colour});
        }
        for (const std::uint32_t index : patch.indices) {
            copy.indices.push_back(first + index);
        }
    }
}

void write_copies(const Instances& instances, std::span<const std::uint32_t> placements, std::string_view place,
                  SceneOutput& output) {
    constexpr std::uint64_t triangles_in_part = 1 << 15;
    for (const bool of_plants : {false, true}) {
        const SceneObject object = object_in(group_of(of_plants), place);
        Patches copies;
        for (const std::uint32_t i : placements) {
            const InstancedMesh& mesh = instances.meshes[instances.placements[i].mesh];
            if (mesh.is_plant == of_plants) {
                add_copy(copies, mesh, instances.placements[i]);
            }
            if (triangles_in(copies) >= triangles_in_part) {
                output.add(object, std::exchange(copies, {}));
            }
        }
        output.add(object, std::move(copies));
        output.end_objects();
    }
}

}  // namespace

Instances instances_within(const ExportJob& job, const formats::MeshFormat& format, std::uint64_t triangles) {
    if (format.has_instances) {
        return find_instances(job, {.triangles = triangles, .plants = most_plant_nodes});
    }
    Instances instances = find_instances(job, {.triangles = triangles / 4, .plants = most_plant_nodes});
    std::uint64_t room = triangles - triangles_of_cut_trees(instances);
    room -= thin_copies(instances, true, room / 8);
    thin_copies(instances, false, room);
    return instances;
}

std::uint64_t triangles_to_write(const Instances& instances, const formats::MeshFormat& format) {
    const Copying copying(instances, format);
    std::uint64_t triangles = triangles_of_cut_trees(instances);
    for (const InstancedMesh& mesh : instances.meshes) {
        triangles += copying.includes(mesh) ? 0 : triangles_in(mesh.patches);
    }
    for (const Placement& placement : instances.placements) {
        const InstancedMesh& mesh = instances.meshes[placement.mesh];
        triangles += copying.includes(mesh) ? triangles_in(mesh.patches) : 0;
    }
    return triangles;
}

void write_instances(const ExportJob& job, const Instances& instances, const Tiling& tiling, SceneOutput& output) {
    const Copying copying(instances, output.format());
    std::vector<std::vector<std::uint32_t>> copies_in_tiles(tiling.count());
    std::vector<std::vector<formats::InstancePose>> poses(instances.meshes.size());
    for (std::uint32_t i = 0; i < instances.placements.size(); ++i) {
        const Placement& placement = instances.placements[i];
        if (copying.includes(instances.meshes[placement.mesh])) {
            copies_in_tiles[tiling.tile_at(placement.position)].push_back(i);
        } else {
            poses[placement.mesh].push_back({placement.position, placement.turns, placement.scale});
        }
    }
    for (std::uint32_t tile = 0; tile < tiling.count(); ++tile) {
        job.progress.require_not_cancelled();
        if (const Box part = tiling.blocks_of(tile); part.contains(part.min)) {
            output.add(object_in(group_of(false), tiling.name_of(tile)), instances.cut_trees_in(part));
        }
        write_copies(instances, copies_in_tiles[tile], tiling.name_of(tile), output);
    }
    for (std::size_t i = 0; i < poses.size(); ++i) {
        if (!poses[i].empty()) {
            SceneObject object;
            object.group = group_of(instances.meshes[i].is_plant);
            object.name = instances.meshes[i].name;
            output.add_instances(object, instances.meshes[i].patches, poses[i]);
        }
    }
}

}  // namespace fieldstone::exchange::scene
