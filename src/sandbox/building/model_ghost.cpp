#include "sandbox/building/model_ghost.h"

#include <glm/ext/matrix_transform.hpp>

#include "base/boxes.h"

namespace fieldstone::sandbox {

GhostMesh ghost_mesh_of(const Region& region, Progress& progress) {
    if (Stacks(region.box).chunks() > most_ghost_chunks) {
        return nullptr;
    }
    try {
        progress.report(0);
        return std::make_shared<const std::vector<MeshPart>>(
            mesh_of(region, {.most_bytes = most_ghost_bytes}, &progress));
    } catch (const Error&) {
        return nullptr;
    }
}

/// The mesh is mirrored and turned about its middle. All the numbers are halves, so they are exact.
Ghost ghost_of(const BlockModel& model, GhostMesh mesh, BlockPos at, const ImportOptions& options) {
    const glm::mat4 quarter_turn(glm::mat3({0, 0, 1}, {0, 1, 0}, {-1, 0, 0}));
    glm::mat4 transform = glm::translate(glm::mat4(1), glm::vec3(model.size(options.quarter_turns)) / 2.0f);
    for (int turn = 0; turn < floor_modulo(options.quarter_turns, 4); ++turn) {
        transform *= quarter_turn;
    }
    transform = glm::scale(transform, 1.0f - 2.0f * glm::vec3(options.mirrored));
    transform = glm::translate(transform, glm::vec3(model.size()) / -2.0f);
    return {.mesh = std::move(mesh), .position = corner_of(at), .transform = transform};
}

}  // namespace fieldstone::sandbox
