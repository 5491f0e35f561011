#include "formats/minecraft/world_writing/world_palette.h"

#include "formats/minecraft/block_entity_ids.h"
#include "formats/minecraft/name_patterns.h"
#include "voxel/imported/imported_blocks.h"

namespace fieldstone::formats::world_writing {
namespace {

/// The game's defaults for the properties that our blocks leave open. Other programs that read worlds do not know them.
constexpr auto default_properties = std::to_array<NameRule<std::string_view>>({
    {"[snowy=false]", "grass_block"},
    {"[level=0]", "water"},
    {"[age=0]", "cactus"},
    {"[axis=y]", "*_log *_wood *_froglight quartz_pillar deepslate basalt hay_block"},
    {"[distance=7]", "*_leaves"},
    {"[facing=north]", "*_glazed_terracotta barrel soul_campfire"},
    {"[half=bottom]", "*_stairs"},
    {"[shape=straight]", "*_stairs"},
    {"[up=true]", "*_wall"},
    {"[north=none]", "*_wall"},
    {"[east=none]", "*_wall"},
    {"[south=none]", "*_wall"},
    {"[west=none]", "*_wall"},
    {"[open=false]", "barrel"},
    {"[lit=true]", "redstone_torch redstone_wall_torch soul_campfire"},
    {"[signal_fire=false]", "soul_campfire"},
    {"[in_wall=false]", "*_fence_gate"},
    {"[occupied=false]", "*_bed"},
    {"[type=single]", "chest"},
    {"[power=0]", "*_weighted_pressure_plate"},
    {"[powered=false]", "*_fence_gate *_door *_trapdoor *_button *_pressure_plate lightning_rod"},
    {"[waterlogged=false]",
     "*_leaves *_slab *_stairs *_wall *_fence *_pane *_bars *_trapdoor *_sign *chain ladder rail "
     "chest lantern soul_lantern soul_campfire lightning_rod"},
});

void add_default_properties(MinecraftState& state) {
    for (const auto& [text, names] : default_properties) {
        const auto [property, value] = MinecraftState::parse(text).properties.front();
        const bool has_strength_instead = property == "powered" && !state.value("power").empty();
        if (fits_any(state.stem(), names) && state.value(property).empty() && !has_strength_instead) {
            state.set(property, value);
        }
    }
}

bool may_decay(const MinecraftState& state) {
    const std::string_view persistent = state.value("persistent");
    return persistent == "false" || (persistent.empty() && !state.is_of_mod() && state.name.ends_with("_leaves"));
}

}  // namespace

const WorldBlock& WorldPalette::find(Block block, std::int32_t data_version) {
    const std::uint64_t key = static_cast<std::uint64_t>(data_version) << 32U | std::bit_cast<std::uint32_t>(block);
    const auto found = blocks_.find(key);
    return found != blocks_.end() ? found->second : blocks_.emplace(key, make(block, data_version)).first->second;
}

void WorldPalette::trim() {
    constexpr std::size_t most_bytes = 32 << 20;
    if (bytes_ > most_bytes) {
        blocks_.clear();
        states_.clear();
        bytes_ = 0;
    }
}

WorldBlock WorldPalette::make(Block block, std::int32_t data_version) {
    constexpr std::size_t bytes_of_entry = 128;
    WrittenBlock written = exporter_.written(block, data_version);
    if (written.contents.empty()) {  // pasting a schematic makes the missing ones, but loading a chunk does not
        written.contents = empty_contents_for(written.state);
    }
    if (may_decay(written.state)) {
        written.state.set("persistent", "true");
        has_changed_imported_leaves_ |= is_imported(block);
    }
    if (!is_imported(block)) {
        add_default_properties(written.state);
    }
    std::ranges::sort(written.state.properties);
    const auto [found, is_new] = states_.try_emplace(written.state.text());
    if (is_new) {
        NbtWriter entry;
        put_palette_entry(written.state, entry);
        // One of our own may be written as a block that is unlike it, so only the name counts.
        const Block look = is_imported(block) ? look_of(block) : blocks::stone;
        found->second = {entry.bytes(),
                         traits_of(written.state, written.state.name == "minecraft:air" ? blocks::air : look)};
        bytes_ += 2 * entry.bytes().size();
    }
    bytes_ += bytes_of_entry + written.contents.size();
    return {&found->second, std::move(written.contents)};
}

}  // namespace fieldstone::formats::world_writing
