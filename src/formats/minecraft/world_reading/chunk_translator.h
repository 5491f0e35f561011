#pragma once

#include <unordered_map>

#include "formats/minecraft/numeric/numeric_blocks.h"
#include "formats/minecraft/world_reading/stored_chunk.h"
#include "formats/minecraft/world_reading/stored_world.h"

namespace fieldstone::formats::world_reading {

/// The part of one of Minecraft's chunks that lies in a box, as our blocks.
struct TranslatedChunk {
    Box box;

    /// By height in sections, and then by `cell_index`. A section that is left out is air.
    std::map<int, std::vector<Block>> sections;
};

/// Reads chunks of a world, and keeps the list of what is lost. Each thread needs its own.
class ChunkTranslator {
public:
    /// The world must outlive the translator.
    ChunkTranslator(const StoredWorld& world, const Box& box, const ReadOptions& options);

    ChunkTranslator(const ChunkTranslator&) = delete;
    ChunkTranslator& operator=(const ChunkTranslator&) = delete;

    /// Nothing for a chunk that is outside the box, is not stored, has no land yet, or is damaged and skipped. Throws
    /// `Error` for damage that is not skipped, and past a limit.
    [[nodiscard]] std::optional<TranslatedChunk> translated(GridPlace place);

    [[nodiscard]] const Losses& losses() const { return importer_.losses; }

private:
    using Palettes = std::map<int, std::vector<PaletteEntry>>;

    [[nodiscard]] std::optional<TranslatedChunk> translated(GridPlace place, const RegionFile& region);
    [[nodiscard]] Palettes palettes_of(const StoredChunk& chunk);
    [[nodiscard]] PaletteEntry entry_for(const Nbt& tag, std::int32_t data_version);
    void translate_named(const StoredChunk& chunk, const Palettes& palettes, TranslatedChunk& blocks);
    void translate_numeric(GridPlace place, const StoredChunk& chunk, TranslatedChunk& blocks);

    /// The cell that a block entity belongs to; null if it is outside the box, or has no block.
    [[nodiscard]] Block* cell_of(const StoredBlockEntity& entity, TranslatedChunk& blocks);
    void count_entities(GridPlace place, const StoredChunk& chunk);
    void count_entities_in(const std::optional<Nbt>& list);

    const StoredWorld& world_;
    Box box_;
    bool skips_damage_;
    BlockImporter importer_;
    NumericTranslator numeric_{importer_};

    /// The palette entries that were met, by their data version and their bytes.
    std::unordered_map<std::string, PaletteEntry> entries_;
    std::string key_;
};

}  // namespace fieldstone::formats::world_reading
