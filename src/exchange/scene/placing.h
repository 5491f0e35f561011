#pragma once

// Putting trees, scattered models and plants into a scene.

#include "exchange/scene/instances.h"
#include "exchange/scene/scene_output.h"
#include "exchange/scene/tiling.h"

namespace fieldstone::exchange::scene {

/// Each plant is a node up to this many. Importers take minutes over many more.
inline constexpr std::size_t most_plant_nodes = 10'000;

/// The instances of a job, so few that they take at most `triangles` in a format.
[[nodiscard]] Instances instances_within(const ExportJob& job, const formats::MeshFormat& format,
                                         std::uint64_t triangles);

/// How many triangles `write_instances` would write.
[[nodiscard]] std::uint64_t triangles_to_write(const Instances& instances, const formats::MeshFormat& format);

/// Writes the instances and the cut trees. Plants that are too many, and everything in a format without instances, are
/// copied into one object for each tile.
void write_instances(const ExportJob& job, const Instances& instances, const Tiling& tiling, SceneOutput& output);

}  // namespace fieldstone::exchange::scene
