#include "edit/clipboard.h"

#include <fmt/format.h>

#include "base/bytes.h"
#include "edit/history/record_size.h"
#include "edit/placement.h"
#include "jobs/parallel.h"
#include "store/compression.h"
#include "terrain/chunk_generator.h"
#include "voxel/cell_masks.h"

namespace fieldstone::edit {
namespace {

/// A chunk of a model, with `as_generated` in the cells outside the model's box.
ChunkRef cropped_chunk(const Import& model, const store::ChunkCodec& codec, ChunkPos position) {
    const auto found = model.chunks->find(position);
    if (found == model.chunks->end()) {
        return std::make_shared<const Chunk>(model.has_gaps ? as_generated : blocks::air);
    }
    ChunkRef chunk = codec.unpack(found->second);
    if (chunk->has(restored)) {
        throw Error("it has a cell that is no block");
    }
    const Box part = overlap(model.box, box_of(position));
    if (part == box_of(position)) {
        return chunk;
    }
    ChunkBuilder cells(*chunk);
    fill_cells(cells, without(all_cells, cells_between(local_of(part.min), local_of(part.max))), as_generated);
    return cells.build();
}

}  // namespace

Clipboard Clipboard::copy(const Box& box, const Terrain& terrain, const EditSource& edits,
                          const store::ChunkCodec& codec, int threads, Progress& progress) {
    struct Copier {
        explicit Copier(const Terrain& source) : generator(*source.compiled()) {}

        terrain::ChunkGenerator generator;
        store::PackedChunks chunks;
    };
    const std::vector<Stack> stacks = checked_stacks(box);
    progress.expect(static_cast<std::uint64_t>(Stacks(box).chunks()));
    RecordSize size;
    const auto copiers = jobs::parallel_for(
        threads, stacks.size(), [&] { return std::make_unique<Copier>(terrain); },
        [&](const std::unique_ptr<Copier>& copier, std::size_t i) {
            copier->generator.for_each_shared_chunk(
                stacks[i], &edits, ImportedAs::originals, [&](ChunkPos position, const ChunkRef& chunk) {
                    progress.advance();
                    size.add((copier->chunks[position] = codec.pack(*chunk)).size());
                });
        });
    Clipboard clipboard{box};
    for (const auto& copier : copiers) {
        clipboard.chunks.merge(copier->chunks);
    }
    return clipboard;
}

Clipboard Clipboard::of(const Import& model, const store::ChunkCodec& codec, int threads, Progress& progress) {
    const std::vector<Stack> stacks = checked_stacks(model.box);
    progress.expect(static_cast<std::uint64_t>(Stacks(model.box).chunks()));
    const store::ChunkCodec own_codec(model.block_names);
    RecordSize size;
    std::vector<store::PackedChunks> parts = jobs::parallel_for(
        threads, stacks.size(), [] { return store::PackedChunks(); },
        [&](store::PackedChunks& part, std::size_t i) {
            for (ChunkPos position = stacks[i].low; position.y <= stacks[i].high_y; ++position.y) {
                progress.advance();
                size.add((part[position] = codec.pack(*cropped_chunk(model, own_codec, position))).size());
            }
        });
    Clipboard clipboard{model.box};
    for (store::PackedChunks& part : parts) {
        clipboard.chunks.merge(part);
    }
    return clipboard;
}

std::string Clipboard::stored() const {
    ByteWriter writer;
    writer.put_position(box.min);
    writer.put_position(box.max);
    Stacks(box).for_each_chunk([&](ChunkPos position) { writer.put_string(chunks.at(position)); });
    return store::compress(writer.bytes());
}

Clipboard Clipboard::from_stored(std::string_view stored, std::size_t most_bytes) {
    const std::string bytes = store::decompress(stored, most_bytes);
    ByteReader reader(bytes);
    const auto corner = reader.get_position<BlockPos>();
    Clipboard clipboard{Box::between(corner, reader.get_position<BlockPos>())};
    std::ignore = checked_stacks(clipboard.box);
    Stacks(clipboard.box).for_each_chunk([&](ChunkPos position) { clipboard.chunks[position] = reader.get_string(); });
    return clipboard;
}

Clipboard read_clipboard(const std::optional<std::string>& stored, std::size_t most_bytes) {
    if (!stored) {
        throw Error("there is nothing to paste; use 'copy' first");
    }
    try {
        return Clipboard::from_stored(*stored, most_bytes);
    } catch (const Error& error) {
        throw Error(fmt::format("the clipboard is damaged: {}; copy again", error.what()));
    }
}

Import import_of(Clipboard clipboard, std::vector<std::string> block_names) {
    const glm::ivec3 shift = ChunkPos{} - chunk_of(clipboard.box.min);
    Import::Chunks chunks;
    for (auto& [position, packed] : clipboard.chunks) {
        chunks.emplace_hint(chunks.end(), position + shift, std::move(packed));
    }
    return {.box = {clipboard.box.min + shift * chunk_size, clipboard.box.max + shift * chunk_size},
            .block_names = std::move(block_names),
            .chunks = std::make_shared<const Import::Chunks>(std::move(chunks))};
}

Import clipboard_import(const store::Save& save, const std::string& player) {
    return import_of(read_clipboard(save.clipboard(player)), save.codec().names());
}

Stroke stroke_of(const Paste& paste, Clipboard clipboard, const store::ChunkCodec& codec) {
    const Placement placement(clipboard.box, paste);
    const Box box = placement.placed(clipboard.box);
    const Brush brush =
        placement.brush(std::make_shared<const store::PackedChunks>(std::move(clipboard.chunks)), codec);
    return {checked_stacks(box), [brush] { return Brush(brush); }};
}

}  // namespace fieldstone::edit
