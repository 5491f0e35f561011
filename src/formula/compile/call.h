#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "formula/compile/number.h"
#include "formula/compile/surface_sides.h"
#include "formula/compile/value_sets.h"
#include "formula/syntax/parser.h"

namespace fieldstone::formula {

/// Red, green and blue, each from 0 to 1.
using Channels = std::array<NodeId, 3>;

/// What an expression stands for, with its type.
struct Value {
    enum class Type : std::uint8_t { number, truth, choice, text, colour };

    Type type = Type::number;
    NodeId node = 0;                       ///< a number or a truth value; for a colour, the number 0xrrggbb
    std::string_view text;                 ///< a text's content, or the chosen value of a choice
    std::span<const std::string> choices;  ///< all the values that a choice could have
    Channels channels{};                   ///< a colour's red, green and blue
};

/// Gives the picture that has a name, or throws `Error` with the reason.
using PictureSource = std::function<PictureRef(std::string_view name, PictureUse use)>;

/// The nodes that formulas know as x, y and z, in some frame.
struct Axes {
    std::array<NodeId, 3> nodes{};
    double block = 1;  ///< the length of a block along them
    bool is_z_up = false;

    /// The axis that lies level, beside x.
    [[nodiscard]] std::size_t level_axis() const { return is_z_up ? 1 : 2; }
};

/// What the calls of one recipe share.
struct CompileContext {
    Graph graph;
    std::uint64_t seed = 0;
    int operations = 0;
    PictureSource pictures;
    Axes axes;
    ValueSets value_sets;
    SurfaceSides surface_sides;
    std::vector<NodeId> surfaces;  ///< the conditions that stand for an equation or a level set
};

/// One use of a function or an operator: its checked arguments, and the graph to add its result to.
/// The accessors throw `FormulaError` at an argument of the wrong type.
class Call {
public:
    /// `values` has those of the expressions in `syntax`, as far as they are known.
    Call(CompileContext& context, Source source, const Syntax& syntax, ExpressionId call, std::span<const Value> values)
        : context_(context),
          source_(source),
          expressions_(syntax.expressions),
          expression_(expressions_[call]),
          values_(values) {}

    [[nodiscard]] CompileContext& context() const { return context_; }
    [[nodiscard]] bool is_version_1() const { return source_.is_version_1(); }
    [[nodiscard]] Graph& graph() const { return context_.graph; }
    [[nodiscard]] std::uint64_t seed() const { return context_.seed; }
    [[nodiscard]] std::string_view name() const { return expression_.name; }
    [[nodiscard]] int count() const { return static_cast<int>(expression_.arguments.size()); }

    [[nodiscard]] const Value& value(int argument) const { return values_[expression_.arguments[argument]]; }
    [[nodiscard]] NodeId number(int argument) const;
    [[nodiscard]] NodeId condition(int argument) const;
    [[nodiscard]] Channels colour(int argument) const;
    [[nodiscard]] PictureRef picture(int argument, PictureUse use) const;

    /// An argument that must be the same everywhere, and from `low` to `high`. `what` names it in the error.
    [[nodiscard]] double constant(int argument, std::string_view what, double low, double high) const;

    /// The same for a whole number.
    [[nodiscard]] int setting(int argument, std::string_view what, int low, int high) const;

    /// Counts operations against the recipe's limit.
    void spend(int operations) const;

    [[noreturn]] void fail(int argument, const std::string& message) const;
    [[noreturn]] void fail(const std::string& message) const;

private:
    [[nodiscard]] double constant(int argument, std::string_view what) const;

    [[nodiscard]] std::size_t offset_of(int argument) const {
        return expressions_[expression_.arguments[argument]].offset;
    }

    CompileContext& context_;
    Source source_;
    std::span<const Expression> expressions_;
    const Expression& expression_;
    std::span<const Value> values_;
};

/// The value as a number. Throws `FormulaError` at `offset` if it is of another type.
[[nodiscard]] NodeId as_number(const Value& value, Source source, std::size_t offset);

/// The value as a truth value. In version 1, a number holds where it is below zero. Throws for other types.
[[nodiscard]] NodeId as_condition(Graph& graph, const Value& value, Source source, std::size_t offset);

}  // namespace fieldstone::formula
