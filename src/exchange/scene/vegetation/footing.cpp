#include "exchange/scene/vegetation/footing.h"

#include "jobs/parallel.h"
#include "terrain/formulas/formula_terrain.h"
#include "terrain/layer_mask.h"

namespace fieldstone::exchange {
namespace {

/// Finds where the ground ends in vertical lines through the feet of up to 1,024 stands. Each thread needs its own.
class GroundProbe {
public:
    explicit GroundProbe(const terrain::FormulaTerrain& compiled)
        : compiled_(compiled), evaluator_(compiled.points, *compiled.kernels) {}

    /// `shift` is along x and z, from the middles of the feet.
    void bind(std::span<Stand* const> stands, glm::dvec2 shift) {
        const std::size_t whole_rows = (stands.size() + chunk_size - 1) / chunk_size * chunk_size;
        std::vector<double> xs(whole_rows);
        std::vector<double> zs(whole_rows);
        bottoms_.resize(whole_rows);
        for (std::size_t i = 0; i < whole_rows; ++i) {
            const BlockPos foot = stands[std::min(i, stands.size() - 1)]->foot;
            xs[i] = compiled_.centre_of(foot.x) + shift.x;
            zs[i] = compiled_.centre_of(foot.z) + shift.y;
            bottoms_[i] = foot.y;
        }
        evaluator_.bind({xs, zs});
    }

    /// The lines that are solid at the same lift.
    [[nodiscard]] terrain::LayerMask solid_at(double lift) { return solid_at(std::vector(bottoms_.size(), lift)); }

    /// For each line, a lift that is just within the ground, or `lowest` if it meets none. The air starts at 1/2.
    [[nodiscard]] std::vector<double> lifts_above(double lowest) {
        constexpr int bisections = 5;
        std::vector lifts(bottoms_.size(), (lowest + 0.5) / 2);
        double stride = (0.5 - lowest) / 4;
        for (int step = 0; step < bisections; ++step, stride /= 2) {
            const terrain::LayerMask solid = solid_at(lifts);
            for (int i = 0; i < std::ssize(lifts); ++i) {
                lifts[i] += solid.has(i) ? stride : -stride;
            }
        }
        std::ranges::for_each(lifts, [&](double& lift) { lift -= 2 * stride; });
        return lifts;
    }

private:
    [[nodiscard]] terrain::LayerMask solid_at(const std::vector<double>& lifts) {
        alignas(64) std::array<double, chunk_area> heights;
        const double period = compiled_.period;
        for (std::size_t i = 0; i < lifts.size(); ++i) {
            const double y = bottoms_[i] + lifts[i];
            heights[i] = period > 0 ? y - period * std::floor(y / period) : y;
        }
        const formula::Rows ys{heights.data(), chunk_size};
        const formula::CellValues values{ys, compiled_.kernels->range(ys, evaluator_.rows())};
        terrain::LayerMask solid;
        compiled_.kernels->pack(evaluator_.evaluate(terrain::FormulaTerrain::solid_output, values), solid.rows.data(),
                                evaluator_.rows());
        return solid;
    }

    const terrain::FormulaTerrain& compiled_;
    formula::Evaluator evaluator_;
    std::vector<double> bottoms_;
};

void lift_plants(GroundProbe& probe, std::span<Stand* const> plants) {
    probe.bind(plants, {0, 0});
    const terrain::LayerMask is_on_ground = probe.solid_at(-0.5);
    const std::vector<double> lifts = probe.lifts_above(-0.5);
    for (int i = 0; i < std::ssize(plants); ++i) {
        // The ground does not rise into a cell that has been edited.
        const double highest = plants[i]->is_edited ? 0 : 0.5;
        plants[i]->lift = is_on_ground.has(i) ? static_cast<float>(std::min(lifts[i], highest)) : 0;
    }
}

void lift_trees(GroundProbe& probe, std::span<Stand* const> trees) {
    std::ranges::for_each(trees, [](Stand* tree) { tree->lift = 0.5f; });
    for (const glm::dvec2 corner : {glm::dvec2(-0.5, -0.5), {-0.5, 0.5}, {0.5, -0.5}, {0.5, 0.5}}) {
        probe.bind(trees, corner);
        const std::vector<double> lifts = probe.lifts_above(-1);
        for (std::size_t i = 0; i < trees.size(); ++i) {
            trees[i]->lift = std::min(trees[i]->lift, static_cast<float>(lifts[i]));
        }
    }
}

void lift_in_batches(const ExportJob& job, std::vector<Stand*> stands,
                     void (*lift)(GroundProbe&, std::span<Stand* const>)) {
    std::erase_if(stands, [](const Stand* stand) { return stand->is_on_edit; });
    jobs::parallel_for(
        job.options.threads, (stands.size() + chunk_area - 1) / chunk_area,
        [&] { return GroundProbe(formulas_of(job.region)); },
        [&](GroundProbe& probe, std::size_t batch) {
            job.progress.require_not_cancelled();
            const std::span rest = std::span(stands).subspan(batch * chunk_area);
            lift(probe, rest.first(std::min<std::size_t>(rest.size(), chunk_area)));
        });
}

}  // namespace

void stand_on_smooth_ground(const ExportJob& job, Vegetation& vegetation) {
    const auto addresses_of = [](auto& found) {
        std::vector<Stand*> stands(found.size());
        std::ranges::transform(found, stands.begin(), [](Stand& stand) { return &stand; });
        return stands;
    };
    lift_in_batches(job, addresses_of(vegetation.trees), lift_trees);
    lift_in_batches(job, addresses_of(vegetation.plants), lift_plants);
}

}  // namespace fieldstone::exchange
