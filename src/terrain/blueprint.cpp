#include "terrain/blueprint.h"

#include "base/text.h"
#include "formula/compiler.h"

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

void compile_formulas(const RecipeSpec& spec, std::span<const Parameter> parameters, Blueprint& blueprint) {
    const auto source = [&](FormulaId id) { return formula::Source{spec.formulas[id].text, id}; };
    formula::Compiler compiler(blueprint.seed);
    for (const Parameter& parameter : parameters) {
        define(compiler, parameter);
    }
    std::vector<formula::Term> terms;
    for (const TermSpec& term : spec.terms) {
        terms.push_back({term.name, source(term.formula)});
    }
    compiler.define_terms(terms);

    std::vector<formula::NodeId> outputs;
    const auto add_output = [&](FormulaId id, formula::Depth depth = formula::Depth::forbidden) {
        outputs.push_back(compiler.condition(source(id), depth));
        return static_cast<int>(outputs.size() - 1);
    };
    add_output(spec.solid);
    add_output(spec.water);
    for (const PaintRule& paint : spec.paints) {
        blueprint.paints.push_back({paint.block, add_output(paint.where, formula::Depth::allowed)});
    }
    const std::size_t grid_outputs = outputs.size();
    for (const TreeRule& rule : spec.trees) {
        blueprint.trees.push_back({rule, add_output(rule.where)});
    }
    blueprint.spawn_output = add_output(spec.spawn);

    blueprint.grid = compile_tape(compiler.graph(), std::span(outputs).first(grid_outputs), formula::Layout::grid);
    blueprint.scattered = compile_tape(compiler.graph(), outputs, formula::Layout::scattered);
}

[[noreturn]] void fail_in_place(const RecipeSpec& spec, const formula::FormulaError& error) {
    const FormulaText& faulty = spec.formulas[error.source_id];
    if (!faulty.place) {
        RecipeText(faulty.text, spec.source.origin()).fail_at(error.offset, error.what());
    }
    const std::size_t value = spec.source.offset_of(faulty.place->line, faulty.place->column);
    const bool is_quoted = spec.source.text()[value] == '"' || spec.source.text()[value] == '\'';
    spec.source.fail_at(is_quoted ? spec.source.offset_in_string(value, error.offset) : value, error.what());
}

}  // namespace

Blueprint compile_recipe(const RecipeSpec& spec, std::span<const Parameter> parameters, std::int64_t seed,
                         const formula::Kernels& kernels) {
    Blueprint blueprint{.seed = static_cast<std::uint64_t>(seed), .kernels = &kernels};
    try {
        compile_formulas(spec, parameters, blueprint);
    } catch (const formula::FormulaError& error) {
        fail_in_place(spec, error);
    } catch (const Error& error) {
        throw Error(printable(spec.source.origin()) + ": " + error.what());
    }
    return blueprint;
}

}  // namespace fieldstone::terrain
