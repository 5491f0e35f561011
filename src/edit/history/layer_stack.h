#pragma once

#include "store/layer.h"
#include "store/save.h"

namespace fieldstone::edit {

/// The layers of one chunk, while a command that has locked it changes them. The changes go into a batch.
/// Everything throws `Error` for damage, with what the user can do about it.
class LayerStack {
public:
    /// A settled `replace` or joint over others' work stays a rule, so that it follows a rollback of that work. Beyond
    /// this many for one player and chunk, it becomes the blocks that it wrote.
    static constexpr int most_settled_replacements = 256;

    /// Both must outlive it.
    LayerStack(const store::Save& save, ChunkPos position, store::Batch& batch)
        : save_(save), position_(position), subject_(store::subject_of(position)), batch_(batch) {}

    // Call one of these three, once. If it throws, the batch is as it was. `stored` is the chunk as the save has it.
    void set_undone(store::StoredChunk stored, store::StepId step, bool is_undone);
    void remove_player(store::StoredChunk stored, const std::string& player);

    /// Settles a player's oldest steps that could be undone, and no longer can; the oldest comes first. Only a rollback
    /// will ever remove them, so their layers are merged with the player's earlier layers. Each cell keeps only the
    /// last block that they wrote there.
    void settle(std::span<const store::StepId> steps);

private:
    /// An older layer of the player's, and the cells that it takes in from the layer that settles.
    struct Landing {
        store::StoredLayer* row = nullptr;
        ChunkMask cells{};
    };

    void load_rows(store::StepId newest);
    void load_all(store::StoredChunk stored);
    [[nodiscard]] store::Layer decode(const store::StoredLayer& row) const;
    [[nodiscard]] ChunkMask mask_of(const store::StoredLayer& row) const;
    void repaint(ChunkBuilder& edits, const ChunkMask& mask, std::span<const store::StoredLayer> rows) const;
    void repaint_edits(const ChunkMask& mask);
    [[nodiscard]] store::Layer join(std::span<store::StoredLayer> rows);

    // In these two, `rows` begins with the row that settles, and has all that are under it.
    void settle_top(std::span<store::StoredLayer> rows, store::Layer layer);
    void merge_down(std::span<store::StoredLayer> rows, const store::Layer& newest);
    void rewrite(store::StoredLayer& row, const store::Layer& layer);
    void remove_emptied();
    void simplify();
    void write_rows();

    const store::Save& save_;
    ChunkPos position_;
    store::Subject subject_;
    store::Batch& batch_;
    std::vector<store::StoredLayer> rows_;  ///< the newest first
    store::Packed edits_;
    std::set<store::StepId> changed_;
    std::set<store::StepId> removed_;
};

}  // namespace fieldstone::edit
