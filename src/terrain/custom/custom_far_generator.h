#pragma once

#include "terrain/custom/column_tracer.h"
#include "terrain/far/far_generator.h"

namespace fieldstone::terrain {

/// Makes the distant terrain of a program's own generator, which must outlive it.
class CustomFarGenerator final : public FarGenerator {
public:
    CustomFarGenerator(const GuardedGenerator& generator, const Sky& sky);

    void generate(FarColumns& columns) override;
    void finish(FarColumns& columns) override { find_skylines(sky_, columns); }
    [[nodiscard]] const FarLand& land() const override { return land_; }

private:
    [[nodiscard]] int find_sea_level();

    /// Lays a traced column with few spans, at rounded heights, so that it merges with its neighbours.
    void simplify(const Column& traced, TilePos tile, Column& column) const;

    ColumnTracer tracer_;
    Sky sky_;
    int sea_level_;
    FarLand land_;
};

}  // namespace fieldstone::terrain
