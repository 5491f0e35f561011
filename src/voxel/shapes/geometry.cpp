#include "voxel/shapes/geometry.h"

#include <algorithm>
#include <map>
#include <mutex>

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include "base/coordinates.h"
#include "fieldstone/error.h"

namespace fieldstone::shapes {
namespace {

constexpr int squares = sixteenths * sixteenths;

struct PolygonTable {
    std::mutex mutex;
    std::map<std::array<int, 4>, int> numbers;
    std::vector<Polygon> polygons;
};

/// The table is never destroyed, because workers may outlive `main`.
PolygonTable& polygon_table() {
    static auto* const table = new PolygonTable;
    return *table;
}

int number_of(const Polygon& polygon) {
    std::array<int, 4> key{};
    std::ranges::transform(polygon, key.begin(), [](glm::ivec3 at) { return at.x | at.y << 8 | at.z << 16; });
    PolygonTable& table = polygon_table();
    const std::scoped_lock lock(table.mutex);
    if (!table.numbers.contains(key)) {
        if (table.polygons.size() == most_polygons) {
            throw Error("the shapes have too many different faces");
        }
        table.numbers[key] = static_cast<int>(table.polygons.size());
        table.polygons.push_back(polygon);
    }
    return table.numbers[key];
}

/// A point from its height along an axis and its place on the other two.
glm::ivec3 point_at(int axis, int height, int u, int v) {
    return axis == 0 ? glm::ivec3(height, u, v) : axis == 1 ? glm::ivec3(u, height, v) : glm::ivec3(u, v, height);
}

glm::ivec3 cross(glm::ivec3 a, glm::ivec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The small cubes of a cell, each with a number for its material or 0.
class SmallGrid {
public:
    explicit SmallGrid(std::span<const FilledBox> boxes) {
        for (const auto& [box, material] : boxes) {
            const auto known = std::ranges::find(materials_, material) - materials_.begin();
            materials_.resize(std::max<std::size_t>(materials_.size(), known + 1), material);
            for_each_position({{box.low.x, box.low.y, box.low.z}, {box.high.x - 1, box.high.y - 1, box.high.z - 1}},
                              [&](BlockPos p) {
                                  cubes_[index({p.x, p.y, p.z})] = static_cast<std::uint8_t>(known + 1);
                              });
        }
    }

    /// Adds the faces of one layer of cubes, merged into rectangles.
    void add_faces(Face side, int layer, std::vector<ShapeFace>& faces) const {
        std::array<std::uint8_t, squares> shown{};
        const int beyond = layer + (is_positive(side) ? 1 : -1);
        for (int i = 0; i < squares; ++i) {
            const auto at = [&](int height) {
                return cubes_[index(point_at(axis_of(side), height, i % sixteenths, i / sixteenths))];
            };
            shown[i] = beyond < 0 || beyond == sixteenths || at(beyond) == 0 ? at(layer) : 0;
        }
        for (int i = 0; i < squares; ++i) {
            if (const std::uint8_t material = shown[i]; material != 0) {
                const glm::ivec2 low(i % sixteenths, i / sixteenths);
                faces.push_back({rectangle(side, std::max(layer, beyond), low, take_rectangle(shown, low)),
                                 materials_[material - 1]});
            }
        }
    }

private:
    static int index(glm::ivec3 at) { return at.x + sixteenths * at.y + squares * at.z; }

    /// Clears the largest run of equal squares from `low` on and the equal runs after it, and returns where they end.
    static glm::ivec2 take_rectangle(std::array<std::uint8_t, squares>& shown, glm::ivec2 low) {
        const auto row = [&](int v) { return std::span(shown).subspan(v * sixteenths + low.x, sixteenths - low.x); };
        const std::uint8_t material = row(low.y)[0];
        const auto run = [&](int v) {
            return std::ranges::find_if(row(v), [&](std::uint8_t other) { return other != material; }) - row(v).begin();
        };
        const auto width = run(low.y);
        int v = low.y;
        for (; v < sixteenths && run(v) >= width; ++v) {
            std::ranges::fill(row(v).first(width), 0);
        }
        return {low.x + width, v};
    }

    static Polygon rectangle(Face side, int height, glm::ivec2 low, glm::ivec2 high) {
        const int axis = axis_of(side);
        Polygon corners{point_at(axis, height, low.x, low.y), point_at(axis, height, high.x, low.y),
                        point_at(axis, height, high.x, high.y), point_at(axis, height, low.x, high.y)};
        if ((area_vector(corners)[axis] > 0) != is_positive(side)) {
            std::swap(corners[1], corners[3]);
        }
        return corners;
    }

    std::array<std::uint8_t, std::size_t{squares} * sixteenths> cubes_{};
    std::vector<Block> materials_;
};

/// Sets the squares that a face on a side touches, and returns those that it covers.
SideMask mark_squares(ShapeFace& face) {
    const int axis = axis_of(face.side);
    const int outwards = is_positive(face.side) ? 1 : -1;
    SideMask covered;
    for (int i = 0; i < squares; ++i) {
        bool is_touched = true;
        bool is_covered = true;
        for (std::size_t edge = 0; edge < face.corners.size() && is_touched; ++edge) {
            const glm::ivec3 from = face.corners[edge];
            const glm::ivec3 along = face.corners[(edge + 1) % face.corners.size()] - from;
            const auto inside = [&](int u, int v) {
                return outwards * cross(along, point_at(axis, 0, i % sixteenths + u, i / sixteenths + v) - from)[axis];
            };
            const auto [least, most] = std::minmax({inside(0, 0), inside(1, 0), inside(0, 1), inside(1, 1)});
            is_touched = most > 0 || along == glm::ivec3(0);
            is_covered = is_covered && least >= 0;
        }
        face.touched[i] = is_touched;
        covered[i] = is_covered;
    }
    return covered;
}

}  // namespace

Face side_of(const Polygon& polygon) {
    const glm::ivec3 normal = area_vector(polygon);
    const glm::ivec3 size = glm::abs(normal);
    const int axis = size.y >= std::max(size.x, size.z) ? 1 : size.x >= size.z ? 0 : 2;
    return face_on(axis, normal[axis] > 0);
}

glm::ivec3 area_vector(const Polygon& polygon) {
    return cross(polygon[2] - polygon[0], polygon[3] - polygon[1]);
}

Geometry::Geometry(std::vector<FilledBox> filled, std::vector<ShapeFace> loose_faces)
    : boxes(std::move(filled)), faces(std::move(loose_faces)), has_loose_faces(!faces.empty()) {
    const SmallGrid grid(boxes);
    for (const Face side : all_faces) {
        for (int layer = 0; layer < sixteenths; ++layer) {
            grid.add_faces(side, layer, faces);
        }
    }
    for (ShapeFace& face : faces) {
        face.side = side_of(face.corners);
        face.number = number_of(face.corners);
        face.is_on_side = std::ranges::all_of(face.corners, [&](glm::ivec3 corner) {
            return corner[axis_of(face.side)] == (is_positive(face.side) ? sixteenths : 0);
        });
        if (face.is_on_side) {
            covered[index_of(face.side)] |= mark_squares(face);
            closed_sides |=
                static_cast<std::uint8_t>(covered[index_of(face.side)].all() ? 1 << index_of(face.side) : 0);
        }
        lamp = face.material.kind() == Block::Kind::lamp ? face.material : lamp;
    }
    const auto run_of = [](const ShapeFace& face) { return 2 * index_of(face.side) + (face.is_on_side ? 1 : 0); };
    std::ranges::stable_sort(faces, {}, run_of);
}

std::vector<Polygon> numbered_polygons(int first) {
    PolygonTable& table = polygon_table();
    const std::scoped_lock lock(table.mutex);
    return {table.polygons.begin() + first, table.polygons.end()};
}

}  // namespace fieldstone::shapes
