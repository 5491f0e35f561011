#include "formats/minecraft/versions.h"

#include <algorithm>
#include <array>

namespace fieldstone::formats {
namespace {

struct Release {
    std::int32_t data_version;
    std::string_view words;  ///< a name is new in the release if it contains one of these; `^` is the name's start
};

/// The newest comes first.
constexpr auto releases = std::to_array<Release>({
    {4189, "pale_ resin creaking eyeblossom"},
    {3953,
     "tuff_ _tuff chiseled_copper copper_door copper_trapdoor copper_grate copper_bulb crafter trial_spawner "
     "vault heavy_core"},
    {3698, "short_grass"},
    {3463,
     "cherry bamboo_b bamboo_d bamboo_f bamboo_m bamboo_p bamboo_sig bamboo_sl bamboo_st bamboo_t bamboo_w "
     "hanging_sign chiseled_bookshelf suspicious_ torchflower pitcher_ pink_petals sniffer decorated_pot "
     "calibrated_ piglin_"},
    {3105, "mangrove mud frog sculk_catalyst sculk_shrieker sculk_vein ^sculk$ reinforced_"},
    {2724,
     "copper deepslate amethyst calcite tuff dripstone azalea dripleaf moss_ candle cave_vines spore_ "
     "glow_lichen hanging_roots rooted_dirt raw_ powder_snow tinted_glass lightning_rod sculk_ smooth_basalt "
     "dirt_path _cauldron"},
    {2566,
     "crimson warped basalt blackstone soul_c soul_f soul_l soul_so soul_t soul_w netherite ancient_debris "
     "crying_ lodestone respawn_anchor target ^chain$ shroomlight _vines nether_sprouts nether_gold "
     "quartz_bricks _nether_bricks$"},
    {2225, "honey bee_nest beehive"},
    {1952,
     "oak_sign spruce_sign birch_sign jungle_sign acacia_sign _wall_sign bamboo barrel ^bell blast_furnace "
     "campfire _table$ composter cornflower grindstone jigsaw ^lantern lectern lily_of loom scaffolding smoker "
     "stonecutter sweet_berry wither_rose brick_wall sandstone_wall ite_wall prismarine_wall ite_stairs ite_slab "
     "^stone_stairs ^smooth_stone_ ^smooth_quartz_ ^smooth_sandstone_ ^smooth_red_sandstone_ cut_sandstone_ "
     "cut_red_sandstone_ mossy_cobblestone_s mossy_stone_brick_ end_stone_brick_ red_nether_brick_"},
});

/// These names are older than the words above would make them.
constexpr std::array<std::string_view, 3> older_names{"crafting_table", "enchanting_table", "red_nether_bricks"};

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

constexpr std::int32_t walls_have_heights = 2503;
constexpr std::int32_t cauldrons_name_their_content = 2679;

bool contains_any(std::string_view name, std::string_view words) {
    for (std::size_t start = 0, end = 0; start < words.size(); start = end + 1) {
        end = std::min(words.find(' ', start), words.size());
        if (name.find(words.substr(start, end - start)) != std::string_view::npos) {
            return true;
        }
    }
    return false;
}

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

}  // namespace

std::int32_t first_version_with(const MinecraftState& state) {
    if (state.is_of_mod() || std::ranges::count(older_names, state.stem()) > 0) {
        return data_versions::v1_13;
    }
    const std::string name = '^' + std::string(state.stem()) + '$';
    const auto found = std::ranges::find_if(releases, [&](const Release& it) { return contains_any(name, it.words); });
    return found == releases.end() ? data_versions::v1_13 : found->data_version;
}

MinecraftState upgraded(MinecraftState state, std::int32_t from, std::int32_t to) {
    const auto passes = [&](std::int32_t version) { return from < version && version <= to && !state.is_of_mod(); };
    for (const Renaming& renaming : renamings) {
        if (passes(renaming.data_version) && state.stem() == renaming.before) {
            state.name = "minecraft:" + std::string(renaming.after);
        }
    }
    if (passes(walls_have_heights) && state.name.ends_with("_wall")) {
        give_heights(state);
    }
    if (passes(cauldrons_name_their_content) && state.stem() == "cauldron") {
        name_content(state);
    }
    return state;
}

}  // namespace fieldstone::formats
