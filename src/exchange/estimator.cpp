#include "exchange/estimator.h"

#include <numbers>
#include <numeric>

#include <glm/common.hpp>

#include "base/lookup.h"
#include "base/text.h"
#include "exchange/block_export.h"
#include "exchange/print/print_frame.h"
#include "exchange/scene/painted_surface.h"
#include "exchange/scene/tile_extras.h"
#include "terrain/census.h"
#include "terrain/formulas/formula_terrain.h"

namespace fieldstone::exchange {
namespace {

constexpr std::uint64_t most_sampled_columns = 64;

/// A sample is at most this many times as high as it is wide. Whole columns of a landscape differ less than its
/// sections do.
constexpr double tallest_sampled_column = 12;

/// The bytes that each thing takes in a format, as measured on the built-in worlds.
struct FormatCosts {
    std::string_view extension;  ///< empty for a Minecraft world
    double triangle = 0;
    double vertex = 0;
    double run = 0;  ///< of equal blocks along x
    double block = 0;
    double column = 0;  ///< of blocks
    bool is_print = false;
};

constexpr auto format_costs = std::to_array<FormatCosts>({
    {.extension = ".glb", .triangle = 10, .vertex = 32},
    {.extension = ".obj", .triangle = 85},
    {.extension = ".stl", .triangle = 50, .is_print = true},
    {.extension = ".3mf", .triangle = 11, .is_print = true},
    {.extension = ".vox", .block = 4},
    {.extension = ".schem", .run = 1.7},
    {.extension = ".litematic", .run = 2.3},
    {.extension = ".nbt", .block = 3},
    {.extension = "", .run = 2.3, .column = 16},
});

/// A simplified smooth mesh shares fewer of its vertices.
constexpr double vertex_growth_by_simplifying = 2;

const FormatCosts& costs_of(const ExportJob& job) {
    const std::string extension = job.options.is_minecraft_world ? "" : lower_case(job.file.extension().string());
    const FormatCosts* const found = find_row(format_costs, extension, &FormatCosts::extension);
    return found != nullptr ? *found : throw Error("there is no estimate for a " + extension + " file");
}

/// A wall is left out, since planning one takes the whole box.
std::unique_ptr<Surface> surface_to_sample(const ExportJob& job, bool is_print) {
    const double detail = job.options.detail.value_or(1);
    if (!is_print) {
        return scene::make_scene_surface(job, {.detail = detail});
    }
    if (!job.options.is_smooth) {
        return make_block_surface(job, Purpose::printing);
    }
    const bool is_sheet = job.options.wall && formulas_of(job.region).is_surface;
    return make_smooth_surface(job, {.detail = detail, .has_bulges = !is_sheet});
}

/// How many times as many triangles a wall makes. It has two sides, and cells of at most twice its thickness.
double growth_by_wall(const ExportOptions& options, glm::dvec3 sides) {
    const double wall = wall_in_blocks(options, std::max({sides.x, sides.y, sides.z}));
    const double refinement = std::max(1.0, 0.5 / (wall * options.detail.value_or(1)));
    return 2 * refinement * refinement;
}

/// Steps of this length reach each of `count` places once, and any run of them is spread evenly.
std::uint64_t golden_stride(std::uint64_t count) {
    auto stride = static_cast<std::uint64_t>(static_cast<double>(count) / std::numbers::phi);
    while (std::gcd(stride, count) != 1) {
        ++stride;
    }
    return stride;
}

}  // namespace

ExportEstimator::ExportEstimator(Region region, std::filesystem::path file, const ExportOptions& options)
    : region_(std::move(region)), file_(std::move(file)), options_(options) {
    options_.threads = 1;
    options_.is_smooth |= options.wall.has_value();
    check_export(file_, options_);
    std::ignore = terrain::checked_stacks(region_.box);
}

void ExportEstimator::start() {
    const FormatCosts& costs = costs_of(job_);
    glm::dvec3 section(chunk_size);
    sections_ = chunk_of(region_.box.max) - chunk_of(region_.box.min) + 1;
    if (costs.triangle > 0) {
        surface_ = surface_to_sample(job_, costs.is_print);
        sections_ = surface_->sections();
        section = surface_->section_corner(glm::ivec3(1)) - surface_->section_corner({});
    }
    column_height_ = std::max(1, static_cast<int>(tallest_sampled_column * section.x / section.y));
    columns_ = static_cast<std::uint64_t>(sections_.x) * sections_.z * ((sections_.y - 1) / column_height_ + 1);
}

std::optional<ExportEstimate> ExportEstimator::step() {
    if (columns_ == 0) {
        start();
    }
    const std::uint64_t column = taken_++ * golden_stride(columns_) % columns_;
    const std::uint64_t row = column / sections_.x;
    const glm::ivec3 first(column % sections_.x, row / sections_.z * column_height_, row % sections_.z);
    const Batch batch{first, {1, std::min(column_height_, sections_.y - first.y), 1}};
    surface_ ? sample_mesh(batch) : sample_blocks(batch);
    return taken_ < std::min(columns_, most_sampled_columns) ? std::nullopt : std::optional(estimate());
}

void ExportEstimator::sample_mesh(const Batch& batch) {
    surface_->mesh(batch, 1, [this](const SectionMesh& section) {
        for (const auto& [material, patch] : section.patches) {
            triangles_ += static_cast<double>(patch.indices.size()) / 3;
            vertices_ += static_cast<double>(patch.vertices.size());
            for (const MeshVertex& vertex : patch.vertices) {
                low_ = glm::min(low_, vertex.position);
                high_ = glm::max(high_, vertex.position);
            }
        }
        return [] {};
    });
}

void ExportEstimator::sample_blocks(const Batch& batch) {
    const ChunkPos low = chunk_of(region_.box.min) + batch.first;
    make_chunk_reader(region_)({low, low.y + batch.size.y - 1}, [this](ChunkPos position, const ChunkRef& chunk) {
        progress_.advance();
        formats::for_each_run_within(region_.box, position, *chunk, [this](BlockPos first, int length, Block block) {
            blocks_ += block == blocks::air ? 0 : length;
            runs_ += local_of(first).x == 0 || first.x == region_.box.min.x ? 0 : 1;  // a row mostly goes on as it was
        });
    });
}

ExportEstimate ExportEstimator::estimate() const {
    const FormatCosts& costs = costs_of(job_);
    const glm::dvec3 size = dimensions_of(region_.box);
    const double scale = static_cast<double>(columns_) / static_cast<double>(taken_);
    const bool is_measured = triangles_ > 0 && taken_ == columns_;
    const glm::dvec3 sides = is_measured ? glm::dvec3(high_ - low_) : size;
    double mesh_scale = scale * (1 + scene::TileExtras::likely_share(options_));
    if (options_.wall && triangles_ > 0) {
        mesh_scale *= growth_by_wall(options_, sides);
    }
    double vertices = vertices_;
    if (options_.triangles && mesh_scale * triangles_ > static_cast<double>(*options_.triangles)) {
        mesh_scale = static_cast<double>(*options_.triangles) / triangles_;
        vertices *= options_.is_smooth ? vertex_growth_by_simplifying : 1;
    }
    return {.triangles = mesh_scale * triangles_,
            .blocks = scale * blocks_,
            .bytes = mesh_scale * (costs.triangle * triangles_ + costs.vertex * vertices) +
                     scale * (costs.run * runs_ + costs.block * blocks_) + costs.column * size.x * size.z,
            .sides = is_measured && !options_.drops_loose_pieces ? std::optional(sides) : std::nullopt};
}

}  // namespace fieldstone::exchange
