#include "base/text.h"
#include "exchange/surface/streaming.h"

namespace fieldstone {
namespace {

void append(const formats::Patch& patch, MeshPart& part) {
    const auto first = static_cast<std::uint32_t>(part.vertices.size());
    part.vertices.insert(part.vertices.end(), patch.vertices.begin(), patch.vertices.end());
    std::ranges::transform(patch.indices, std::back_inserter(part.indices),
                           [first](std::uint32_t index) { return first + index; });
}

void stream_mesh(const exchange::ExportJob& job, const formats::MeshFormat& format, const formats::Encoder& encode) {
    const bool is_smooth = job.options.is_smooth;
    exchange::require_short_sides(job, format, is_smooth);
    const auto surface =
        is_smooth ? exchange::make_smooth_surface(job, {.detail = job.options.detail.value_or(1), .has_colours = true})
                  : exchange::make_block_surface(job, format.purpose);
    job.progress.expect(exchange::count_of(surface->sections()) + exchange::sampled_sections(*surface));
    exchange::check_by_sample(job, format, *surface);
    exchange::stream_surface(job, format, *surface, encode);
}

}  // namespace

std::vector<MeshPart> mesh_of(const Region& region, const MeshOptions& options, Progress* progress) {
    if (!(options.detail >= 0.0625 && options.detail <= 16)) {
        throw Error("the detail must be from 0.0625 to 16 cells along a block");
    }
    if (options.detail != 1 && !options.is_smooth) {
        throw Error("only a smooth mesh takes a detail; make the mesh smooth, or leave the detail at 1");
    }
    const std::uint64_t most_bytes = std::min(options.most_bytes, MeshOptions().most_bytes);
    const std::string limit = most_bytes == MeshOptions().most_bytes ? "2 GiB" : counted(most_bytes, "byte");
    const formats::MeshFormat arrays{.name = "mesh",
                                     .vertex_bytes = sizeof(MeshVertex),
                                     .triangle_bytes = 3 * sizeof(std::uint32_t),
                                     .most_bytes = most_bytes,
                                     .limit = limit};
    std::map<formats::Material, MeshPart> by_material;
    const formats::Encoder collect = [&](formats::Patches section) -> formats::Commit {
        return [&, patches = std::move(section)] {
            for (const auto& [material, patch] : patches) {
                append(patch, by_material[material]);
            }
        };
    };
    const ExportOptions wanted{.is_smooth = options.is_smooth, .threads = options.threads, .detail = options.detail};
    exchange::run_job(region, {}, wanted, progress, [&](const exchange::ExportJob& job) {
        stream_mesh(job, arrays, collect);
        return Exported();
    });

    std::vector<MeshPart> parts;
    for (auto& [material, part] : by_material) {
        part.name = material.texture;
        part.kind = material.kind;
        if (!material.is_plain()) {
            part.texture = material.image();
            std::ranges::for_each(part.vertices, [](MeshVertex& vertex) { vertex.colour = MeshVertex().colour; });
        }
        parts.push_back(std::move(part));
    }
    return parts;
}

}  // namespace fieldstone
