#include "exchange/smooth/feature_guess.h"
#include "exchange/smooth/sharp_features.h"
#include "exchange/smooth/tangents.h"

namespace fieldstone::exchange {
namespace {

/// The cosine of the angle between a loop's normals and their mean beyond which it may have a tip.
constexpr double widest_smooth_loop = 0.8;

// These lengths are in cells.
constexpr double least_bulge = 0.01;
constexpr double greatest_bulge = 0.15;

// These areas are in the faces of cells.
constexpr double no_fold = 0.001;
constexpr double most_fold_at_corner = 0.02;

class MiddleFinder {
public:
    MiddleFinder(Shape& shape, const SmoothGrid& grid, const Contours& contours, std::span<const Crossing> crossings,
                 Features& features)
        : shape_(shape), grid_(grid), contours_(contours), crossings_(crossings), features_(features) {}

    void find(bool has_bulges) {
        for (std::uint32_t loop = 0; loop < contours_.loops.size(); ++loop) {
            guess_middle(loop, has_bulges);
        }
        check_guesses(shape_, grid_, guesses_);
        for (const FeatureGuess& guess : guesses_) {
            choose_middle(guess);
        }
    }

private:
    /// What the vertices around a loop have in common.
    struct Rim {
        glm::dvec3 middle{};
        glm::dvec3 normal{0, 1e-9, 0};
        glm::dvec3 bend_sum{};
        int bends = 0;
    };

    [[nodiscard]] Rim rim_of(const Contours::Loop& loop) const {
        Rim rim;
        for (std::uint32_t link = loop.first; link < loop.first + loop.size; ++link) {
            rim.middle += crossings_[contours_.links[link].crossing].position;
            rim.normal += crossings_[contours_.links[link].crossing].normal;
            if (features_.of_link[link] != Features::none) {
                rim.bend_sum += features_.all[features_.of_link[link]].position;
                ++rim.bends;
            }
        }
        rim.middle /= loop.size;
        rim.normal = glm::normalize(rim.normal);
        return rim;
    }

    void guess_middle(std::uint32_t index, bool has_bulges) {
        const Contours::Loop& loop = contours_.loops[index];
        const Rim rim = rim_of(loop);
        double bulge = 0;  // exact for a sphere
        double widest = 1;
        for (const Contours::Link& link : contours_.links_of(loop)) {
            const auto& [position, normal] = crossings_[link.crossing];
            bulge += glm::dot(position - rim.middle, normal) / (2 * loop.size * grid_.cell);
            widest = std::min(widest, glm::dot(normal, rim.normal));
        }
        const bool may_be_sharp = rim.bends > 0 || widest < widest_smooth_loop;
        if (may_be_sharp || loop.needs_middle || (has_bulges && std::abs(bulge) > least_bulge)) {
            const double lift = may_be_sharp ? 0 : std::clamp(bulge, -greatest_bulge, greatest_bulge) * grid_.cell;
            features_.of_loop[index] = features_.add({grid_.clamped(rim.middle + lift * rim.normal), rim.normal});
        }
        if (may_be_sharp) {
            guess_tip(index, rim);
        }
    }

    /// The middle of an edge is half way between its two bends. Least squares would slide along an edge that is curved.
    void guess_tip(std::uint32_t index, const Rim& rim) {
        const Contours::Loop& loop = contours_.loops[index];
        const glm::dvec3 start = rim.bends >= 2 ? rim.bend_sum / static_cast<double>(rim.bends) : rim.middle;
        Tangents tangents(start);
        double radius = 0;
        double farthest_plane = 0;
        bool is_square = true;
        for (const Contours::Link& link : contours_.links_of(loop)) {
            const auto& [position, normal] = crossings_[link.crossing];
            tangents.add(position, normal);
            farthest_plane = std::max(farthest_plane, std::abs(glm::dot(position - start, normal)));
            radius = std::max(radius, glm::distance(position, rim.middle));
            is_square = is_square && is_along_an_axis(normal);
        }
        const glm::dvec3 position = rim.bends == 2 && farthest_plane < 0.1 * radius ? start : tangents.meeting();
        if (is_square && rim.bends >= 2 && glm::distance(position, rim.middle) < 2 * radius) {
            // The corner of a block needs no check, which would fail where it touches another.
            const bool is_clear = loop.is_alone && !is_in_line_with_a_link(loop, position);
            features_.all[features_.of_loop[index]] = {
                is_clear ? position : pulled(grid_, position, rim.middle), {}, true};
        } else if (glm::distance(position, start) < 2 * radius + FeatureGuess::farthest * grid_.cell) {
            guesses_.push_back({position, tangents.way_out(), rim.middle, index});
        }
    }

    /// Calls `visit(from, to, normal)` for the outer side of each triangle in a loop's fan.
    template <typename Visit>
    void for_each_side(const Contours::Loop& loop, Visit visit) const {
        const std::span links = contours_.links_of(loop);
        for (std::uint32_t i = 0; i < loop.size; ++i) {
            const Crossing& from = crossings_[links[i].crossing];
            const Crossing& to = crossings_[links[(i + 1) % loop.size].crossing];
            if (const std::uint32_t bend = features_.of_link[loop.first + i]; bend != Features::none) {
                visit(from.position, features_.all[bend].position, from.normal);
                visit(features_.all[bend].position, to.position, to.normal);
            } else {
                visit(from.position, to.position, (from.normal + to.normal) / 2.0);
            }
        }
    }

    /// Whether a fan around a point would have a triangle with no area, as when a block's edge lies in the lattice.
    [[nodiscard]] bool is_in_line_with_a_link(const Contours::Loop& loop, glm::dvec3 middle) const {
        bool is_in_line = false;
        for_each_side(loop, [&](glm::dvec3 from, glm::dvec3 to, glm::dvec3 /*normal*/) {
            is_in_line = is_in_line || glm::length(glm::cross(from - middle, to - middle)) <
                                           grid_.margin * glm::distance(from, to) / 4;
        });
        return is_in_line;
    }

    /// Whether a point is near one of the loop's tangent planes.
    [[nodiscard]] bool is_on_a_side(const Contours::Loop& loop, glm::dvec3 point) const {
        return std::ranges::any_of(contours_.links_of(loop), [&](const Contours::Link& link) {
            const Crossing& crossing = crossings_[link.crossing];
            return std::abs(glm::dot(point - crossing.position, crossing.normal)) <
                   2 * FeatureGuess::near_miss * grid_.cell;
        });
    }

    /// How much of a fan around a point would face the wrong way.
    [[nodiscard]] double folded_area(const Contours::Loop& loop, glm::dvec3 middle) const {
        double folded = 0;
        for_each_side(loop, [&](glm::dvec3 from, glm::dvec3 to, glm::dvec3 normal) {
            folded += std::max(-glm::dot(glm::cross(from - middle, to - middle), normal) / 2, 0.0);
        });
        return folded;
    }

    /// A loop gets its tip, unless that lies so far to one side that a point between its bends folds less.
    void choose_middle(const FeatureGuess& guess) {
        const Contours::Loop& loop = contours_.loops[guess.owner];
        Feature& middle = features_.all[features_.of_loop[guess.owner]];
        const Rim rim = rim_of(loop);
        if (rim.bends > 0) {
            const glm::dvec3 sum = rim.bend_sum + (rim.bends == 1 ? rim.middle : glm::dvec3(0));
            const glm::dvec3 between = pulled(grid_, sum / std::max<double>(rim.bends, 2), rim.middle);
            if (folded_area(loop, between) <= folded_area(loop, middle.position)) {
                middle = {between, {}, true};
            }
        }
        const bool may_be_corner = guess.miss == 0.0 && rim.bends >= 2;
        const double allowance = (may_be_corner ? most_fold_at_corner : no_fold) * grid_.cell * grid_.cell;
        const bool fills_a_dent = rim.bends >= 2 && !is_on_a_side(loop, middle.position);
        if (guess.miss && (fills_a_dent ||
                           folded_area(loop, guess.settled(grid_)) < folded_area(loop, middle.position) + allowance)) {
            // The tangents of a dome meet twice as far from its base as its top is.
            const bool is_sharp =
                std::abs(*guess.miss) < std::max(0.3 * guess.height(), FeatureGuess::near_miss * grid_.cell);
            middle = {guess.settled(grid_), guess.way_out, is_sharp};
        }
    }

    Shape& shape_;
    const SmoothGrid& grid_;
    const Contours& contours_;
    std::span<const Crossing> crossings_;
    Features& features_;
    std::vector<FeatureGuess> guesses_;
};

}  // namespace

void add_middles(Shape& shape, const SmoothGrid& grid, const Contours& contours, std::span<const Crossing> crossings,
                 bool has_bulges, Features& features) {
    features.of_loop.resize(contours.loops.size(), Features::none);
    MiddleFinder(shape, grid, contours, crossings, features).find(has_bulges);
}

}  // namespace fieldstone::exchange
