#pragma once

#include "store/save.h"

namespace fieldstone::edit {

/// The steps that one player can undo, and after them those that they can redo.
/// Its changes go into a batch, which the caller then writes.
class History {
public:
    /// Past these the oldest steps settle: only a rollback still takes them back. The newest stays whatever its size.
    static constexpr std::size_t most_steps = 1000;
    static constexpr std::size_t most_bytes = std::size_t{64} << 20;

    /// The save must outlive it.
    History(const store::Save& save, std::string player, std::size_t undo_steps);

    [[nodiscard]] std::optional<store::StepId> next_to_undo() const;
    [[nodiscard]] std::optional<store::StepId> next_to_redo() const;

    /// The steps that are past the limits, the oldest first. The arguments count steps that are still to come.
    [[nodiscard]] std::vector<store::StepId> steps_to_settle(std::size_t more_steps = 0,
                                                             std::size_t more_bytes = 0) const;

    /// An upper bound on the size of the steps that would settle or be forgotten if some more were added.
    [[nodiscard]] std::size_t bytes_displaced_by(std::size_t more_steps, std::size_t more_bytes) const;

    [[nodiscard]] const std::string& label(store::StepId id) const { return headers_.at(id).label; }

    /// All the steps, as `listing_of` writes them.
    [[nodiscard]] std::string listing() const;

    /// The chunks and the recipe's fields that a step has layers of. Throws `Error` if its record is damaged.
    [[nodiscard]] std::vector<store::Subject> subjects(store::StepId id) const;

    /// Adds the step whose layers the batch has. What was undone cannot be redone after this.
    void add(store::StepId id, std::string label, store::Batch& batch);

    void mark(store::StepId id, bool is_undone, store::Batch& batch);

    /// Leaves the step's layers where they are.
    void remove(store::StepId id, store::Batch& batch);

    /// Removes all steps. Returns how many were in effect, counting the settled steps too.
    std::uint64_t clear(store::Batch& batch);

private:
    [[nodiscard]] std::uint64_t steps_done() const;
    void forget_undone(store::Batch& batch);

    const store::Save& save_;
    std::string player_;
    std::size_t undo_steps_;
    std::map<store::StepId, store::StepHeader> headers_;
    std::size_t bytes_ = 0;
};

}  // namespace fieldstone::edit
