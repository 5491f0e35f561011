#pragma once

#include "terrain/formulas/sampler.h"

namespace fieldstone::terrain {

/// Asks a compiled recipe about up to 1,024 blocks at once, anywhere. Changing only their heights is cheap.
class PointSampler {
public:
    /// One number for each of the bound points.
    using Numbers = std::vector<int>;

    /// The compiled recipe must outlive this object.
    explicit PointSampler(const FormulaTerrain& compiled);

    /// Sets `Columns::spacing` for the points that are bound from now on.
    void set_spacing(double blocks) { spacing_ = blocks; }

    /// Calls `visit(batch)` for each 1,024 items, bound to the points that `place` gives for them.
    template <typename Item, typename Place, typename Visit>
    void in_batches(std::vector<Item>& items, Place place, Visit visit) {
        for_each_batch(items, [&](std::span<Item> batch) {
            bind(batch, place);
            visit(batch);
        });
    }

    /// Calls `visit(batch)` for each 1,024 items, and leaves the binding to it.
    template <typename Item, typename Visit>
    static void for_each_batch(std::vector<Item>& items, Visit visit) {
        for (std::size_t first = 0; first < items.size(); first += chunk_area) {
            visit(std::span(items).subspan(first, std::min<std::size_t>(chunk_area, items.size() - first)));
        }
    }

    template <typename Item, typename Place>
    void bind(std::span<Item> items, Place place, const formula::Hoisting& hoisting = {}) {
        points_.resize(items.size());
        std::ranges::transform(items, points_.begin(), place);
        bind_scattered(evaluator_, compiled_, points_, spacing_, hoisting);
    }

    /// The points' own heights, plus `lift`.
    [[nodiscard]] Numbers heights(int lift = 0) const;

    /// The points where a condition holds.
    [[nodiscard]] LayerMask where(int output, const Numbers& heights, int lift = 0);

    /// For a condition that holds at `inside` and not at `outside`, a height between them that is the last where it
    /// holds.
    [[nodiscard]] Numbers bisect(int output, Numbers inside, Numbers outside);

    /// What the paint rules make of the points, were they solid. With no depths they are at the surface.
    [[nodiscard]] std::vector<Block> paint(const Numbers& heights, const Numbers& depths = {});

private:
    using Layer = std::array<double, chunk_area>;

    template <typename Convert>
    [[nodiscard]] formula::CellValues load(const Numbers& numbers, Layer& layer, Convert convert) const;
    [[nodiscard]] formula::CellValues load_heights(const Numbers& heights, int lift);
    [[nodiscard]] LayerMask packed(formula::Rows truths) const;

    alignas(64) Layer heights_{};
    alignas(64) Layer depths_{};
    const FormulaTerrain& compiled_;
    formula::Evaluator evaluator_;
    std::vector<BlockPos> points_;
    double spacing_ = 0;
};

}  // namespace fieldstone::terrain
