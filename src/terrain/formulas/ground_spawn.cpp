#include "terrain/formulas/ground_spawn.h"

#include <algorithm>
#include <cmath>

#include "terrain/formulas/sampler.h"
#include "terrain/generated_blocks.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::terrain {
namespace {

constexpr int highest_search = 1023;
constexpr int lowest_search = -1024;
constexpr std::size_t sites_compared = 16;

// The view from a site is judged along 16 rays of 64 samples.
constexpr int rays = 16;
constexpr int samples_per_ray = chunk_area / rays;
constexpr int sample_spacing = 5;
constexpr double steepest_in_view = 0.65;
constexpr double worth_of_water = 0.02;  // compared with land that fills as much of the view

class SpawnFinder {
public:
    explicit SpawnFinder(const FormulaTerrain& compiled)
        : compiled_(compiled),
          sampler_(compiled, formula::Layout::scattered, formula::Skipping::on),
          blocks_(compiled) {}

    Spawn find() {
        for (const bool obey_recipe : {true, false}) {
            for (const int spacing : {8, 1, 32, 128, 512}) {
                if (const std::optional<Spawn> spawn = best_of(sites_on_grid(spacing, obey_recipe))) {
                    return *spawn;
                }
            }
        }
        return {.feet = {0.5, 0, 0.5}};
    }

private:
    /// Sets each column's y to its highest solid block at or below `top`, or to below the search if it has none.
    /// `on_ground(y, cells)` gets the falling columns that are solid at a height, and returns the columns that stop.
    template <typename OnGround>
    void drop(std::span<BlockPos> columns, int top, OnGround on_ground) {
        sampler_.bind_columns(columns);
        LayerMask falling;
        for (std::size_t cell = 0; cell < columns.size(); ++cell) {
            falling.set(static_cast<int>(cell));
            columns[cell].y = lowest_search - 1;
        }
        for (int high = top; high >= lowest_search && falling.any(); high -= chunk_size) {
            const bool is_empty =
                sampler_.verdict(FormulaTerrain::solid_output, high - chunk_size + 1, high) == Verdict::never;
            for (int y = high; y > high - chunk_size && !is_empty && falling.any(); --y) {
                const LayerMask landed = on_ground(y, falling & sampler_.where(FormulaTerrain::solid_output, y));
                landed.for_each([&](int cell) { columns[cell].y = y; });
                falling = falling & ~landed;
            }
        }
    }

    /// The dry ground in a 32 x 32 grid around the origin, nearest first.
    std::vector<BlockPos> sites_on_grid(int spacing, bool obey_recipe) {
        std::vector<BlockPos> columns;
        for_each_position({{-16, 0, -16}, {15, 0, 15}}, [&](BlockPos p) {
            columns.push_back({p.x * spacing, 0, p.z * spacing});
        });

        // A world that is solid even up there has no top to stand on, so look for a floor near the origin first.
        sampler_.bind_columns(columns);
        const bool has_sky = !solid_between(highest_search - 2 * chunk_size, highest_search);
        std::vector<BlockPos> sites;
        const auto collect = [&](int y, const LayerMask& solid) {
            const LayerMask dry = sampler_.dry_ground(y, solid);
            const LayerMask allowed = obey_recipe && dry.any() ? dry & sampler_.where(compiled_.spawn_output, y) : dry;
            allowed.for_each([&](int cell) { sites.push_back({columns[cell].x, y, columns[cell].z}); });
            return has_sky ? solid : dry;
        };
        if (!has_sky) {
            drop(columns, chunk_size, collect);
        }
        if (sites.empty()) {
            drop(columns, highest_search, collect);
        }
        std::ranges::stable_sort(sites, {}, [](BlockPos p) { return p.x * p.x + p.z * p.z; });
        return sites;
    }

    bool solid_between(int low, int high) {
        for (int y = low; y <= high; ++y) {
            if (sampler_.where(FormulaTerrain::solid_output, y).any()) {
                return true;
            }
        }
        return false;
    }

    std::optional<Spawn> best_of(std::span<const BlockPos> sites) {
        std::optional<Spawn> best;
        double best_score = -1;
        for (std::size_t i = 0; i < sites.size(); i += (sites.size() + sites_compared - 1) / sites_compared) {
            const BlockPos site = sites[i];
            if (!can_stand_on(site)) {
                continue;
            }
            const std::array<double, rays> views = views_from(site);
            for (int ray = 0; ray < rays; ++ray) {
                const double score = std::sqrt(views[ray]) + std::sqrt(views[(ray + 1) % rays]) +
                                     std::sqrt(views[(ray + rays - 1) % rays]);
                if (score > best_score) {
                    best_score = score;
                    best = {corner_of(site) + glm::dvec3(0.5, 1, 0.5), {yaw_of(ray), -5}, true};
                }
            }
        }
        return best;
    }

    static double yaw_of(int ray) { return 360.0 * ray / rays; }

    static BlockPos along(BlockPos site, int ray, int distance) {
        return block_containing(corner_of(site) + 0.5 +
                                Look{yaw_of(ray), 0}.direction() * static_cast<double>(distance));
    }

    /// The generated block, so that trees count, but air for a plant or a thin shape.
    Block block_at(BlockPos position) const {
        const Block block = blocks_.block_at(position).value_or(blocks::stone);
        return block.is_plant() ? blocks::air : shapes::cube_for(block);
    }

    bool can_stand_on(BlockPos site) const {
        return block_at(site).is_solid() && block_at(site + glm::ivec3(0, 1, 0)) == blocks::air &&
               block_at(site + glm::ivec3(0, 2, 0)) == blocks::air;
    }

    /// For each ray, how much of the picture distant ground fills; less if something stands close in front.
    std::array<double, rays> views_from(BlockPos site) {
        std::vector<BlockPos> ground(chunk_area);
        for (int cell = 0; cell < chunk_area; ++cell) {
            ground[cell] = along(site, cell / samples_per_ray, (cell % samples_per_ray + 1) * sample_spacing);
        }
        LayerMask flooded;
        drop(ground, site.y + 8 * chunk_size, [&](int y, const LayerMask& solid) {
            flooded = solid.any() ? flooded | (solid & sampler_.where(FormulaTerrain::water_output, y + 1)) : flooded;
            return solid;
        });

        std::array<double, rays> views{};
        for (int ray = 0; ray < rays; ++ray) {
            double horizon = -steepest_in_view;
            for (int step = 1; step <= samples_per_ray; ++step) {
                const int cell = ray * samples_per_ray + step - 1;
                const double rise = ground[cell].y - site.y - 2.0;
                const double slope = std::clamp(rise / (step * sample_spacing), horizon, steepest_in_view);
                views[ray] += (slope - horizon) * step * (flooded.has(cell) ? worth_of_water : 1);
                horizon = slope;
            }
            const bool hides_sky = horizon == steepest_in_view;
            views[ray] *= openness(site, ray) * (hides_sky ? 0.2 : 1);
        }
        return views;
    }

    /// How far a fan of sight lines gets before ground or a tree is in the way, from 0 to 1.
    double openness(BlockPos site, int ray) const {
        constexpr int reach = 28;
        for (int distance = 0; distance < reach; ++distance) {
            for (int y = 2; y <= 5 + distance / 3; ++y) {
                if (block_at(along(site, ray, distance) + glm::ivec3(0, y, 0)).is_solid()) {
                    return static_cast<double>(distance) / reach;
                }
            }
        }
        return 1;
    }

    const FormulaTerrain& compiled_;
    Sampler sampler_;
    GeneratedBlocks blocks_;
};

}  // namespace

Spawn find_ground_spawn(const FormulaTerrain& compiled) {
    return SpawnFinder(compiled).find();
}

}  // namespace fieldstone::terrain
