#include "formula/compile/call.h"

#include <cmath>

#include <fmt/format.h>

#include "formula/compile/colours.h"

namespace fieldstone::formula {

NodeId as_number(const Value& value, Source source, std::size_t offset) {
    switch (value.type) {
        case Value::Type::number: return value.node;
        case Value::Type::truth:
            throw FormulaError(source, offset,
                               "expected a number, but this is true or false; write if(condition, 1, 0)");
        case Value::Type::colour:
            throw FormulaError(source, offset, "expected a number, but this is a colour; use mix to blend colours");
        default:
            throw FormulaError(source, offset, "a choice or a quoted text can only be compared, as in shape == 'ring'");
    }
}

NodeId as_condition(Graph& graph, const Value& value, Source source, std::size_t offset) {
    if (value.type == Value::Type::truth) {
        return value.node;
    }
    const NodeId number = as_number(value, source, offset);
    if (!source.is_version_1()) {
        const std::optional<double> constant = graph.value_of(number);
        throw FormulaError(
            source, offset,
            fmt::format("a number is no condition; compare it with something, as in {}",
                        constant ? fmt::format("y < {}", *constant) : "y < ... for a height, or ... < 0"));
    }
    return graph.operation(Op::less, {number, graph.constant(0)});
}

NodeId Call::number(int argument) const {
    return as_number(value(argument), source_, offset_of(argument));
}

NodeId Call::condition(int argument) const {
    return as_condition(graph(), value(argument), source_, offset_of(argument));
}

Channels Call::colour(int argument) const {
    return as_colour(graph(), value(argument), source_, offset_of(argument)).channels;
}

PictureRef Call::picture(int argument, PictureUse use) const {
    const Expression& file = expressions_[expression_.arguments[argument]];
    if (file.kind != Expression::Kind::text) {
        fail(argument, fmt::format("{0} needs a file's name in quotes, as in {0}('heights.png', x, z)", name()));
    }
    if (!context_.pictures) {
        fail(argument, "there are no pictures here");
    }
    try {
        return context_.pictures(file.text, use);
    } catch (const Error& error) {
        fail(argument, error.what());
    }
}

double Call::constant(int argument, std::string_view what) const {
    const std::optional<double> value = graph().value_of(number(argument));
    if (!value) {
        fail(argument, fmt::format("the {} of {} must be the same everywhere: a number or a parameter", what, name()));
    }
    return *value;
}

double Call::constant(int argument, std::string_view what, double low, double high) const {
    const double value = constant(argument, what);
    if (!(value >= low && value <= high)) {
        fail(argument, fmt::format("the {} of {} must be from {:g} to {:g}, not {}", what, name(), low, high, value));
    }
    return value;
}

int Call::setting(int argument, std::string_view what, int low, int high) const {
    const double value = constant(argument, what);
    if (!(value >= low && value <= high) || std::floor(value) != value) {
        fail(argument,
             fmt::format("the {} of {} must be a whole number from {} to {}, not {}", what, name(), low, high, value));
    }
    return static_cast<int>(value);
}

void Call::spend(int operations) const {
    context_.operations += operations;
    if (context_.operations > most_operations) {
        fail(fmt::format("a recipe is limited to {} operations", most_operations));
    }
}

void Call::fail(int argument, const std::string& message) const {
    throw FormulaError(source_, offset_of(argument), message);
}

void Call::fail(const std::string& message) const {
    throw FormulaError(source_, expression_.offset, message);
}

}  // namespace fieldstone::formula
