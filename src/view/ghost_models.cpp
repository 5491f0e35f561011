#include "view/ghost_models.h"

#include "base/logging.h"
#include "fieldstone/error.h"

namespace fieldstone::view {
namespace {

std::vector<ModelMesh> upload_parts(const std::vector<MeshPart>& parts) {
    std::vector<ModelMesh> models;
    try {
        for (const MeshPart& part : parts) {
            if (!part.indices.empty()) {
                models.emplace_back(part.vertices, part.indices, part.texture);
            }
        }
    } catch (const Error& error) {
        log(LogLevel::warning, "a ghost cannot be shown: {}", error.what());
        models.clear();
    }
    return models;
}

}  // namespace

std::vector<ModelInstance> GhostModels::instances_of(std::span<const sandbox::Ghost> ghosts) {
    std::erase_if(uploads_, [](const auto& upload) { return upload.first.use_count() == 1; });
    std::vector<ModelInstance> instances;
    for (const sandbox::Ghost& ghost : ghosts) {
        if (!ghost.mesh) {
            continue;
        }
        const auto [upload, is_new] = uploads_.try_emplace(ghost.mesh);
        if (is_new) {
            upload->second = upload_parts(*ghost.mesh);
        }
        for (const ModelMesh& model : upload->second) {
            instances.push_back({.model = &model,
                                 .position = ghost.position,
                                 .transform = ghost.transform,
                                 .tint = ghost.tint,
                                 .opacity = ghost.opacity});
        }
    }
    return instances;
}

}  // namespace fieldstone::view
