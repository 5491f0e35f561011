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

}  // namespace

std::vector<MeshPart> mesh_of(const Region& region, const MeshOptions& options, Progress* progress) {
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
        return exchange::mesh_source_of(job).stream(arrays, collect);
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
