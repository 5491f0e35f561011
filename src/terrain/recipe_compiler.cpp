#include "terrain/recipe_compiler.h"

#include <cmath>

#include <fmt/format.h>

#include "base/text.h"
#include "fieldstone/world.h"
#include "formula/compile/compiler.h"
#include "recipe/climate.h"
#include "terrain/custom/custom_terrain.h"
#include "terrain/custom/generator_registry.h"
#include "terrain/formulas/asset_decoding.h"
#include "terrain/formulas/endless.h"

namespace fieldstone::terrain {
namespace {

void define(formula::Compiler& compiler, const Parameter& parameter) {
    switch (parameter.type) {
        case Parameter::Type::number: return compiler.define_number(parameter.name, parameter.value);
        case Parameter::Type::boolean: return compiler.define_truth(parameter.name, parameter.value != 0);
        case Parameter::Type::choice:
            return compiler.define_choice(
                parameter.name, parameter.choices.at(static_cast<std::size_t>(parameter.value)), parameter.choices);
    }
}

constexpr int longest_thumbnail_view = 16'384;

class RecipeCompiler {
public:
    RecipeCompiler(const Recipe& recipe, const formula::Kernels& kernels)
        : recipe_(recipe),
          spec_(recipe.spec()),
          kernels_(kernels),
          compiler_(static_cast<std::uint64_t>(recipe.seed())) {}

    std::shared_ptr<CompiledRecipe> compile() {
        compiler_.define_pictures(
            [this](std::string_view name, formula::PictureUse use) { return decoder_.picture(name, use); });
        define_names(recipe_.parameters());
        std::shared_ptr<CompiledRecipe> compiled =
            spec_.generator ? find_generator(*spec_.generator) : compile_formulas();
        compiled->start = viewpoint(spec_.start);
        compiled->thumbnail = viewpoint(spec_.thumbnail);
        if (spec_.thumbnail_view) {
            compiled->thumbnail_view = view_distance(*spec_.thumbnail_view, longest_thumbnail_view);
        }
        return compiled;
    }

    std::vector<formula::FormulaError> compare_versions() {
        compiler_.compare_versions();
        compile();
        std::vector<formula::FormulaError> differences = compiler_.differences();
        for (const recipe::TreeRule& rule : spec_.trees) {
            if (rule.model && !rule.has_shapes && decoder_.has_changed_since_version_1(source(*rule.model).text)) {
                differences.emplace_back(source(*rule.model), 0,
                                         "in version 2, this model keeps its shapes, its materials and its offset");
            }
        }
        return differences;
    }

private:
    [[nodiscard]] formula::Source source(recipe::FormulaId id) const { return spec_.source_of(id); }

    void define_names(std::span<const Parameter> parameters) {
        for (const Parameter& parameter : parameters) {
            define(compiler_, parameter);
        }
        compiler_.set_frame({spec_.scale ? scale(*spec_.scale) : 1, spec_.is_z_up});
        std::vector<formula::Term> terms;
        terms.reserve(spec_.terms.size());
        for (const recipe::TermSpec& term : spec_.terms) {
            terms.push_back({term.name, source(term.formula), term.parameters});
        }
        compiler_.define_terms(terms);
        if (spec_.is_solid_in_blocks) {
            compiler_.set_frame({});
        }
    }

    std::shared_ptr<CompiledRecipe> find_generator(recipe::FormulaId id) {
        const formula::Source name = source(id);
        std::shared_ptr<CustomTerrain> compiled;
        try {
            compiled = std::make_shared<CustomTerrain>(make_generator(name.text, recipe_));
        } catch (const Error& error) {
            throw formula::FormulaError(name, 0, error.what());
        }
        compiled->sky = compile_sky();
        compiled->sky.is_open = spec_.is_open.value_or(true);
        return compiled;
    }

    std::shared_ptr<CompiledRecipe> compile_formulas() {
        const auto compiled = std::make_shared<FormulaTerrain>();
        compiled->seed = static_cast<std::uint64_t>(recipe_.seed());
        compiled->kernels = &kernels_;
        compile_outputs(*compiled);
        if (spec_.period) {
            compiled->period = period(*spec_.period);
        }
        compiled->sky = compile_sky();
        // A period repeats upwards too.
        compiled->sky.is_open =
            compiled->period == 0 && (spec_.is_open ? *spec_.is_open : spec_.ceiling || !is_endless_upwards(*compiled));
        return compiled;
    }

    void compile_outputs(FormulaTerrain& compiled) {
        std::vector<formula::NodeId> outputs;
        const auto add_output = [&](formula::NodeId node) {
            outputs.push_back(node);
            return static_cast<int>(outputs.size() - 1);
        };
        add_output(compiled.solid_node = compiler_.solid(source(spec_.solid)));
        compiled.is_surface = compiler_.is_surface(compiled.solid_node);
        add_output(compiled.water_node = compiler_.region(source(spec_.water)));
        for (const recipe::PaintRule& rule : spec_.paints) {
            FormulaTerrain::Paint paint{rule.block,
                                        add_output(compiler_.condition(source(rule.where), formula::Depth::allowed))};
            if (rule.colour) {
                paint.colour_output = add_output(compiler_.colour(source(*rule.colour)));
            }
            compiled.paints.push_back(paint);
        }
        for (const recipe::PlantRule& rule : spec_.plants) {
            compiled.plants.push_back({rule, share(rule.chance), add_output(compiler_.condition(source(rule.where)))});
        }
        const std::size_t grid_outputs = outputs.size();
        for (const recipe::TreeRule& rule : spec_.trees) {
            compiled.trees.push_back({completed(rule), add_output(compiler_.condition(source(rule.where)))});
        }
        compiled.spawn_output = add_output(compiler_.condition(source(spec_.spawn)));

        compiled.graph = compiler_.graph();
        compiled.output_nodes = outputs;
        compiled.grid = compile_tape(compiled.graph, std::span(outputs).first(grid_outputs), formula::Layout::grid);
        compiled.scattered = compile_tape(compiled.graph, outputs, formula::Layout::scattered);
        compiled.points = compile_tape(compiled.graph, outputs, formula::Layout::points);
        compiled.far_grid = compile_tape(compiled.graph, outputs, formula::Layout::grid, formula::StepLimit::lifted);
    }

    [[nodiscard]] TreeRule completed(const recipe::TreeRule& rule) const {
        if (!rule.model) {
            return {rule};
        }
        const formula::Source name = source(*rule.model);
        try {
            return decoder_.with_model({rule}, name.text);
        } catch (const Error& error) {
            throw formula::FormulaError(name, 0, error.what());
        }
    }

    Sky compile_sky() {
        Sky sky = spec_.sky;
        sky.climate = recipe::climate_of(recipe_);
        if (spec_.visibility) {
            sky.visibility = view_distance(*spec_.visibility, world_limit);
        }
        if (spec_.ceiling) {
            sky.ceiling = static_cast<int>(within(*spec_.ceiling, world_limit));
        }
        if (spec_.ambient) {
            sky.ambient = share(*spec_.ambient);
        }
        if (spec_.snow_lines) {
            std::ranges::transform(*spec_.snow_lines, sky.snow_lines.begin(),
                                   [&](recipe::FormulaId id) { return within(id, world_limit); });
        }
        return sky;
    }

    double share(recipe::FormulaId id) {
        const double value = compiler_.constant(source(id));
        if (!(value >= 0 && value <= 1)) {
            throw formula::FormulaError(source(id), 0, fmt::format("this must be from 0 to 1, not {}", value));
        }
        return value;
    }

    double scale(recipe::FormulaId id) {
        const double value = compiler_.constant(source(id));
        if (!(value >= 1 / recipe::largest_scale && value <= recipe::largest_scale)) {
            throw formula::FormulaError(source(id), 0,
                                        fmt::format("the scale must be from {:g} to {:g}, not {}",
                                                    1 / recipe::largest_scale, recipe::largest_scale, value));
        }
        return value;
    }

    int period(recipe::FormulaId id) {
        const double value = compiler_.constant(source(id));
        if (!(value >= 1 && value <= recipe::longest_period) || std::floor(value) != value) {
            throw formula::FormulaError(
                source(id), 0,
                fmt::format("the period must be a whole number from 1 to {}, not {}", recipe::longest_period, value));
        }
        return static_cast<int>(value);
    }

    Viewpoint viewpoint(const recipe::ViewpointSpec& spec) {
        Viewpoint result;
        if (const auto& eye = spec.eye) {
            result.eye = {within((*eye)[0], world_limit), within((*eye)[1], world_limit),
                          within((*eye)[2], world_limit)};
        }
        if (const auto& look = spec.look) {
            result.look = {within((*look)[0], 360), within((*look)[1], 90)};
        }
        return result;
    }

    int view_distance(recipe::FormulaId id, int limit) {
        return std::max(static_cast<int>(within(id, limit)), WorldOptions::shortest_view);
    }

    double within(recipe::FormulaId id, int limit) {
        const double value = compiler_.constant(source(id));
        if (!(std::abs(value) <= limit)) {
            throw formula::FormulaError(source(id), 0,
                                        fmt::format("this must be from -{0} to {0}, not {1}", limit, value));
        }
        return value;
    }

    const Recipe& recipe_;
    const recipe::RecipeSpec& spec_;
    const formula::Kernels& kernels_;
    AssetDecoder decoder_{spec_.assets};
    formula::Compiler compiler_;
};

std::vector<std::string> source_files_of(const recipe::RecipeSpec& spec) {
    std::vector<std::string> files{spec.heightmap_file ? spec.heightmap_file->string() : spec.source.origin()};
    for (const auto& [name, asset] : spec.assets) {
        if (spec.folder) {
            files.push_back((*spec.folder / name).string());
        }
    }
    return files;
}

}  // namespace

std::shared_ptr<const CompiledRecipe> compile_recipe(const Recipe& recipe, const formula::Kernels& kernels) {
    const recipe::RecipeSpec& spec = recipe.spec();
    try {
        std::shared_ptr<CompiledRecipe> compiled = RecipeCompiler(recipe, kernels).compile();
        compiled->source_files = source_files_of(spec);
        return compiled;
    } catch (const formula::FormulaError& error) {
        spec.fail_in_formula(error.source_id, error.offset, error.what());
    } catch (const Error& error) {
        throw Error(printable(spec.source.origin()) + ": " + error.what());
    }
}

std::vector<std::string> differences_from_present_version(const Recipe& recipe) {
    std::vector<std::string> reports;
    for (const formula::FormulaError& difference :
         RecipeCompiler(recipe, formula::kernels_for("auto")).compare_versions()) {
        try {
            recipe.spec().fail_in_formula(difference.source_id, difference.offset, difference.what());
        } catch (const Error& report) {
            reports.emplace_back(report.what());
        }
    }
    std::ranges::transform(recipe.spec().outdated, std::back_inserter(reports), &Error::what);
    return reports;
}

}  // namespace fieldstone::terrain
