#include "mesh/far/far_mesher.h"

#include <algorithm>
#include <limits>

#include "light/chunk_light.h"
#include "voxel/chunk.h"

namespace fieldstone::mesh {
namespace {

constexpr int brick_cells = BrickGrid::cells;

constexpr std::array wall_faces{Face::neg_x, Face::pos_x, Face::neg_z, Face::pos_z};  // ordered as `sideways`

FarFaces::Sort sort_of(Block block) {
    using Sort = FarFaces::Sort;
    return hides(block) ? Sort::shown : is_glazed(block) ? Sort::glass : Sort::liquid;
}

/// The block at a height at which a plain column has one.
Block block_in_plain(const Column& column, int height) {
    const Span* span = column.data();
    while (span->heights.high <= height) {
        ++span;
    }
    return span->block;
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
    if (shortcuts_ == Shortcuts::on && lamps.is_dark()) {
        outlines_.find(columns, land);
    } else {
        outlines_.clear();
    }
    faces_.begin_tile(columns, land, lamps, shortcuts_);
    lowest_skyline_ = std::numeric_limits<int>::max();
    FarColumns::for_each_cell(
        1, [&](glm::ivec2 cell) { lowest_skyline_ = std::min(lowest_skyline_, columns.skyline(cell)); });
    std::vector<Brick> bricks;
    for (int quarter = 0; quarter < 4; ++quarter) {
        brick_.first = brick_cells * glm::ivec2(quarter % 2, quarter / 2);
        const std::vector<BrickContents> contents = outlines_.survey(columns, brick_.first);
        for (int index = static_cast<int>(contents.size()) - 1; index >= 0; --index) {
            brick_.heights = Extent{columns.heights().low + index * side, columns.heights().low + (index + 1) * side};
            if (contents[index].has_matter && contents[index].is_near_open) {
                add_columns();
            } else if (contents[index].has_matter &&
                       (columns.tile().level == 1 ||
                        (index + 1 < std::ssize(contents) && contents[index + 1].is_near_open))) {
                add_buried_caps();
            } else {
                continue;
            }
            if (Mesh mesh = faces_.take_mesh(brick_); !mesh.quads.empty()) {
                bricks.push_back({quarter, brick_.heights.low / side, std::move(mesh)});
            }
        }
    }
    return bricks;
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
    FaceLook look{.sky_light = sky_light_at(brick_.first, brick_.heights.low)};
    for_each_piece(columns_->at(brick_.first), brick_.heights, [&](Extent, Block block) { look.block = block; });
    look.block = look.sky_light > 0 ? look.block : blocks::stone;
    for (const Face face : all_faces) {
        FaceRect rect{{brick_.first.x, brick_.heights.low, brick_.first.y},
                      {brick_.first.x + brick_cells, brick_.heights.high, brick_.first.y + brick_cells},
                      look};
        const int axis = axis_of(face);
        const int thickness = axis == 1 ? 0 : 1;
        rect.low[axis] = is_positive(face) ? rect.high[axis] - thickness : rect.low[axis];
        rect.high[axis] = rect.low[axis] + thickness;
        faces_.add(Sort::cap, face, rect);
    }
}

void FarMesher::add_columns() {
    slopes_.fit(*columns_, outlines_, *land_, brick_);
    sides_.measure(*columns_, outlines_, slopes_.tops(), brick_);
    const auto borders_at = [](int place) { return (place == 0 ? 1U : 0U) | (place == brick_cells - 1 ? 2U : 0U); };
    for (int z = 0; z < brick_cells; ++z) {
        for (int x = 0; x < brick_cells; ++x) {
            const glm::ivec2 cell = brick_.first + glm::ivec2(x, z);
            if (!add_tops_and_bottoms(cell)) {
                continue;
            }
            const unsigned borders = borders_at(x) | borders_at(z) << 2;
            const unsigned sides = shortcuts_ == Shortcuts::on ? sides_.open_sides(brick_.slot(cell)) | borders : 15;
            for_each_bit(sides, [&](int side) { add_side(cell, side, (borders >> side & 1U) != 0); });
        }
    }
}

/// Returns whether the column has anything in the brick.
inline bool FarMesher::add_tops_and_bottoms(glm::ivec2 cell) {
    if (const Outline& outline = outlines_.at(cell); outline.is_plain) {
        add_plain_tops_and_bottom(cell, outline);
        return outline.water > brick_.heights.low;
    }
    const Column& column = columns_->at(cell);
    bool has_matter = false;
    for (std::size_t index = 0; index < column.size(); ++index) {
        if (!column[index].heights.within(brick_.heights).is_empty()) {
            add_top_and_bottom(cell, index);
            has_matter = true;
        }
    }
    return has_matter;
}

inline void FarMesher::add_plain_tops_and_bottom(glm::ivec2 cell, const Outline& outline) {
    const auto [low, high] = brick_.heights;
    const bool is_wet = outline.water > outline.ground;
    if (outline.ground > low) {
        const Column& column = columns_->at(cell);
        add_plain_cap(cell, Face::neg_y, {low, low}, block_in_plain(column, low));
        if (outline.ground > high) {
            add_plain_cap(cell, Face::pos_y, {high, high}, block_in_plain(column, high - 1));
        } else if (slopes_.tops().has(brick_.slot(cell))) {
            add_slope(cell, {outline.top, light::brightest});
        } else {
            faces_.add(
                Sort::shown, cell, Face::pos_y, {outline.ground, outline.ground},
                {.block = outline.top, .sky_light = light::brightest, .is_wet = static_cast<std::uint16_t>(is_wet)});
        }
    }
    if (is_wet && brick_.heights.contains(outline.water - 1)) {
        faces_.add(Sort::liquid, cell, Face::pos_y, {outline.water, outline.water}, {blocks::water, light::brightest});
    }
}

void FarMesher::add_top_and_bottom(glm::ivec2 cell, std::size_t index) {
    const Column& column = columns_->at(cell);
    const Span& span = column[index];
    const Extent heights = span.heights.within(brick_.heights);
    const int slot = brick_.slot(cell);
    for (const Face face : {Face::neg_y, Face::pos_y}) {
        const bool is_top = face == Face::pos_y;
        const int plane = is_top ? heights.high : heights.low;
        const int outside = is_top ? plane : plane - 1;
        const std::size_t next = is_top ? index + 1 : index - 1;
        Block beside =
            next < column.size() && column[next].heights.contains(outside) ? column[next].block : blocks::air;
        beside = span.heights.contains(outside) ? span.block : beside;
        if (is_top && slopes_.tops().has(slot) && slopes_.tops().high[slot] == plane) {
            add_slope(cell, {.block = span.block,
                             .sky_light = sky_light_at(cell, outside),
                             .lamp_light = lamp_light_on(cell, face, {plane, plane})});
        } else if (shows(span.block, beside)) {
            add_lit(sort_of(span.block), cell, face, {plane, plane},
                    {.block = span.block,
                     .sky_light = sky_light_at(cell, outside),
                     .is_wet = static_cast<std::uint16_t>(is_top && beside.is_liquid())});
        } else if (hides(span.block) && !brick_.heights.contains(outside)) {
            add_cap(cell, face, {plane, plane}, span.block);
        }
    }
}

inline void FarMesher::add_slope(glm::ivec2 cell, FaceLook look) {
    const FarSlopes::Tops& tops = slopes_.tops();
    const int slot = brick_.slot(cell);
    const Lifts lifts = tops.lifts(slot);
    if (lifts.is_level()) {
        const int height = tops.corners[0][slot];
        return faces_.add(Sort::shown, cell, Face::pos_y, {height, height}, look);
    }
    look.lifts = lifts;
    faces_.add(Sort::sloped, cell, Face::pos_y, {tops.base[slot], tops.base[slot]}, look);
}

inline void FarMesher::add_side(glm::ivec2 cell, int side, bool is_on_border) {
    if (outlines_.at(cell).is_plain && outlines_.at(cell + sideways[side]).is_plain) {
        add_plain_walls(cell, side, is_on_border);
    } else {
        add_walls(cell, side, is_on_border);
    }
    if (const int slot = brick_.slot(cell); slopes_.tops().has(slot) && !slopes_.tops().edge(slot, side).is_empty()) {
        if (const bool is_covered = slopes_.is_gable_covered(cell, side); is_on_border || !is_covered) {
            add_gable(cell, side, is_covered ? Sort::cap : Sort::shown);
        }
    }
}

/// The land is hidden as far up as the next column's land, and shows from there on. So does the water above the next
/// column's water.
inline void FarMesher::add_plain_walls(glm::ivec2 cell, int side, bool is_on_border) {
    const FarSlopes::Tops& tops = slopes_.tops();
    const Face face = wall_faces[side];
    const Outline& own = outlines_.at(cell);
    const Outline& next = outlines_.at(cell + sideways[side]);
    const int slot = brick_.slot(cell);
    const int next_slot = slot + BrickGrid::steps[side];
    const int end = tops.has(slot) ? tops.edge(slot, side).low : own.ground;
    const int next_end = tops.has(next_slot) ? tops.edge(next_slot, side ^ 1).low : next.ground;

    // A slope that rises above its column stretches the highest span.
    const auto for_each_block = [&](Extent heights, auto visit) {
        heights = heights.within(brick_.heights);
        for (const Span* span = columns_->at(cell).data(); !heights.is_empty(); ++span) {
            const int high =
                span->heights.high == own.ground ? heights.high : std::min(span->heights.high, heights.high);
            if (high > heights.low) {
                visit(Extent{heights.low, high}, span->block);
                heights.low = high;
            }
        }
    };
    if (is_on_border) {
        for_each_block({brick_.heights.low, std::min(end, next_end)},
                       [&](Extent piece, Block block) { add_plain_cap(cell, face, piece, block); });
    }
    for_each_block({next_end, end}, [&](Extent piece, Block block) {
        faces_.add(Sort::shown, cell, face, piece, {block, light::brightest});
    });
    const int next_level = tops.has(next_slot) ? next_end : next.water;
    if (const Extent water = Extent{std::max(own.ground, next_level), own.water}.within(brick_.heights);
        !water.is_empty()) {
        faces_.add(Sort::liquid, cell, face, water, {blocks::water, light::brightest});
    }
}

/// What a slope has laid bare of a wall gets the light of the slope.
void FarMesher::add_walls(glm::ivec2 cell, int side, bool is_on_border) {
    const Face face = wall_faces[side];
    const glm::ivec2 next = cell + sideways[side];
    const Column& neighbour = slopes_.side_of(next, side ^ 1, walls_[1]);
    const int next_slot = brick_.slot(next);
    const Extent next_solid = slopes_.tops().has(next_slot) ? slopes_.tops().solid(next_slot) : Extent();
    for (const Span& span : slopes_.side_of(cell, side, walls_[0])) {
        for_each_piece(neighbour, span.heights.within(brick_.heights), [&](Extent piece, Block beside) {
            if (shows(span.block, beside)) {
                const int middle = piece.low + piece.size() / 2;
                add_lit(sort_of(span.block), cell, face, piece,
                        {span.block, sky_light_at(next, next_solid.contains(middle) ? next_solid.high : middle)});
            } else if (is_on_border && hides(span.block)) {
                add_cap(cell, face, piece, span.block);
            }
        });
    }
}

void FarMesher::add_gable(glm::ivec2 cell, int side, Sort sort) {
    const FarSlopes::Tops& tops = slopes_.tops();
    const int slot = brick_.slot(cell);
    faces_.add(sort, cell, wall_faces[side], {tops.base[slot], tops.base[slot]},
               {.block = tops.block[slot],
                .sky_light = sky_light_at(cell, tops.high[slot]),
                .lifts = slopes_.gable_of(cell, side),
                .lamp_light = lamp_light_on(cell, Face::pos_y, {tops.high[slot], tops.high[slot]})});
}

inline void FarMesher::add_plain_cap(glm::ivec2 cell, Face face, Extent heights, Block block) {
    if (columns_->tile().level == 1) {
        return add_cap(cell, face, heights, block);
    }
    faces_.add(Sort::cap, cell, face, heights, {block, light::brightest});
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
        faces_.add(Sort::cap, cell, face, {heights.low, std::min(heights.high, dusk)}, {blocks::stone});
    }
    if (heights.high > dusk || heights.low == dusk) {
        faces_.add(Sort::cap, cell, face, {std::max(heights.low, dusk), heights.high},
                   {block, sky_light_at(cell, surface)});
    }
}

/// Where lamps shine on a wall, it is cut into pieces that are as high as they are wide.
void FarMesher::add_lit(Sort sort, glm::ivec2 cell, Face face, Extent heights, FaceLook look) {
    if (lamps_->is_dark()) {
        return faces_.add(sort, cell, face, heights, look);
    }
    const Extent lit = lamps_->lit_heights(cell, face);
    for (Extent piece{heights.low, heights.low};; piece.low = piece.high) {
        piece.high = piece.low < lit.low     ? lit.low
                     : piece.low >= lit.high ? heights.high
                                             : (piece.low | (columns_->tile().stride() - 1)) + 1;
        piece.high = std::min(piece.high, heights.high);
        look.lamp_light = lamp_light_on(cell, face, piece);
        faces_.add(sort, cell, face, piece, look);
        if (piece.high == heights.high) {
            return;
        }
    }
}

std::uint16_t FarMesher::lamp_light_on(glm::ivec2 cell, Face face, Extent heights) const {
    return lamps_->is_dark() ? std::uint16_t{0} : pack_lamp_light(lamps_->on(cell, face, heights));
}

/// Sky light falls off with the distance to the nearest column that is open at that height, as it does for blocks.
int FarMesher::sky_light_at(glm::ivec2 cell, int height) const {
    if (height >= columns_->skyline(cell)) {
        return light::brightest;
    }
    const int loss = std::min(columns_->tile().stride(), 4);
    for (int steps = 1; steps * loss < light::brightest && height >= lowest_skyline_; ++steps) {
        for (const glm::ivec2 towards : sideways) {
            const glm::ivec2 other = cell + steps * towards;
            if (FarColumns::has(other, 1) && !is_corner(other) && height >= columns_->skyline(other)) {
                return light::brightest - steps * loss;
            }
        }
    }
    return 0;
}

}  // namespace fieldstone::mesh
