#include "edit/import.h"

#include "edit/placement.h"
#include "fieldstone/error.h"
#include "jobs/parallel.h"

namespace fieldstone::edit {

void ImportPacker::add(ChunkPos position, const Chunk& chunk) {
    store::Packed packed = codec_.pack(chunk);
    size_.add(packed.size());
    const std::lock_guard lock(mutex_);
    chunks_[position] = std::move(packed);
}

void ImportPacker::put_into(Import& import) && {
    import.block_names = codec_.names();
    import.chunks = std::make_shared<const Import::Chunks>(std::move(chunks_));
}

Import ImportPacker::import_of(const formats::Model& model, const formats::ReadOptions& options) && {
    const std::vector<std::pair<ChunkPos, ChunkRef>> chunks(model.chunks.begin(), model.chunks.end());
    jobs::parallel_for(
        options.threads, chunks.size(), [] { return 0; },
        [&](int /*worker*/, std::size_t i) {
            formats::require_not_stopped(options);
            add(chunks[i].first, *chunks[i].second);
        });
    Import import{
        .box = model.box, .placing = {.skips_air = true}, .has_gaps = model.gaps == formats::Gaps::left_alone};
    std::move(*this).put_into(import);
    return import;
}

Import import_of(const formats::Model& model, int threads) {
    return ImportPacker().import_of(model, {.threads = threads});
}

void require_readable(const Import& import, const formats::ReadOptions& options) {
    const store::ChunkCodec codec(import.block_names);
    std::vector<std::string_view> chunks;
    for (const auto& [position, packed] : *import.chunks) {
        chunks.emplace_back(packed);
    }
    jobs::parallel_for(
        options.threads, chunks.size(), [] { return 0; },
        [&](int /*worker*/, std::size_t i) {
            formats::require_not_stopped(options);
            if (codec.unpack(chunks[i])->has(restored)) {
                throw Error("it has a cell that is no block");
            }
        });
}

Box placed_box(const Import& import) {
    const Box reach = grown({}, 4 * formats::Model::reach);
    if (!reach.contains(import.box.min) || !reach.contains(import.box.max)) {
        throw Error("the model reaches too far from its own origin");
    }
    const Box box = Placement(import.box, import.placing).placed(import.box);
    require_proper(box);
    return box;
}

/// Without its air, a scene of a few far-flung parts touches few chunks.
Stroke stroke_of(const Import& import) {
    const Box box = placed_box(import);
    const Placement placement(import.box, import.placing);
    std::vector<ChunkPos> touched;
    for (const auto& piece : *import.chunks) {
        if (const Box part = overlap(import.box, box_of(piece.first)); part == Box::between(part.min, part.max)) {
            Stacks(placement.placed(part)).for_each_chunk([&](ChunkPos position) { touched.push_back(position); });
        }
    }
    const Brush brush = placement.brush(import.chunks, store::ChunkCodec(import.block_names),
                                        import.has_gaps ? as_generated : blocks::air);
    return {import.placing.skips_air || import.has_gaps ? stacks_of(std::move(touched)) : checked_stacks(box),
            [brush] { return Brush(brush); }};
}

}  // namespace fieldstone::edit
