#include "sandbox/exporting/estimate_text.h"

#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "base/text.h"
#include "exchange/maps/map_grid.h"

namespace fieldstone::sandbox {
namespace {

/// A whole number with two significant digits.
std::uint64_t roughly(double number) {
    const double unit = std::pow(10, std::floor(std::log10(std::max(number, 10.0))) - 1);
    return std::llround(std::max(std::round(number / unit), 1.0) * unit);
}

std::string rough_bytes_text(double bytes) {
    const auto rounded = static_cast<double>(roughly(std::max(bytes, 1e3)));
    if (rounded < 1e6) {
        return fmt::format("{} kB", rounded / 1e3);
    }
    return rounded < 1e9 ? fmt::format("{} MB", rounded / 1e6) : fmt::format("{} GB", rounded / 1e9);
}

}  // namespace

std::string estimate_text(const exchange::ExportEstimate& estimate) {
    if (estimate.triangles == 0 && estimate.blocks == 0) {
        return "The box seems to be empty";
    }
    const std::string count = estimate.triangles > 0 ? counted(roughly(estimate.triangles), "triangle")
                                                     : counted(roughly(estimate.blocks), "block");
    return fmt::format("About {}, {}", count, rough_bytes_text(estimate.bytes));
}

std::string print_size_text(const std::optional<glm::dvec3>& blocks, const ExportOptions& options) {
    if (!blocks) {
        return options.fit ? fmt::format("{} mm along the longest side", *options.fit)
                           : fmt::format("{} mm for each block", options.millimetres);
    }
    glm::dvec3 sides = *blocks;
    sides *= options.fit ? *options.fit / std::max({sides.x, sides.y, sides.z}) : options.millimetres;
    sides = glm::round(10.0 * sides) / 10.0;
    return fmt::format("About {} × {} × {} mm", sides.x, sides.z, sides.y);
}

std::string heightmap_text(const ExportOrder& order) {
    const glm::ivec2 pixels = exchange::MapGrid(*order.box, *order.map).size();
    const double bytes = (lower_case(order.name).ends_with(".tif") ? 4.0 : 2.0) * pixels.x * pixels.y;
    return fmt::format("{} × {} pixels, up to about {}", pixels.x, pixels.y, rough_bytes_text(bytes));
}

}  // namespace fieldstone::sandbox
