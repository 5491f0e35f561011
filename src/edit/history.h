#pragma once

#include "edit/step.h"
#include "store/save.h"

namespace fieldstone::edit {

/// One player's steps in a save: those that are done, and after them those that were undone.
/// Its changes go into a batch, which the caller then writes.
class History {
public:
    /// The oldest steps go when there are more than this. The newest stays whatever its size.
    static constexpr std::size_t most_steps = 1000;
    static constexpr std::size_t most_bytes = std::size_t{64} << 20;

    /// The save must outlive it.
    History(const store::Save& save, std::string player);

    [[nodiscard]] std::optional<store::StepId> next_to_undo() const;
    [[nodiscard]] std::optional<store::StepId> next_to_redo() const;

    [[nodiscard]] const std::string& label(store::StepId id) const { return headers_.at(id).label; }

    /// Throws `Error` if it is damaged.
    [[nodiscard]] Step read(store::StepId id) const;

    /// What was undone cannot be redone after this.
    void add(std::string label, const Step& step, store::Batch& batch);

    void forget_undone(store::Batch& batch);
    void mark(store::StepId id, bool is_undone, store::Batch& batch);

private:
    void remove(store::StepId id, store::Batch& batch);

    const store::Save& save_;
    std::string player_;
    std::map<store::StepId, store::StepHeader> headers_;
    std::size_t bytes_ = 0;
};

}  // namespace fieldstone::edit
