#include "exchange/smooth/wall.h"

#include <map>

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include "base/text.h"
#include "exchange/simplify/disjoint_sets.h"
#include "exchange/simplify/simplifier.h"
#include "exchange/smooth/formula_shape.h"
#include "exchange/smooth/section_mesher.h"
#include "exchange/smooth/walled_shape.h"
#include "jobs/parallel.h"
#include "terrain/formulas/formula_terrain.h"

namespace fieldstone::exchange {
namespace {

struct WholeMesh {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    std::vector<bool> is_singular;  ///< for each vertex of a surface; see `FormulaShape::singular_among`
};

struct SectionOfWall {
    Patch patch;
    std::vector<bool> is_singular;
};

using WallMesher = std::function<SectionOfWall(glm::ivec3 section)>;

std::vector<bool> singular_vertices(FormulaShape& shape, std::span<const MeshVertex> vertices, double cell) {
    std::vector<bool> is_singular;
    is_singular.reserve(vertices.size());
    Shape::in_batches(vertices.size(), [&](std::size_t first, std::size_t count) {
        std::vector<Segment> segments(count);
        std::ranges::transform(vertices.subspan(first, segments.size()), segments.begin(),
                               [&](const MeshVertex& vertex) {
                                   const glm::dvec3 way = cell / 8 * glm::dvec3(vertex.normal);
                                   return Segment{glm::dvec3(vertex.position) - way, glm::dvec3(vertex.position) + way};
                               });
        const terrain::LayerMask singular = shape.singular_among(segments);
        for (int i = 0; i < std::ssize(segments); ++i) {
            is_singular.push_back(singular.has(i));
        }
    });
    return is_singular;
}

/// The triangles where the equation holds.
std::vector<std::uint32_t> solutions_in(const WholeMesh& mesh) {
    std::vector<std::uint32_t> kept;
    for (auto first = mesh.indices.begin(); first != mesh.indices.end(); first += 3) {
        if (std::count_if(first, first + 3, [&](std::uint32_t vertex) { return mesh.is_singular[vertex]; }) < 2) {
            kept.insert(kept.end(), first, first + 3);
        }
    }
    return kept;
}

WholeMesh whole_mesh_of(const ExportJob& job, const SmoothGrid& grid, const std::function<WallMesher()>& make_mesher) {
    constexpr std::size_t most_triangles = 20'000'000;
    const glm::ivec3 sections = sections_of(grid);
    WholeMesh mesh;
    jobs::parallel_for_in_order(
        job.options.threads, static_cast<std::size_t>(sections.x) * sections.y * sections.z, make_mesher,
        [&](const WallMesher& mesher, std::size_t i) {
            job.progress.require_not_cancelled();
            return mesher(position_in(sections, i));
        },
        [&](const SectionOfWall& section) {
            const Patch& patch = section.patch;
            mesh.is_singular.insert(mesh.is_singular.end(), section.is_singular.begin(), section.is_singular.end());
            if ((mesh.indices.size() + patch.indices.size()) / 3 > most_triangles) {
                throw Error("the object is too large to be given a wall: its surface has over " +
                            counted(most_triangles, "triangle"));
            }
            for (const std::uint32_t index : patch.indices) {
                mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()) + index);
            }
            for (const MeshVertex& vertex : patch.vertices) {
                mesh.positions.push_back(vertex.position);
            }
        });
    return mesh;
}

/// The vertices of each connected piece of a mesh.
std::map<std::uint32_t, std::vector<glm::vec3>> pieces_of(WholeMesh mesh) {
    weld(mesh.positions, mesh.indices);
    DisjointSets sets(mesh.positions.size());
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        sets.join(mesh.indices[i], mesh.indices[i - i % 3]);
    }
    std::map<std::uint32_t, std::vector<glm::vec3>> pieces;
    for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        pieces[sets.root_of(vertex)].push_back(mesh.positions[vertex]);
    }
    return pieces;
}

/// The vertex nearest to the middle of those that are about the lowest.
glm::dvec3 middle_of_floor(const std::vector<glm::vec3>& vertices, double highest) {
    glm::dvec4 sum(0);
    for (const glm::dvec3 vertex : vertices) {
        sum += vertex.y <= highest ? glm::dvec4(vertex, 1) : glm::dvec4(0);
    }
    return *std::ranges::min_element(vertices, {}, [&](glm::dvec3 vertex) {
        return std::pair(vertex.y > highest, glm::distance(vertex, glm::dvec3(sum) / sum.w));
    });
}

void drain_or_plug(Wall& wall, const std::vector<glm::vec3>& cavity, double cell) {
    Wall::Plug bounds{cavity[0], cavity[0]};
    for (const glm::dvec3 vertex : cavity) {
        bounds = {glm::min(bounds.low, vertex), glm::max(bounds.high, vertex)};
    }
    const double radius = std::max(wall.thickness, cell);
    if (glm::distance(bounds.low, bounds.high) < 4 * radius) {
        wall.plugs.push_back({bounds.low - wall.spacing / 2, bounds.high + wall.spacing / 2});
        return;
    }
    const glm::dvec3 floor = middle_of_floor(cavity, bounds.low.y + wall.thickness / 8);
    if (const auto outside = wall.surface.nearest(floor + wall.origin, std::numeric_limits<float>::infinity())) {
        wall.drains.push_back({floor, glm::dvec3(outside->point) - wall.origin, radius});
    }
}

/// The wall without its drains and plugs.
Wall undrained_wall(const ExportJob& job, const ShapeProgram& program, const SmoothGrid& grid, double thickness) {
    // No wall needs to be thicker than the box is long.
    thickness = std::min(thickness, 2 * glm::length(grid.size));
    const double spacing = std::max(grid.cell, thickness / 4);
    const bool is_surface = formulas_of(job.region).is_surface;
    Region meshed = job.region;
    if (is_surface) {
        meshed.box = overlap(grown(meshed.box, static_cast<int>(thickness / 2 + 4 * spacing) + 1), world_box);
    }
    const glm::dvec3 origin = offset_between(meshed.box.min, job.region.box.min);
    const SmoothGrid ground_grid(meshed.box, 1 / spacing);
    const WholeMesh ground = whole_mesh_of(job, ground_grid, [&]() -> WallMesher {
        return [&, shape = std::make_shared<FormulaShape>(meshed, program)](glm::ivec3 section) {
            SectionOfWall result{mesh_section(*shape, ground_grid, section, false)};
            if (is_surface) {
                result.is_singular = singular_vertices(*shape, result.patch.vertices, spacing);
            }
            return result;
        };
    });
    const bool leaves_box = std::ranges::any_of(ground.positions, [&](glm::dvec3 position) {
        return glm::distance(glm::clamp(position, origin, origin + grid.size), position) > grid.margin;
    });
    const bool is_sheet = is_surface && leaves_box;
    TriangleTree surface(ground.positions, is_sheet ? solutions_in(ground) : ground.indices);
    return {program, meshed, origin, std::move(surface), thickness, spacing, is_sheet};
}

}  // namespace

std::unique_ptr<const Wall> plan_wall(const ExportJob& job, const ShapeProgram& program, const SmoothGrid& grid,
                                      double thickness) {
    auto wall = std::make_unique<Wall>(undrained_wall(job, program, grid, thickness));
    if (!wall->is_sheet) {
        const auto cavities = pieces_of(whole_mesh_of(job, grid, [&]() -> WallMesher {
            return [&, shape = std::shared_ptr(make_cavity_shape(*wall))](glm::ivec3 section) {
                return SectionOfWall{mesh_section(*shape, grid, section, false)};
            };
        }));
        for (const auto& [root, cavity] : cavities) {
            drain_or_plug(*wall, cavity, grid.cell);
        }
    }
    return wall;
}

}  // namespace fieldstone::exchange
