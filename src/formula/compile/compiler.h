#pragma once

#include "formula/compile/functions.h"
#include "formula/compile/lowering.h"

namespace fieldstone::formula {

/// How the x, y and z of formulas lie in the world.
struct Frame {
    double scale = 1;      ///< blocks for each unit
    bool is_z_up = false;  ///< then y runs along the world's -Z, so that nothing is mirrored
};

/// Turns the formulas of one recipe into one graph. Faults throw `FormulaError`.
/// The names, texts and choices that it is given must outlive the compiler.
class Compiler {
public:
    explicit Compiler(std::uint64_t seed);

    void define_number(std::string_view name, double value);
    void define_truth(std::string_view name, bool value);
    void define_choice(std::string_view name, std::string_view chosen, std::span<const std::string> choices);
    void define_pictures(PictureSource source) { context_.pictures = std::move(source); }

    /// Gives x, y and z their meaning in the formulas that follow.
    void set_frame(const Frame& frame);

    /// Defines terms that may refer to each other in any order, and checks them whether or not they are used.
    void define_terms(std::span<const Term> terms);

    /// A node that is 1 where the formula holds and 0 elsewhere.
    [[nodiscard]] NodeId condition(Source source, Depth depth = Depth::forbidden);

    /// The same, but the formula may also be the equation of a surface.
    [[nodiscard]] NodeId region(Source source);

    /// The same, or else a number that varies with the height and is below zero inside, as a signed distance is.
    [[nodiscard]] NodeId solid(Source source);

    /// Whether a condition was written as a surface, which is an equation or such a number, and not as a solid.
    [[nodiscard]] bool is_surface(NodeId condition) const {
        return std::ranges::count(context_.surfaces, condition) > 0;
    }

    [[nodiscard]] NodeId number(Source source, Depth depth = Depth::forbidden);

    /// A node that is the colour as the number 0xrrggbb. It may use `depth`.
    [[nodiscard]] NodeId colour(Source source);

    /// The value of a formula that must be the same everywhere.
    [[nodiscard]] double constant(Source source);

    [[nodiscard]] const Graph& graph() const { return context_.graph; }

    /// From now on, each formula of version 1 is also read as the present version.
    void compare_versions() { differences_.emplace(); }

    /// The first places where that has made a difference.
    [[nodiscard]] std::vector<FormulaError> differences() const {
        return differences_.value_or(std::vector<FormulaError>());
    }

private:
    using Reading = std::function<NodeId(Source)>;

    NodeId node_of(Source source, const Reading& reading);
    void note_difference(Source source, NodeId node, const Reading& reading);
    Value value_of(Source source, Equations equations, Depth depth = Depth::forbidden);
    void define(std::string_view name, const Value& value);

    CompileContext context_;
    Vocabulary vocabulary_{&built_in_vocabulary()};
    Definitions definitions_;
    std::optional<std::vector<FormulaError>> differences_;
};

/// A picture that a formula gives to `image` or `elevation`.
struct PictureName {
    std::string_view name;
    std::size_t offset = 0;
};

[[nodiscard]] std::vector<PictureName> pictures_named_in(Source source);

}  // namespace fieldstone::formula
