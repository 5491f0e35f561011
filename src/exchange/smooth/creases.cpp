#include "exchange/smooth/feature_guess.h"
#include "exchange/smooth/sharp_features.h"

namespace fieldstone::exchange {
namespace {

/// Cuts loops in two. The new links go to the end of the list, where the old ones stay unused.
class CreaseCutter {
public:
    CreaseCutter(const SmoothGrid& grid, Contours& contours, std::vector<Crossing>& crossings, Features& features)
        : grid_(grid), contours_(contours), crossings_(crossings), features_(features) {}

    /// Cuts off the part of a loop between two bends of one edge, if more bends would be left. Returns whether it has.
    bool cut(std::size_t index) {
        constexpr double alike = 0.9;
        loop_ = contours_.loops[index];
        bent_.clear();
        for (std::uint32_t i = 0; i < loop_.size; ++i) {
            if (features_.of_link[loop_.first + i] != Features::none) {
                bent_.push_back(i);
            }
        }
        std::optional<std::pair<std::uint32_t, std::uint32_t>> best;
        const auto length_of = [&](std::uint32_t from, std::uint32_t to) {
            return glm::distance(bend_of(from), bend_of(to));
        };
        for (std::size_t i = 0; i < bent_.size() && bent_.size() >= 4; ++i) {
            const std::uint32_t from = bent_[i];
            const std::uint32_t to = i + 1 < bent_.size() ? bent_[i + 1] : bent_[0] + loop_.size;
            if (glm::dot(start_of(from).normal, start_of(to + 1).normal) > alike &&
                (!best || length_of(from, to) < length_of(best->first, best->second))) {
                best = {from, to};
            }
        }
        if (!best) {
            return false;
        }
        const auto [from, to] = *best;
        glm::dvec3 base(0);  // of the whole loop, since a neighbour may be cut between the same bends
        for (std::uint32_t i = 0; i < loop_.size; ++i) {
            base += start_of(i).position / static_cast<double>(loop_.size);
        }
        const glm::dvec3 middle = pulled(grid_, (bend_of(from) + bend_of(to)) / 2.0, base);
        contours_.loops[index] = part_between(to, from + loop_.size, middle);
        contours_.loops.push_back(part_between(from, to, middle));
        return true;
    }

private:
    // Links are numbered on round the loop.
    [[nodiscard]] std::uint32_t link_at(std::uint32_t i) const { return loop_.first + i % loop_.size; }
    [[nodiscard]] Crossing start_of(std::uint32_t i) const { return crossings_[contours_.links[link_at(i)].crossing]; }
    [[nodiscard]] glm::dvec3 bend_of(std::uint32_t i) const {
        return features_.all[features_.of_link[link_at(i)]].position;
    }

    /// The loop from the bend of one link to that of a later one, and back through a point between the two.
    [[nodiscard]] Contours::Loop part_between(std::uint32_t from, std::uint32_t to, glm::dvec3 middle) {
        const auto first = static_cast<std::uint32_t>(contours_.links.size());
        for (std::uint32_t i = from + 1; i <= to; ++i) {
            add_link(contours_.links[link_at(i)].crossing, i < to ? features_.of_link[link_at(i)] : Features::none);
        }
        const glm::dvec3 last_normal = start_of(to).normal;
        const glm::dvec3 first_normal = start_of(from + 1).normal;
        for (const Crossing& added : {Crossing{bend_of(to), last_normal}, Crossing{middle, last_normal},
                                      Crossing{bend_of(from), first_normal}}) {
            add_link(static_cast<std::uint32_t>(crossings_.size()), Features::none);
            crossings_.push_back(added);
        }
        return {first, static_cast<std::uint32_t>(contours_.links.size()) - first, false, true};
    }

    void add_link(std::uint32_t crossing, std::uint32_t bend) {
        contours_.links.push_back({crossing});
        features_.of_link.push_back(bend);
    }

    const SmoothGrid& grid_;
    Contours& contours_;
    std::vector<Crossing>& crossings_;
    Features& features_;
    Contours::Loop loop_;
    std::vector<std::uint32_t> bent_;  ///< the links of `loop_` that have a bend
};

}  // namespace

void cut_at_creases(const SmoothGrid& grid, Contours& contours, std::vector<Crossing>& crossings, Features& features) {
    CreaseCutter cutter(grid, contours, crossings, features);
    for (std::size_t loop = 0; loop < contours.loops.size() && !features.all.empty();) {
        loop += cutter.cut(loop) ? 0 : 1;
    }
}

}  // namespace fieldstone::exchange
