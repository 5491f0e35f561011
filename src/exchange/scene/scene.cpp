// Decides whether a scene is written in full or simplified, and says what was written.

#include "exchange/scene/scene.h"

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "base/text.h"
#include "exchange/scene/detail_choice.h"
#include "exchange/scene/full_tiles.h"
#include "exchange/scene/placing.h"
#include "exchange/scene/simplified_tiles.h"

namespace fieldstone::exchange::scene {
namespace {

/// The instances get at most one in so many triangles of a budget that the full scene does not keep.
constexpr std::uint64_t parts_of_budget = 3;

/// A length with two or three digits.
std::string in_words(double blocks) {
    const int decimals = blocks < 0.1 ? 3 : blocks < 10 ? 2 : 0;
    return fmt::format("{:.{}f}", blocks, decimals);
}

struct Simplification {
    SimplifiedTiles tiles;
    Tiling tiling;
    double detail = 1;
};

class SceneExport {
public:
    SceneExport(const ExportJob& job, formats::SceneWriter& writer)
        : job_(job),
          output_(writer),
          full_surface_(make_scene_surface(job, {.detail = job.options.detail.value_or(1)})),
          full_tiling_(*full_surface_, job.region.box, wanted_tile_side(job)),
          full_steps_(steps_for_full_tiles(job.options, full_surface_->sections())) {}

    Exported run() {
        if (job_.options.triangles) {
            return run_within(*job_.options.triangles);
        }
        job_.progress.expect(sampled_sections(*full_surface_) * steps_in_section(job_.options) +
                             steps_to_find_instances(job_) + full_steps_);
        check_by_sample(job_, output_.format(), *full_surface_);
        return write_in_full(find_instances(job_));
    }

private:
    Exported run_within(std::uint64_t budget) {
        const std::uint64_t steps_to_simplify = SimplifiedTiles::steps_for(job_.options, full_surface_->sections());
        job_.progress.expect(2 * steps_to_find_instances(job_) + full_steps_ + steps_to_choose_surface +
                             std::max(full_steps_, steps_to_simplify));
        Instances few = instances_within(job_, output_.format(), budget / parts_of_budget);
        if (const std::optional<std::uint64_t> in_tiles = triangles_in_full_tiles(few, budget)) {
            const Instances all = find_instances(job_);
            for (const Instances* const instances : {&all, &std::as_const(few)}) {
                if (*in_tiles + triangles_to_write(*instances, output_.format()) <= budget) {
                    expect_more(full_steps_);
                    return write_in_full(*instances);
                }
            }
        }
        // Where the tiles cannot be made small enough, the instances give up what is lacking, and then everything.
        for (bool is_first_try = true;; is_first_try = false) {
            const std::uint64_t taken = triangles_to_write(few, output_.format());
            Simplification tried = simplify_tiles(few, budget - taken);
            const std::uint64_t in_tiles = tried.tiles.triangles;
            if (in_tiles + taken <= budget) {
                return write_simplified(few, std::move(tried));
            }
            if (taken == 0) {
                refuse_budget(tried);
            }
            expect_more(steps_to_find_instances(job_) + steps_to_choose_surface + steps_to_simplify);
            few = instances_within(job_, output_.format(), is_first_try && in_tiles < budget ? budget - in_tiles : 0);
        }
    }

    /// Nothing if they are more than the budget. Meshing stops as soon as that is known.
    [[nodiscard]] std::optional<std::uint64_t> triangles_in_full_tiles(const Instances& instances,
                                                                       std::uint64_t budget) const {
        SceneOutput counter(output_.format(), budget);
        try {
            write_full_tiles(job_without(instances), full_tiling_, counter);
        } catch (const SceneOutput::OverBudget&) {
            return std::nullopt;
        }
        return counter.tally().triangles;
    }

    Exported write_in_full(const Instances& instances) {
        write_full_tiles(job_without(instances), full_tiling_, output_);
        return finish(instances, full_tiling_);
    }

    [[nodiscard]] Simplification simplify_tiles(const Instances& instances, std::uint64_t room) const {
        const ExportJob job = job_without(instances);
        const SceneSurfaceOptions options = choose_surface(job, room);
        const auto surface = make_scene_surface(job, options);
        const Tiling tiling(*surface, job.region.box, wanted_tile_side(job));
        expect_more(SimplifiedTiles::steps_for(job.options, surface->sections()));
        return {SimplifiedTiles::of(job, *surface, options.detail, tiling, room), tiling, options.detail};
    }

    Exported write_simplified(const Instances& instances, Simplification simplified) {
        const MeasuredError error = simplified.tiles.error;
        const bool has_sealed_caves = simplified.tiles.has_sealed_caves;
        const bool has_lost_thin_shapes = simplified.tiles.has_lost_thin_shapes;
        std::move(simplified.tiles).add_to(output_, simplified.tiling, job_.options);

        Exported exported = finish(instances, simplified.tiling);
        exported.error = error.greatest;
        exported.summary += fmt::format(", with an error of {} blocks on average and {} at most", in_words(error.mean),
                                        in_words(error.greatest));
        if (has_sealed_caves) {
            exported.notes.emplace_back(
                "sealed caves were simplified more than the rest, and the error leaves them out");
        }
        if (has_lost_thin_shapes) {
            exported.notes.emplace_back(
                "to keep the budget, thin shapes such as fences and torches were left out, and the error does not "
                "count them");
        }
        if (simplified.detail != job_.options.detail.value_or(1)) {
            exported.notes.push_back(fmt::format(
                "the budget is far below the full mesh, so the surface was made with a detail of {}, and the error "
                "is measured from that",
                simplified.detail));
        }
        return exported;
    }

    [[noreturn]] void refuse_budget(const Simplification& least) const {
        std::string text = fmt::format("the budget is too small: one of {} is enough for the coarsest mesh",
                                       counted(least.tiles.triangles, "triangle"));
        if (least.tiles.approximations.has_shells) {
            text += "; stairs, slabs and other wide shapes can be simplified only a little";
        }
        if (least.tiling.count() > 1 || TileExtras::are_wanted(job_.options)) {
            text += "; fewer will do with larger tiles, and without levels of detail or a collision mesh";
        }
        throw Error(text);
    }

    Exported finish(const Instances& instances, const Tiling& tiling) {
        write_instances(job_, instances, tiling, output_);
        const Tally& tally = output_.tally();
        if (tally.triangles == 0) {
            refuse_empty_box();
        }
        Exported exported;
        exported.triangles = tally.triangles;
        exported.summary = counted(tally.triangles, "triangle");
        exported.summary += tiling.count() > 1 ? fmt::format(" in tiles of {:g} blocks", tiling.side()) : "";
        exported.notes = instances.notes;
        add_smooth_notes(tally.approximations, exported.notes);
        if (job_.options.tile && tiling.count() > 1 && std::abs(tiling.side() - *job_.options.tile) > 1e-6) {
            exported.notes.push_back(fmt::format("a tile is a whole number of sections, so its side is {:g} and not {}",
                                                 tiling.side(), *job_.options.tile));
        }
        return exported;
    }

    /// The job for what the instances leave to be meshed.
    [[nodiscard]] ExportJob job_without(const Instances& instances) const {
        return {instances.remains, job_.file, job_.options, job_.progress};
    }

    /// Announces that so many steps are left.
    void expect_more(std::uint64_t steps) const {
        const double done = job_.progress.fraction() * static_cast<double>(job_.progress.steps());
        job_.progress.expect(static_cast<std::uint64_t>(std::llround(done)) + steps);
    }

    const ExportJob& job_;
    SceneOutput output_;
    std::unique_ptr<Surface> full_surface_;
    Tiling full_tiling_;
    std::uint64_t full_steps_;
};

}  // namespace

formats::MeshSource source_of(const ExportJob& job) {
    return {dimensions_of(job.region.box), [&job](formats::SceneWriter& writer) {
                require_short_sides(job, writer.format(), job.options.is_smooth);
                return SceneExport(job, writer).run();
            }};
}

}  // namespace fieldstone::exchange::scene
