#include "edit/painted_blocks.h"

#include <unordered_set>
#include <utility>

#include "base/text.h"
#include "voxel/cell_masks.h"
#include "voxel/shapes/joining.h"

namespace fieldstone::edit {
namespace {

constexpr std::size_t most_entries_kept = 2048;
constexpr std::size_t most_listed_cells = 512;
constexpr std::size_t most_restated_chunks = 16'384;

bool stays_as_given(Block block) {
    return block == restored || shapes::has_joints(block);
}

}  // namespace

PaintedBlocks::PaintedBlocks(const Stroke& stroke, const EditSource& edits, TerrainSource find_terrain)
    : stroke_(stroke),
      edits_(edits),
      sorted_stacks_(stroke.stacks),
      brush_(stroke.make_brush ? stroke.make_brush() : Brush()),
      find_terrain_(std::move(find_terrain)) {
    std::ranges::sort(sorted_stacks_, ColumnOrder(), &Stack::low);
}

std::optional<Block> PaintedBlocks::block_at(BlockPos position) const {
    if (const Block state = state_at(position); state != as_generated) {
        return state;
    }
    const Entry& entry = entry_at(chunk_of(position));
    if (!entry.edits) {
        return std::nullopt;
    }
    if (const Block built = entry.edits->at(local_of(position)); built != as_generated) {
        return built;
    }
    const Chunk* const generated = generated_at(chunk_of(position));
    return generated != nullptr ? std::optional(generated->at(local_of(position))) : std::nullopt;
}

ChunkMask PaintedBlocks::select(ChunkPos position, BlockTest passes, bool looks_at_terrain) const {
    const ChunkRef edits = entry_at(position).edits;
    ChunkMask built{};
    if (!edits) {
        return built;
    }
    edits->select(passes, built);
    const Chunk* const generated = looks_at_terrain && edits->has(as_generated) ? generated_at(position) : nullptr;
    if (generated == nullptr) {
        return built;
    }
    ChunkMask natural{};
    generated->select(passes, natural);
    return in_either(built, in_both(natural, edits->mask_of(as_generated)));
}

bool PaintedBlocks::is_painted(BlockPos position) const {
    return is_in_stroke(chunk_of(position)) && has_cell(entry_at(chunk_of(position)).painted, position);
}

bool PaintedBlocks::is_given(BlockPos position) const {
    return has_cell(entry_at(chunk_of(position)).given, position);
}

void PaintedBlocks::restate(BlockPos position, Block block) {
    states_.try_emplace(chunk_of(position), as_generated).first->second.set(local_of(position), block);
    if (first_restated_.size() <= most_listed_cells) {
        first_restated_.push_back({position, block});
    }
    if (states_.size() > most_restated_chunks) {
        throw Error("that is too large: one command may join fences and the like in " +
                    counted(most_restated_chunks, "chunk") + " of 32 x 32 x 32 blocks");
    }
}

bool PaintedBlocks::is_restated(BlockPos position) const {
    return state_at(position) != as_generated;
}

std::optional<std::vector<PlacedBlock>> PaintedBlocks::restated_cells() const {
    return first_restated_.size() <= most_listed_cells ? std::optional(first_restated_) : std::nullopt;
}

ChunkRef PaintedBlocks::changed_edits(ChunkPos position) const {
    const auto states = states_.find(position);
    if (states == states_.end() && (!is_in_stroke(position) || !has_any(entry_at(position).painted))) {
        return nullptr;
    }
    const ChunkRef edits = entry_at(position).edits;
    return looks_of(states == states_.end() ? edits : overlaid(*edits, *states->second.build()));
}

Stroke PaintedBlocks::restated_stroke() const {
    Stroke stroke = stroke_;
    const auto beside = std::make_shared<std::unordered_set<ChunkPos, ChunkPosHash>>();
    for (const auto& [position, states] : states_) {
        stroke.states[position] = states.build();
        if (!is_in_stroke(position)) {
            beside->insert(position);
            stroke.stacks.push_back({position});
        }
    }
    stroke.make_brush = [beside, make_brush = stroke_.make_brush]() -> Brush {
        return [beside, brush = make_brush ? make_brush() : Brush()](ChunkPos position, ChunkBuilder& edits) {
            return beside->contains(position) ? 0 : brush(position, edits);
        };
    };
    return stroke;
}

bool PaintedBlocks::is_in_stroke(ChunkPos position) const {
    const auto after = std::ranges::upper_bound(sorted_stacks_, position, ColumnOrder(), &Stack::low);
    return after != sorted_stacks_.begin() && after[-1].contains(position);
}

/// The result lasts until another chunk is asked for.
PaintedBlocks::Entry& PaintedBlocks::entry_at(ChunkPos position) const {
    if (const auto found = entries_.find(position); found != entries_.end()) {
        return found->second;
    }
    if (entries_.size() == most_entries_kept) {
        entries_.clear();
    }
    return entries_[position] = read(position);
}

/// Damage within the stroke counts as no edits: painting either fails there or gives the edits up.
PaintedBlocks::Entry PaintedBlocks::read(ChunkPos position) const {
    const std::vector<EditedChunk> stored = edits_.edits_in({position});
    Entry entry{stored.empty() ? std::make_shared<const Chunk>(as_generated) : stored[0].edits};
    ChunkBuilder cells(as_generated);
    if (!is_in_stroke(position) || brush_(position, cells) == 0) {
        return entry;
    }
    const ChunkRef before = entry.edits ? entry.edits : std::make_shared<const Chunk>(as_generated);
    const store::Layer layer{cells.build(), stroke_.replacement};
    entry.edits = layer.laid_on(*before);
    if (layer.replacement) {
        entry.painted = layer.matches(*before);
        entry.given = stays_as_given(layer.replacement->to) ? entry.painted : ChunkMask{};
    } else {
        entry.painted = layer.mask();
        layer.cells->select(stays_as_given, entry.given);
    }
    return entry;
}

const Chunk* PaintedBlocks::generated_at(ChunkPos position) const {
    if (find_terrain_) {
        terrain_ = std::exchange(find_terrain_, nullptr)();
        if (terrain_) {
            generator_ =
                std::make_unique<terrain::ChunkGenerator>(*terrain_->compiled(), terrain::OnFailure::leave_air);
        }
    }
    Entry& entry = entry_at(position);
    if (!entry.generated && generator_) {
        entry.generated = generator_->generate(position);
    }
    return entry.generated.get();
}

Block PaintedBlocks::state_at(BlockPos position) const {
    const auto found = states_.find(chunk_of(position));
    return found == states_.end() ? as_generated : found->second.draft().at(local_of(position));
}

}  // namespace fieldstone::edit
