#pragma once

#include <vector>

#include "formula/compile/tape.h"
#include "formula/kernels/interval.h"

namespace fieldstone::formula {

/// What is left of a condition's instructions within some ranges: numbers, and the conditions that are made of them.
/// In both lists, operands come first. The last condition is the result.
class VolumeProgram {
public:
    /// What a number varies with.
    enum class Varies : std::uint8_t { never, by_layer, by_column, by_cell };

    struct Number {
        Slot slot = 0;
        Varies varies = Varies::never;
        std::array<int, 3> operands{};  ///< indices into `numbers`
    };

    struct Condition {
        enum class Kind : std::uint8_t {
            is_true,     ///< the number `a` is above 0
            comparison,  ///< `op` holds of the numbers `a` and `b`
            negation,    ///< the condition `a` does not hold
            both,        ///< the conditions `a` and `b` hold
            either,
        };

        Kind kind = Kind::is_true;
        int a = 0;
        int b = 0;
        Op op = Op::less;

        [[nodiscard]] bool is_of_numbers() const { return kind <= Kind::comparison; }
    };

    /// The tape must outlive the program.
    explicit VolumeProgram(const Tape& tape) : tape_(tape), places_(tape.instructions.size()) {}

    /// Becomes the program of a section that `suits_tiles`. `ranges` has an entry for each instruction.
    void plan(const Section& section, std::span<const Interval> ranges);

    [[nodiscard]] std::span<const Number> numbers() const { return numbers_; }
    [[nodiscard]] std::span<const Condition> conditions() const { return conditions_; }
    [[nodiscard]] const Instruction& instruction_of(int number) const {
        return tape_.instructions[numbers_[number].slot];
    }

    /// Whether a number is noise whose middle argument varies by layer at most. Its instruction does not settle that: a
    /// constant that is not finite is kept by column, and may have become that argument.
    [[nodiscard]] bool has_planes(int number) const {
        return instruction_of(number).has_planes && numbers_[numbers_[number].operands[1]].varies <= Varies::by_layer;
    }

private:
    static constexpr int none = -1;

    /// Where an instruction's result is in each list.
    struct Places {
        int number = none;
        int condition = none;
    };

    /// The instruction that gives the same values, past the choices that the ranges settle.
    [[nodiscard]] Slot source_of(Slot slot) const;
    [[nodiscard]] int add_number(Slot slot);
    [[nodiscard]] int add_condition(Slot slot);
    [[nodiscard]] Condition condition_of(Slot slot);

    const Tape& tape_;
    std::span<const Interval> ranges_;
    std::vector<Number> numbers_;
    std::vector<Condition> conditions_;
    std::vector<Places> places_;  ///< an entry for each instruction
    std::vector<Slot> placed_;    ///< the entries of `places_` that are in use
};

}  // namespace fieldstone::formula
