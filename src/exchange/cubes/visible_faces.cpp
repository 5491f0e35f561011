#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "exchange/cubes/block_faces.h"
#include "exchange/cubes/chunk_borders.h"
#include "exchange/cubes/shape_faces.h"
#include "texture/face_textures.h"
#include "voxel/shapes/turned_cubes.h"

namespace fieldstone::exchange {
namespace {

/// The faces of one facing in one slice of a chunk: a bit for each step across, in a row for each step along.
using Slice = std::array<RowMask, chunk_size>;

constexpr int across_axis(Face face) {
    return axis_of(face) == 0 ? 2 : 0;
}

constexpr int along_axis(Face face) {
    return axis_of(face) == 1 ? 2 : 1;
}

/// `right` and `up` are whole sides, and `repeats` says how often the texture fits along them.
void add_quad(Patch& patch, glm::vec3 middle, glm::vec3 right, glm::vec3 up, glm::vec2 repeats, Block block) {
    const glm::vec3 normal = glm::normalize(glm::cross(right, up)) + 0.0f;  // adding zero makes a zero positive
    const auto corner = [&](float u, float v) {
        return MeshVertex{middle + (u - 0.5f) * right + (0.5f - v) * up, normal, glm::vec2(u, v) * repeats,
                          block.index()};
    };
    patch.add_polygon(std::array{corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)});
}

void add_plant(SectionMesh& section, glm::ivec3 cell, Block block) {
    constexpr float span = texture::plant_span;
    Patch& patch = section.patches[Material::of(block, Face::pos_x)];
    add_quad(patch, glm::vec3(cell) + 0.5f, {span, 0, span}, {0, 1, 0}, {1, 1}, block);
    add_quad(patch, glm::vec3(cell) + 0.5f, {span, 0, -span}, {0, 1, 0}, {1, 1}, block);
}

/// `size` is across and along. Returns the patch that the rectangle is now the last of.
Patch& add_rectangle(SectionMesh& section, Face face, glm::vec3 first, glm::vec2 size, Block block) {
    glm::vec3 extent(0);
    extent[across_axis(face)] = size.x;
    extent[along_axis(face)] = size.y;
    glm::vec3 middle = first + extent / 2.0f;
    middle[axis_of(face)] += is_positive(face) ? 1.0f : 0.0f;
    const auto [right, up] = texture_axes_on(block, face);
    const glm::vec2 repeats(glm::dot(glm::abs(right), extent), glm::dot(glm::abs(up), extent));
    Patch& patch = section.patches[Material::of(block, face)];
    add_quad(patch, middle, repeats.x * right, repeats.y * up, repeats, block);
    return patch;
}

/// Handles a face of the cube that fills a cell, where that cell or the next has a shape. Returns whether the face is
/// left to be merged with others.
bool add_face_at_shape(SectionMesh& section, glm::ivec3 cell, Face face, Block block, Block neighbour) {
    const Block cube = filling_of(block);
    if (cube == blocks::air || !shows_face(cube, filling_of(neighbour))) {
        return false;
    }
    const Cover cover = std::max(cover_of(block, face, cube), cover_of(neighbour, opposite(face), cube));
    if (cover == Cover::whole) {
        return false;
    }
    // A face that is seen from both sides would flicker if it lay in a face of the shape.
    const float inset = cover == Cover::part && !cube.is_opaque() ? 1.0f / 128 : 0.0f;
    if (inset == 0 && cube == block) {
        return true;
    }
    add_rectangle(section, face, glm::vec3(cell) - inset * glm::vec3(normal_of(face)), {1, 1}, cube);
    return false;
}

/// Merges faces greedily: each rectangle grows across as far as it can, and then along.
void merge_slice(SectionMesh& section, const PaddedBlocks& blocks, Face face, int depth, Slice& slice) {
    const auto cell_at = [&](int across, int along) {
        glm::ivec3 cell(depth);
        cell[across_axis(face)] = across;
        cell[along_axis(face)] = along;
        return cell;
    };
    const auto run_of = [&](Block block, int first, int along, int most) {
        int run = 0;
        while (run < most && (slice[along] >> (first + run) & 1U) != 0 &&
               blocks.at(cell_at(first + run, along)) == block) {
            ++run;
        }
        return run;
    };
    for (int along = 0; along < chunk_size; ++along) {
        while (slice[along] != 0) {
            const int first = std::countr_zero(slice[along]);
            const Block block = blocks.at(cell_at(first, along));
            const int width = run_of(block, first, along, chunk_size - first);
            int end = along;
            for (; end < chunk_size && run_of(block, first, end, width) == width; ++end) {
                slice[end] &= ~bit_run(first, width);
            }
            add_rectangle(section, face, blocks.origin + cell_at(first, along), glm::vec2(width, end - along), block);
        }
    }
}

/// Adds plants and shapes, and calls `visit(cell, face, block, neighbour)` for each whole face of a cube that shows.
template <typename Visit>
void find_faces(SectionMesh& section, const PaddedBlocks& blocks, bool is_for_simplifying, Visit visit) {
    blocks.for_each_block([&](glm::ivec3 cell, Block block) {
        if (block.is_plant()) {
            return add_plant(section, blocks.origin + cell, block);
        }
        if (block.is_shaped()) {
            add_shape_faces(section, blocks, cell, is_for_simplifying);
        }
        const int index = PaddedBlocks::index_of(cell);
        for (const Face face : all_faces) {
            const int step = PaddedBlocks::strides[axis_of(face)];
            const Block neighbour = blocks.blocks[is_positive(face) ? index + step : index - step];
            if (block.is_shaped() || neighbour.is_shaped()
                    ? add_face_at_shape(section, blocks.origin + cell, face, block, neighbour)
                    : shows_face(block, neighbour)) {
                visit(cell, face, block, neighbour);
            }
        }
    });
}

}  // namespace

texture::TextureAxes texture_axes_on(Block cube, Face face) {
    const Face top = shapes::orientations[shapes::orientation_of(cube)].top;
    if (top == Face::pos_y || axis_of(top) == axis_of(face)) {
        return texture::texture_axes[index_of(face)];
    }
    const glm::vec3 up = normal_of(top);
    return {glm::cross(up, glm::vec3(normal_of(face))), up};
}

SectionMesh unmerged_faces(const PaddedBlocks& blocks) {
    SectionMesh section;
    find_faces(section, blocks, true, [&](glm::ivec3 cell, Face face, Block block, Block neighbour) {
        Patch& patch = add_rectangle(section, face, blocks.origin + cell, {1, 1}, block);
        for (MeshVertex& corner : std::span(patch.vertices).last(4)) {
            corner.colour |= neighbour.has_water() ? under_water_bit : 0;
            corner.position = blocks.origin + joined_along_border(blocks, glm::ivec3(corner.position) - blocks.origin);
        }
    });
    return section;
}

SectionMesh visible_faces(const PaddedBlocks& blocks) {
    SectionMesh section;
    std::array<std::array<Slice, chunk_size>, all_faces.size()> slices{};
    find_faces(section, blocks, false, [&](glm::ivec3 cell, Face face, Block /*block*/, Block /*neighbour*/) {
        Slice& slice = slices[index_of(face)][cell[axis_of(face)]];
        slice[cell[along_axis(face)]] |= RowMask{1} << cell[across_axis(face)];
    });
    for (const Face face : all_faces) {
        for (int depth = 0; depth < chunk_size; ++depth) {
            merge_slice(section, blocks, face, depth, slices[index_of(face)][depth]);
        }
    }
    return section;
}

}  // namespace fieldstone::exchange
