#include "world/relief/relief_mesh.h"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "world/relief/relief_water.h"

namespace fieldstone::world {
namespace {

using terrain::Heights;

constexpr int row = terrain::HeightGrid::side;
constexpr int side = ReliefMesh::side;
constexpr std::array<glm::ivec2, 8> around{{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

/// Water shows only where it covers the centre of a block, so lowering it by this puts the shore where blocks do.
constexpr float shore_offset = 0.5f;
constexpr float bottomless_depth = 64;

/// Ground that goes down without end is cut off this far below its lowest top.
constexpr float plinth_height = 32;

enum class Sheet : std::uint8_t { top, underside };

/// The column of the grid under a vertex of a sheet.
int cell_of(int vertex) {
    return (vertex / side + 1) * row + vertex % side + 1;
}

int neighbour_of(int cell, glm::ivec2 step) {
    return cell + step.y * row + step.x;
}

/// Open water and plains of one paint look the same with fewer triangles.
int spacing_for(std::span<const ReliefVertex> vertices) {
    const auto is_open_water = [](const ReliefVertex& vertex) {
        return vertex.water - vertex.ground.y > 6 && vertex.water_normal.y > 0.9999f;
    };
    const auto is_plain = [&](const ReliefVertex& vertex) {
        const bool is_wet_alike = (vertex.water > vertex.ground.y) == (vertices[0].water > vertices[0].ground.y);
        return vertex.normal.y > 0.9f && std::abs(vertex.hollow) < 0.01f && is_wet_alike &&
               vertex.paint.block == vertices[0].paint.block && vertex.stream.half_width == 0;
    };
    if (std::ranges::all_of(vertices, is_open_water)) {
        return 4;
    }
    return std::ranges::all_of(vertices, is_plain) ? 2 : 1;
}

/// The rows or columns of vertices to use. Both edges are among them.
std::vector<int> lines_every(int spacing) {
    std::vector<int> lines;
    for (int line = 0; line + spacing <= PatchKey::cells; line += spacing) {
        lines.push_back(line);
    }
    lines.push_back(PatchKey::cells);
    return lines;
}

class Builder {
public:
    Builder(ReliefMesh& mesh, const terrain::HeightSurvey& survey, terrain::HeightSampler& sampler)
        : mesh_(mesh),
          stride_(static_cast<float>(mesh.key.stride())),
          has_underside_(survey.bottom),
          ground_(sampler.ground()),
          water_(sampler.water(ground_)),
          underside_(has_underside_ ? sampler.underside() : ground_),
          top_paint_(relief_paints(sampler.top_paint(ground_), water_)),
          underside_paint_(has_underside_ ? relief_paints(sampler.underside_paint(ground_, underside_), water_)
                                          : top_paint_),
          streams_(sampler.streams()) {
        for (std::size_t cell = 0; cell < ground_.size(); ++cell) {
            water_[cell] -= shore_offset;
            ground_[cell] = std::isnan(ground_[cell]) ? water_[cell] - bottomless_depth : ground_[cell];
            underside_[cell] = std::fmin(underside_[cell], ground_[cell]);
            waist_[cell] = has_underside_ ? (ground_[cell] + underside_[cell]) / 2
                                          : std::min(survey.lowest, ground_[cell]) - plinth_height;
        }
        levels_ = water_levels(ground_, water_, stride_,
                               survey.sea ? std::optional(*survey.sea - shore_offset) : std::nullopt);
        for (int vertex = 0; vertex < side * side; ++vertex) {
            mesh_.surface.push_back(std::fmax(ground_[cell_of(vertex)], water_[cell_of(vertex)]));
        }
    }

    void add_sheet(Sheet sheet) {
        const auto first = static_cast<int>(mesh_.vertices.size());
        for (int vertex = 0; vertex < side * side; ++vertex) {
            mesh_.vertices.push_back(is_hole(vertex) ? rim_vertex(vertex) : solid_vertex(sheet, vertex));
        }
        const std::vector<int> lines = lines_every(spacing_for(std::span(mesh_.vertices).subspan(first)));
        for (std::size_t z = 1; z < lines.size(); ++z) {
            for (std::size_t x = 1; x < lines.size(); ++x) {
                const int near = lines[z - 1] * side;
                const int far = lines[z] * side;
                add_cell(sheet, first, {near + lines[x - 1], far + lines[x - 1], far + lines[x], near + lines[x]});
            }
        }
        // The four edges, all the same way round.
        std::array<std::vector<int>, 4> edges;
        for (const int line : lines) {
            edges[0].push_back(line);
            edges[1].push_back(line * side + PatchKey::cells);
            edges[2].insert(edges[2].begin(), PatchKey::cells * side + line);
            edges[3].insert(edges[3].begin(), line * side);
        }
        for (const std::vector<int>& edge : edges) {
            add_skirt(sheet, first, edge);
        }
    }

private:
    [[nodiscard]] bool is_hole(int vertex) const { return std::isnan(ground_[cell_of(vertex)]); }

    [[nodiscard]] glm::vec3 position_of(int vertex, float height) const {
        const glm::vec2 place = glm::vec2(glm::ivec2(vertex % side, vertex / side)) * stride_;
        return {place.x, height, place.y};
    }

    /// The upward normal, and how far the cell lies below its neighbours. Beside a hole, the slope carries on.
    [[nodiscard]] std::pair<glm::vec3, float> shape_at(const Heights& heights, int cell) const {
        const auto rise_to = [&](glm::ivec2 step) {
            return (heights[neighbour_of(cell, step)] - heights[cell]) / stride_;
        };
        glm::vec2 slope(0);
        float hollow = 0;
        for (const glm::ivec2 step : around) {
            if (const float rise = std::isnan(rise_to(step)) ? -rise_to(-step) : rise_to(step); !std::isnan(rise)) {
                slope += glm::vec2(step) * rise * (step.x * step.y == 0 ? 0.375f : 0.0625f);
                hollow += rise / around.size();
            }
        }
        const glm::vec3 normal = normalize(glm::vec3(-slope.x, 1, -slope.y));
        return {normal, hollow * normal.y};
    }

    [[nodiscard]] ReliefVertex solid_vertex(Sheet sheet, int vertex) const {
        const int cell = cell_of(vertex);
        if (sheet == Sheet::underside) {
            const auto [normal, hollow] = shape_at(underside_, cell);
            return {.ground = position_of(vertex, underside_[cell]),
                    .normal = -normal,
                    .water = underside_[cell] - far_from_water,
                    .hollow = -hollow,
                    .paint = underside_paint_[cell]};
        }
        const auto [normal, hollow] = shape_at(ground_, cell);
        const bool is_wet = !std::isnan(water_[cell]);
        return {.ground = position_of(vertex, ground_[cell]),
                .normal = normal,
                .water_normal = is_wet ? shape_at(water_, cell).first : glm::vec3(0, 1, 0),
                .water = levels_[cell],
                .hollow = hollow,
                .paint = top_paint_[cell],
                .stream = streams_[cell]};
    }

    /// A vertex over a hole moves towards the ground beside it, which rounds off the grid's steps.
    [[nodiscard]] ReliefVertex rim_vertex(int vertex) const {
        constexpr float pull = 0.7f;
        glm::vec3 inwards(0);
        float waist = 0;
        float depth = 0;
        float count = 0;
        ReliefPaint paint;
        for (const glm::ivec2 step : around) {
            if (const int cell = neighbour_of(cell_of(vertex), step); !std::isnan(ground_[cell])) {
                inwards += glm::vec3(step.x, 0, step.y);
                waist += waist_[cell];
                depth += std::isnan(water_[cell]) ? -far_from_water : water_[cell] - ground_[cell];
                ++count;
                paint = underside_paint_[cell];
            }
        }
        count = std::max(count, 1.0f);
        const glm::vec3 normal = normalize(glm::vec3(0, 0.01f, 0) - inwards);
        return {.ground = position_of(vertex, waist / count) + inwards * (pull * stride_ / count),
                .normal = normal,
                .water_normal = normal,
                .water = (waist + depth) / count,
                .paint = paint};
    }

    void add_triangle(Sheet sheet, std::array<int, 3> corners) {
        if (sheet == Sheet::underside) {
            std::swap(corners[1], corners[2]);
        }
        for (const int corner : corners) {
            mesh_.indices.push_back(static_cast<std::uint16_t>(corner));
        }
    }

    /// The diagonal runs along a rim, or else along the contour, which keeps ridges and shores from looking sawn.
    void add_cell(Sheet sheet, int first, std::array<int, 4> ring) {
        const auto cost = [&](int a, int b) {
            const float rise = std::abs(mesh_.vertices[first + a].ground.y - mesh_.vertices[first + b].ground.y);
            return is_hole(a) && is_hole(b) ? -1 : rise;
        };
        if (cost(ring[1], ring[3]) < cost(ring[0], ring[2])) {
            ring = {ring[1], ring[2], ring[3], ring[0]};
        }
        for (const auto& [a, b, c] : {std::array{ring[0], ring[1], ring[2]}, {ring[0], ring[2], ring[3]}}) {
            if (!is_hole(a) || !is_hole(b) || !is_hole(c)) {
                add_triangle(sheet, {first + a, first + b, first + c});
            }
        }
    }

    /// A wall from an edge into the ground: as far as the other sheet's wall, or to well below the whole edge.
    void add_skirt(Sheet sheet, int first, std::span<const int> edge) {
        float bottom = std::numeric_limits<float>::infinity();
        for (const int vertex : edge) {
            bottom = std::fmin(bottom, mesh_.surface[vertex] - 3 * stride_);
        }
        for (std::size_t i = 0; i < edge.size(); ++i) {
            ReliefVertex hem = mesh_.vertices[first + edge[i]];
            const float end = has_underside_ ? waist_[cell_of(edge[i])] : bottom;
            hem.drop = is_hole(edge[i]) ? 0 : std::max(hem.ground.y, hem.water) - end;
            const auto added = static_cast<int>(mesh_.vertices.size());
            mesh_.vertices.push_back(hem);
            if (i > 0 && !(is_hole(edge[i]) && is_hole(edge[i - 1]))) {
                add_triangle(sheet, {first + edge[i - 1], first + edge[i], added});
                add_triangle(sheet, {first + edge[i - 1], added, added - 1});
            }
        }
    }

    ReliefMesh& mesh_;
    float stride_;
    bool has_underside_;
    Heights ground_;
    Heights water_;
    Heights underside_;
    std::vector<ReliefPaint> top_paint_;
    std::vector<ReliefPaint> underside_paint_;
    terrain::Streams streams_;
    Heights levels_{};  ///< of the water, under dry ground too
    Heights waist_{};   ///< where the top would end if the column were at the rim
};

}  // namespace

PatchKey PatchKey::containing(glm::dvec2 place, int level) {
    const glm::ivec2 index = glm::floor((place - 0.5) / PatchKey{level}.width());
    return {level, index.x, index.y};
}

std::optional<float> ReliefMesh::surface_at(glm::vec2 place) const {
    const glm::vec2 at = glm::clamp(place / static_cast<float>(key.stride()), 0.0f, float{PatchKey::cells});
    const glm::ivec2 cell = glm::min(glm::ivec2(at), PatchKey::cells - 1);
    const glm::vec2 way = at - glm::vec2(cell);
    const auto along_row = [&](int z) {
        return glm::mix(surface[z * side + cell.x], surface[z * side + cell.x + 1], way.x);
    };
    const float height = glm::mix(along_row(cell.y), along_row(cell.y + 1), way.y);
    return std::isnan(height) ? std::nullopt : std::optional(height);
}

ReliefMesh build_relief_mesh(PatchKey key, int base, const terrain::HeightSurvey& survey,
                             terrain::HeightSampler& sampler) {
    const double stride = key.stride();
    sampler.bind({key.corner() - stride, stride, /*is_for_picture=*/true});
    ReliefMesh mesh{.key = key, .origin = {key.corner().x, base, key.corner().y}};
    Builder builder(mesh, survey, sampler);
    builder.add_sheet(Sheet::top);
    if (survey.bottom) {
        builder.add_sheet(Sheet::underside);
    }
    if (mesh.indices.empty()) {
        mesh.vertices.clear();
    }
    mesh.vertices.shrink_to_fit();
    mesh.indices.shrink_to_fit();
    mesh.lowest = terrain::HeightPlan::reach;
    mesh.highest = -mesh.lowest;
    for (const std::uint16_t index : mesh.indices) {
        const ReliefVertex& vertex = mesh.vertices[index];
        mesh.lowest = std::min(mesh.lowest, vertex.ground.y - std::max(vertex.drop, 0.0f));
        mesh.highest = std::max({mesh.highest, vertex.ground.y, vertex.water});
    }
    return mesh;
}

}  // namespace fieldstone::world
