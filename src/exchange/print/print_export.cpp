#include "exchange/print/print_export.h"

#include "base/text.h"
#include "exchange/surface/streaming.h"

namespace fieldstone::exchange {

Exported write_print(const ExportJob& job, const formats::FileFormat& format) {
    const std::string name = std::string(format.extension) + " file";
    const std::string limit = counted(format.print.most_triangles, "triangle");
    const formats::MeshFormat limits{.name = name,
                                     .purpose = Purpose::printing,
                                     .triangle_bytes = format.print.triangle_bytes,
                                     .most_bytes = format.print.triangle_bytes * format.print.most_triangles,
                                     .limit = limit};
    require_short_sides(job, limits, job.options.is_smooth);
    const auto surface = job.options.is_smooth ? make_smooth_surface(job, {.detail = job.options.detail.value_or(1)})
                                               : make_block_surface(job, Purpose::printing);
    job.progress.expect(count_of(surface->sections()) + sampled_sections(*surface));
    check_by_sample(job, limits, *surface);
    const double depth = dimensions_of(job.region.box).z;
    Tally total;
    const formats::PrintSource source = [&](const auto& visit) {
        total = stream_surface(job, limits, *surface, [&](const formats::Patches& patches) -> Commit {
            formats::PrintPart part;
            for (const auto& [material, patch] : patches) {
                for (const std::uint32_t index : patch.indices) {
                    const glm::dvec3 at = patch.vertices[index].position;
                    part.indices.push_back(static_cast<std::uint32_t>(part.positions.size()));
                    part.positions.emplace_back(job.options.millimetres * glm::dvec3(at.x, depth - at.z, at.y));
                }
            }
            return [&visit, part = std::move(part)] { visit(part); };
        });
        if (total.triangles == 0 && total.approximations.has_left_out_blocks) {
            throw Error("the box is empty but for water or plants, so there is nothing to print");
        }
        if (total.triangles == 0) {
            refuse_empty_box();
        }
    };
    format.write_print(source, job.file);
    return {counted(total.triangles, "triangle"), notes_on(job, limits, total.approximations), total.triangles};
}

}  // namespace fieldstone::exchange
