#include "edit/clipboard.h"

#include "base/bytes.h"
#include "edit/history/record_size.h"
#include "edit/placement.h"
#include "jobs/parallel.h"
#include "store/compression.h"
#include "terrain/chunk_generator.h"

namespace fieldstone::edit {

Clipboard Clipboard::copy(const Box& box, const Terrain& terrain, const store::Save& save, int threads,
                          Progress& progress) {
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
                stacks[i], &save, ImportedAs::originals, [&](ChunkPos position, const ChunkRef& chunk) {
                    progress.advance();
                    size.add((copier->chunks[position] = save.codec().pack(*chunk)).size());
                });
        });
    Clipboard clipboard{box};
    for (const auto& copier : copiers) {
        clipboard.chunks.merge(copier->chunks);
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

Clipboard Clipboard::from_stored(std::string_view stored) {
    const std::string bytes = store::decompress(stored, store::most_record_bytes);
    ByteReader reader(bytes);
    const auto corner = reader.get_position<BlockPos>();
    Clipboard clipboard{Box::between(corner, reader.get_position<BlockPos>())};
    std::ignore = checked_stacks(clipboard.box);
    Stacks(clipboard.box).for_each_chunk([&](ChunkPos position) { clipboard.chunks[position] = reader.get_string(); });
    return clipboard;
}

Stroke stroke_of(const Paste& paste, Clipboard clipboard, const store::ChunkCodec& codec) {
    const Placement placement(clipboard.box, paste);
    const Box box = placement.placed(clipboard.box);
    const Brush brush =
        placement.brush(std::make_shared<const store::PackedChunks>(std::move(clipboard.chunks)), codec);
    return {checked_stacks(box), [brush] { return Brush(brush); }};
}

}  // namespace fieldstone::edit
