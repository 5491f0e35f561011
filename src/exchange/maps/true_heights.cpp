#include "exchange/maps/true_heights.h"

#include <cmath>
#include <limits>

namespace fieldstone::exchange {
namespace {

/// The state of one search. It takes ever longer steps until the condition changes, and then bisects.
class Bracket {
public:
    explicit Bracket(const TrueHeights::Search& search) : search_(search), probe_(search.start) {}

    /// The next height to look at.
    [[nodiscard]] double probe() const { return probe_; }

    /// Takes whether the condition holds at `probe()`. Returns whether the search goes on.
    bool advance(bool holds) {
        (holds ? inside_ : outside_) = probe_;
        const double gap = outside_ - inside_;
        if (std::isfinite(gap)) {
            probe_ = inside_ + gap / 2;
            return gap > precision / 2;
        }
        const double step = std::max(std::abs(probe_ - search_.start) / 8, 1.0);
        const double last = probe_;
        probe_ = holds ? std::min(probe_ + step, search_.highest) : std::max(probe_ - step, search_.lowest);
        return probe_ != last;
    }

    /// Giving up the last bits puts a surface at a round height exactly there, from whichever side it was neared.
    [[nodiscard]] double top() const {
        return std::isfinite(inside_) ? std::round(probe_ / precision) * precision
                                      : std::numeric_limits<double>::quiet_NaN();
    }

private:
    static constexpr double precision = 1.0 / 16'384;

    TrueHeights::Search search_;
    double probe_;
    double inside_ = -std::numeric_limits<double>::infinity();
    double outside_ = std::numeric_limits<double>::infinity();
};

}  // namespace

TrueHeights::TrueHeights(const terrain::FormulaTerrain& compiled)
    : compiled_(compiled), evaluator_(compiled.points, *compiled.kernels) {}

void TrueHeights::bind(std::span<const glm::dvec2> places, double spacing) {
    Layer xs;
    Layer zs;
    const std::size_t whole_rows = (places.size() + chunk_size - 1) / chunk_size * chunk_size;
    for (std::size_t i = 0; i < whole_rows; ++i) {
        const glm::dvec2 place = places[std::min(i, places.size() - 1)];
        xs[i] = reduced(place.x);
        zs[i] = reduced(place.y);
    }
    evaluator_.bind({std::span(xs).first(whole_rows), std::span(zs).first(whole_rows), spacing});
}

std::vector<double> TrueHeights::tops(int output, std::span<const Search> searches) {
    std::vector<Bracket> brackets(searches.begin(), searches.end());
    terrain::LayerMask open;
    for (int i = 0; i < std::ssize(brackets); ++i) {
        open.set(i);
    }
    while (open.any()) {
        open.for_each([&](int i) { heights_[i] = reduced(brackets[i].probe()); });
        const terrain::LayerMask holds = where(output, brackets.size());
        terrain::LayerMask still_open;
        open.for_each([&](int i) {
            if (brackets[i].advance(holds.has(i))) {
                still_open.set(i);
            }
        });
        open = still_open;
    }
    std::vector<double> found(brackets.size());
    std::ranges::transform(brackets, found.begin(), &Bracket::top);
    return found;
}

double TrueHeights::reduced(double coordinate) const {
    const double period = compiled_.period;
    return period > 0 ? coordinate - period * std::floor(coordinate / period) : coordinate;
}

terrain::LayerMask TrueHeights::where(int output, std::size_t count) {
    std::fill(heights_.begin() + count, heights_.begin() + evaluator_.rows() * chunk_size, heights_[count - 1]);
    const formula::Rows rows{heights_.data(), chunk_size};
    const formula::CellValues ys{rows, compiled_.kernels->range(rows, evaluator_.rows())};
    terrain::LayerMask holds;
    compiled_.kernels->pack(evaluator_.evaluate(output, ys), holds.rows.data(), evaluator_.rows());
    return holds;
}

}  // namespace fieldstone::exchange
