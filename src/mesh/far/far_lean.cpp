#include "mesh/far/far_lean.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <glm/common.hpp>

#include "base/wide_vectors.h"

namespace fieldstone::mesh {
namespace {

/// A rise of more than this many widths of a column is a cliff.
constexpr int cliff_strides = 4;

/// The normal from Sobel's gradient, where `rise(x, z)` is how much higher a neighbouring top is.
inline glm::vec3 sobel_normal(int stride, auto rise) {
    const int diagonal = rise(1, 1) - rise(-1, -1);
    const int other_diagonal = rise(1, -1) - rise(-1, 1);
    const auto x = static_cast<float>(2 * (rise(-1, 0) - rise(1, 0)) - diagonal - other_diagonal);
    const auto y = static_cast<float>(8 * stride);
    const auto z = static_cast<float>(2 * (rise(0, -1) - rise(0, 1)) - diagonal + other_diagonal);
    const float scale = 1 / std::sqrt(x * x + y * y + z * z);
    return {x * scale, y * scale, z * scale};
}

}  // namespace

void FarLean::prepare(const FarColumns& columns, const FarLand& land, Shortcuts shortcuts) {
    columns_ = &columns;
    land_ = &land;
    if (shortcuts == Shortcuts::on) {
        with_wide_vectors([&] { find_gentle_normals(); });
    } else {
        is_gentle_.fill(0);
    }
}

/// Most land has no cliff beside it, and is nearest to the highest tops around it. This loop is vectorised.
void FarLean::find_gentle_normals() {
    const int stride = columns_->tile().stride();
    const int cliff = cliff_strides * stride;
    const FarLand::Summits summits = land_->summits();  // a copy, which the results cannot overlap
    for (int slot = FarColumns::slot({0, 0}); slot < FarColumns::slot({chunk_size, chunk_size - 1}); ++slot) {
        const int top = summits.tops[slot];
        int faults = 0;
        const glm::vec3 normal = sobel_normal(stride, [&](int x, int z) {
            const int next = slot + x + z * FarColumns::side;
            const int height = clamped(summits.tops[next], {top - cliff, top + cliff});
            faults |= static_cast<int>(height != summits.tops[next]) | static_cast<int>(top <= summits.limits[next]);
            return height - top;
        });
        is_gentle_[slot] = 1 - faults;
        normals_[0][slot] = normal.x;
        normals_[1][slot] = normal.y;
        normals_[2][slot] = normal.z;
    }
}

glm::vec3 FarLean::normal_at(glm::ivec2 cell, int top, Face face) const {
    const int cliff = cliff_strides * columns_->tile().stride();
    return sobel_normal(columns_->tile().stride(), [&](int x, int z) {
        const int found = land_->top_near(cell + glm::ivec2(x, z), top).value_or(top) - top;
        const bool is_over_edge = face == Face::pos_y && std::abs(found) > cliff;
        return is_over_edge ? 0 : std::clamp(found, -4 * cliff, 4 * cliff);
    });
}

/// The first level keeps some of the look of blocks, since it borders on them.
std::optional<glm::vec3> FarLean::of(Face face, glm::ivec3 middle) const {
    if (face == Face::neg_y) {
        return std::nullopt;
    }
    const glm::ivec2 cell(middle.x, middle.z);
    const int stride = columns_->tile().stride();
    const bool is_first_level = columns_->tile().level == 1;
    const int cliff = cliff_strides * stride;
    const std::optional<int> top = land_->top_near(cell, middle.y);
    const int reach = is_first_level ? 0 : cliff;  // a slope may rise above its column
    if (!top || middle.y < *top - cliff || middle.y > *top + reach ||
        block_at_height(columns_->at(cell), *top + stride / 4).is_solid()) {
        return std::nullopt;
    }
    const int slot = FarColumns::slot(cell);
    const glm::vec3 normal = is_gentle_[slot] != 0 && *top == land_->summits().tops[slot]
                                 ? glm::vec3(normals_[0][slot], normals_[1][slot], normals_[2][slot])
                                 : normal_at(cell, *top, face);
    return glm::clamp((is_first_level ? 0.7f : 1) * (normal - glm::vec3(normal_of(face))), -1.0f, 1.0f);
}

}  // namespace fieldstone::mesh
