#include "terrain/fitting/shape_survey.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <set>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::terrain {
namespace {

using Grid = ShapeProbe::Grid;
using Sample = ShapeProbe::Sample;
using Kind = ShapeSurvey::Kind;

// Cubes around the origin are sampled, each half as wide as the last, between these powers of two.
constexpr int widest_level = 16;
constexpr int narrowest_level = -8;

/// A shape that reaches further than this counts as endless.
constexpr double horizon = 1 << (widest_level - 1);

constexpr double longest_period = 32;

Bounds cube(double reach) {
    return Bounds::around({}, glm::dvec3(reach));
}

double solid_share(const Grid& grid) {
    return static_cast<double>(std::ranges::count(grid.samples, true, &Sample::is_solid)) /
           static_cast<double>(grid.samples.size());
}

/// The samples that differ from the background, with room for what lies between them and the next.
Bounds bounds_of_shape(const Grid& grid, bool is_background_solid) {
    Bounds bounds;
    for (const Sample& sample : grid.samples) {
        if (sample.is_solid != is_background_solid) {
            bounds.include(Bounds::around(sample.point, grid.spacing));
        }
    }
    return bounds;
}

/// The sample that is nearest to differing from the background, or that differs most.
const Sample& most_promising(const Grid& grid, bool is_background_solid) {
    return *std::ranges::min_element(grid.samples, {}, [&](const Sample& sample) {
        return std::isnan(sample.margin) ? HUGE_VAL : is_background_solid ? -sample.margin : sample.margin;
    });
}

class Surveyor {
public:
    explicit Surveyor(const FormulaTerrain& terrain) : probe_(terrain) {}

    ShapeSurvey run() {
        const double far_share = solid_share(probe_.sample(cube(2 * horizon)));
        is_background_solid_ = far_share > 0.5;
        const bool may_be_bounded = std::min(far_share, 1 - far_share) < 0.1;
        Bounds bounds = may_be_bounded ? find_parts() : cube(2 * horizon);
        if (bounds.is_empty()) {
            return {is_background_solid_ ? Kind::full : Kind::empty};
        }
        if (may_be_bounded && close_in(bounds) && !goes_on_beyond(bounds)) {
            bounds = with_mirrored_parts(bounds);
            return {.kind = is_background_solid_ ? Kind::cavity : Kind::bounded,
                    .bounds = bounds,
                    .open_place = open_place_in(bounds)};
        }
        return survey_endless();
    }

    /// If all is solid or all is air, but for specks smaller than a block, which of the two.
    std::optional<bool> uniform_value() {
        for (const double reach : {256.0, 16.0, 4096.0}) {
            const double share = solid_share(probe_.sample(cube(reach)));
            if ((share > 0 && share < 1) || (reach != 256 && (share == 1) != is_background_solid_)) {
                return std::nullopt;
            }
            is_background_solid_ = share == 1;
        }
        return find_parts().longest_side() < 0.5 ? std::optional(is_background_solid_) : std::nullopt;
    }

private:
    /// Where no sample hits anything, it zooms in on the one that comes nearest, which finds a small ball far away.
    Bounds find_parts() {
        Bounds all;
        for (int level = widest_level; level >= narrowest_level; --level) {
            const Bounds found = bounds_of_shape(probe_.sample(cube(std::ldexp(1, level))), is_background_solid_);
            all.include(found);
            if (all.longest_side() > 64 * std::ldexp(1, level)) {
                return all;
            }
        }
        for (int level = 0; level <= widest_level && all.is_empty(); level += 4) {
            Bounds around = cube(std::ldexp(1, level));
            for (int zoom = 0; zoom < 6 && all.is_empty(); ++zoom) {
                const Grid grid = probe_.sample(around);
                all = bounds_of_shape(grid, is_background_solid_);
                around = Bounds::around(most_promising(grid, is_background_solid_).point, 2.0 * grid.spacing);
            }
        }
        return all;
    }

    /// Shapes in books are often symmetric, and a small part's twins are as easily missed as it is.
    Bounds with_mirrored_parts(const Bounds& part) {
        Bounds all = part;
        for (int mirror = 1; mirror < 8; ++mirror) {
            const glm::dvec3 signs((mirror & 1) != 0 ? -1 : 1, (mirror & 2) != 0 ? -1 : 1, (mirror & 4) != 0 ? -1 : 1);
            const Bounds twin = Bounds::around(part.centre() * signs, part.size() / 2.0);
            all.include(bounds_of_shape(probe_.sample(twin), is_background_solid_));
        }
        return all;
    }

    /// Shrinks rough bounds to the shape, and then widens them while it reaches out of them. Returns false if it goes
    /// on doing so.
    bool close_in(Bounds& bounds) {
        const double most_side = std::min(2 * horizon, 8 * bounds.longest_side());
        const auto shape_within = [&](const Bounds& searched) {
            return bounds_of_shape(probe_.sample(searched), is_background_solid_);
        };
        for (int round = 0; round < 8; ++round) {
            const Bounds found = shape_within(Bounds::around(bounds.centre(), 0.52 * bounds.size()));
            bounds = found.is_empty() ? bounds : found;
        }
        for (bool reaches_out = true; reaches_out && bounds.longest_side() < most_side;) {
            const Bounds searched = Bounds::around(bounds.centre(), 0.7 * bounds.size());
            const Bounds found = shape_within(searched);
            reaches_out = glm::any(glm::lessThan(found.low, searched.low)) ||
                          glm::any(glm::greaterThan(found.high, searched.high));
            bounds.include(found);
        }
        return bounds.longest_side() < most_side;
    }

    /// A thin pipe that slants off is lost between the samples sooner or later. This follows the shape outwards from
    /// its farthest sample, in small steps.
    bool goes_on_beyond(const Bounds& bounds) {
        const auto reach_of = [&](const Sample& sample) {
            return sample.is_solid == is_background_solid_ ? -1 : distance(sample.point, bounds.centre());
        };
        const double step = bounds.longest_side() / 32;
        const Grid whole = probe_.sample(bounds);
        Sample farthest = std::ranges::max(whole.samples, {}, reach_of);
        farthest = reach_of(farthest) < 0 ? most_promising(whole, is_background_solid_) : farthest;
        for (double reached = 0; reached < 0.7 * length(bounds.size());) {
            farthest =
                std::ranges::max(probe_.sample(Bounds::around(farthest.point, glm::dvec3(step))).samples, {}, reach_of);
            if (reach_of(farthest) < reached + step / 4) {
                return false;
            }
            reached = reach_of(farthest);
        }
        return true;
    }

    glm::dvec3 open_place_in(const Bounds& bounds) {
        return most_promising(probe_.sample(bounds), /*is_background_solid=*/true).point;
    }

    ShapeSurvey survey_endless() {
        ShapeSurvey survey{.kind = is_ground() ? Kind::ground : Kind::endless};
        if (probe_.is_made_for_blocks() || (survey.kind == Kind::ground && has_tall_hills())) {
            return survey;
        }
        survey.detail_reach = bends_within(1) || bends_within(2) ? 2.5 : bends_within(4) ? 7 : 0;
        survey.is_mostly_solid = survey.detail_reach > 0 && solid_share(probe_.sample(cube(survey.detail_reach))) > 0.8;
        survey.period = find_period(survey.kind == Kind::endless);
        if (survey.kind == Kind::endless && survey.period > 0) {
            survey.kind = Kind::repeating;
            survey.open_place = open_place_in({{0, 0, 0}, glm::dvec3(survey.period)});
        }
        return survey;
    }

    /// Whether nearly every column of a wide area is solid below and air above.
    bool is_ground() {
        const auto share_at = [&](double y) {
            return solid_share(probe_.sample(Bounds::around({0, y, 0}, {500, 1, 500})));
        };
        return share_at(-1000) > 0.9 && share_at(1000) < 0.1;
    }

    /// Whether the surface passes through many layers of blocks. Fine ripples on such hills are meant to be fine.
    bool has_tall_hills() {
        constexpr int most_layers = 10;
        const Grid grid = probe_.sample(Bounds::around({}, {500, 16, 500}));
        int layers = 0;
        for (auto layer = grid.samples.begin(); layer != grid.samples.end(); layer += formula::layer_cells) {
            const auto solid = std::count_if(layer, layer + formula::layer_cells, std::mem_fn(&Sample::is_solid));
            layers += solid > 0 && solid < formula::layer_cells ? 1 : 0;
        }
        return layers > most_layers;
    }

    /// Whether there is a fair share of both solid and air, which no plane parts.
    bool bends_within(double reach) {
        Grid grid = probe_.sample(cube(reach));
        const auto solid = std::ranges::count(grid.samples, true, &Sample::is_solid);
        glm::dvec3 towards_solid{};
        for (const Sample& sample : grid.samples) {
            towards_solid += sample.is_solid ? sample.point / static_cast<double>(solid)
                                             : -sample.point / static_cast<double>(std::ssize(grid.samples) - solid);
        }
        const auto plane = grid.samples.begin() + solid;
        std::ranges::nth_element(grid.samples, plane, std::greater(),
                                 [&](const Sample& sample) { return dot(sample.point, towards_solid); });
        const auto strays = std::ranges::count(plane, grid.samples.end(), true, &Sample::is_solid);
        const auto fewer = std::min(solid, std::ssize(grid.samples) - solid);
        return 50 * fewer > std::ssize(grid.samples) && 8 * strays > fewer;
    }

    /// The shortest of the periods that formulas have in practice: simple fractions, and such fractions of pi.
    double find_period(bool repeats_upwards) {
        const auto repeats = [&](double period) {
            return probe_.repeats_after({period, 0, 0}) && probe_.repeats_after({0, 0, period}) &&
                   (!repeats_upwards || probe_.repeats_after({0, period, 0}));
        };
        std::set<double> candidates;
        for (int whole = 1; whole < longest_period; ++whole) {
            for (const int parts : {1, 2, 3, 4, 5, 6, 8, 10}) {
                candidates.insert({1.0 * whole / parts, std::numbers::pi * (1.0 * whole / parts)});
            }
        }
        const auto found = repeats(0.7548776662) ? candidates.end() : std::ranges::find_if(candidates, repeats);
        return found != candidates.end() && *found < longest_period ? *found : 0;
    }

    ShapeProbe probe_;
    bool is_background_solid_ = false;
};

}  // namespace

ShapeSurvey survey_shape(const FormulaTerrain& terrain) {
    return Surveyor(terrain).run();
}

std::optional<std::string> emptiness_of(const Terrain& terrain) {
    const FormulaTerrain* const formulas = terrain.compiled()->formulas();
    const std::optional<bool> is_solid = formulas != nullptr ? Surveyor(*formulas).uniform_value() : std::nullopt;
    if (!is_solid) {
        return std::nullopt;
    }
    return *is_solid ? "this world is solid throughout: no air was found around the origin"
                     : "this world is empty: nothing solid was found around the origin";
}

}  // namespace fieldstone::terrain
