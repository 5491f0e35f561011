#include "terrain/fitting/fitted_formula.h"

#include <cmath>
#include <numbers>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "base/boxes.h"
#include "base/text.h"
#include "formula/syntax/lexer.h"
#include "recipe/recipe_spec.h"
#include "terrain/fitting/shape_survey.h"

namespace fieldstone::terrain {
namespace {

using Kind = ShapeSurvey::Kind;

// A bounded shape gets this width in blocks, unless it has one of a good range already.
constexpr double good_width = 100;
constexpr double least_good_width = 48;
constexpr double most_good_width = 400;

constexpr double good_period = 64;

/// Ground with a longer period can be walked on as it is.
constexpr double longest_fine_period = 16;

constexpr double most_volume_counted = 512.0 * 512 * 512;

/// Rounds to two digits.
double tidied(double value) {
    return parse_number(fmt::format("{:.1e}", value)).value_or(value);
}

/// "2pi" rather than its digits.
std::string period_text(double period) {
    const double halves = period / std::numbers::pi;
    const bool is_of_pi = std::abs(std::remainder(halves * 120, 1)) < 1e-6;
    const double value = is_of_pi ? halves : period;
    int parts = 1;
    while (std::abs(std::remainder(value * parts, 1)) > 1e-6) {
        ++parts;
    }
    const double whole = std::round(value * parts);
    return fmt::format("{}{}{}", whole == 1 && is_of_pi ? "" : fmt::to_string(whole), is_of_pi ? "pi" : "",
                       parts > 1 ? fmt::format(" / {}", parts) : "");
}

bool is_inequality(const formula::Token& token) {
    return token.is("<") || token.is(">") || token.is("<=") || token.is(">=");
}

/// The parts of a recipe's text.
struct Draft {
    [[nodiscard]] std::string text(const FormulaOptions& options) const {
        const auto table = [](std::string_view name, const std::string& lines) {
            return lines.empty() ? "" : fmt::format("\n[{}]\n{}", name, lines);
        };
        return fmt::format(
            "version = {}\nname = \"Formula\"\n{}{}{}{}", recipe::recipe_version, table("params", parameters),
            table("terms", terms),
            table("terrain", "solid = " + solid + '\n' + terrain + (options.is_z_up ? "up = \"z\"\n" : "")), rest);
    }

    std::string solid;  ///< as a TOML string
    std::string parameters;
    std::string terms;
    std::string terrain;
    std::string rest;
    std::string note;
};

class Fitter {
public:
    Fitter(std::string_view formula, const FormulaOptions& options)
        : formula_(formula), options_(options), draft_{recipe::toml_string_of(formula)} {}

    FittedFormula run() {
        const Terrain plain = compiled();
        if (!options_.fits) {
            return {recipe()};
        }
        const ShapeSurvey survey = survey_shape(*plain.compiled()->formulas());
        if (survey.kind == Kind::bounded || survey.kind == Kind::cavity) {
            fit_bounded(survey);
        } else if (survey.kind == Kind::repeating) {
            fit_repeating(survey);
        } else if (survey.kind == Kind::ground &&
                   (survey.period > 0 ? survey.period < longest_fine_period : survey.detail_reach > 0)) {
            set_scale(survey.period > 0 ? tidied(good_period / survey.period) : 16,
                      "its features are only a few units wide, so it is");
        } else if (survey.kind == Kind::endless && survey.detail_reach > 0) {
            cut_off(survey);
        }
        return {recipe(), draft_.note};
    }

private:
    [[nodiscard]] Recipe recipe() const {
        Recipe parsed = parse(draft_);
        parsed.set_seed(options_.seed);
        return parsed;
    }

    /// A fault is shown in the formula as it was typed.
    [[nodiscard]] Terrain compiled() const {
        try {
            return Terrain(recipe());
        } catch (const Error&) {
            std::ignore = Terrain(Recipe::from_formula(formula_, ""));
            throw;
        }
    }

    void set_scale(double scale, std::string_view reason) {
        scale = std::clamp(scale, 4 / recipe::largest_scale, recipe::largest_scale / 4);
        draft_.parameters +=
            fmt::format("scale = {{ value = {:g}, min = {:g}, max = {:g} }}    # blocks for each unit\n", scale,
                        scale / 4, scale * 4);
        draft_.terrain += "scale = \"scale\"\n";
        draft_.note = scale == 1 ? "" : fmt::format("{} scaled by {:g}", reason, scale);
    }

    [[nodiscard]] static std::string scaled_point(glm::dvec3 point, std::string_view factor) {
        return fmt::format(R"(["{1:.4g} * {0}", "{2:.4g} * {0}", "{3:.4g} * {0}"])", factor, point.x, point.y, point.z);
    }

    [[nodiscard]] Recipe parse(const Draft& draft) const {
        const std::string text = draft.text(options_);
        return options_.reads_files ? Recipe::parse(text, "formula", "") : Recipe::parse(text, "formula");
    }

    [[nodiscard]] std::string_view height() const { return options_.is_z_up ? "z" : "y"; }

    void fit_bounded(const ShapeSurvey& survey) {
        const double width = survey.bounds.longest_side();
        const bool is_good = width >= least_good_width && width <= most_good_width;
        set_scale(is_good ? 1 : tidied(good_width / width),
                  fmt::format("this shape is about {:g} wide, so it is", tidied(width)));
        paint_by_height(survey.bounds);
        if (survey.kind == Kind::cavity) {
            draft_.rest +=
                fmt::format("\n[sky]\nopen = false\n\n[spawn]\nat = {}\n", scaled_point(survey.open_place, "scale"));
        } else {
            look_from_outside(survey.bounds, 0.72 * glm::length(survey.bounds.size()) + 0.14 * width);
        }
    }

    /// A ball that is nearly all solid would hide the surface, so an equation then shows its other side.
    void cut_off(const ShapeSurvey& survey) {
        const double reach = survey.detail_reach;
        const bool is_number = !draft_is_condition();
        const bool is_inverted =
            survey.is_mostly_solid && std::ranges::none_of(formula::tokenize({formula_}), is_inequality);
        draft_.terms = "surface = " + draft_.solid + '\n';
        draft_.solid =
            fmt::format("\"hypot(x, y, z) < reach and {} != invert\"", is_number ? "(surface < 0)" : "surface");
        set_scale(tidied(good_width / (2 * reach)),
                  fmt::format("this surface is endless, so {} is shown within {} of the origin,",
                              is_inverted ? "its other side" : "it", reach));
        draft_.parameters += fmt::format(
            "reach = {{ value = {}, min = 0.5, max = {}, step = 0.1 }}    # how much of it is shown\ninvert = {}\n",
            reach, 4 * reach, is_inverted);
        const Bounds ball = Bounds::around({}, glm::dvec3(reach));
        paint_by_height(ball);
        look_from_outside(ball, 2.1 * reach);
    }

    [[nodiscard]] bool draft_is_condition() const {
        Draft trial = draft_;
        trial.terrain = "water = " + draft_.solid + '\n';  // which takes no number
        try {
            std::ignore = Terrain(parse(trial));
            return true;
        } catch (const Error&) {
            return false;
        }
    }

    void paint_by_height(const Bounds& bounds) {
        draft_.rest += fmt::format(
            "\n[[paint]]\ncolour = \"gradient(floor(24 * ({} {} {:.4g}) / {:.3g}) / 24, '#3b5bdb', '#2bb3d9', "
            "'#7fe0b0', '#ffd166', '#ff7b54')\"\n",
            height(), bounds.low.y < 0 ? '+' : '-', std::abs(bounds.low.y), bounds.size().y);
    }

    void look_from_outside(const Bounds& bounds, double distance) {
        const Look look{27, -22};
        draft_.rest += fmt::format(
            "\n[sky]\nhorizon = \"#16294d\"\nzenith = \"#070b1f\"\nsun = false\nopen = false\n\n[spawn]\nat = {}\nlook "
            "= [{}, {}]\n",
            scaled_point(bounds.centre() - distance * look.direction(), "scale"), look.yaw, look.pitch);
    }

    void fit_repeating(const ShapeSurvey& survey) {
        const std::string period = period_text(survey.period);
        draft_.parameters =
            fmt::format("period = {{ value = {}, min = 8, max = 256, step = 1 }}    # in blocks\n", good_period);
        draft_.terrain = fmt::format("scale = \"period / ({})\"\nperiod = \"period\"\n", period);
        draft_.rest = fmt::format(
            "\n[[paint]]\ncolour = \"gradient(floor(32 * fract({} / ({}))) / 32, '#ffd166', '#ff7b54', '#d6478f', "
            "'#7657d9', '#2bb3d9', '#7fe0b0', '#ffd166')\"\n"
            "\n[sky]\nhorizon = \"#fdeedd\"\nzenith = \"#fdeedd\"\nsun = false\nvisibility = \"40 * cbrt(period)\"\n"
            "\n[spawn]\nat = {}\nlook = [45, 0]\n",
            height(), period, scaled_point(survey.open_place / survey.period, "period"));
        draft_.note =
            fmt::format("this surface has a period of {:.3g}, so it is scaled by {:.3g} to repeat every {} blocks",
                        survey.period, good_period / survey.period, good_period);
    }

    std::string_view formula_;
    FormulaOptions options_;
    Draft draft_;
};

}  // namespace

FittedFormula fit_formula(std::string_view formula, const FormulaOptions& options) {
    if (!options.fits && !options.is_z_up && options.reads_files) {
        Recipe recipe = Recipe::from_formula(formula, "");
        recipe.set_seed(options.seed);
        return {recipe};
    }
    return Fitter(formula, options).run();
}

std::string remark_on(const Recipe& recipe, const Terrain& terrain, bool has_edits, const std::string& note) {
    const bool is_blank_on_purpose = recipe.spec().formulas[recipe.spec().solid].text == "false";
    return is_blank_on_purpose || has_edits ? note : emptiness_of(terrain).value_or(note);
}

std::optional<Box> box_of_whole(const Terrain& terrain) {
    if (const int period = terrain.period(); period > 0) {
        return Box{{0, 0, 0}, {2 * period - 1, 2 * period - 1, 2 * period - 1}};
    }
    const FormulaTerrain* const formulas = terrain.compiled()->formulas();
    const ShapeSurvey survey = formulas != nullptr ? survey_shape(*formulas) : ShapeSurvey{Kind::endless};
    if (survey.kind != Kind::bounded) {
        return std::nullopt;
    }
    const glm::dvec3 margin = 0.06 * survey.bounds.longest_side() + glm::dvec3(2);
    Box box{block_containing(survey.bounds.low - margin), block_containing(survey.bounds.high + margin)};

    // A spike can be too thin for the samples.
    constexpr int shell = 8;
    while (volume_of(box) < most_volume_counted &&
           terrain.census(grown(box, shell)).solid > terrain.census(box).solid) {
        box = grown(box, shell);
    }
    return box;
}

}  // namespace fieldstone::terrain
