#pragma once

#include "terrain/custom/column_tracer.h"
#include "terrain/height_sampler.h"
#include "terrain/surface_sampler.h"

namespace fieldstone::terrain {

/// The heights of a program's own generator, which must outlive it, in whole blocks. Foliage and glass are no ground.
class CustomHeights final : public HeightSampler {
public:
    CustomHeights(const GuardedGenerator& generator, int base)
        : tracer_(generator, OnFailure::leave_air), base_(base) {}

    void bind(const HeightGrid& grid) override;
    [[nodiscard]] Heights ground() override { return ground_; }
    [[nodiscard]] Heights underside() override { return underside_; }
    [[nodiscard]] Heights water(const Heights& ground) override;
    [[nodiscard]] Paints top_paint(const Heights& ground) override;
    [[nodiscard]] Paints underside_paint(const Heights& ground, const Heights& underside) override;

private:
    ColumnTracer tracer_;
    int base_;
    Heights ground_{};
    Heights underside_{};
    Heights water_{};
    Paints top_blocks_;
    Paints bottom_blocks_;
};

/// The view from above of a program's own generator, which must outlive it.
class CustomSurface final : public SurfaceSampler {
public:
    CustomSurface(const GuardedGenerator& generator, Extent heights)
        : tracer_(generator, OnFailure::throw_error), heights_(heights) {}

    [[nodiscard]] std::vector<Spot> sample(std::span<const int> xs, std::span<const int> zs) override;

private:
    ColumnTracer tracer_;
    Extent heights_;
};

}  // namespace fieldstone::terrain
