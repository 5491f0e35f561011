#pragma once

#include <optional>

#include "formula/drainage/river_network.h"
#include "formula/evaluate/evaluator.h"

namespace fieldstone::formula {

/// Evaluates `Op::drain`. The tape and the kernels must outlive it.
class DrainageSampler {
public:
    /// Columns that are more cells apart than this may do without the valleys, which would fall between them.
    static constexpr double widest_spacing = 4;

    DrainageSampler(const DrainageTape& tape, const Kernels& kernels) : tape_(tape), kernels_(kernels) {}

    /// Takes note of `Columns::spacing`.
    void bind(Columns columns);

    /// Writes a layer for each of `drain_part`.
    void evaluate(const Operands& operands, double* out, int rows);

private:
    struct HeldSheet {
        std::optional<glm::ivec2> square;
        std::shared_ptr<const RiverSheet> sheet;
    };

    /// Takes the first of some places with their heights, and those after it that share its sheet. Returns that sheet,
    /// or null if they have no valleys.
    [[nodiscard]] const RiverSheet* gather(const std::array<const double*, 3>& values, int most, ValleyPoints& points);
    [[nodiscard]] const RiverSheet* sheet_at(glm::ivec2 square);
    void find_heights(std::span<const glm::dvec2> places, std::span<float> heights) const;

    const DrainageTape& tape_;
    const Kernels& kernels_;
    bool leaves_out_valleys_ = false;
    std::array<HeldSheet, 4> held_;  ///< spares most samples the network's lock
};

}  // namespace fieldstone::formula
