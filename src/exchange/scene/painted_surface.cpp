#include "exchange/scene/painted_surface.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "exchange/cubes/block_faces.h"
#include "exchange/scene/built_blocks.h"
#include "exchange/scene/texturing.h"
#include "exchange/smooth/surface_painter.h"
#include "exchange/surface/streaming.h"
#include "terrain/formulas/formula_terrain.h"

namespace fieldstone::exchange::scene {
namespace {

Corners triangle_at(const Patch& patch, std::size_t triangle) {
    const std::span indices = std::span(patch.indices).subspan(3 * triangle, 3);
    return {patch.vertices[indices[0]], patch.vertices[indices[1]], patch.vertices[indices[2]]};
}

std::vector<MeshVertex> middles_of(const Patch& patch) {
    std::vector<MeshVertex> middles(patch.indices.size() / 3);
    for (std::size_t i = 0; i < middles.size(); ++i) {
        const auto [a, b, c] = triangle_at(patch, i);
        const glm::vec3 normal = a.normal + b.normal + c.normal;
        // In this form, the middle of a triangle in a face of the box is exactly in that face.
        middles[i].position = a.position + ((b.position - a.position) + (c.position - a.position)) / 3.0f;
        middles[i].normal = glm::length(normal) > 0.1f ? glm::normalize(normal) : a.normal;
    }
    return middles;
}

bool is_colour(Block block) {
    return block.kind() == Block::Kind::coloured;
}

/// Whether the recipe has water just in front of each point.
std::vector<bool> under_water_among(const Region& region, std::vector<MeshVertex>& points) {
    const auto sampler = std::make_unique<terrain::PointSampler>(formulas_of(region));
    const auto block_before = [&](const MeshVertex& point) {
        const glm::vec3 level_step(point.normal.x, 0, point.normal.z);
        const float rise = point.normal.y > 0 ? 0.5f : -0.5f;
        return region.box.min + glm::ivec3(glm::floor(point.position + level_step + glm::vec3(0, rise, 0)));
    };
    std::vector<bool> are_wet;
    sampler->in_batches(points, block_before, [&](std::span<MeshVertex> batch) {
        const std::size_t first = are_wet.size();
        are_wet.resize(first + batch.size());
        sampler->where(terrain::FormulaTerrain::water_output, sampler->heights()).for_each([&](int i) {
            are_wet[first + i] = true;
        });
    });
    return are_wet;
}

/// A triangle has the material of the block behind its middle. Plain colours are found for each vertex instead.
void add_painted(formats::Patches& patches, const Patch& patch, const Region& region, bool marks_water) {
    const auto painter = std::make_unique<SurfacePainter>(region);
    std::vector<MeshVertex> middles = middles_of(patch);
    const std::vector<Block> blocks = painter->blocks_behind(middles);
    const std::vector<Block> at_vertices =
        std::ranges::any_of(blocks, is_colour) ? painter->blocks_behind(patch.vertices) : std::vector<Block>();
    const std::vector<bool> are_wet = marks_water ? under_water_among(region, middles) : std::vector<bool>();
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        Corners corners = triangle_at(patch, i);
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            const Block own = is_colour(blocks[i]) ? at_vertices[patch.indices[3 * i + corner]] : blocks[i];
            const std::uint32_t mark = marks_water && are_wet[i] ? under_water_bit : 0;
            corners[corner].colour = (is_colour(own) ? own : blocks[i]).index() | mark;
        }
        add_textured_triangle(patches, corners, blocks[i]);
    }
}

void add_water(formats::Patches& patches, const Patch& patch) {
    for (std::size_t i = 0; i < patch.indices.size() / 3; ++i) {
        Corners corners = triangle_at(patch, i);
        for (MeshVertex& corner : corners) {
            corner.colour = blocks::water.index();
        }
        add_textured_triangle(patches, corners, blocks::water);
    }
}

class PaintedSurface final : public Surface {
public:
    PaintedSurface(const ExportJob& job, const SceneSurfaceOptions& options)
        : region_(job.region),
          unbuilt_(with_edits_emptied(job.region)),
          ground_job_{unbuilt_, job.file, job.options, job.progress},
          is_for_simplifying_(options.is_for_simplifying),
          marks_water_(options.is_for_simplifying && has_water(formulas_of(job.region))) {
        SmoothOptions smooth{.detail = options.detail, .has_bulges = options.has_bulges};
        ground_ = make_smooth_surface(ground_job_, smooth);
        smooth.substance = SmoothOptions::Substance::water;
        water_ = make_smooth_surface(job, smooth);
    }

    [[nodiscard]] glm::ivec3 sections() const override { return ground_->sections(); }

    [[nodiscard]] glm::dvec3 section_corner(glm::ivec3 section) const override {
        return ground_->section_corner(section);
    }

    void mesh(const Batch& batch, int threads, const SectionEncoder& encode) const override {
        for (const bool is_water : {false, true}) {
            (is_water ? water_ : ground_)->mesh(batch, threads, [&](const SectionMesh& bare) {
                SectionMesh painted{.approximations = {.has_lost_thin_parts = bare.approximations.has_lost_thin_parts}};
                for (const auto& [material, patch] : bare.patches) {
                    is_water ? add_water(painted.patches, patch)
                             : add_painted(painted.patches, patch, {region_.terrain, region_.box}, marks_water_);
                }
                share_vertices(painted.patches);
                return encode(std::move(painted));
            });
        }
        mesh_built_blocks(region_, *ground_, batch, is_for_simplifying_, threads, encode);
    }

private:
    const Region& region_;
    Region unbuilt_;
    ExportJob ground_job_;
    bool is_for_simplifying_;
    bool marks_water_;
    std::unique_ptr<Surface> ground_;
    std::unique_ptr<Surface> water_;
};

}  // namespace

std::unique_ptr<Surface> make_scene_surface(const ExportJob& job, const SceneSurfaceOptions& options) {
    if (job.options.is_smooth) {
        return std::make_unique<PaintedSurface>(job, options);
    }
    return options.is_for_simplifying ? make_unmerged_block_surface(job) : make_block_surface(job, Purpose::viewing);
}

}  // namespace fieldstone::exchange::scene
