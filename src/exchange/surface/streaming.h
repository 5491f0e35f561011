#pragma once

// Going through the sections of a surface, within the limits of a format.

#include "exchange/surface/surface.h"

namespace fieldstone::exchange {

/// The size of some sections in a format, and what they had to approximate.
struct Tally {
    std::uint64_t triangles = 0;
    std::uint64_t bytes = 0;
    Approximations approximations;

    void add(const Tally& other);
};

[[nodiscard]] Tally tally_of(const SectionMesh& section, const formats::MeshFormat& format);

[[nodiscard]] std::uint64_t count_of(glm::ivec3 sections);

/// Throws `Error` if the job's box is so long that floats could not hold the mesh's positions.
void require_short_sides(const ExportJob& job, const formats::MeshFormat& format, bool is_smooth);

/// Whether a recipe may have water anywhere.
[[nodiscard]] bool has_water(const terrain::FormulaTerrain& compiled);

/// A section that a seed chooses, for a sample.
[[nodiscard]] glm::ivec3 random_section(const Surface& surface, std::uint64_t seed);

/// The steps of progress that `check_by_sample` takes.
[[nodiscard]] std::uint64_t sampled_sections(const Surface& surface);

/// Throws `Error` if a sample of the sections shows beyond doubt that the mesh is too large for the format or the disk.
void check_by_sample(const ExportJob& job, const formats::MeshFormat& format, const Surface& surface);

/// Cuts a box of sections into batches that are small enough to be in memory one at a time.
void for_each_batch(const Batch& sections, const std::function<void(const Batch&)>& visit);

/// Encodes and commits all sections, each of which is a step of progress. Throws `Error` once they outgrow the format.
Tally stream_surface(const ExportJob& job, const formats::MeshFormat& format, const Surface& surface,
                     const formats::Encoder& encode);

/// Adds what the user should know about a smooth surface with these approximations.
void add_smooth_notes(const Approximations& approximations, std::vector<std::string>& notes);

/// What the user should know about a print with these approximations.
[[nodiscard]] std::vector<std::string> notes_on(const ExportJob& job, const Approximations& approximations);

}  // namespace fieldstone::exchange
