#include "exchange/print/print_report.h"

#include <cmath>

#include <fmt/format.h>

#include "base/text.h"

namespace fieldstone::exchange {
namespace {

/// A number that is not negative with about so many digits, and without an exponent or zeros at its end.
std::string with_digits(double value, int digits) {
    const int decimals = value > 0 ? digits - 1 - static_cast<int>(std::floor(std::log10(value))) : 0;
    std::string text = fmt::format("{:.{}f}", value, std::clamp(decimals, 0, 12));
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
    }
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

std::string volume_in_words(double cubic_millimetres) {
    return cubic_millimetres < 1000 ? with_digits(cubic_millimetres, 3) + " cubic mm"
                                    : with_digits(cubic_millimetres / 1000, 3) + " cubic cm";
}

std::string share_in_words(double share) {
    return share < 0.001 ? "under 0.1%" : with_digits(100 * share, share < 0.9 ? 2 : 3) + "%";
}

std::string cure_for_thin_walls(const ExportOptions& options, double thinnest, double longest_side) {
    if (options.wall) {
        return *options.wall < options.thinnest_wall ? fmt::format("a wall of {} mm", options.thinnest_wall)
                                                     : "a thicker wall or a larger size";
    }
    // A wall that tapers to nothing would ask for any size.
    constexpr double most_growth = 20;
    const double growth = options.thinnest_wall / thinnest;
    const std::string fit = fmt::format(" (fit it to {} mm)", std::ceil(0.999 * growth * longest_side));
    return fmt::format("a larger size{}, or a wall of {} mm for a surface", growth <= most_growth ? fit : "",
                       options.thinnest_wall);
}

std::string note_on_thin_walls(const ExportJob& job, const PrintFindings& findings, const PrintFrame& frame) {
    const ThinWalls& thin = findings.thin;
    const double thinnest = thin.thinnest * frame.scale();
    const glm::dvec3 place = glm::max(frame.point(thin.place), 0.0);
    return fmt::format(
        "{} of the surface is on walls thinner than {} mm, which may not print; the thinnest is {} mm, at X {:.1f}, "
        "Y {:.1f}, Z {:.1f}; try {}{}",
        share_in_words(thin.share), job.options.thinnest_wall, with_digits(thinnest, 2), place.x, place.y, place.z,
        findings.error ? "more triangles, " : "",
        cure_for_thin_walls(job.options, thinnest, findings.written.bounds.longest_side() * frame.scale()));
}

}  // namespace

Exported report_on_print(const ExportJob& job, const PrintFindings& findings, const PrintFrame& frame,
                         std::span<const std::string> notes_on_meshing) {
    const double block_volume = frame.scale() * frame.scale() * frame.scale();
    const PrintedObject object{.size = frame.size(findings.written.bounds),
                               .volume = findings.written.volume * block_volume,
                               .pieces = findings.pieces,
                               .thin_share = findings.thin.share};
    Exported exported{.triangles = findings.written.triangles, .error = findings.error.value_or(0), .print = object};
    exported.summary =
        fmt::format("{}, {} x {} x {} mm, {}, {}", counted(exported.triangles, "triangle"),
                    with_digits(object.size.x, 4), with_digits(object.size.y, 4), with_digits(object.size.z, 4),
                    volume_in_words(object.volume), counted(object.pieces, "piece"));
    std::vector<std::string>& notes = exported.notes;
    if (findings.thin.share > 0) {
        notes.push_back(note_on_thin_walls(job, findings, frame));
    }
    if (findings.pieces > 1) {
        notes.push_back(
            fmt::format("the largest of the {} has {} of the volume; drop the loose pieces to keep only that one",
                        counted(findings.pieces, "separate piece"),
                        findings.largest_share > 0.999 ? "over 99.9%" : share_in_words(findings.largest_share)));
    }
    if (findings.dropped_pieces > 0) {
        notes.push_back(fmt::format("dropped {}, with {} of the volume",
                                    counted(findings.dropped_pieces, "loose piece"),
                                    share_in_words(1 - findings.largest_share)));
    }
    if (findings.error) {
        notes.push_back(fmt::format("simplifying moved the surface by up to {:.3f} blocks, which is {:.3f} mm",
                                    exported.error, exported.error * frame.scale()));
    }
    if (job.options.fit) {
        notes.push_back(fmt::format("a block is {} mm", with_digits(frame.scale(), 4)));
    }
    notes.insert(notes.end(), notes_on_meshing.begin(), notes_on_meshing.end());
    return exported;
}

}  // namespace fieldstone::exchange
