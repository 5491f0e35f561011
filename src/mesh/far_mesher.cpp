#include "mesh/far_mesher.h"

#include <algorithm>
#include <bit>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "light/chunk_light.h"
#include "mesh/far_lean.h"
#include "mesh/far_trees.h"

namespace fieldstone::mesh {
namespace {

constexpr int brick_cells = chunk_size / 2;

/// A cap shows where levels disagree about the surface, so it is in daylight for this many strides below that.
constexpr int lit_strides = 3;

constexpr std::array wall_faces{Face::neg_x, Face::pos_x, Face::neg_z, Face::pos_z};  // ordered as `sideways`

bool is_corner(glm::ivec2 cell) {
    return !FarColumns::has({cell.x, 0}) && !FarColumns::has({0, cell.y});
}

/// What one brick holds. `survey` lists the bricks of a quarter from the lowest up.
struct BrickContents {
    bool has_matter = false;
    bool is_near_open = false;
};

std::vector<BrickContents> survey(const FarColumns& columns, glm::ivec2 first) {
    const int side = side_at(columns.tile().level);
    const Extent all = columns.heights();
    const int lit = lit_strides * columns.tile().stride();
    const int side_bits = std::countr_zero(static_cast<unsigned>(side));
    std::vector<BrickContents> bricks(all.size() / side);

    // Each mark counts up where it begins and down where it ends, so that a tall piece costs no more than a low one.
    std::vector<int> matter(bricks.size() + 1);
    std::vector<int> open(bricks.size() + 1);
    const auto mark = [&](Extent heights, std::vector<int>& counts) {
        if (heights = heights.within(all); !heights.is_empty()) {
            ++counts[(heights.low - all.low) >> side_bits];
            --counts[(heights.high - all.low + side - 1) >> side_bits];
        }
    };
    for (int z = -1; z <= brick_cells; ++z) {
        for (int x = -1; x <= brick_cells; ++x) {
            const glm::ivec2 cell = first + glm::ivec2(x, z);
            const bool is_inside = std::min(x, z) >= 0 && std::max(x, z) < brick_cells;
            const Extent heights = is_corner(cell) ? Extent() : Extent{all.low - 1, all.high + 1};
            for_each_piece(columns.at(cell), heights, [&](Extent piece, Block block) {
                mark(is_inside && block != blocks::air ? piece : Extent(), matter);
                mark(hides(block) ? Extent() : Extent{piece.low - lit, piece.high + 1}, open);
            });
        }
    }
    for (std::size_t index = 0; index < bricks.size(); ++index) {
        bricks[index] = {matter[index] > 0, open[index] > 0};
        matter[index + 1] += matter[index];
        open[index + 1] += open[index];
    }
    return bricks;
}

}  // namespace

/// Deep bricks have only caps, which can be seen from finer caves. Only chunks have caves at any depth.
std::vector<Brick> FarMesher::build(const FarColumns& columns, const FarLampLight& lamps, const FarLand& land) {
    land_ = &land;
    columns_ = &columns;
    lamps_ = &lamps;
    const int side = side_at(columns.tile().level);
    if (columns.tile().level == 1) {
        find_lowest_skylines();
    }
    std::vector<Brick> bricks;
    for (int quarter = 0; quarter < 4; ++quarter) {
        first_cell_ = brick_cells * glm::ivec2(quarter % 2, quarter / 2);
        const std::vector<BrickContents> contents = survey(columns, first_cell_);
        for (int index = static_cast<int>(contents.size()) - 1; index >= 0; --index) {
            heights_ = Extent{columns.heights().low + index * side, columns.heights().low + (index + 1) * side};
            if (contents[index].has_matter && contents[index].is_near_open) {
                slopes_.fit(columns, land, first_cell_, heights_);
                sides_.measure(columns, slopes_, first_cell_, heights_);
                for (int cell = 0; cell < brick_cells * brick_cells; ++cell) {
                    add_column(first_cell_ + glm::ivec2(cell % brick_cells, cell / brick_cells));
                }
            } else if (contents[index].has_matter &&
                       (columns.tile().level == 1 ||
                        (index + 1 < std::ssize(contents) && contents[index + 1].is_near_open))) {
                add_buried_caps();
            } else {
                continue;
            }
            if (Mesh mesh = take_mesh(); !mesh.quads.empty()) {
                bricks.push_back({quarter, heights_.low / side, std::move(mesh)});
            }
        }
    }
    return bricks;
}

FarMesher::Sort FarMesher::sort_of(Block block) {
    return hides(block) ? shown : is_glazed(block) ? glass : liquid;
}

void FarMesher::find_lowest_skylines() {
    constexpr int reach = 2;
    std::array<int, std::size_t{FarColumns::side} * FarColumns::side> along_x{};
    FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
        int lowest = std::numeric_limits<int>::max();
        for (int x = std::max(cell.x - reach, -1); x <= std::min(cell.x + reach, chunk_size); ++x) {
            lowest = is_corner({x, cell.y}) ? lowest : std::min(lowest, columns_->skyline({x, cell.y}));
        }
        along_x[FarColumns::slot(cell)] = lowest;
    });
    lowest_skylines_.assign(along_x.size(), std::numeric_limits<int>::max());
    FarColumns::for_each_cell(0, [&](glm::ivec2 cell) {
        int& lowest = lowest_skylines_[FarColumns::slot(cell)];
        for (int z = std::max(cell.y - reach, -1); z <= std::min(cell.y + reach, chunk_size); ++z) {
            lowest = std::min(lowest, along_x[FarColumns::slot({cell.x, z})]);
        }
    });
}

void FarMesher::add_buried_caps() {
    FaceLook look{.sky_light = sky_light_at(first_cell_, heights_.low)};
    for_each_piece(columns_->at(first_cell_), heights_, [&](Extent, Block block) { look.block = block; });
    look.block = look.sky_light > 0 ? look.block : blocks::stone;
    for (const Face face : all_faces) {
        FaceRect rect{{first_cell_.x, heights_.low, first_cell_.y},
                      {first_cell_.x + brick_cells, heights_.high, first_cell_.y + brick_cells},
                      look};
        const int axis = axis_of(face);
        const int thickness = axis == 1 ? 0 : 1;
        rect.low[axis] = is_positive(face) ? rect.high[axis] - thickness : rect.low[axis];
        rect.high[axis] = rect.low[axis] + thickness;
        rects_[cap][index_of(face)].push_back(rect);
    }
}

void FarMesher::add_column(glm::ivec2 cell) {
    const Column& column = columns_->at(cell);
    bool has_matter = false;
    for (std::size_t index = 0; index < column.size(); ++index) {
        if (!column[index].heights.within(heights_).is_empty()) {
            add_top_and_bottom(cell, index);
            has_matter = true;
        }
    }
    for (int side = 0; side < std::ssize(sideways) && has_matter; ++side) {
        add_side(cell, side);
    }
}

void FarMesher::add_top_and_bottom(glm::ivec2 cell, std::size_t index) {
    const Column& column = columns_->at(cell);
    const Span& span = column[index];
    const Extent heights = span.heights.within(heights_);
    for (const Face face : {Face::neg_y, Face::pos_y}) {
        const bool is_top = face == Face::pos_y;
        const int plane = is_top ? heights.high : heights.low;
        const int outside = is_top ? plane : plane - 1;
        const std::size_t next = is_top ? index + 1 : index - 1;
        Block beside =
            next < column.size() && column[next].heights.contains(outside) ? column[next].block : blocks::air;
        beside = span.heights.contains(outside) ? span.block : beside;
        if (const FarSlopes::Top* const top = slopes_.top_of(cell);
            is_top && top != nullptr && top->solid.high == plane) {
            add_slope(cell, *top, {span.block, sky_light_at(cell, outside)});
        } else if (shows(span.block, beside)) {
            add_lit(sort_of(span.block), cell, face, {plane, plane},
                    {span.block, sky_light_at(cell, outside), is_top && beside.is_liquid()});
        } else if (hides(span.block) && !heights_.contains(outside)) {
            add_cap(cell, face, {plane, plane}, span.block);
        }
    }
}

void FarMesher::add_slope(glm::ivec2 cell, const FarSlopes::Top& top, FaceLook look) {
    look.lamp_light = lamps_->on(cell, Face::pos_y, {top.solid.high, top.solid.high});
    if (top.lifts.is_level_along(0) && top.lifts.is_level_along(2)) {
        const int height = top.heights[0];
        return add(shown, cell, Face::pos_y, {height, height}, look);
    }
    look.lifts = top.lifts;
    add(sloped, cell, Face::pos_y, {top.base, top.base}, look);
}

inline void FarMesher::add_side(glm::ivec2 cell, int side) {
    const bool is_on_border = ((cell + sideways[side]) & -brick_cells) != first_cell_;
    if (is_on_border || !sides_.is_hidden(cell, side)) {
        add_walls(cell, side, is_on_border);
    }
    if (const FarSlopes::Top* const top = slopes_.top_of(cell); top != nullptr) {
        const bool is_covered = slopes_.is_gable_covered(cell, side);
        if ((is_on_border || !is_covered) && !top->edge(side).is_empty()) {
            add_gable(cell, side, is_covered ? cap : shown);
        }
    }
}

/// What a slope has laid bare of a wall gets the light of the slope.
void FarMesher::add_walls(glm::ivec2 cell, int side, bool is_on_border) {
    const Face face = wall_faces[side];
    const glm::ivec2 next = cell + sideways[side];
    const Column& neighbour = slopes_.side_of(next, side ^ 1, walls_[1]);
    const FarSlopes::Top* const next_top = slopes_.top_of(next);
    for (const Span& span : slopes_.side_of(cell, side, walls_[0])) {
        for_each_piece(neighbour, span.heights.within(heights_), [&](Extent piece, Block beside) {
            if (shows(span.block, beside)) {
                const int middle = piece.low + piece.size() / 2;
                const bool is_bared = next_top != nullptr && next_top->solid.contains(middle);
                add_lit(sort_of(span.block), cell, face, piece,
                        {span.block, sky_light_at(next, is_bared ? next_top->solid.high : middle)});
            } else if (is_on_border && hides(span.block)) {
                add_cap(cell, face, piece, span.block);
            }
        });
    }
}

void FarMesher::add_gable(glm::ivec2 cell, int side, Sort sort) {
    const FarSlopes::Top& top = *slopes_.top_of(cell);
    add(sort, cell, wall_faces[side], {top.base, top.base},
        {.block = top.block,
         .sky_light = sky_light_at(cell, top.solid.high),
         .lamp_light = lamps_->on(cell, Face::pos_y, {top.solid.high, top.solid.high}),
         .lifts = slopes_.gable_of(cell, side)});
}

/// Only the first level has dark caps, which close the caves of chunks.
void FarMesher::add_cap(glm::ivec2 cell, Face face, Extent heights, Block block) {
    int surface = heights.high;
    for (const Span& span : columns_->at(cell)) {
        surface = span.heights.contains(surface) && hides(span.block) ? span.heights.high : surface;
    }
    int dusk = columns_->tile().level == 1 && block.is_opaque()
                   ? std::min(surface, lowest_skylines_[FarColumns::slot(cell)])
                   : FarColumns::nothing_overhead;
    dusk = dusk > heights.low ? dusk - lit_strides * columns_->tile().stride() : heights.low;
    if (heights.low < dusk) {
        add(cap, cell, face, {heights.low, std::min(heights.high, dusk)}, {blocks::stone});
    }
    if (heights.high > dusk || heights.low == dusk) {
        add(cap, cell, face, {std::max(heights.low, dusk), heights.high}, {block, sky_light_at(cell, surface)});
    }
}

/// Where lamps shine on a wall, it is cut into pieces that are as high as they are wide.
void FarMesher::add_lit(Sort sort, glm::ivec2 cell, Face face, Extent heights, FaceLook look) {
    if (lamps_->is_dark()) {
        return add(sort, cell, face, heights, look);
    }
    const Extent lit = lamps_->lit_heights(cell, face);
    for (Extent piece{heights.low, heights.low};; piece.low = piece.high) {
        piece.high = piece.low < lit.low     ? lit.low
                     : piece.low >= lit.high ? heights.high
                                             : (piece.low | (columns_->tile().stride() - 1)) + 1;
        piece.high = std::min(piece.high, heights.high);
        look.lamp_light = lamps_->on(cell, face, piece);
        add(sort, cell, face, piece, look);
        if (piece.high == heights.high) {
            return;
        }
    }
}

/// Faces come upwards and then along x, so many of them join the rectangle before.
void FarMesher::add(Sort sort, glm::ivec2 cell, Face face, Extent heights, const FaceLook& look) {
    std::vector<FaceRect>& rects = rects_[sort][index_of(face)];
    const FaceRect rect{{cell.x, heights.low, cell.y}, {cell.x + 1, heights.high, cell.y + 1}, look};
    if (!rects.empty() && rects.back().look == look && rects.back().low.z == cell.y && look.lifts.is_level_along(0)) {
        FaceRect& last = rects.back();
        const bool is_above = last.low.x == cell.x && last.high.y == heights.low;
        const bool is_beside = last.high.x == cell.x && last.low.y == heights.low;
        if (axis_of(face) == 1 ? is_beside : is_above) {
            last.high = rect.high;
            return;
        }
    }
    rects.push_back(rect);
}

/// Sky light falls off with the distance to the nearest column that is open at that height, as it does for blocks.
int FarMesher::sky_light_at(glm::ivec2 cell, int height) const {
    if (height >= columns_->skyline(cell)) {
        return light::brightest;
    }
    const int loss = std::min(columns_->tile().stride(), 4);
    for (int steps = 1; steps * loss < light::brightest; ++steps) {
        for (const glm::ivec2 towards : sideways) {
            const glm::ivec2 other = cell + steps * towards;
            if (FarColumns::has(other, 1) && !is_corner(other) && height >= columns_->skyline(other)) {
                return light::brightest - steps * loss;
            }
        }
    }
    return 0;
}

Mesh FarMesher::take_mesh() {
    Mesh mesh{.level = columns_->tile().level};
    std::size_t most_quads = 0;
    for (const auto& of_sort : rects_) {
        std::ranges::for_each(of_sort, [&](const std::vector<FaceRect>& rects) { most_quads += rects.size(); });
    }
    mesh.quads.reserve(most_quads);
    const auto end_group = [&](int group) {
        std::fill(mesh.starts.begin() + group + 1, mesh.starts.end(), mesh.quads.size());
    };
    for (const Face face : all_faces) {
        append(shown, face, mesh);
        end_group(opaque_group(face));
        if (foliage_group(face) == crown_group) {
            add_crowns(*columns_, *land_, *lamps_, first_cell_, heights_, mesh.quads);
            end_group(crown_group);
        }
    }
    append(sloped, Face::pos_y, mesh);
    end_group(slope_group);
    std::ranges::for_each(all_faces, [&](Face face) { append(glass, face, mesh); });
    end_group(glass_group);
    std::ranges::for_each(all_faces, [&](Face face) { append(liquid, face, mesh); });
    end_group(liquid_group);
    for (const Face face : all_faces) {
        append(cap, face, mesh);
        end_group(cap_group(face));
    }
    make_clusters(mesh);
    return mesh;
}

void FarMesher::append(Sort sort, Face face, Mesh& mesh) {
    std::vector<FaceRect>& rects = rects_[sort][index_of(face)];
    if (rects.empty()) {
        return;
    }
    merge_along(axis_of(face) == 2 ? 0 : 2, rects);
    const glm::ivec3 origin(first_cell_.x, heights_.low, first_cell_.y);
    for (const auto& [low, high, look] : rects) {
        const bool is_open_ground = look.sky_light == light::brightest && sort != liquid && sort != glass;
        const std::optional<glm::vec3> lean =
            is_open_ground || sort == sloped ? lean_of(*columns_, *land_, face, (low + high - 1) / 2) : std::nullopt;
        const Occlusion occlusion = lean ? forest_shade(*land_, mesh.level, low, high) : coarse_occlusion(face);
        mesh.quads.push_back(Quad::distant(low - origin, high - origin, face, look.block.material(), occlusion,
                                           look.sky_light, lean.value_or(glm::vec3(0))));
        if (look.lifts != Lifts()) {
            lift_corners(mesh.quads.back(), look.lifts);
        }
        mesh.quads.back().set_wet(look.is_wet);
        mesh.quads.back().set_far_lamp_light(look.lamp_light);
        mesh.quads.back().set_cap(sort == cap);
    }
    rects.clear();
}

/// The rectangles come in the order of their places along the axis, so each can join only those that end at its start.
void FarMesher::merge_along(int axis, std::vector<FaceRect>& rects) {
    const int across = 2 - axis;
    std::size_t kept = 0;
    for (const FaceRect& rect : rects) {
        std::vector<std::size_t>& growing = growing_[rect.low[across]];
        std::erase_if(growing, [&](std::size_t index) { return rects[index].high[axis] < rect.low[axis]; });
        const bool may_join = rect.look.lifts.is_level_along(axis);
        const auto joined = std::ranges::find_if(growing, [&](std::size_t index) {
            const FaceRect& other = rects[index];
            return other.low.y == rect.low.y && other.high.y == rect.high.y && other.high[axis] == rect.low[axis] &&
                   other.high[across] == rect.high[across] && other.look == rect.look;
        });
        if (joined != growing.end()) {
            rects[*joined].high = rect.high;
            continue;
        }
        if (may_join) {
            growing.push_back(kept);
        }
        rects[kept++] = rect;
    }
    rects.resize(kept);
    std::ranges::for_each(growing_, &std::vector<std::size_t>::clear);
}

}  // namespace fieldstone::mesh
