#include "formats/minecraft/world_writing/block_traits.h"

#include <array>

#include "base/text.h"
#include "formats/minecraft/minecraft_states.h"
#include "formats/minecraft/name_patterns.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::formats::world_writing {
namespace {

/// A block that is `dim` ends the open sky, and light spreads through it. One that is `open` stops no body.
enum class Body : std::uint8_t { opaque, dim, clear, dim_and_open, open };

constexpr auto bodies = std::to_array<NameRule<Body>>({
    {Body::opaque,
     "tinted_glass muddy_mangrove_roots mushroom_stem *crimson_stem *warped_stem sea_lantern "
     "jack_o_lantern *furnace smoker *redstone_ore *copper_bulb crying_obsidian respawn_anchor sculk_catalyst"},
    {Body::open, "potted_*"},
    {Body::dim,
     "*_leaves mangrove_roots ice frosted_ice *spawner vault beacon slime_block honey_block *shulker_box "
     "sculk_shrieker sculk_vein"},
    {Body::dim_and_open,
     "water lava bubble_column kelp kelp_plant *seagrass cobweb chorus_* end_gateway powder_snow resin_clump"},
    {Body::clear,
     "*_slab *_stairs *_wall *_fence *_fence_gate *_door *_trapdoor *_pressure_plate *_sign *_banner *_bed "
     "*_pane *_bars *glass *chest *chain *lantern *campfire *cake *cauldron *anvil *_egg *_grate *_bud "
     "*lightning_rod *sculk_sensor dirt_path farmland cactus bamboo barrier hopper bell "
     "piston_head moving_piston enchanting_table brewing_stand end_portal_frame daylight_detector "
     "grindstone lectern stonecutter composter conduit amethyst_cluster pointed_dripstone decorated_pot"},
    {Body::open,
     "*_sapling *_propagule *_button *_carpet *torch *rail *_tulip *_mushroom *_fungus *_roots *_stem *_crop "
     "*_bush *vine *vines *vines_plant *_coral *_coral_fan *_coral_wall_fan *_skull *_head *candle *fern "
     "*_grass *azalea *dripleaf *eyeblossom *_portal fire soul_fire snow ladder lever repeater comparator "
     "redstone_wire tripwire* flower_pot end_rod scaffolding light structure_void dandelion torchflower "
     "poppy blue_orchid allium azure_bluet oxeye_daisy cornflower wither_rose lily_* sunflower lilac peony "
     "pitcher_plant pink_petals spore_blossom wheat carrots potatoes beetroots sugar_cane cocoa nether_wart "
     "nether_sprouts glow_lichen sea_pickle frogspawn heavy_core pale_hanging_moss bush "
     "leaf_litter wildflowers cactus_flower"},
});

constexpr auto glows = std::to_array<NameRule<int>>({
    {15,
     "lava lava_cauldron fire glowstone jack_o_lantern sea_lantern lantern *copper_lantern campfire beacon conduit "
     "shroomlight *_froglight end_portal end_gateway"},
    {14, "torch wall_torch copper_torch copper_wall_torch end_rod"},
    {11, "nether_portal"},
    {10, "soul_fire soul_torch soul_wall_torch soul_lantern soul_campfire crying_obsidian"},
    {7, "redstone_torch redstone_wall_torch enchanting_table ender_chest glow_lichen"},
    {6, "sculk_catalyst vault"},
    {5, "amethyst_cluster"},
    {4, "large_amethyst_bud"},
    {3, "magma_block"},
    {2, "medium_amethyst_bud"},
    {1, "small_amethyst_bud brown_mushroom brewing_stand end_portal_frame dragon_egg *sculk_sensor"},
});

/// These blocks are dark unless their state says `lit=true`.
constexpr auto glows_when_lit = std::to_array<NameRule<int>>({
    {4, "*oxidized_copper_bulb"},
    {8, "*weathered_copper_bulb"},
    {12, "*exposed_copper_bulb"},
    {15, "*copper_bulb redstone_lamp"},
    {13, "*furnace smoker"},
    {9, "*redstone_ore"},
    {3, "*candle *candle_cake"},
});

constexpr auto covers = std::to_array<NameRule<Cover>>({
    {Cover::ice, "ice *_ice"},
    {Cover::snow, "snow snow_block powder_snow"},
    {Cover::sand, "sand sandstone"},
    {Cover::terracotta, "terracotta red_sand red_sandstone"},
    {Cover::rock, "stone gravel granite andesite diorite calcite deepslate tuff"},
    {Cover::harmful, "cactus lava magma_block *campfire"},
    {Cover::birch, "birch_leaves"},
    {Cover::spruce, "spruce_leaves"},
    {Cover::cherry, "cherry_leaves"},
    {Cover::jungle, "jungle_leaves"},
    {Cover::acacia, "acacia_leaves"},
    {Cover::dark_oak, "dark_oak_leaves"},
    {Cover::oak, "*_leaves"},
});

Body body_of(const MinecraftState& state, Block look) {
    if (state.value("type") == "double" || (state.stem() == "snow" && state.value("layers") == "8")) {
        return Body::opaque;
    }
    const Body by_look = look.is_opaque() ? Body::opaque : look.is_solid() ? Body::clear : Body::open;
    return first_fitting(bodies, state.stem(), state.is_of_mod() || look.is_shaped() ? by_look : Body::opaque);
}

int glow_of(const MinecraftState& state, Block look) {
    const auto number = [&](std::string_view property, int otherwise) {
        return static_cast<int>(
            std::clamp<std::int64_t>(parse_whole_number(state.value(property)).value_or(otherwise), 0, 4));
    };
    const std::string_view name = state.stem();
    if (name == "sea_pickle") {
        return state.value("waterlogged") == "false" ? 0 : 3 + 3 * number("pickles", 1);
    }
    if (name == "respawn_anchor") {
        return number("charges", 0) * 15 / 4;
    }
    if (state.value("lit") == "false" || name.starts_with("cave_vines")) {
        return state.value("berries") == "true" ? 14 : 0;
    }
    const int when_lit = state.value("lit") == "true" ? first_fitting(glows_when_lit, name, 0) : 0;
    const int by_look = state.is_of_mod() && shapes::lamp_in(look) != blocks::air ? 15 : 0;
    return when_lit > 0 ? std::min(when_lit * number("candles", 1), 15) : first_fitting(glows, name, by_look);
}

/// The shape in stone whose full sides stop light; air for a block that has none.
Block light_stopping_shape(const MinecraftState& state) {
    constexpr auto twins = std::to_array<NameRule<std::string_view>>({
        {"stone_slab", "*_slab snow dirt_path farmland daylight_detector stonecutter"},
        {"stone_stairs", "*_stairs"},
    });
    const std::string_view twin = first_fitting(twins, state.stem(), std::string_view());
    return twin.empty() ? blocks::air : in_minecraft_state(Block::named(twin), state);
}

bool holds_water(const MinecraftState& state) {
    const bool is_wet_by_default = fits_any(state.stem(), "*_coral *_coral_fan *_coral_wall_fan sea_pickle conduit");
    return fits_any(state.stem(), "water bubble_column kelp kelp_plant *seagrass") ||
           (is_wet_by_default ? state.value("waterlogged") != "false" : state.value("waterlogged") == "true");
}

}  // namespace

BlockTraits traits_of(const MinecraftState& state, Block look) {
    if (look == blocks::air) {
        return {{}, Cover::none, {Block::Kind::glass, 0}};
    }
    const Body body = body_of(state, look);
    const bool is_wet = holds_water(state);
    const bool stops_bodies = body != Body::open && body != Body::dim_and_open;
    const bool is_motion_blocking = stops_bodies || is_wet || state.stem() == "lava";
    const Block shape = body == Body::opaque ? blocks::air : light_stopping_shape(state);

    BlockTraits traits;
    traits.cover =
        is_wet ? Cover::water : first_fitting(covers, state.stem(), stops_bodies ? Cover::plain : Cover::none);
    traits.for_light = shape.is_shaped() ? shape
                                         : Block(body == Body::opaque ? Block::Kind::lamp : Block::Kind::glass,
                                                 static_cast<std::uint32_t>(glow_of(state, look)));
    traits.surfaces[surface::world_surface] = true;
    traits.surfaces[surface::motion_blocking] = is_motion_blocking;
    traits.surfaces[surface::motion_blocking_no_leaves] = is_motion_blocking && !state.name.ends_with("_leaves");
    traits.surfaces[surface::ocean_floor] = stops_bodies;
    traits.surfaces[surface::shaded] =
        (body != Body::clear && body != Body::open) || is_wet || shapes::closes(shape, Face::pos_y);
    traits.surfaces[surface::shades_below] = traits.surfaces[surface::shaded] || shapes::closes(shape, Face::neg_y);
    traits.surfaces[surface::cover] = traits.cover != Cover::none;
    return traits;
}

}  // namespace fieldstone::formats::world_writing
