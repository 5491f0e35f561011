#include <fmt/format.h>

#include "base/text.h"
#include "exchange/smooth/formula_shape.h"
#include "exchange/smooth/open_water.h"
#include "exchange/smooth/section_mesher.h"
#include "exchange/smooth/surface_painter.h"
#include "exchange/smooth/walled_shape.h"
#include "jobs/parallel.h"
#include "texture/block_colours.h"

namespace fieldstone::exchange {
namespace {

/// A wall needs cells no more than twice as wide as it is thick.
SmoothGrid grid_for(const Box& box, const SmoothOptions& options) {
    constexpr double most_cells = 16'384;  // floats must tell the steps of the lattice apart
    constexpr double most_detail = 16;
    const double for_wall = options.wall > 0 ? 0.5 / options.wall : 0;
    const glm::ivec3 size = dimensions_of(box);
    const int longest = std::max({size.x, size.y, size.z});
    const double finest = std::min(most_cells / longest, most_detail);
    if (for_wall > finest) {
        throw Error(fmt::format(
            "the wall is too thin for the size of a block and of the box: it must be at least {:.3g} times as thick",
            for_wall / finest));
    }
    if (options.detail > finest) {
        throw Error(fmt::format("a box that is {} long can have a detail of at most {:.3g}", counted(longest, "block"),
                                std::floor(100 * finest) / 100));
    }
    return {box, std::max(options.detail, for_wall)};
}

class SmoothSurface final : public Surface {
public:
    SmoothSurface(const ExportJob& job, const SmoothOptions& options)
        : job_(job),
          options_(options),
          grid_(grid_for(job.region.box, options)),
          ground_(formulas_of(job.region), SmoothOptions::Substance::ground) {
        grid_.finds_thin_parts =
            options.wall > 0 || !is_too_intricate(*std::make_unique<FormulaShape>(job.region, ground_), grid_);
        if (options.substance == SmoothOptions::Substance::water) {
            water_.emplace(formulas_of(job.region), options.substance);
        } else if (options.wall > 0) {
            wall_ = plan_wall(job, ground_, grid_, options.wall);
        }
    }

    [[nodiscard]] glm::ivec3 sections() const override { return sections_of(grid_); }

    [[nodiscard]] glm::dvec3 section_corner(glm::ivec3 section) const override {
        return grid_.point_at(SmoothGrid::steps * smooth_section_cells * section);
    }

    void mesh(const Batch& batch, int threads, const SectionEncoder& encode) const override {
        jobs::parallel_for_in_order(
            threads, static_cast<std::size_t>(batch.size.x) * batch.size.y * batch.size.z, [] { return Tools(); },
            [&](Tools& tools, std::size_t i) {
                job_.progress.advance();
                return encode(mesh_of_section(batch.first + position_in(batch.size, i), tools));
            },
            [](const Commit& commit) { commit(); });
    }

private:
    /// A thread's scratch memory, each part of which is made when it is needed.
    struct Tools {
        std::unique_ptr<FormulaShape> ground;
        std::unique_ptr<Shape> other;
        std::unique_ptr<SurfacePainter> painter;
    };

    [[nodiscard]] SectionMesh mesh_of_section(glm::ivec3 section, Tools& tools) const {
        if (!tools.ground) {
            tools.ground = std::make_unique<FormulaShape>(job_.region, ground_);
            if (water_) {
                tools.other = std::make_unique<FormulaShape>(job_.region, *water_);
            } else if (wall_) {
                tools.other = make_walled_shape(*wall_, *tools.ground);
            }
            if (options_.has_colours && !water_) {
                tools.painter = std::make_unique<SurfacePainter>(job_.region);
            }
        }
        Patch patch = mesh_section(tools.other ? *tools.other : *tools.ground, grid_, section,
                                   options_.has_bulges && !(wall_ && wall_->is_sheet));
        if (water_) {
            patch = open_water_of(patch, *tools.other, *tools.ground);
        }
        if (patch.indices.empty()) {
            return {};
        }
        if (tools.painter) {
            const std::vector<Block> painted = tools.painter->blocks_behind(patch.vertices);
            for (std::size_t i = 0; i < painted.size(); ++i) {
                patch.vertices[i].colour = texture::colour_of(painted[i]);
            }
        }
        SectionMesh result{.approximations = {.has_smooth_edits = tools.ground->has_edits(),
                                              .has_lost_thin_parts = !grid_.finds_thin_parts,
                                              .has_no_cavity = wall_ && !wall_->is_sheet && wall_->drains.empty()}};
        result.patches[{}] = std::move(patch);
        return result;
    }

    const ExportJob& job_;
    SmoothOptions options_;
    SmoothGrid grid_;
    ShapeProgram ground_;
    std::optional<ShapeProgram> water_;
    std::unique_ptr<const Wall> wall_;
};

}  // namespace

std::unique_ptr<Surface> make_smooth_surface(const ExportJob& job, const SmoothOptions& options) {
    return std::make_unique<SmoothSurface>(job, options);
}

}  // namespace fieldstone::exchange
