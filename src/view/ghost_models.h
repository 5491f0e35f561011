#pragma once

#include <map>
#include <span>
#include <vector>

#include "fieldstone/renderer.h"
#include "sandbox/ghost.h"

namespace fieldstone::view {

/// Keeps the ghosts' meshes on the graphics device. It needs a current OpenGL context all its life.
class GhostModels {
public:
    /// The instances that draw some ghosts, which are valid until the next call. It uploads the meshes that are new,
    /// and drops those that nothing else holds. A mesh for which the device has no room is logged and left out.
    [[nodiscard]] std::vector<ModelInstance> instances_of(std::span<const sandbox::Ghost> ghosts);

    [[nodiscard]] std::size_t meshes_kept() const { return uploads_.size(); }

private:
    std::map<sandbox::GhostMesh, std::vector<ModelMesh>> uploads_;
};

}  // namespace fieldstone::view
