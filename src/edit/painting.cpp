#include "edit/painting.h"

#include "edit/history/record_size.h"
#include "jobs/parallel.h"
#include "voxel/cell_masks.h"
#include "voxel/shapes/joining.h"

namespace fieldstone::edit {
namespace {

/// One thread's share of a stroke.
class Painter {
public:
    Painter(const Stroke& stroke, const store::StoredLayer& row, const store::Save& save, RecordSize& size,
            Progress& progress)
        : stroke_(stroke), row_(row), save_(save), size_(size), progress_(progress), brush_(stroke.make_brush()) {}

    void paint(Stack stack) {
        for (store::StoredChunk& chunk : save_.every_chunk_in(stack)) {
            progress_.advance();
            paint(std::move(chunk));
        }
    }

    Painting painting;

private:
    void paint(store::StoredChunk chunk) {
        const ChunkRef edits = unpacked(chunk);
        cells_.reset(as_generated);
        const std::uint64_t blocks = brush_(chunk.position, cells_);
        const bool is_given_up = stroke_.given_up && covers(*stroke_.given_up, chunk.position);
        if (!chunk.damage.empty() && !is_given_up) {
            throw Error(chunk.damage);
        }
        const auto states = stroke_.states.find(chunk.position);
        if (blocks == 0 && states == stroke_.states.end()) {
            return note_joining(chunk.position, *edits);
        }
        store::Layer layer{cells_.build(), stroke_.replacement};
        painting.blocks += layer.replacement ? count_cells(layer.matches(*edits)) : blocks;
        if (states != stroke_.states.end()) {
            layer.add_states(*states->second, *edits);
        }
        const ChunkRef laid = layer.laid_on(*edits);
        note_joining(chunk.position, *laid);
        store::Packed after = packed(laid);
        size_.add(chunk.packed.size() + after.size());

        const store::Subject subject = store::subject_of(chunk.position);
        std::vector<store::StoredLayer> under =
            is_given_up ? save_.layers(subject) : save_.layers(subject, store::newest_step, 1);
        if (is_given_up && (!chunk.damage.empty() || std::ranges::any_of(under, &store::StoredLayer::is_damaged))) {
            ++painting.damaged_chunks;
            for (const store::StoredLayer& row : std::exchange(under, {})) {
                painting.batch.layers[{subject, row.step}] = std::nullopt;
            }
        }
        add_layer(subject, layer, under, chunk.packed, after, /*hides_all=*/laid == layer.cells);
        if (after != chunk.packed || !chunk.damage.empty()) {
            painting.batch.chunks.emplace(chunk.position, std::move(after));
        }
    }

    /// The chunks of a stack are often alike, as along the side of a box.
    store::Packed packed(const ChunkRef& edits) {
        if (!last_packed_ || !std::ranges::equal(edits->palette(), last_packed_->palette()) ||
            !std::ranges::equal(edits->planes(), last_packed_->planes())) {
            last_bytes_ = save_.codec().pack(*edits);
            last_packed_ = edits;
        }
        return last_bytes_;
    }

    void note_joining(ChunkPos position, const Chunk& edits) {
        if (has_joining_block(edits)) {
            painting.joining.push_back(position);
        }
    }

    void add_layer(const store::Subject& subject, const store::Layer& layer, std::span<const store::StoredLayer> under,
                   const store::Packed& before, const store::Packed& after, bool hides_all) {
        store::StoredLayer row = row_;
        if (!spell_out_bottom_layer(subject, under, before, painting.batch)) {
            if (after.empty()) {
                return;
            }
            set_extent(row, layer.mask());
        } else if (hides_all) {
            set_extent(row, layer.mask());
            row.data = store::plain_layer_data(after);
        } else {
            layer.store_in(row, save_.codec());
        }
        painting.batch.layers[{subject, row_.step}] = std::move(row);
    }

    /// Notes in the chunk any damage that unpacking finds.
    ChunkRef unpacked(store::StoredChunk& chunk) const {
        try {
            return save_.codec().unpack(chunk.packed);
        } catch (const NoRoomForImported&) {
            throw;
        } catch (const Error& error) {
            chunk = {chunk.position, {}, store::damage_message(chunk.position, error)};
            return save_.codec().unpack({});
        }
    }

    static bool covers(const Box& box, ChunkPos position) {
        const Box chunk = overlap(box_of(position), world_box);
        return overlap(box, chunk) == chunk;
    }

    const Stroke& stroke_;
    const store::StoredLayer& row_;
    const store::Save& save_;
    RecordSize& size_;
    Progress& progress_;
    Brush brush_;
    ChunkBuilder cells_;
    ChunkRef last_packed_;
    store::Packed last_bytes_;
};

}  // namespace

bool has_joining_block(const Chunk& edits) {
    return std::ranges::any_of(edits.palette(), shapes::follows_neighbours, look_of);
}

bool spell_out_bottom_layer(const store::Subject& subject, std::span<const store::StoredLayer> under,
                            const store::Packed& edits, store::Batch& batch) {
    if (under.empty() && edits.empty()) {
        return false;
    }
    if (under.empty() || under[0].data.empty()) {
        store::StoredLayer bottom = under.empty() ? store::StoredLayer() : under[0];
        bottom.data = store::plain_layer_data(edits);
        batch.layers[{subject, bottom.step}] = bottom;
    }
    return true;
}

Painting paint(const Stroke& stroke, const store::StoredLayer& row, const store::Save& save, int threads,
               Progress& progress) {
    constexpr std::uint64_t worth_threads = 8;
    progress.expect(stroke.chunks());

    RecordSize size;
    const auto burst = save.burst();
    const auto painters = jobs::parallel_for(
        stroke.chunks() < worth_threads ? 1 : threads, stroke.stacks.size(),
        [&] { return std::make_unique<Painter>(stroke, row, save, size, progress); },
        [&](const std::unique_ptr<Painter>& painter, std::size_t i) { painter->paint(stroke.stacks[i]); });
    Painting whole;
    for (const auto& painter : painters) {
        whole.batch.absorb(std::move(painter->painting.batch));
        whole.blocks += painter->painting.blocks;
        whole.damaged_chunks += painter->painting.damaged_chunks;
        std::ranges::copy(painter->painting.joining, std::back_inserter(whole.joining));
    }
    return whole;
}

}  // namespace fieldstone::edit
