#include "formats/minecraft/world_writing/level_writer.h"

#include <ctime>

#include <fmt/format.h>

#include "base/files/files.h"
#include "formats/gzip.h"

namespace fieldstone::formats::world_writing {
namespace {

struct GameRelease {
    std::int32_t data_version;
    std::string_view name;
    int pack_format = 0;
};

/// The releases whose `level.dat` has the form that is written here. A world with newer blocks states the last of them,
/// so that the game upgrades the file. Its chunks state their own versions.
constexpr auto level_releases = std::to_array<GameRelease>({
    {3700, "1.20.4", 26},
    {3837, "1.20.5", 41},
    {3839, "1.20.6", 41},
    {3953, "1.21", 48},
    {3955, "1.21.1", 48},
    {4080, "1.21.2", 57},
    {4082, "1.21.3", 57},
    {4189, "1.21.4", 61},
    {4325, "1.21.5", 71},
    {4435, "1.21.6", 80},
    {4438, "1.21.7", 81},
    {4440, "1.21.8", 81},
});

constexpr auto later_releases = std::to_array<GameRelease>({
    {4554, "1.21.9"},
    {4556, "1.21.10"},
    {4671, "1.21.11"},
    {4786, "26.1"},
    {4790, "26.1.2"},
    {4903, "26.2"},
    {5023, "26.3"},
});

constexpr std::string_view pack_name = "fieldstone_heights";
constexpr int newest_pack_format = 121;

const GameRelease& first_release_from(std::int32_t data_version, std::span<const GameRelease> releases) {
    const auto found = std::ranges::lower_bound(releases, data_version, {}, &GameRelease::data_version);
    return found == releases.end() ? releases.back() : *found;
}

void put_string_list(std::string_view name, const std::vector<std::string>& texts, NbtWriter& nbt) {
    nbt.begin_list(name, NbtType::string, texts.size());
    for (const std::string& text : texts) {
        nbt.put_text(text);
    }
}

/// These keep the world as it was built, and start the player at the spawn itself.
void put_game_rules(NbtWriter& nbt) {
    nbt.begin_compound("GameRules");
    nbt.put_string("doFireTick", "false");
    nbt.put_string("mobGriefing", "false");
    nbt.put_string("snowAccumulationHeight", "0");
    nbt.put_string("spawnRadius", "0");
    nbt.end();
}

void put_void_generator(NbtWriter& nbt) {
    nbt.put_string("type", "minecraft:flat");
    nbt.begin_compound("settings");
    nbt.put_string("biome", "minecraft:the_void");
    nbt.put_byte("features", 0);
    nbt.put_byte("lakes", 0);
    nbt.begin_list("layers", NbtType::compound, 1);
    nbt.put_string("block", "minecraft:air");
    nbt.put_int("height", 1);
    nbt.end();
    nbt.begin_list("structure_overrides", NbtType::string, 0);
    nbt.end();
}

void put_nether_generator(NbtWriter& nbt) {
    nbt.put_string("type", "minecraft:noise");
    nbt.put_string("settings", "minecraft:nether");
    nbt.begin_compound("biome_source");
    nbt.put_string("type", "minecraft:multi_noise");
    nbt.put_string("preset", "minecraft:nether");
    nbt.end();
}

void put_end_generator(NbtWriter& nbt) {
    nbt.put_string("type", "minecraft:noise");
    nbt.put_string("settings", "minecraft:end");
    nbt.begin_compound("biome_source");
    nbt.put_string("type", "minecraft:the_end");
    nbt.end();
}

void put_generation_settings(NbtWriter& nbt) {
    const auto put_dimension = [&](std::string_view name, void (*put_generator)(NbtWriter&)) {
        nbt.begin_compound(name);
        nbt.put_string("type", name);
        nbt.begin_compound("generator");
        put_generator(nbt);
        nbt.end();
        nbt.end();
    };
    nbt.begin_compound("WorldGenSettings");
    nbt.put_long("seed", 0);
    nbt.put_byte("generate_features", 1);
    nbt.put_byte("bonus_chest", 0);
    nbt.begin_compound("dimensions");
    put_dimension("minecraft:overworld", put_void_generator);
    put_dimension("minecraft:the_nether", put_nether_generator);
    put_dimension("minecraft:the_end", put_end_generator);
    nbt.end();
    nbt.end();
}

void put_versions(const GameRelease& release, NbtWriter& nbt) {
    constexpr int anvil_format = 19133;
    nbt.put_int("version", anvil_format);
    nbt.put_int("DataVersion", release.data_version);
    nbt.begin_compound("Version");
    nbt.put_int("Id", release.data_version);
    nbt.put_string("Name", release.name);
    nbt.put_string("Series", "main");
    nbt.put_byte("Snapshot", 0);
    nbt.end();
}

std::string level_tags(const Level& level, const GameRelease& release) {
    constexpr int creative = 1;
    constexpr int peaceful = 0;
    constexpr int morning = 1000;
    NbtWriter nbt;
    nbt.begin_compound("");
    nbt.begin_compound("Data");
    put_versions(release, nbt);
    nbt.put_string("LevelName", readable_by_java(level.name));
    nbt.put_long("LastPlayed", std::int64_t{1000} * std::time(nullptr));
    nbt.put_byte("initialized", 1);
    nbt.put_int("GameType", creative);
    nbt.put_byte("Difficulty", peaceful);
    nbt.put_byte("hardcore", 0);
    nbt.put_byte("allowCommands", 1);
    nbt.put_long("Time", 0);
    nbt.put_long("DayTime", morning);
    nbt.put_int("SpawnX", level.spawn.x);
    nbt.put_int("SpawnY", level.spawn.y);
    nbt.put_int("SpawnZ", level.spawn.z);
    nbt.put_float("SpawnAngle", 0);
    put_game_rules(nbt);
    put_generation_settings(nbt);

    nbt.begin_compound("DragonFight");
    nbt.put_byte("NeedsStateScanning", 1);
    nbt.put_byte("DragonKilled", 0);
    nbt.put_byte("PreviouslyKilled", 0);
    nbt.end();

    std::vector<std::string> packs{"vanilla"};
    if (level.heights != WorldHeights()) {
        packs.push_back(fmt::format("file/{}", pack_name));
    }
    nbt.begin_compound("DataPacks");
    put_string_list("Enabled", packs, nbt);
    put_string_list("Disabled", {}, nbt);
    nbt.end();

    nbt.end();
    nbt.end();
    return nbt.bytes();
}

/// The game upgrades no data pack, and ignores fields that it does not know. So this has the fields of all versions:
/// those from `cloud_height` on are for 1.21.6 and later. A plain number for the monsters' light suits every version.
constexpr std::string_view dimension_type = R"({{
  "min_y": {0},
  "height": {1},
  "logical_height": {1},
  "ambient_light": 0.0,
  "coordinate_scale": 1.0,
  "has_ceiling": false,
  "has_skylight": true,
  "infiniburn": "#minecraft:infiniburn_overworld",
  "monster_spawn_block_light_limit": 0,
  "monster_spawn_light_level": 7,
  "bed_works": true,
  "effects": "minecraft:overworld",
  "has_raids": true,
  "natural": true,
  "piglin_safe": false,
  "respawn_anchor_works": false,
  "ultrawarm": false,
  "cloud_height": 192,
  "timelines": "#minecraft:in_overworld",
  "default_clock": "minecraft:overworld",
  "has_ender_dragon_fight": false,
  "attributes": {{
    "minecraft:visual/cloud_color": "#ccffffff",
    "minecraft:visual/fog_color": "#c0d8ff",
    "minecraft:visual/sky_color": "#78a7ff"
  }}
}}
)";

constexpr std::string_view pack_description = R"({{
  "pack": {{
    "description": "Heights from {2} to {3}",
    "pack_format": {0},
    "supported_formats": [{0}, {1}],
    "min_format": {0},
    "max_format": {1}
  }}
}}
)";

void write_data_pack(WorldHeights heights, int pack_format, const std::filesystem::path& pack) {
    const std::filesystem::path types = pack / "data" / "minecraft" / "dimension_type";
    make_folder(types);
    write_file(types / "overworld.json", fmt::format(dimension_type, heights.low, heights.count()));
    write_file(pack / "pack.mcmeta",
               fmt::format(pack_description, pack_format, newest_pack_format, heights.low, heights.high));
}

}  // namespace

void write_level(const Level& level, const std::filesystem::path& folder) {
    const GameRelease& release = first_release_from(level.data_version, level_releases);
    if (level.heights != WorldHeights()) {
        write_data_pack(level.heights, release.pack_format, folder / "datapacks" / pack_name);
    }
    GzipWriter gzip;
    std::string bytes(GzipWriter::start());
    bytes += gzip.add(GzipPiece(level_tags(level, release)));
    write_file(folder / "level.dat", bytes + gzip.end());
}

std::string release_name_for(std::int32_t data_version) {
    if (data_version > later_releases.back().data_version) {
        return fmt::format("of data version {}", data_version);
    }
    const bool is_later = data_version > level_releases.back().data_version;
    return std::string(is_later ? first_release_from(data_version, later_releases).name
                                : first_release_from(data_version, level_releases).name);
}

}  // namespace fieldstone::formats::world_writing
