#pragma once

#include "formula/evaluate/hoisting.h"
#include "terrain/far/far_forest.h"
#include "terrain/far/far_generator.h"
#include "terrain/far/far_scanner.h"

namespace fieldstone::terrain {

/// Makes the distant terrain of a recipe's formulas, which must outlive it.
///
/// No octave is dropped for its mean, because a recipe may ask where a noise is near zero. Surfaces are found to the
/// block, take their material there, and only then are rounded, so that they merge.
class FormulaFarGenerator final : public FarGenerator {
public:
    explicit FormulaFarGenerator(const FormulaTerrain& compiled);

    void generate(FarColumns& columns) override;
    void finish(FarColumns& columns) override;
    [[nodiscard]] const FarLand& land() const override { return land_; }

private:
    /// Where a run ends, between a height that has it and one that has not.
    struct Edge {
        glm::ivec2 cell;
        std::size_t run = 0;
        int inside = 0;
        int outside = 0;
    };

    /// The edges of a tile's runs that lie between two layers of the scan.
    struct Edges {
        std::vector<Edge> ground_tops;
        std::vector<Edge> ground_bottoms;
        std::vector<Edge> water_tops;
        std::vector<Edge> water_bottoms;
    };

    void trace(FarColumns& columns);
    [[nodiscard]] Edges find_edges();
    void in_batches(std::vector<Edge>& edges, const std::function<void(std::span<const Edge>)>& visit);
    [[nodiscard]] PointSampler::Numbers locate(int output, std::span<const Edge> edges);
    [[nodiscard]] std::vector<Edge> narrow_water_tops(std::vector<Edge> edges);
    void find_ends(bool is_water, bool are_tops, std::vector<Edge> edges);
    [[nodiscard]] std::vector<Edge> lay_ground(std::span<const Edge> tops, bool may_retry, FarColumns& columns);
    void lay_surface(const Edge& edge, const FarSurface& surface, FarColumns& columns);
    [[nodiscard]] int find_sea_level();

    PointSampler points_;
    const FormulaTerrain& compiled_;
    FarScanner scanner_;
    formula::Borrower borrower_{compiled_.points, scanner_.evaluators()};
    formula::Hoisting for_solid_ = formula::hoisting_for(compiled_.points, FormulaTerrain::solid_output);
    FarForest forest_{compiled_, points_};

    // The state of the tile that is being made.
    FarLand land_;
    TilePos tile_;
    int step_ = 1;
    Extent scanned_;
    std::vector<Edge> shallows_;  ///< the tops of water that lies between two layers

    int sea_level_ = 0;  ///< heights are rounded from here, so that no shore sinks below its water
};

}  // namespace fieldstone::terrain
