#include "edit/clipboard.h"

#include "base/bytes.h"
#include "base/parallel.h"
#include "edit/step.h"
#include "store/compression.h"
#include "terrain/chunk_generator.h"

namespace fieldstone::edit {
namespace {

glm::ivec3 offset_between(BlockPos from, BlockPos to) {
    return {to.x - from.x, to.y - from.y, to.z - from.z};
}

/// Where the blocks of a copied box go when it is pasted.
class Placement {
public:
    Placement(const Box& source, const Paste& paste)
        : source_(source.min), last_(offset_between(source.min, source.max)), paste_(paste) {}

    [[nodiscard]] Box placed(const Box& part) const { return Box::between(placed(part.min), placed(part.max)); }
    [[nodiscard]] Box source_of(const Box& part) const {
        return Box::between(source_of(part.min), source_of(part.max));
    }

private:
    [[nodiscard]] BlockPos placed(BlockPos source) const {
        return paste_.at + turned(mirrored(offset_between(source_, source)), last_, paste_.quarter_turns);
    }

    [[nodiscard]] BlockPos source_of(BlockPos placed) const {
        const glm::ivec3 last = paste_.quarter_turns % 2 == 0 ? last_ : glm::ivec3(last_.z, last_.y, last_.x);
        return source_ + mirrored(turned(offset_between(paste_.at, placed), last, (4 - paste_.quarter_turns) % 4));
    }

    [[nodiscard]] glm::ivec3 mirrored(glm::ivec3 cell) const {
        for (int axis = 0; axis < 3; ++axis) {
            cell[axis] = paste_.mirrored[axis] ? last_[axis] - cell[axis] : cell[axis];
        }
        return cell;
    }

    /// A cell of the box from 0 to `last`, when that is turned and moved back to 0.
    [[nodiscard]] static glm::ivec3 turned(glm::ivec3 cell, glm::ivec3 last, int quarter_turns) {
        switch (quarter_turns) {
            case 1: return {last.z - cell.z, cell.y, cell.x};
            case 2: return {last.x - cell.x, cell.y, last.z - cell.z};
            case 3: return {cell.z, cell.y, last.x - cell.x};
            default: return cell;
        }
    }

    BlockPos source_;
    glm::ivec3 last_;
    Paste paste_;
};

/// Paints a box within one chunk that is one block high, and one block wide or deep.
void paint_run(const Box& run, ChunkBuilder::Paint paint, ChunkBuilder& edits) {
    const LocalPos low = local_of(run.min);
    const LocalPos high = local_of(run.max);
    for (int z = low.z; z <= high.z; ++z) {
        edits.paint(row_index(low.y, z), bit_run(low.x, high.x - low.x + 1), paint);
    }
}

/// Pastes a part of a copied chunk, all of which lands in the chunk that `edits` belongs to.
std::uint64_t paste_part(const Chunk& copied, const Box& part, const Placement& placement, bool skips_air,
                         ChunkBuilder& edits) {
    if (copied.is_uniform()) {
        const Box placed = placement.placed(part);
        const bool is_skipped = skips_air && copied.is_all(blocks::air);
        return is_skipped ? 0 : paint_box(placed, copied.palette()[0], chunk_of(placed.min), edits);
    }
    std::vector<ChunkBuilder::Paint> paints(copied.palette().size(), ChunkBuilder::no_paint);
    std::uint64_t count = 0;
    for_each_position({part.min, {part.min.x, part.max.y, part.max.z}}, [&](BlockPos start) {
        const LocalPos local = local_of(start);
        copied.for_each_run(row_index(local.y, local.z), [&](std::uint32_t index, int first, int end) {
            const Box run{{std::max(start.x - local.x + first, part.min.x), start.y, start.z},
                          {std::min(start.x - local.x + end - 1, part.max.x), start.y, start.z}};
            if (run.min.x > run.max.x || (skips_air && copied.palette()[index] == blocks::air)) {
                return;
            }
            if (paints[index] == ChunkBuilder::no_paint) {
                paints[index] = edits.paint_for(copied.palette()[index]);
            }
            paint_run(placement.placed(run), paints[index], edits);
            count += run.max.x - run.min.x + 1;
        });
    });
    return count;
}

}  // namespace

Clipboard Clipboard::copy(const Box& box, const Terrain& terrain, const store::Save& save, int threads,
                          Progress& progress) {
    struct Copier {
        explicit Copier(const Terrain& source) : generator(*source.blueprint()) {}

        terrain::ChunkGenerator generator;
        store::PackedChunks chunks;
    };
    const std::vector<Stack> stacks = checked_stacks(box);
    progress.expect(static_cast<std::uint64_t>(Stacks(box).chunks()));
    RecordSize size;
    const auto copiers = in_parallel(
        threads, stacks.size(), [&] { return std::make_unique<Copier>(terrain); },
        [&](const std::unique_ptr<Copier>& copier, std::size_t i) {
            copier->generator.for_each_chunk(stacks[i], &save, [&](ChunkPos position, const Chunk& chunk) {
                progress.advance();
                size.add((copier->chunks[position] = save.codec().pack(chunk)).size());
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
    const auto copied = std::make_shared<const store::PackedChunks>(std::move(clipboard.chunks));
    const Brush brush = [=, &codec](ChunkPos position, ChunkBuilder& edits) {
        const Box source = placement.source_of(overlap(box, box_of(position)));
        std::uint64_t count = 0;
        Stacks(source).for_each_chunk([&](ChunkPos from) {
            count += paste_part(*codec.unpack(copied->at(from)), overlap(source, box_of(from)), placement,
                                paste.skips_air, edits);
        });
        return count;
    };
    return {checked_stacks(box), [brush] { return Brush(brush); }};
}

}  // namespace fieldstone::edit
