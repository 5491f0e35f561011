#include "formats/minecraft/world_writing/chunk_writer.h"

#include <fmt/format.h>

#include "base/boxes.h"

namespace fieldstone::formats::world_writing {
namespace {

constexpr int section_area = section_size * section_size;

/// The last version whose chunks are known to have this form. The game brings an older chunk into its own form, and
/// leaves names that it knows alone.
constexpr std::int32_t newest_chunk_form = 4903;

/// Writes numbers low bits first, so that none straddles two longs.
void put_packed(std::string_view name, std::span<const std::uint16_t> numbers, int bits, NbtWriter& nbt) {
    const std::size_t per_long = 64 / bits;
    std::vector<std::uint64_t> longs((numbers.size() + per_long - 1) / per_long);
    for (std::size_t index = 0; index < longs.size(); ++index) {
        std::uint64_t packed = 0;
        for (std::size_t at = std::min((index + 1) * per_long, numbers.size()); at > index * per_long; --at) {
            packed = packed << bits | numbers[at - 1];
        }
        longs[index] = packed;
    }
    nbt.put_longs(name, longs);
}

int bits_for(std::size_t values) {
    return static_cast<int>(std::bit_width(values - 1));
}

/// The tag that all sections of the chunk share.
std::string biomes_tag(const ChunkToWrite& chunk) {
    constexpr int side = section_size / biome_cell_size;
    std::vector<std::string_view> names;
    std::array<std::uint16_t, side * side * side> numbers{};
    for (int cell = 0; cell < side * side * side; ++cell) {
        const glm::ivec2 at = side * chunk.quarter + glm::ivec2(cell % side, cell / side % side);
        const std::string_view name = chunk.biomes[at.y * biome_cells + at.x];
        numbers[cell] = static_cast<std::uint16_t>(std::ranges::find(names, name) - names.begin());
        if (numbers[cell] == names.size()) {
            names.push_back(name);
        }
    }
    NbtWriter nbt;
    nbt.begin_compound("biomes");
    nbt.begin_list("palette", NbtType::string, names.size());
    for (const std::string_view name : names) {
        nbt.put_text(name);
    }
    if (names.size() > 1) {
        put_packed("data", numbers, bits_for(names.size()), nbt);
    }
    nbt.end();
    return nbt.bytes();
}

class ChunkWriter {
public:
    ChunkWriter(const ChunkToWrite& chunk, WorldHeights heights, WorldPalette& palette)
        : chunk_(chunk), heights_(heights), palette_(palette), corner_(section_size * chunk.quarter) {}

    [[nodiscard]] WrittenChunk write() {
        nbt_.begin_compound("");
        nbt_.put_int("DataVersion", std::min(chunk_.column.data_version, newest_chunk_form));
        nbt_.put_int("xPos", chunk_.position().x);
        nbt_.put_int("yPos", heights_.low / section_size);
        nbt_.put_int("zPos", chunk_.position().y);
        nbt_.put_string("Status", "minecraft:full");
        nbt_.put_long("LastUpdate", 0);
        nbt_.put_long("InhabitedTime", 0);
        nbt_.put_byte("isLightOn", 1);
        put_sections();
        put_heightmaps();
        nbt_.begin_list("block_entities", NbtType::compound, entity_count_);
        nbt_.put_raw(entities_.bytes());
        nbt_.begin_list("block_ticks", NbtType::compound, 0);
        nbt_.begin_list("fluid_ticks", NbtType::compound, 0);
        nbt_.begin_list("PostProcessing", NbtType::list, 0);
        nbt_.begin_compound("structures");
        for (const std::string_view name : {"References", "starts"}) {
            nbt_.begin_compound(name);
            nbt_.end();
        }
        nbt_.end();
        nbt_.end();
        return {nbt_.bytes(), blocks_};
    }

private:
    /// An entry of the palette of one of our chunks, in a section.
    struct Used {
        const WorldBlock* block = nullptr;
        std::uint16_t number = 0;
    };

    void put_sections() {
        const std::string biomes = biomes_tag(chunk_);
        nbt_.begin_list("sections", NbtType::compound, chunk_.light.size());
        for (std::size_t section = 0; section < chunk_.light.size(); ++section) {
            const int bottom = heights_.low + static_cast<int>(section) * section_size;
            nbt_.put_byte("Y", bottom / section_size);
            put_blocks(bottom);
            nbt_.put_raw(biomes);
            if (!chunk_.light[section].block.is_all(0)) {
                put_light("BlockLight", chunk_.light[section].block);
            }
            if (needs_sky_light(section, bottom)) {
                put_light("SkyLight", chunk_.light[section].sky);
            }
            nbt_.end();
        }
    }

    /// Where a section has no sky light, the game takes the lowest layer of the section above, or else the open sky.
    [[nodiscard]] bool needs_sky_light(std::size_t section, int bottom) const {
        const LightLayer& sky = chunk_.light[section].sky;
        if (sky.is_all(0)) {
            return section + 1 == chunk_.light.size() || !chunk_.light[section + 1].sky.is_all(0);
        }
        return bottom - section_size <= chunk_.highest_nearby;
    }

    void put_light(std::string_view name, const LightLayer& light) {
        const auto both_halves = static_cast<char>(light.even * 0x11);
        nbt_.put_bytes(name, light.levels.empty() ? std::string(LightLayer::bytes, both_halves) : light.levels);
    }

    void put_blocks(int bottom) {
        const Chunk& blocks = *chunk_.column.chunks[(bottom >> chunk_shift) - chunk_.column.low.y];
        states_.clear();
        numbers_.clear();
        used_.assign(blocks.palette().size(), {});
        if (blocks.is_uniform() && use(blocks, 0).block->contents.empty()) {
            blocks_ += states_[0]->traits.surfaces.any() ? cells_.size() : 0;
        } else {
            read_cells(blocks, bottom);
        }
        nbt_.begin_compound("block_states");
        nbt_.begin_list("palette", NbtType::compound, states_.size());
        for (const WorldState* const state : states_) {
            nbt_.put_raw(state->palette_entry);
        }
        if (states_.size() > 1) {
            put_packed("data", cells_, std::max(bits_for(states_.size()), 4), nbt_);
        }
        nbt_.end();
    }

    void read_cells(const Chunk& blocks, int bottom) {
        const glm::ivec2 origin = section_size * chunk_.position();
        for (int row = 0; row < section_area; ++row) {
            const int y = bottom + row / section_size;
            const int z = row % section_size;
            const auto add_run = [&](std::uint32_t index, int first, int end) {
                first = std::max(first - corner_.x, 0);
                end = std::min(end - corner_.x, section_size);
                if (first >= end) {
                    return;
                }
                const Used& used = used_[index].block != nullptr ? used_[index] : use(blocks, index);
                std::fill_n(&cells_[row * section_size + first], end - first, used.number);
                blocks_ += used.block->state->traits.surfaces.any() ? end - first : 0;
                for (int x = first; x < end && !used.block->contents.empty(); ++x) {
                    add_entity({origin.x + x, y, origin.y + z}, used.block->contents);
                }
            };
            blocks.for_each_run(row_index(y & (chunk_size - 1), corner_.y + z), add_run);
        }
    }

    const Used& use(const Chunk& blocks, std::uint32_t index) {
        const WorldBlock& block = palette_.find(blocks.palette()[index], chunk_.column.data_version);
        const auto [found, is_new] = numbers_.try_emplace(block.state, static_cast<std::uint16_t>(states_.size()));
        if (is_new) {
            states_.push_back(block.state);
        }
        return used_[index] = {&block, found->second};
    }

    void add_entity(BlockPos position, std::string_view contents) {
        if (entities_.bytes().size() + contents.size() > most_chunk_contents) {
            throw Error(
                fmt::format("the chests, signs and the like around {} hold too much: the limit is {} MiB in "
                            "16 x 16 columns",
                            to_text(position), most_chunk_contents >> 20));
        }
        entities_.put_int("x", position.x);
        entities_.put_int("y", position.y);
        entities_.put_int("z", position.z);
        entities_.put_byte("keepPacked", 0);
        entities_.put_raw(contents);
        ++entity_count_;
    }

    /// A heightmap has the first free height, counted from the bottom of the world.
    void put_heightmaps() {
        constexpr std::array<std::pair<std::string_view, surface::Kind>, 4> maps{{
            {"WORLD_SURFACE", surface::world_surface},
            {"MOTION_BLOCKING", surface::motion_blocking},
            {"MOTION_BLOCKING_NO_LEAVES", surface::motion_blocking_no_leaves},
            {"OCEAN_FLOOR", surface::ocean_floor},
        }};
        nbt_.begin_compound("Heightmaps");
        for (const auto& [name, kind] : maps) {
            std::array<std::uint16_t, section_area> free{};
            for (int at = 0; at < section_area; ++at) {
                const int top = chunk_.column.top(kind, corner_.x + at % section_size, corner_.y + at / section_size);
                free[at] = static_cast<std::uint16_t>(std::max(top + 1 - heights_.low, 0));
            }
            put_packed(name, free, bits_for(heights_.count() + 1), nbt_);
        }
        nbt_.end();
    }

    const ChunkToWrite& chunk_;
    WorldHeights heights_;
    WorldPalette& palette_;
    glm::ivec2 corner_;  ///< within the column, along x and z

    NbtWriter nbt_;
    NbtWriter entities_;
    std::size_t entity_count_ = 0;
    std::uint64_t blocks_ = 0;

    // The section that is being written.
    std::vector<const WorldState*> states_;
    std::unordered_map<const WorldState*, std::uint16_t> numbers_;
    std::vector<Used> used_;
    std::array<std::uint16_t, section_size * section_area> cells_{};
};

}  // namespace

WrittenChunk written_chunk(const ChunkToWrite& chunk, WorldHeights heights, WorldPalette& palette) {
    return ChunkWriter(chunk, heights, palette).write();
}

}  // namespace fieldstone::formats::world_writing
