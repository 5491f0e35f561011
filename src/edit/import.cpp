#include "edit/import.h"

#include "edit/placement.h"
#include "fieldstone/error.h"
#include "jobs/parallel.h"

namespace fieldstone::edit {

Import import_of(const formats::Model& model, int threads) {
    const store::ChunkCodec codec = store::ChunkCodec::for_all_blocks();
    Import import{.box = model.box,
                  .block_names = codec.names(),
                  .placing = {.skips_air = true},
                  .has_gaps = model.gaps == formats::Gaps::left_alone};
    import.chunks.reserve(model.chunks.size());
    for (const auto& [position, blocks] : model.chunks) {
        import.chunks.push_back({position});
    }
    jobs::parallel_for(
        threads, import.chunks.size(), [] { return 0; },
        [&](int /*worker*/, std::size_t i) {
            import.chunks[i].packed = codec.pack(*model.chunks.at(import.chunks[i].position));
        });
    return import;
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
    const auto chunks = std::make_shared<store::PackedChunks>();
    std::vector<ChunkPos> touched;
    for (const Import::Piece& piece : import.chunks) {
        if (const Box part = overlap(import.box, box_of(piece.position)); part == Box::between(part.min, part.max)) {
            (*chunks)[piece.position] = piece.packed;
            Stacks(placement.placed(part)).for_each_chunk([&](ChunkPos position) { touched.push_back(position); });
        }
    }
    const Brush brush =
        placement.brush(chunks, store::ChunkCodec(import.block_names), import.has_gaps ? as_generated : blocks::air);
    return {import.placing.skips_air || import.has_gaps ? stacks_of(std::move(touched)) : checked_stacks(box),
            [brush] { return Brush(brush); }};
}

}  // namespace fieldstone::edit
