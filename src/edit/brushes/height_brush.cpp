#include "edit/brushes/height_brush.h"

#include <cmath>

#include "base/box_geometry.h"
#include "base/hash.h"
#include "edit/brushes/trees.h"

namespace fieldstone::edit {
namespace {

using BrushKind = BrushSettings::Kind;

/// From 0 to 1, with no slope at either end.
double eased(double share) {
    share = std::clamp(share, 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

/// 1 over most of the brush, and falling to 0 at its rim.
double plateau(double share_out) {
    return eased((1 - std::sqrt(share_out)) / 0.3);
}

/// Value noise from -1 to 1.
double bumps(BlockPos column, int wavelength) {
    const auto at = [&](int right, int down) {
        return 2 * to_unit(hash_of(wavelength, floor_divide(column.x, wavelength) + right,
                                   floor_divide(column.z, wavelength) + down)) -
               1;
    };
    const double x = eased(floor_modulo(column.x, wavelength) / static_cast<double>(wavelength));
    const double z = eased(floor_modulo(column.z, wavelength) / static_cast<double>(wavelength));
    return (at(0, 0) * (1 - x) + at(1, 0) * x) * (1 - z) + (at(0, 1) * (1 - x) + at(1, 1) * x) * z;
}

}  // namespace

int HeightBrush::margin() const {
    return settings_.kind == BrushKind::smooth ? (settings_.strength + 1) / 2 : 0;
}

/// Trees are taken up before any ground moves, and put back on the new ground.
void HeightBrush::apply(const Dab& dab) {
    struct Move {
        BlockPos top;
        int height = 0;
        std::vector<PlacedBlock> tree;
    };
    Canvas& canvas = dab.canvas();
    std::vector<Move> moves;
    dab.for_each_top([&](BlockPos top, glm::ivec2 offset) {
        double& remainder = remainders_[{top.x, 0, top.z}];
        const double wanted =
            std::clamp<double>(wanted_height(dab, top, offset, top.y + remainder), dab.lowest(), dab.highest());
        remainder = wanted - std::floor(wanted + 0.5);
        const int height = reachable_height(canvas, top, static_cast<int>(std::floor(wanted + 0.5)));
        if (settings_.kind == BrushKind::flatten && plateau(dab.share_out(offset)) == 1) {
            take_tree(canvas, top);
        }
        if (height != top.y) {
            moves.push_back({top, height, take_tree(canvas, top)});
        }
    });
    std::ranges::for_each(moves, [&](const Move& move) { move_top(canvas, move.top, move.height); });
    for (const Move& move : moves) {
        put_tree(canvas, move.tree, move.height - move.top.y);
        let_water_in(canvas, {{move.top.x, move.height + 1, move.top.z}, move.top});
    }
}

double HeightBrush::wanted_height(const Dab& dab, BlockPos top, glm::ivec2 offset, double height) const {
    const double out = dab.share_out(offset);
    const double push = settings_.strength * (1 - out) * (1 - out);
    switch (settings_.kind) {
        case BrushKind::raise: return height + push;
        case BrushKind::lower: return height - push;
        case BrushKind::flatten: return height + (settings_.height - height) * plateau(out);
        case BrushKind::smooth: return height + (mean_around(dab, offset) - height) * plateau(out);
        default: return height + settings_.strength * plateau(out) * (0.6 * bumps(top, 7) + 0.4 * bumps(top, 3));
    }
}

double HeightBrush::mean_around(const Dab& dab, glm::ivec2 offset) const {
    const int reach = margin();
    double sum = 0;
    double weights = 0;
    for_each_position({{-reach, 0, -reach}, {reach, 0, reach}}, [&](BlockPos step) {
        if (const std::optional<BlockPos> top = dab.top_at(offset + glm::ivec2(step.x, step.z))) {
            const double weight = (reach + 1 - std::abs(step.x)) * (reach + 1 - std::abs(step.z));
            sum += weight * top->y;
            weights += weight;
        }
    });
    return sum / weights;
}

}  // namespace fieldstone::edit
