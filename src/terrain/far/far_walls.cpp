#include "terrain/far/far_walls.h"

namespace fieldstone::terrain {
namespace {

/// A piece of a column, and two blocks between which its surface lies.
struct WallPiece {
    glm::ivec2 cell;
    Extent heights;
    BlockPos inside;
    BlockPos outside;

    [[nodiscard]] BlockPos middle() const {
        return inside + glm::ivec3(outside.x - inside.x, 0, outside.z - inside.z) / 2;
    }
};

bool is_open(const Column& column, int height) {
    return std::ranges::none_of(
        column, [&](const Span& span) { return span.heights.contains(height) && span.block.is_solid(); });
}

/// The heights of the solid blocks at the bottom of a column, up to the first gap.
Extent lowest_rock(const Column& column) {
    Extent rock = column.empty() ? Extent() : Extent{column.front().heights.low, column.front().heights.low};
    for (const Span& span : column) {
        rock.high = span.block.is_solid() && span.heights.low == rock.high ? span.heights.high : rock.high;
    }
    return rock;
}

/// Adds a piece for each stride of height in which a span shows.
void find_pieces(const FarColumns& columns, glm::ivec2 cell, Extent rough, std::vector<WallPiece>& pieces) {
    const TilePos tile = columns.tile();
    const auto first = std::ssize(pieces);
    const auto add = [&](int height, glm::ivec2 towards) {
        const int low = height & -tile.stride();
        const Extent heights = rough.within({low, low + tile.stride()});
        if (std::ranges::find(pieces.begin() + first, pieces.end(), heights, &WallPiece::heights) == pieces.end()) {
            pieces.push_back({cell, heights, tile.middle_of(cell, height), tile.middle_of(cell + towards, height)});
        }
    };
    if (rough.high < columns.heights().high && is_open(columns.at(cell), rough.high)) {
        add(rough.high - 1, {0, 0});
    }
    for (const glm::ivec2 towards : sideways) {
        for_each_piece(columns.at(cell + towards), rough, [&](Extent piece, Block beside) {
            for (int low = piece.low; !beside.is_solid() && low < piece.high; low = (low | (tile.stride() - 1)) + 1) {
                add(low + (std::min(piece.high - 1, low | (tile.stride() - 1)) - low) / 2, towards);
            }
        });
    }
    if (rough.low > columns.heights().low && is_open(columns.at(cell), rough.low - 1)) {
        add(rough.low, {0, 0});
    }
}

/// Moves each `inside` up to the surface, and leaves the sampler bound there.
void close_in(std::span<WallPiece> pieces, int level, const formula::Hoisting& for_solid, PointSampler& points) {
    for (int halving = 0; halving < level; ++halving) {
        points.bind(pieces, &WallPiece::middle, for_solid);
        const LayerMask is_solid = points.where(FormulaTerrain::solid_output, points.heights());
        for (int i = 0; i < std::ssize(pieces); ++i) {
            (is_solid.has(i) ? pieces[i].inside : pieces[i].outside) = pieces[i].middle();
        }
    }
    points.bind(pieces, &WallPiece::inside);
}

/// The depths of the bound points, to within a few blocks.
PointSampler::Numbers depths_at(const PointSampler::Numbers& heights, PointSampler& points) {
    const LayerMask is_covered = points.where(FormulaTerrain::solid_output, heights, 1);
    const LayerMask is_deep = points.where(FormulaTerrain::solid_output, heights, 4);
    PointSampler::Numbers depths(heights.size());
    for (int i = 0; i < std::ssize(depths); ++i) {
        const int if_covered = is_deep.has(i) ? deepest_depth : 2;
        depths[i] = is_covered.has(i) ? if_covered : 0;
    }
    return depths;
}

}  // namespace

void paint_walls(const FormulaTerrain& compiled, const formula::Hoisting& for_solid, PointSampler& points,
                 FarColumns& columns) {
    std::array<Extent, std::size_t{FarColumns::side} * FarColumns::side> rocks;
    FarColumns::for_each_cell(1,
                              [&](glm::ivec2 cell) { rocks[FarColumns::slot(cell)] = lowest_rock(columns.at(cell)); });
    std::vector<WallPiece> pieces;
    FarColumns::for_each_cell(0, [&](glm::ivec2 cell) {
        const Extent own = rocks[FarColumns::slot(cell)];
        Extent buried{own.low + 1, own.high - 1};
        for (const glm::ivec2 towards : sideways) {
            buried = buried.within(rocks[FarColumns::slot(cell + towards)]);
        }
        for (const Span& span : columns.at(cell)) {
            const Extent rough = span.heights.within(columns.heights());
            if (span.is_estimated && !rough.is_empty() && !buried.covers(rough) && !compiled.paints.empty()) {
                find_pieces(columns, cell, rough, pieces);
            }
        }
    });
    PointSampler::for_each_batch(pieces, [&](std::span<WallPiece> batch) {
        close_in(batch, columns.tile().level, for_solid, points);
        const PointSampler::Numbers heights = points.heights();
        const std::vector<Block> painted = points.paint(heights, depths_at(heights, points));
        for (std::size_t i = 0; i < batch.size(); ++i) {
            if (painted[i].is_solid()) {
                insert_span(columns.at(batch[i].cell), {batch[i].heights, painted[i]});
            }
        }
    });
}

}  // namespace fieldstone::terrain
