#include "exchange/print/print_export.h"

#include "exchange/print/meshed_solid.h"
#include "exchange/print/print_report.h"
#include "exchange/print/solid_simplifier.h"

namespace fieldstone::exchange {
namespace {

/// The share of the progress that is done before the file is written.
constexpr double share_before_writing = 0.85;

PrintFindings findings_on_pieces(const MeshedSolid& meshed) {
    const std::vector<SolidMeasures>& pieces = meshed.pieces.measures;
    double volume = 0;
    for (const SolidMeasures& piece : pieces) {
        volume += piece.volume;
    }
    return {.written = meshed.kept,
            .pieces = meshed.only_piece ? 1 : pieces.size(),
            .dropped_pieces = meshed.only_piece ? pieces.size() - 1 : 0,
            .largest_share = pieces[meshed.pieces.largest()].volume / volume};
}

SimplifiedSolid simplify_within_budget(const ExportJob& job, const Solid& solid, PrintFindings& findings) {
    SimplifiedSolid simplified = simplify_solid(job, solid, findings.written, findings.pieces, [&](double done) {
        job.progress.report(glm::mix(share_of_meshing, share_before_writing, done));
    });
    findings.error = simplified.error;
    findings.written = {};
    for (std::size_t triangle = 0; triangle < simplified.whole.triangles(); ++triangle) {
        findings.written.add(simplified.whole, triangle, finest_detail(job.region.box));
    }
    return simplified;
}

ThinWalls thin_walls_of(const ExportJob& job, const Solid& solid, double area, double scale, double detail,
                        bool has_only_cubes) {
    // A wall that is meant to be just thick enough is a little thinner between its vertices.
    const double tolerance = job.options.wall ? 0.9 : 0.99;
    const double least = tolerance * job.options.thinnest_wall / scale;
    if (least <= (has_only_cubes ? 1 : 0)) {
        return {};
    }
    WallSurvey survey{.least_thickness = least, .area = area, .gap = finest_detail(job.region.box)};
    if (job.options.is_smooth) {
        survey.least_distance = 1 / (40 * detail);
        survey.cutting_box = dimensions_of(job.region.box);
    }
    return find_thin_walls(solid, survey);
}

void write_placed(const ExportJob& job, const formats::FileFormat& format, const Solid& solid, const PrintFrame& frame,
                  std::uint64_t triangles) {
    double done = 0;
    const Solid watched = [&](const SolidVisitor& visit) {
        solid([&](const SolidPart& part) {
            job.progress.require_not_cancelled();
            visit(part);
            done += static_cast<double>(part.triangles()) / static_cast<double>(triangles * format.print.passes);
            job.progress.report(glm::mix(share_before_writing, 1.0, done));
        });
    };
    format.write_print(frame.source_of(watched), job.file);
    job.progress.report(1);
}

Exported write_solid(const ExportJob& job, const formats::FileFormat& format) {
    const MeshedSolid meshed = mesh_solid(job, format);
    PrintFindings findings = findings_on_pieces(meshed);
    Solid solid = std::bind_front(&MeshedSolid::read, &meshed);
    SimplifiedSolid simplified;
    if (job.options.triangles && *job.options.triangles < findings.written.triangles) {
        simplified = simplify_within_budget(job, solid, findings);
        solid = [&](const SolidVisitor& visit) { visit(simplified.whole); };
    }
    const PrintFrame frame(job, findings.written.bounds);
    const bool has_only_cubes = !job.options.is_smooth && !meshed.pieces.has_shells && !findings.error;
    findings.thin = thin_walls_of(job, solid, findings.written.area, frame.scale(), meshed.detail, has_only_cubes);
    write_placed(job, format, solid, frame, findings.written.triangles);
    return report_on_print(job, findings, frame, meshed.notes);
}

}  // namespace

Exported write_print(const ExportJob& job, const formats::FileFormat& format) {
    ExportOptions options = job.options;
    options.is_smooth |= options.wall.has_value();
    return write_solid({job.region, job.file, options, job.progress}, format);
}

}  // namespace fieldstone::exchange
