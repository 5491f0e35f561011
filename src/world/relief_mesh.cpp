#include "world/relief_mesh.h"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::world {
namespace {

using terrain::Heights;

constexpr int row = terrain::HeightGrid::side;
constexpr int side = ReliefMesh::side;
constexpr std::array<glm::ivec2, 8> around{{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

/// Water shows only where it covers the centre of a block, so this much lower its shore is where the blocks have it.
constexpr float shore_offset = 0.5f;
constexpr float far_from_water = 16;
constexpr float bottomless_depth = 64;

enum class Sheet : std::uint8_t { top, underside };

/// The column of the grid under a vertex of a sheet.
int cell_of(int vertex) {
    return (vertex / side + 1) * row + vertex % side + 1;
}

int neighbour_of(int cell, glm::ivec2 step) {
    return cell + step.y * row + step.x;
}

class Builder {
public:
    Builder(ReliefMesh& mesh, const terrain::HeightSurvey& survey, terrain::HeightSampler& sampler)
        : mesh_(mesh),
          stride_(static_cast<float>(mesh.key.stride())),
          sea_(survey.sea),
          ground_(sampler.ground()),
          water_(sampler.water(ground_)),
          underside_(survey.keel ? sampler.underside() : ground_) {
        for (std::size_t cell = 0; cell < ground_.size(); ++cell) {
            water_[cell] -= shore_offset;
            ground_[cell] = std::isnan(ground_[cell]) ? water_[cell] - bottomless_depth : ground_[cell];
            underside_[cell] = std::fmin(underside_[cell], ground_[cell]);
            waist_[cell] = survey.keel ? (ground_[cell] + underside_[cell]) / 2 : ground_[cell] - stride_;
        }
        for (int vertex = 0; vertex < side * side; ++vertex) {
            mesh_.surface.push_back(std::fmax(ground_[cell_of(vertex)], water_[cell_of(vertex)]));
        }
    }

    void add_sheet(Sheet sheet, bool has_underside) {
        const auto first = static_cast<int>(mesh_.vertices.size());
        for (int vertex = 0; vertex < side * side; ++vertex) {
            mesh_.vertices.push_back(is_hole(vertex) ? rim_vertex(vertex) : solid_vertex(sheet, vertex));
        }
        for (int z = 0; z < TileKey::cells; ++z) {
            for (int x = 0; x < TileKey::cells; ++x) {
                add_cell(sheet, first, z * side + x);
            }
        }
        // Each edge as its first vertex and the step to the next, all the same way round.
        constexpr int last = side * side - 1;
        for (const auto& [start, step] : {std::pair{0, 1}, {side - 1, side}, {last, -1}, {last - side + 1, -side}}) {
            add_skirt(sheet, has_underside, first, start, step);
        }
    }

private:
    [[nodiscard]] bool is_hole(int vertex) const { return std::isnan(ground_[cell_of(vertex)]); }

    [[nodiscard]] glm::vec3 position_of(int vertex, float height) const {
        const glm::vec2 place = glm::vec2(glm::ivec2(vertex % side, vertex / side)) * stride_;
        return {place.x, height, place.y};
    }

    /// The upward normal, and how far the cell lies below its neighbours. Those with no height count as `missing`.
    [[nodiscard]] std::pair<glm::vec3, float> shape_at(const Heights& heights, int cell, float missing) const {
        glm::vec2 slope(0);
        float hollow = 0;
        for (const glm::ivec2 step : around) {
            const float height = heights[neighbour_of(cell, step)];
            const float rise = ((std::isnan(height) ? missing : height) - heights[cell]) / stride_;
            slope += glm::vec2(step) * rise * (step.x * step.y == 0 ? 0.375f : 0.0625f);
            hollow += rise / around.size();
        }
        return {normalize(glm::vec3(-slope.x, 1, -slope.y)), hollow};
    }

    /// For a dry cell, the level of the water next to it, or else of the sea.
    [[nodiscard]] float water_level(int cell) const {
        if (!std::isnan(water_[cell])) {
            return water_[cell];
        }
        float level = water_[cell];
        for (const glm::ivec2 step : around) {
            level = std::fmax(level, water_[neighbour_of(cell, step)]);
        }
        if (!std::isnan(level)) {
            return std::min(level, ground_[cell] - 0.01f);
        }
        return sea_ && *sea_ - shore_offset < ground_[cell] ? *sea_ - shore_offset : ground_[cell] - far_from_water;
    }

    [[nodiscard]] ReliefVertex solid_vertex(Sheet sheet, int vertex) const {
        const int cell = cell_of(vertex);
        if (sheet == Sheet::underside) {
            const auto [normal, hollow] = shape_at(underside_, cell, waist_[cell]);
            return {.ground = position_of(vertex, underside_[cell]),
                    .normal = -normal,
                    .water = underside_[cell] - far_from_water,
                    .hollow = -hollow};
        }
        const auto [normal, hollow] = shape_at(ground_, cell, waist_[cell]);
        const bool is_wet = !std::isnan(water_[cell]);
        return {.ground = position_of(vertex, ground_[cell]),
                .normal = normal,
                .water_normal = is_wet ? shape_at(water_, cell, water_[cell]).first : glm::vec3(0, 1, 0),
                .water = water_level(cell),
                .hollow = hollow};
    }

    /// A vertex over a hole moves towards the ground beside it, which rounds off the grid's steps.
    [[nodiscard]] ReliefVertex rim_vertex(int vertex) const {
        constexpr float pull = 0.7f;
        glm::vec3 inwards(0);
        float waist = 0;
        float depth = 0;
        float count = 0;
        for (const glm::ivec2 step : around) {
            if (const int cell = neighbour_of(cell_of(vertex), step); !std::isnan(ground_[cell])) {
                inwards += glm::vec3(step.x, 0, step.y);
                waist += waist_[cell];
                depth += std::isnan(water_[cell]) ? -far_from_water : water_[cell] - ground_[cell];
                ++count;
            }
        }
        count = std::max(count, 1.0f);
        const glm::vec3 normal = normalize(glm::vec3(0, 0.01f, 0) - inwards);
        return {.ground = position_of(vertex, waist / count) + inwards * (pull * stride_ / count),
                .normal = normal,
                .water_normal = normal,
                .water = (waist + depth) / count};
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
    void add_cell(Sheet sheet, int first, int vertex) {
        const auto cost = [&](int a, int b) {
            const float rise = std::abs(mesh_.vertices[first + a].ground.y - mesh_.vertices[first + b].ground.y);
            return is_hole(a) && is_hole(b) ? -1 : rise;
        };
        std::array ring{vertex, vertex + side, vertex + side + 1, vertex + 1};
        if (cost(ring[1], ring[3]) < cost(ring[0], ring[2])) {
            std::ranges::rotate(ring, ring.begin() + 1);
        }
        for (const auto& [a, b, c] : {std::array{ring[0], ring[1], ring[2]}, {ring[0], ring[2], ring[3]}}) {
            if (!is_hole(a) || !is_hole(b) || !is_hole(c)) {
                add_triangle(sheet, {first + a, first + b, first + c});
            }
        }
    }

    /// A wall from an edge into the ground: as far as the other sheet's wall, or to well below the whole edge.
    void add_skirt(Sheet sheet, bool has_underside, int first, int start, int step) {
        float bottom = std::numeric_limits<float>::infinity();
        for (int i = 0; i < side; ++i) {
            bottom = std::fmin(bottom, mesh_.surface[start + i * step] - 3 * stride_);
        }
        for (int i = 0; i < side; ++i) {
            const int vertex = start + i * step;
            ReliefVertex hem = mesh_.vertices[first + vertex];
            const float end = has_underside ? waist_[cell_of(vertex)] : bottom;
            hem.drop = is_hole(vertex) ? 0 : std::max(hem.ground.y, hem.water) - end;
            const auto added = static_cast<int>(mesh_.vertices.size());
            mesh_.vertices.push_back(hem);
            if (i > 0 && !(is_hole(vertex) && is_hole(vertex - step))) {
                add_triangle(sheet, {first + vertex - step, first + vertex, added});
                add_triangle(sheet, {first + vertex - step, added, added - 1});
            }
        }
    }

    ReliefMesh& mesh_;
    float stride_;
    std::optional<float> sea_;
    Heights ground_;
    Heights water_;
    Heights underside_;
    Heights waist_{};  ///< where the sheets would meet if the column were at the rim
};

}  // namespace

TileKey TileKey::containing(glm::dvec2 place, int level) {
    const glm::ivec2 index = glm::floor((place - 0.5) / TileKey{level}.width());
    return {level, index.x, index.y};
}

std::optional<float> ReliefMesh::surface_at(glm::vec2 place) const {
    const glm::vec2 at = glm::clamp(place / static_cast<float>(key.stride()), 0.0f, float{TileKey::cells});
    const glm::ivec2 cell = glm::min(glm::ivec2(at), TileKey::cells - 1);
    const glm::vec2 way = at - glm::vec2(cell);
    const auto along_row = [&](int z) {
        return glm::mix(surface[z * side + cell.x], surface[z * side + cell.x + 1], way.x);
    };
    const float height = glm::mix(along_row(cell.y), along_row(cell.y + 1), way.y);
    return std::isnan(height) ? std::nullopt : std::optional(height);
}

ReliefMesh build_relief_mesh(TileKey key, int base, const terrain::HeightSurvey& survey,
                             terrain::HeightSampler& sampler) {
    const double stride = key.stride();
    sampler.bind({key.corner() - stride, stride});
    ReliefMesh mesh{.key = key, .origin = {key.corner().x, base, key.corner().y}};
    Builder builder(mesh, survey, sampler);
    builder.add_sheet(Sheet::top, survey.keel.has_value());
    if (survey.keel) {
        builder.add_sheet(Sheet::underside, true);
    }
    if (mesh.indices.empty()) {
        mesh.vertices = std::vector<ReliefVertex>();
    }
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
