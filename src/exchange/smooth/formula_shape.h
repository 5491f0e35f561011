#pragma once

#include "exchange/smooth/nearby_edits.h"
#include "exchange/smooth/shape.h"
#include "exchange/smooth/shape_program.h"
#include "formula/evaluate/evaluator.h"

namespace fieldstone::exchange {

/// A region as its recipe says, except within edited blocks. The region and the program must outlive it.
class FormulaShape final : public Shape {
public:
    FormulaShape(const Region& region, const ShapeProgram& program);

    void move_to(glm::dvec3 low, glm::dvec3 high) override;
    void bind(const Planes& xs, const Planes& zs, int rows) override;

    /// With water, it also says "outside" where there is no water, as no surface is wanted there.
    [[nodiscard]] std::optional<bool> only_value(double low, double high) override;

    [[nodiscard]] terrain::LayerMask layer(double y) override;
    [[nodiscard]] terrain::LayerMask among(std::span<const glm::dvec3> points) override;
    void measure(std::span<const Segment> segments, std::span<std::optional<Crossing>> crossings) override;

    /// For a formula of one comparison: which of 1 to `batch` short segments across its surface have no solution, but a
    /// pole or the border of where the formula has a value.
    [[nodiscard]] terrain::LayerMask singular_among(std::span<const Segment> segments);

    [[nodiscard]] bool has_edits() const { return !edits_.empty(); }

private:
    using Values = std::array<double, batch>;

    /// The bound columns that edits fill or empty, in one layer of blocks.
    struct EditedLayer {
        int y = 0;
        terrain::LayerMask edited;
        terrain::LayerMask inside;
    };

    [[nodiscard]] BlockPos block_at(glm::dvec3 point) const;

    /// What formulas see of a point's coordinate.
    [[nodiscard]] double coordinate_of(double offset, int axis) const;

    [[nodiscard]] bool fills(Block built) const;
    [[nodiscard]] EditedLayer edited_layer(int y) const;

    /// Makes `points_` ready for 1 to `batch` points, and returns their heights.
    [[nodiscard]] formula::CellValues load(std::span<const glm::dvec3> points);

    /// The value at each point of the margin whose output is given for it; 0 where that output is 0.
    [[nodiscard]] std::vector<double> margins_at(std::span<const glm::dvec3> points, std::span<const int> outputs);

    alignas(64) std::array<Values, 3> coordinates_{};
    const Region& region_;
    const ShapeProgram& program_;
    glm::dvec3 origin_;
    double period_;
    formula::Evaluator grid_;
    formula::Evaluator points_;

    NearbyEdits edits_;
    NearbyEdits column_edits_;
    std::optional<EditedLayer> edited_;
    Planes xs_{};
    Planes zs_{};
};

}  // namespace fieldstone::exchange
