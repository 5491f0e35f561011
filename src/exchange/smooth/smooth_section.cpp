#include "exchange/smooth/smooth_section.h"

#include <unordered_map>

#include <glm/geometric.hpp>

#include "base/box_geometry.h"
#include "exchange/smooth/cube_cuts.h"

namespace fieldstone::exchange {
namespace {

constexpr int edge_bisections = 10;
constexpr int bulge_bisections = 8;

/// A loop that the surface misses by more than this many blocks gets a vertex in its middle.
constexpr double least_bulge = 0.01;

/// The farthest that the middle of a loop of area 1 moves. A surface that is farther off has a crease there, which a
/// peak would only make ragged.
constexpr double greatest_bulge = 0.15;

/// A longer loop may cross one face twice, and a diagonal in that face could be the neighbour's too.
constexpr std::size_t longest_plain_loop = 5;

/// Slopes whose normal rises by more than this are painted as ground.
constexpr double steepest_top = 0.3;

class SectionMesher {
public:
    SectionMesher(const SmoothSection& section, TrueShape& shape, const Box& box)
        : section_(section), shape_(shape), size_(dimensions_of(box)), margin_(16.0 * finest_detail(box)) {}

    SectionMesh mesh(Purpose purpose) {
        find_loops();
        place_crossings();
        measure_loops();
        find_bulges();
        for (const Loop& loop : loops_) {
            add_loop(loop);
        }
        for (const Face face : all_faces) {
            add_caps(face);
        }
        if (purpose == Purpose::viewing) {
            const std::vector<std::uint32_t> colours = shape_.colours(spots_, section_.edits);
            for (std::size_t i = 0; i < colours.size(); ++i) {
                patch_.vertices[i].colour = colours[i];
            }
        }
        SectionMesh result{.approximations = {.has_bevelled_edits = is_edited()}};
        if (!patch_.indices.empty()) {
            result.patches[{}] = std::move(patch_);
        }
        return result;
    }

private:
    static constexpr std::uint32_t none = ~0U;

    /// Where the surface cuts an edge of the grid.
    struct Crossing {
        glm::dvec3 position{};
        glm::dvec3 normal{};
        std::uint32_t vertex = none;
    };

    struct Loop {
        glm::ivec3 cube;
        std::size_t first = 0;  ///< an index into `loop_crossings_`
        std::size_t size = 0;
        bool is_alone = false;  ///< whether its cube has no other loop
        glm::dvec3 middle{};
        glm::dvec3 area{};  ///< its area times its normal
        bool is_bulging = false;
    };

    [[nodiscard]] static bool is_own(glm::ivec3 cube) {
        return std::min({cube.x, cube.y, cube.z}) >= 1 &&
               std::max({cube.x, cube.y, cube.z}) <= SmoothSection::own_cubes;
    }

    /// A number for a point that is the same in each cube that has the point.
    [[nodiscard]] static int key_of(glm::ivec3 cube, CubePoint point) {
        const glm::ivec3 low = cube + offset_of(point.inside & point.outside);
        const int axis = std::countr_zero(static_cast<unsigned>(point.inside ^ point.outside) | 8U);
        return (row_index(low.y, low.z) * chunk_size + low.x) * 4 + axis;
    }

    /// The section's cubes that lie in the box, and so have a thickness.
    [[nodiscard]] Box cubes() const {
        glm::ivec3 first(0);
        glm::ivec3 last(0);
        for (int axis = 0; axis < 3; ++axis) {
            const TrueShape::Planes& planes = section_.planes[axis];
            first[axis] = static_cast<int>(std::ranges::count(planes, planes.front())) - 1;
            last[axis] = chunk_size - 1 - static_cast<int>(std::ranges::count(planes, planes.back()));
        }
        return {BlockPos() + first, BlockPos() + last};
    }

    [[nodiscard]] unsigned solid_corners(glm::ivec3 cube) const {
        const auto pair_at = [&](int y, int z) {
            return section_.solid[row_index(cube.y + y, cube.z + z)] >> cube.x & 3U;
        };
        return pair_at(0, 0) | pair_at(1, 0) << 2 | pair_at(0, 1) << 4 | pair_at(1, 1) << 6;
    }

    [[nodiscard]] std::span<const std::uint32_t> crossings_of(const Loop& loop) const {
        return std::span(loop_crossings_).subspan(loop.first, loop.size);
    }

    [[nodiscard]] bool is_edited() const {
        return !section_.edits.empty() && std::ranges::any_of(edges_, [&](const TrueShape::Segment& edge) {
            return section_.edits.at(shape_.block_at(edge.inside)) || section_.edits.at(shape_.block_at(edge.outside));
        });
    }

    void find_loops() {
        for_each_position(cubes(), [&](BlockPos p) {
            const glm::ivec3 cube(p.x, p.y, p.z);
            const unsigned solid = solid_corners(cube);
            if (solid == 0 || solid == whole_cube) {
                return;
            }
            const std::vector<CubePolygon>& polygons = cut_of(solid).loops;
            for (const CubePolygon& polygon : polygons) {
                loops_.push_back({cube, loop_crossings_.size(), polygon.size(), polygons.size() == 1});
                for (const CubePoint point : polygon) {
                    loop_crossings_.push_back(crossing_at(cube, point));
                }
            }
        });
    }

    std::uint32_t crossing_at(glm::ivec3 cube, CubePoint point) {
        std::uint32_t& index = crossing_of_key_[key_of(cube, point)];
        if (index == none) {
            index = static_cast<std::uint32_t>(edges_.size());
            edges_.push_back({section_.point_at(cube + offset_of(point.inside)),
                              section_.point_at(cube + offset_of(point.outside))});
        }
        return index;
    }

    /// Crossings keep clear of the ends of their edges, so that no two fall together.
    void place_crossings() {
        const std::vector<double> ways = shape_.crossings(edges_, edge_bisections, section_.edits);
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            const glm::dvec3 edge = edges_[i].outside - edges_[i].inside;
            const double least = margin_ / glm::length(edge);
            // The normal starts with a little of the edge, in case the loops around it cancel out.
            crossings_.push_back({edges_[i].inside + std::clamp(ways[i], least, 1 - least) * edge, 1e-9 * edge});
        }
    }

    /// Finds each loop's middle and area and each crossing's normal, and then drops the loops of the rim.
    void measure_loops() {
        for (Loop& loop : loops_) {
            const std::span corners = crossings_of(loop);
            for (const std::uint32_t corner : corners) {
                loop.middle += crossings_[corner].position / static_cast<double>(loop.size);
            }
            for (std::size_t i = 0; i < loop.size; ++i) {
                loop.area += 0.5 * glm::cross(crossings_[corners[i]].position - loop.middle,
                                              crossings_[corners[(i + 1) % loop.size]].position - loop.middle);
            }
            for (const std::uint32_t corner : corners) {
                crossings_[corner].normal += loop.area;
            }
        }
        std::erase_if(loops_, [](const Loop& loop) { return !is_own(loop.cube); });
    }

    /// Flat loops would lie inside every convex shape. Moving their middles onto the surface halves what is lost.
    void find_bulges() {
        std::vector<TrueShape::Segment> probes;
        probes.reserve(loops_.size());
        for (const Loop& loop : loops_) {
            const glm::dvec3 reach = greatest_bulge * loop.area / std::sqrt(glm::length(loop.area) + 1e-12);
            probes.push_back({loop.middle - reach, loop.middle + reach});
        }
        const std::vector<double> ways = shape_.crossings(probes, bulge_bisections, section_.edits);
        for (std::size_t i = 0; i < loops_.size(); ++i) {
            Loop& loop = loops_[i];
            const glm::dvec3 found = glm::mix(probes[i].inside, probes[i].outside, ways[i]);
            const glm::dvec3 peak = glm::clamp(found, section_.point_at(loop.cube) + margin_ / 2,
                                               section_.point_at(loop.cube + 1) - margin_ / 2);
            if (loop.is_alone && ways[i] > 0 && ways[i] < 1 && glm::distance(peak, loop.middle) > least_bulge) {
                loop.middle = peak;
                loop.is_bulging = true;
            }
        }
    }

    std::uint32_t add_vertex(glm::dvec3 position, glm::dvec3 normal, const TrueShape::Spot& spot) {
        patch_.vertices.push_back({position, normal});
        spots_.push_back(spot);
        return static_cast<std::uint32_t>(spots_.size() - 1);
    }

    std::uint32_t vertex_of(std::uint32_t index) {
        Crossing& crossing = crossings_[index];
        if (crossing.vertex == none) {
            const glm::dvec3 normal = glm::normalize(crossing.normal);
            crossing.vertex = add_vertex(crossing.position, normal, {edges_[index].inside, normal.y > steepest_top});
        }
        return crossing.vertex;
    }

    /// Turns `fan_` into triangles around its first vertex.
    void add_fan() {
        for (std::size_t i = 2; i < fan_.size(); ++i) {
            patch_.indices.insert(patch_.indices.end(), {fan_[0], fan_[i - 1], fan_[i]});
        }
        fan_.clear();
    }

    void add_loop(const Loop& loop) {
        glm::dvec3 normal(0, 1e-9, 0);
        for (const std::uint32_t crossing : crossings_of(loop)) {
            fan_.push_back(vertex_of(crossing));
            normal += patch_.vertices[fan_.back()].normal;
        }
        if (loop.is_bulging || loop.size > longest_plain_loop) {
            const TrueShape::Spot spot = spots_[fan_.front()];
            fan_.push_back(fan_.front());
            fan_.insert(fan_.begin(), add_vertex(loop.middle, glm::normalize(normal), spot));
        }
        add_fan();
    }

    void add_caps(Face face) {
        const int axis = axis_of(face);
        const Box all = cubes();
        glm::ivec3 first = glm::max(glm::ivec3(corner_of(all.min)), 1);
        glm::ivec3 last = glm::min(glm::ivec3(corner_of(all.max)), SmoothSection::own_cubes);
        const int plane = is_positive(face) ? last[axis] + 1 : first[axis];
        if (section_.planes[axis][plane] != (is_positive(face) ? size_[axis] : 0)) {
            return;
        }
        first[axis] = last[axis] = is_positive(face) ? plane - 1 : plane;
        cap_vertices_.clear();
        for_each_position({BlockPos() + first, BlockPos() + last}, [&](BlockPos p) {
            const glm::ivec3 cube(p.x, p.y, p.z);
            for (const CubePolygon& cap : cut_of(solid_corners(cube)).caps[index_of(face)]) {
                for (const CubePoint point : cap) {
                    fan_.push_back(cap_vertex(face, cube, point));
                }
                add_fan();
            }
        });
    }

    /// A cap has vertices of its own, for its flat normal.
    std::uint32_t cap_vertex(Face face, glm::ivec3 cube, CubePoint point) {
        const int key = key_of(cube, point);
        const auto [entry, is_new] = cap_vertices_.try_emplace(key);
        if (is_new) {
            const glm::dvec3 inside = section_.point_at(cube + offset_of(point.inside));
            const bool is_corner = point.inside == point.outside;
            entry->second =
                add_vertex(is_corner ? inside : crossings_[crossing_of_key_[key]].position, normal_of(face), {inside});
        }
        return entry->second;
    }

    const SmoothSection& section_;
    TrueShape& shape_;
    glm::ivec3 size_;
    double margin_;

    std::vector<std::uint32_t> crossing_of_key_ = std::vector<std::uint32_t>(4 * chunk_volume, none);
    std::vector<TrueShape::Segment> edges_;
    std::vector<Crossing> crossings_;  ///< one for each of `edges_`
    std::vector<Loop> loops_;
    std::vector<std::uint32_t> loop_crossings_;

    Patch patch_;
    std::vector<TrueShape::Spot> spots_;  ///< one for each vertex
    std::unordered_map<int, std::uint32_t> cap_vertices_;
    std::vector<std::uint32_t> fan_;
};

}  // namespace

TrueShape::Planes SmoothSection::planes_of(int section, int length) {
    TrueShape::Planes planes;
    for (int i = 0; i < chunk_size; ++i) {
        planes[i] = std::clamp<double>(section * own_cubes + i - 1.5, 0, length);
    }
    return planes;
}

SectionMesh smooth_faces(const SmoothSection& section, TrueShape& shape, const Box& box, Purpose purpose) {
    return SectionMesher(section, shape, box).mesh(purpose);
}

}  // namespace fieldstone::exchange
