#include "formats/minecraft/versions.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "formats/minecraft/name_patterns.h"

namespace fieldstone::formats {
namespace {

struct Release {
    std::int32_t data_version;
    std::string_view names;  ///< patterns for the names that are new in it, which may fit newer names too
};

/// The newest comes first. A block that began as an experiment counts from its full release.
constexpr auto releases = std::to_array<Release>({
    {4786, "*golden_dandelion"},
    {4554,
     "*_shelf iron_chain copper_*torch *copper_bars *copper_chain *copper_lantern *copper_chest *copper_golem_statue "
     "*_lightning_rod"},
    {4435, "dried_ghast"},
    {4325, "bush firefly_bush *_dry_grass cactus_flower wildflowers leaf_litter test_block test_instance_block"},
    {4189, "*pale_* *resin_* creaking_heart *_eyeblossom"},
    {3953,
     "*tuff_* *_tuff *chiseled_copper *copper_door *copper_trapdoor *copper_grate *copper_bulb crafter trial_spawner "
     "vault heavy_core"},
    {3698, "short_grass"},
    {3463,
     "*cherry_* *bamboo_block bamboo_button bamboo_door bamboo_fence* bamboo_mosaic* bamboo_pla* bamboo_pressure_plate "
     "bamboo_*sign bamboo_slab bamboo_stairs bamboo_trapdoor *_hanging_sign chiseled_bookshelf suspicious_* "
     "*torchflower* pitcher_* pink_petals sniffer_egg decorated_pot calibrated_sculk_sensor piglin_*"},
    {3105, "*mangrove_* *mud mud_* *frog* sculk sculk_catalyst sculk_shrieker sculk_vein reinforced_deepslate"},
    {2724,
     "*copper* *deepslate* *amethyst* calcite tuff *dripstone* *azalea* *dripleaf* moss_* *candle* cave_vines* "
     "spore_blossom glow_lichen hanging_roots rooted_dirt raw_* powder_snow tinted_glass lightning_rod sculk_sensor "
     "smooth_basalt dirt_path *_cauldron light"},
    {2566,
     "*crimson_* *warped_* *basalt *blackstone* soul_*fire soul_lantern soul_soil soul_*torch netherite_block "
     "ancient_debris crying_obsidian lodestone respawn_anchor target chain shroomlight *_vines* nether_sprouts "
     "nether_gold_ore quartz_bricks chiseled_nether_bricks cracked_nether_bricks"},
    {2225, "honey* bee_nest beehive"},
    {1952,
     "oak_sign spruce_sign birch_sign jungle_sign acacia_sign dark_oak_sign *_wall_sign *bamboo* barrel bell "
     "blast_furnace campfire cartography_table fletching_table smithing_table composter *cornflower grindstone jigsaw "
     "lantern lectern *lily_of_the_valley loom scaffolding smoker stonecutter sweet_berry_bush *wither_rose "
     "*brick_wall *sandstone_wall *ite_wall prismarine_wall *ite_stairs *ite_slab stone_stairs smooth_*_slab "
     "smooth_*_stairs cut_*_slab mossy_*_slab mossy_*_stairs end_stone_brick_* red_nether_brick_*"},
    {1628, "dead_*_coral"},
});

struct Renaming {
    std::int32_t data_version;
    std::string_view before;
    std::string_view after;
};

constexpr auto renamings = std::to_array<Renaming>({
    {1802, "sign", "oak_sign"},
    {1802, "wall_sign", "oak_wall_sign"},
    {1802, "stone_slab", "smooth_stone_slab"},
    {2680, "grass_path", "dirt_path"},
    {3692, "grass", "short_grass"},
    {4541, "chain", "iron_chain"},
});

struct NewProperty {
    std::int32_t data_version;  ///< the first release that has it
    std::string_view names;
    std::string_view property;
    std::string_view value;
};

constexpr auto new_properties = std::to_array<NewProperty>({
    {2225, "bell", "powered", "false"},
    {2578, "chain", "axis", "y"},
    {2578, "lantern soul_lantern", "waterlogged", "false"},
    {2724, "rail *_rail", "waterlogged", "false"},
    {3105, "*_leaves", "waterlogged", "false"},
    {3463, "decorated_pot", "cracked", "false"},
    {3578, "*_skull zombie_*head player_*head creeper_*head dragon_*head piglin_*head", "powered", "false"},
    {3837, "trial_spawner", "ominous", "false"},
    {4189, "creaking_heart", "natural", "false"},
});

void give_heights(MinecraftState& wall) {
    for (auto& [property, value] : wall.properties) {
        if (property != "up" && property != "waterlogged" && (value == "true" || value == "false")) {
            value = value == "true" ? "low" : "none";
        }
    }
}

void name_content(MinecraftState& cauldron) {
    if (const std::string_view level = cauldron.value("level"); level.empty() || level == "0") {
        cauldron.properties.clear();
    } else {
        cauldron.name = "minecraft:water_cauldron";
    }
}

void replace_property(MinecraftState& state, std::string_view before, std::string_view after, std::string_view value) {
    if (std::erase_if(state.properties, [&](const auto& it) { return it.first == before; }) > 0) {
        state.set(after, value);
    }
}

void orient_jigsaw(MinecraftState& jigsaw) {
    const std::string_view facing = jigsaw.value("facing");
    const std::string_view top = facing == "up" ? "north" : facing == "down" ? "south" : "up";
    replace_property(jigsaw, "facing", "orientation", fmt::format("{}_{}", facing, top));
}

void give_heart_a_flag(MinecraftState& heart) {
    replace_property(heart, "creaking", "active", heart.value("creaking") == "active" ? "true" : "false");
}

void give_heart_a_state(MinecraftState& heart) {
    replace_property(heart, "active", "creaking_heart_state", heart.value("active") == "true" ? "awake" : "uprooted");
}

struct StateChange {
    std::int32_t data_version;
    std::string_view names;
    void (*apply)(MinecraftState&);
};

/// The oldest comes first.
constexpr auto state_changes = std::to_array<StateChange>({
    {2503, "*_wall", give_heights},
    {2518, "jigsaw", orient_jigsaw},
    {2531, "redstone_wire", extend_wire},
    {2679, "cauldron", name_content},
    {4189, "creaking_heart", give_heart_a_flag},
    {4294, "creaking_heart", give_heart_a_state},
});

}  // namespace

std::int32_t first_version_with(const MinecraftState& state) {
    for (const Release& release : releases) {
        if (!state.is_of_mod() && fits_any(state.stem(), release.names)) {
            return release.data_version;
        }
    }
    return data_versions::v1_13;
}

bool is_older_than_own(const MinecraftState& state) {
    if (state.is_of_mod()) {
        return false;
    }
    const bool has_flags_for_sides = state.name.ends_with("_wall") && fits_any(state.value("north"), "true false");
    return has_flags_for_sides || fits_any(state.stem(), "sign wall_sign grass_path grass") ||
           (state.stem() == "cauldron" && !state.value("level").empty());
}

/// A state that was given with no properties gains none, since it asks for the defaults.
MinecraftState upgraded(MinecraftState state, std::int32_t from, std::int32_t to) {
    const auto passes = [&](std::int32_t version, std::string_view names) {
        return from < version && version <= to && !state.is_of_mod() && fits_any(state.stem(), names);
    };
    for (const StateChange& change : state_changes) {
        if (passes(change.data_version, change.names)) {
            change.apply(state);
        }
    }
    for (const NewProperty& it : new_properties) {
        if (passes(it.data_version, it.names) && !state.properties.empty() && state.value(it.property).empty()) {
            state.set(it.property, it.value);
        }
    }
    for (const Renaming& renaming : renamings) {
        if (passes(renaming.data_version, renaming.before)) {
            state.name = "minecraft:" + std::string(renaming.after);
        }
    }
    return state;
}

void extend_wire(MinecraftState& wire) {
    constexpr std::array<std::string_view, 4> sides{"north", "east", "south", "west"};
    std::array<bool, 4> is_free{};
    std::ranges::transform(sides, is_free.begin(), [&](std::string_view side) { return wire.value(side) == "none"; });
    for (std::size_t side = 0; side < sides.size(); ++side) {
        if (is_free[side] && is_free[(side + 1) % 4] && is_free[(side + 3) % 4]) {
            wire.set(sides[side], "side");
        }
    }
}

}  // namespace fieldstone::formats
