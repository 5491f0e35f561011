#include "formula/compile/compiler.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "formula/compile/colours.h"
#include "formula/compile/term_order.h"
#include "formula/syntax/lexer.h"

namespace fieldstone::formula {
namespace {

constexpr std::size_t most_differences = 20;

}  // namespace

Compiler::Compiler(std::uint64_t seed) : context_{.seed = seed} {
    set_frame({});
    definitions_.values["depth"].node = context_.graph.source(Op::depth);
    for (const auto& [name, value] : named_constants) {
        definitions_.values[std::string(name)].node = context_.graph.constant(value);
    }
    definitions_.values["true"] = {Value::Type::truth, context_.graph.constant(1)};
    definitions_.values["false"] = {Value::Type::truth, context_.graph.constant(0)};
}

void Compiler::define(std::string_view name, const Value& value) {
    vocabulary_.add_value(name);
    definitions_.values[std::string(name)] = value;
}

void Compiler::define_number(std::string_view name, double value) {
    define(name, {.type = Value::Type::number, .node = context_.graph.constant(value)});
}

void Compiler::define_truth(std::string_view name, bool value) {
    define(name, {.type = Value::Type::truth, .node = context_.graph.constant(value ? 1 : 0)});
}

void Compiler::define_choice(std::string_view name, std::string_view chosen, std::span<const std::string> choices) {
    define(name, {.type = Value::Type::choice, .node = context_.graph.constant(0), .text = chosen, .choices = choices});
}

void Compiler::set_frame(const Frame& frame) {
    const auto along = [&](Op axis) { return Number{context_.graph, context_.graph.source(axis)} / frame.scale; };
    context_.axes.block = 1 / frame.scale;
    context_.axes.is_z_up = frame.is_z_up;
    context_.axes.nodes = {along(Op::x).node, (frame.is_z_up ? -along(Op::z) : along(Op::y)).node,
                           along(frame.is_z_up ? Op::y : Op::z).node};
}

void Compiler::define_terms(std::span<const Term> terms) {
    for (const Term& term : terms) {
        term.parameters.empty() ? vocabulary_.add_value(term.name) : vocabulary_.add_function(term.name);
    }
    const auto parse_terms = [&] {
        std::vector<Syntax> parsed;
        parsed.reserve(terms.size());
        for (const Term& term : terms) {
            parsed.push_back(parse(term.source, vocabulary_, Equations::whole, term.parameters));
        }
        return parsed;
    };
    std::vector<Syntax> syntaxes = parse_terms();
    if (vocabulary_.knows_later_functions()) {
        syntaxes = parse_terms();  // the terms before the first such call may read differently now
    }
    for (const std::size_t index : dependency_order(terms, syntaxes)) {
        const Term& term = terms[index];
        Formula formula{term.source, std::move(syntaxes[index]), context_.axes};
        if (term.parameters.empty()) {
            const Value value = lower_formula(formula, definitions_, context_, Depth::allowed);
            note_difference(term.source, value.node,
                            [&](Source text) { return value_of(text, Equations::whole, Depth::allowed).node; });
            define(term.name, value);
        } else {
            definitions_.functions.insert_or_assign(std::string(term.name), std::move(formula));
        }
    }
}

NodeId Compiler::condition(Source source, Depth depth) {
    return node_of(source, [&](Source text) {
        return as_condition(context_.graph, value_of(text, Equations::none, depth), text, 0);
    });
}

NodeId Compiler::region(Source source) {
    return node_of(
        source, [&](Source text) { return as_condition(context_.graph, value_of(text, Equations::whole), text, 0); });
}

NodeId Compiler::solid(Source source) {
    return node_of(source, [&](Source text) {
        Graph& graph = context_.graph;
        const Value value = value_of(text, Equations::whole);
        const bool is_level_set = value.type == Value::Type::number && graph[value.node].varies_with(input::y);
        return is_level_set ? context_.surfaces.emplace_back(graph.operation(Op::less, {value.node, graph.constant(0)}))
                            : as_condition(graph, value, text, 0);
    });
}

NodeId Compiler::number(Source source, Depth depth) {
    return node_of(source, [&](Source text) { return as_number(value_of(text, Equations::none, depth), text, 0); });
}

NodeId Compiler::colour(Source source) {
    return node_of(source, [&](Source text) {
        return as_colour(context_.graph, value_of(text, Equations::none, Depth::allowed), text, 0).node;
    });
}

double Compiler::constant(Source source) {
    const std::optional<double> value = context_.graph.value_of(number(source));
    if (!value) {
        throw FormulaError(source, 0, "this must be the same everywhere, so it can use only numbers and parameters");
    }
    return *value;
}

NodeId Compiler::node_of(Source source, const Reading& reading) {
    const NodeId node = reading(source);
    note_difference(source, node, reading);
    return node;
}

/// Equal work is stored once, so two readings mean the same if they give the same node.
void Compiler::note_difference(Source source, NodeId node, const Reading& reading) {
    if (!differences_ || differences_->size() == most_differences || !source.is_version_1()) {
        return;
    }
    const int operations = std::exchange(context_.operations, 0);
    try {
        const Node old = context_.graph[node];
        if (const NodeId present = reading({source.text, source.id}); present != node) {
            const bool is_turned =
                old.op == Op::less && present == context_.graph.operation(Op::less, {old.operands[1], old.operands[0]});
            differences_->emplace_back(
                source, 0,
                is_turned ? "the other side of this surface is solid; to keep this side, write < for ="
                          : "this has other values, since odd roots of negative numbers are real and x²³ is one power");
        }
    } catch (const FormulaError& error) {
        differences_->push_back(error);
    }
    context_.operations = operations;
}

Value Compiler::value_of(Source source, Equations equations, Depth depth) {
    Formula formula{source, parse(source, vocabulary_, equations), context_.axes};
    return lower_formula(formula, definitions_, context_, depth);
}

std::vector<PictureName> pictures_named_in(Source source) {
    std::vector<PictureName> names;
    std::vector<Token> tokens =
        source.text.find_first_of("'\"") == std::string_view::npos ? std::vector<Token>() : tokenize(source);
    std::erase_if(tokens, [](const Token& token) { return token.kind == Token::Kind::comment; });
    const Token* last_word = nullptr;  // with only opening brackets after it
    for (const Token& token : tokens) {
        const std::string function =
            token.kind == Token::Kind::text && last_word != nullptr ? lower_case(last_word->text) : "";
        if (function == "image" || function == "elevation") {
            names.push_back({quoted_text(source, token), token.offset});
        }
        last_word = token.kind == Token::Kind::word ? &token : token.kind == Token::Kind::open ? last_word : nullptr;
    }
    return names;
}

}  // namespace fieldstone::formula
