#include "render/scene.h"

#include <algorithm>

namespace fieldstone::render {

Scene Scene::with_only(const FadingMeshes& meshes) const {
    Scene scene = *this;
    scene.chunks = meshes.chunks;
    scene.bricks = meshes.bricks;
    scene.fading = {};
    return scene;
}

bool Scene::has(int group) const {
    const auto has_group = [&](const VisibleMesh& visible) { return visible.mesh->has(group); };
    return std::ranges::any_of(chunks, has_group) || std::ranges::any_of(bricks, has_group) ||
           std::ranges::any_of(fading, [&](const FadingMeshes& side) { return with_only(side).has(group); });
}

double Scene::height_reached_by(int group) const {
    float highest = -1;
    for (const std::span<const VisibleMesh> meshes : {chunks, bricks}) {
        for (const auto& [mesh, origin, caps] : meshes) {
            for (int corner = 0; corner < 8 && mesh->has(group); ++corner) {
                const glm::vec3 offset = glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) * mesh->side();
                const glm::vec4 clip = view.to_clip * glm::vec4(origin + offset - view.eye, 1);
                highest = std::max(highest, clip.w > 0 ? clip.y / clip.w : 1);
            }
        }
    }
    double height = std::min(0.5 + 0.5 * highest, 1.0);
    for (const FadingMeshes& side : fading) {
        height = std::max(height, with_only(side).height_reached_by(group));
    }
    return height;
}

}  // namespace fieldstone::render
