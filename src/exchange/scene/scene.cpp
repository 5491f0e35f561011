// Decides whether a scene is written in full or simplified, and says what was written.

#include "exchange/scene/scene.h"

#include <cmath>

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
        const Instances few = instances_within(job_, output_.format(), budget / parts_of_budget);
        if (const std::optional<std::uint64_t> in_tiles = triangles_in_full_tiles(few, budget)) {
            const Instances all = find_instances(job_);
            for (const Instances* const instances : {&all, &few}) {
                if (*in_tiles + triangles_to_write(*instances, output_.format()) <= budget) {
                    expect_more(full_steps_);
                    return write_in_full(*instances);
                }
            }
        }
        return write_simplified(few, budget);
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

    Exported write_simplified(const Instances& instances, std::uint64_t budget) {
        const ExportJob job = job_without(instances);
        const std::uint64_t room = budget - triangles_to_write(instances, output_.format());
        const SceneSurfaceOptions options = choose_surface(job, room);
        const auto surface = make_scene_surface(job, options);
        const Tiling tiling(*surface, job.region.box, wanted_tile_side(job));
        expect_more(SimplifiedTiles::steps_for(job.options, surface->sections()));
        SimplifiedTiles tiles = SimplifiedTiles::of(job, *surface, options.detail, tiling, room);
        if (tiles.triangles > room) {
            refuse_budget(tiles.triangles, room < budget || !instances.notes.empty(), tiling);
        }
        const MeasuredError error = tiles.error;
        const bool has_sealed_caves = tiles.has_sealed_caves;
        std::move(tiles).add_to(output_, tiling, job.options);

        Exported exported = finish(instances, tiling);
        exported.error = error.greatest;
        exported.summary += fmt::format(", with an error of {} blocks on average and {} at most", in_words(error.mean),
                                        in_words(error.greatest));
        if (has_sealed_caves) {
            exported.notes.emplace_back(
                "sealed caves were simplified more than the rest, and the error leaves them out");
        }
        if (options.detail != job.options.detail.value_or(1)) {
            exported.notes.push_back(fmt::format(
                "the budget is far below the full mesh, so the surface was made with a detail of {}, and the error "
                "is measured from that",
                options.detail));
        }
        return exported;
    }

    [[noreturn]] void refuse_budget(std::uint64_t in_tiles, bool has_instances, const Tiling& tiling) const {
        const std::uint64_t least = in_tiles + (has_instances ? in_tiles / (parts_of_budget - 1) + 1 : 0);
        const bool has_options = tiling.count() > 1 || TileExtras::are_wanted(job_.options);
        throw Error(fmt::format("the budget is too small: this export needs at least {}{}", counted(least, "triangle"),
                                has_options ? "; it needs fewer with larger tiles, and without levels of detail or a "
                                              "collision mesh"
                                            : ""));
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
