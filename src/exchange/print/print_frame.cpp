#include "exchange/print/print_frame.h"

#include "exchange/print/shared_vertices.h"

namespace fieldstone::exchange {
namespace {

double scale_for(const ExportOptions& options, double longest_side) {
    return options.fit ? *options.fit / longest_side : options.millimetres;
}

}  // namespace

PrintFrame::PrintFrame(const ExportJob& job, const Aabb& bounds)
    : extent_(job.options.fit ? bounds : Aabb{glm::vec3(0), dimensions_of(job.region.box)}),
      scale_(scale_for(job.options, bounds.longest_side())) {}

formats::PrintSource PrintFrame::source_of(const Solid& solid) const {
    return [this, &solid](const std::function<void(const formats::PrintPart&)>& visit) {
        SharedVertices shared;
        formats::PrintPart placed;
        solid([&](const SolidPart& part) {
            placed.positions.resize(part.positions.size());
            std::ranges::transform(part.positions, placed.positions.begin(),
                                   [this](glm::vec3 at) { return glm::vec3(point(at)); });
            placed.numbers = shared.number(part);
            placed.indices = part.indices;
            placed.colours = part.colours;
            visit(placed);
        });
    };
}

double wall_in_blocks(const ExportOptions& options, double longest_side) {
    return options.wall.value_or(0) / scale_for(options, longest_side);
}

double longest_side_of_sheet(const ExportJob& job, const Aabb& surface) {
    // The wall is less than half of the longest side, so each step at least halves the error.
    constexpr int steps = 20;
    const glm::vec3 box = dimensions_of(job.region.box);
    double longest = surface.longest_side();
    for (int step = 0; step < steps; ++step) {
        const auto half = static_cast<float>(wall_in_blocks(job.options, longest) / 2);
        longest = Aabb{glm::max(surface.low - half, 0.0f), glm::min(surface.high + half, box)}.longest_side();
    }
    return longest;
}

}  // namespace fieldstone::exchange
