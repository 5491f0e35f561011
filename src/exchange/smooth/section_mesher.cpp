#include "exchange/smooth/section_mesher.h"

#include <glm/geometric.hpp>

#include "base/hash.h"
#include "exchange/smooth/cell_sampler.h"
#include "exchange/smooth/crossings.h"
#include "exchange/smooth/sharp_features.h"

namespace fieldstone::exchange {
namespace {

/// Fills each loop with a fan of triangles.
class FanBuilder {
public:
    FanBuilder(const Contours& contours, std::span<const Crossing> crossings, const Features& features)
        : contours_(contours), features_(features) {
        patch.vertices.reserve(crossings.size() + features.all.size());
        for (const Crossing& crossing : crossings) {
            patch.vertices.push_back({crossing.position, crossing.normal});
        }
        patch.indices.reserve(3 * contours.links.size());
    }

    void add(std::size_t index) {
        const Contours::Loop& loop = contours_.loops[index];
        const std::span links = contours_.links_of(loop);
        if (features_.of_loop[index] == Features::none) {
            for (std::size_t i = 2; i < links.size(); ++i) {
                patch.indices.insert(patch.indices.end(),
                                     {links[0].crossing, links[i - 1].crossing, links[i].crossing});
            }
            return;
        }
        first_of_fan_ = patch.vertices.size();
        const Feature& middle = features_.all[features_.of_loop[index]];
        for (std::size_t i = 0; i < links.size(); ++i) {
            const std::uint32_t from = links[i].crossing;
            const std::uint32_t to = links[(i + 1) % links.size()].crossing;
            if (const std::uint32_t bend = features_.of_link[loop.first + i]; bend != Features::none) {
                const Feature& corner = features_.all[bend];
                patch.indices.insert(patch.indices.end(), {vertex_of(middle, from), from, vertex_of(corner, from),
                                                           vertex_of(middle, to), vertex_of(corner, to), to});
            } else {
                patch.indices.insert(patch.indices.end(), {vertex_of(middle, from), from, to});
            }
        }
    }

    Patch patch;

private:
    /// A feature's vertex for a triangle that has the vertex of a crossing.
    std::uint32_t vertex_of(const Feature& feature, std::uint32_t crossing) {
        constexpr float alike = 0.98f;
        const MeshVertex wanted{feature.position,
                                feature.is_sharp ? patch.vertices[crossing].normal : glm::vec3(feature.normal)};
        for (std::size_t i = first_of_fan_; i < patch.vertices.size(); ++i) {
            if (patch.vertices[i].position == wanted.position &&
                glm::dot(patch.vertices[i].normal, wanted.normal) > alike) {
                return static_cast<std::uint32_t>(i);
            }
        }
        patch.vertices.push_back(wanted);
        return static_cast<std::uint32_t>(patch.vertices.size() - 1);
    }

    const Contours& contours_;
    const Features& features_;
    std::size_t first_of_fan_ = 0;
};

}  // namespace

bool is_too_intricate(Shape& shape, const SmoothGrid& grid) {
    constexpr int columns = 32;
    constexpr double most_refined = 50'000;
    const glm::ivec3 size = glm::min(grid.cells(), glm::ivec3(4, smooth_section_cells.y, 4));
    std::ptrdiff_t all = 0;
    std::ptrdiff_t refined = 0;
    for (int column = 0; column < columns; ++column) {
        glm::ivec3 first;
        for (int axis = 0; axis < 3; ++axis) {
            first[axis] = static_cast<int>(to_unit(hash_of(column, axis)) * (grid.cells()[axis] - size[axis] + 1));
        }
        shape.move_to(grid.point_at(SmoothGrid::steps * first), grid.point_at(SmoothGrid::steps * (first + size)));
        const std::vector<SampledCell> cells = sample_cells(shape, grid, first, first + size - 1);
        all += std::ssize(cells);
        refined += std::ssize(cells) - std::ranges::count_if(cells, is_plain);
    }
    const glm::dvec3 times = glm::dvec3(grid.cells()) / glm::dvec3(size);
    return refined > 4 * columns && 3 * refined > all &&
           static_cast<double>(refined) / columns * times.x * times.y * times.z > most_refined;
}

Patch mesh_section(Shape& shape, const SmoothGrid& grid, glm::ivec3 section, bool has_bulges) {
    const glm::ivec3 last_cell = grid.cells() - 1;
    const glm::ivec3 first = section * smooth_section_cells;
    const glm::ivec3 last =
        glm::mix(first + smooth_section_cells - 1, last_cell, glm::equal(section + 1, sections_of(grid)));

    // Features may lie outside their cells, and are looked for farther out still.
    constexpr int reach = 4;
    shape.move_to(grid.point_at(SmoothGrid::steps * (first - reach)),
                  grid.point_at(SmoothGrid::steps * (last + 1 + reach)));
    Contours contours = contours_of(sample_cells(shape, grid, glm::max(first - 1, 0), glm::min(last + 1, last_cell)),
                                    grid, first, last);

    std::vector<Segment> edges;
    edges.reserve(contours.edges.size());
    for (const Contours::Edge& edge : contours.edges) {
        edges.push_back({grid.point_at(edge.inside), grid.point_at(edge.outside)});
    }
    std::vector<Crossing> crossings = cross_edges(shape, grid, edges);
    Features features = find_bends(shape, grid, contours, crossings);
    cut_at_creases(grid, contours, crossings, features);
    add_middles(shape, grid, contours, crossings, has_bulges, features);
    FanBuilder fans(contours, crossings, features);
    for (std::size_t loop = 0; loop < contours.loops.size(); ++loop) {
        fans.add(loop);
    }
    return std::move(fans.patch);
}

}  // namespace fieldstone::exchange
