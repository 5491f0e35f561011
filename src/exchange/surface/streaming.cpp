#include "exchange/surface/streaming.h"

#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "base/box_geometry.h"
#include "base/hash.h"
#include "base/text.h"
#include "formats/block_source.h"
#include "jobs/parallel.h"
#include "terrain/formulas/formula_terrain.h"

namespace fieldstone::exchange {
namespace {

using formats::MeshFormat;

// Floats must hold the fractions of a block that plants need, and the finer fractions of prints and smooth surfaces.
constexpr int longest_mesh_side = 65'536;
constexpr int longest_fine_side = 16'384;

/// The sides of a batch, in sections. One batch is in memory at a time.
constexpr glm::ivec3 batch_size{8, 12, 8};

constexpr std::uint64_t samples_in_round = 32;
constexpr std::uint64_t most_rounds = 16;
constexpr std::uint64_t sections_for_round = 1024;

std::uint64_t bytes_in_random_section(const Surface& surface, const MeshFormat& format, std::uint64_t seed) {
    std::uint64_t bytes = 0;
    surface.mesh({.first = random_section(surface, seed)}, 1, [&](const SectionMesh& section) {
        bytes += tally_of(section, format).bytes;
        return [] {};
    });
    return bytes;
}

void require_room(const ExportJob& job, const MeshFormat& format, double bytes) {
    if (bytes > static_cast<double>(format.most_bytes)) {
        format.refuse_size();
    }
    if (job.file.empty()) {
        return;
    }
    std::error_code error;
    const auto folder = std::filesystem::absolute(job.file, error).parent_path();
    const auto room = static_cast<double>(std::filesystem::space(folder, error).available);
    if (!error && room > 0 && bytes > room) {
        throw Error(fmt::format("the box is too large: the file would take over {:.1f} GB, and {:.1f} GB are free",
                                bytes / 1e9, room / 1e9));
    }
}

/// The kinds of things that a recipe has besides its solid ground.
std::vector<std::string> extras_of(const terrain::FormulaTerrain& compiled) {
    std::vector<std::string> extras;
    if (has_water(compiled)) {
        extras.emplace_back("water");
    }
    const auto is_model = [](const terrain::FormulaTerrain::Trees& trees) { return trees.rule.model.has_value(); };
    if (!std::ranges::all_of(compiled.trees, is_model)) {
        extras.emplace_back("trees");
    }
    if (std::ranges::any_of(compiled.trees, is_model)) {
        extras.emplace_back("scattered models");
    }
    if (!compiled.plants.empty()) {
        extras.emplace_back("plants");
    }
    return extras;
}

}  // namespace

void Tally::add(const Tally& other) {
    triangles += other.triangles;
    bytes += other.bytes;
    approximations.has_left_out_blocks |= other.approximations.has_left_out_blocks;
    approximations.has_parted_blocks |= other.approximations.has_parted_blocks;
    approximations.has_smooth_edits |= other.approximations.has_smooth_edits;
    approximations.has_lost_thin_parts |= other.approximations.has_lost_thin_parts;
    approximations.has_no_cavity |= other.approximations.has_no_cavity;
    approximations.has_shells |= other.approximations.has_shells;
}

Tally tally_of(const SectionMesh& section, const MeshFormat& format) {
    Tally tally{.approximations = section.approximations};
    for (const auto& [material, patch] : section.patches) {
        tally.triangles += patch.indices.size() / 3;
        tally.bytes += patch.vertices.size() * format.vertex_bytes + patch.indices.size() / 3 * format.triangle_bytes;
    }
    return tally;
}

std::uint64_t count_of(glm::ivec3 sections) {
    return static_cast<std::uint64_t>(sections.x) * sections.y * sections.z;
}

void require_short_sides(const ExportJob& job, const MeshFormat& format, bool is_smooth) {
    formats::require_sides_within(
        job.region.box, is_smooth || format.purpose == Purpose::printing ? longest_fine_side : longest_mesh_side,
        fmt::format("{}{}", is_smooth ? "smooth " : "", format.name));
}

bool has_water(const terrain::FormulaTerrain& compiled) {
    const formula::Node& water = compiled.graph[compiled.water_node];
    return water.op != formula::Op::constant || water.constant != 0;
}

glm::ivec3 random_section(const Surface& surface, std::uint64_t seed) {
    glm::ivec3 section{};
    for (int axis = 0; axis < 3; ++axis) {
        section[axis] = static_cast<int>(to_unit(hash_of(seed, axis)) * surface.sections()[axis]);
    }
    return section;
}

std::uint64_t sampled_sections(const Surface& surface) {
    return std::min(count_of(surface.sections()) / sections_for_round, most_rounds) * samples_in_round;
}

void check_by_sample(const ExportJob& job, const MeshFormat& format, const Surface& surface) {
    constexpr double standard_errors = 4;
    constexpr double caution = 0.8;
    const std::uint64_t rounds = sampled_sections(surface) / samples_in_round;
    double sum = 0;
    double sum_of_squares = 0;
    for (std::uint64_t round = 0; round < rounds; ++round) {
        std::array<double, samples_in_round> sizes{};
        jobs::parallel_for(
            job.options.threads, sizes.size(), [] { return 0; },
            [&](int /*worker*/, std::size_t i) {
                sizes[i] = static_cast<double>(bytes_in_random_section(surface, format, round * samples_in_round + i));
            });
        for (const double size : sizes) {
            sum += size;
            sum_of_squares += size * size;
        }
        const auto samples = static_cast<double>((round + 1) * samples_in_round);
        const double mean = sum / samples;
        const double error = std::sqrt(std::max(sum_of_squares / samples - mean * mean, 0.0) / samples);
        require_room(job, format,
                     caution * (mean - standard_errors * error) * static_cast<double>(count_of(surface.sections())));
    }
}

void for_each_batch(const Batch& sections, const std::function<void(const Batch&)>& visit) {
    const glm::ivec3 last = (sections.size - 1) / batch_size;
    for_each_position({{}, {last.x, last.y, last.z}}, [&](BlockPos step) {
        const glm::ivec3 offset = glm::ivec3(step.x, step.y, step.z) * batch_size;
        visit({sections.first + offset, glm::min(batch_size, sections.size - offset)});
    });
}

Tally stream_surface(const ExportJob& job, const MeshFormat& format, const Surface& surface,
                     const formats::Encoder& encode) {
    Tally total;
    const SectionEncoder count_and_encode = [&](SectionMesh section) -> Commit {
        const Tally tally = tally_of(section, format);
        return [&, tally, commit = encode(std::move(section.patches))] {
            total.add(tally);
            if (total.bytes > format.most_bytes) {
                format.refuse_size();
            }
            commit();
        };
    };
    for_each_batch({.size = surface.sections()},
                   [&](const Batch& batch) { surface.mesh(batch, job.options.threads, count_and_encode); });
    return total;
}

void add_smooth_notes(const Approximations& approximations, std::vector<std::string>& notes) {
    if (approximations.has_smooth_edits) {
        notes.emplace_back("edits are part of the smooth surface as whole cubes; thin shapes are left out");
    }
    if (approximations.has_no_cavity) {
        notes.emplace_back("the object stays solid, since so thick a wall leaves no room for a cavity");
    }
    if (approximations.has_lost_thin_parts) {
        notes.emplace_back(
            "most of this shape is finer than the mesh, which misses what is thinner than a cell; give it more detail");
    }
}

std::vector<std::string> notes_on(const ExportJob& job, const Approximations& approximations) {
    std::vector<std::string> notes;
    if (job.options.is_smooth) {
        if (const auto extras = extras_of(*job.region.terrain.compiled()->formulas()); !extras.empty()) {
            notes.push_back("left out of the smooth surface: " + comma_separated(extras));
        }
    }
    add_smooth_notes(approximations, notes);
    if (approximations.has_left_out_blocks) {
        notes.emplace_back("left out water and plants, which are not solid");
    }
    if (approximations.has_parted_blocks) {
        notes.push_back(fmt::format("where blocks touch only by an edge or a corner, that was moved by 1/{} of a block",
                                    std::lround(1 / finest_detail(job.region.box))));
    }
    if (approximations.has_shells) {
        notes.emplace_back(
            "each shaped block is a closed shell that overlaps its neighbours a little, so that a slicer fuses them");
    }
    return notes;
}

}  // namespace fieldstone::exchange
