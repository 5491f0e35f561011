#pragma once

// Changes to steps that have been made. Each works on many subjects, which the caller has locked, and changes nothing
// itself. They throw `Error`.

#include "edit/area_locks.h"
#include "store/save.h"

namespace fieldstone::edit {

/// Subjects by their kinds.
struct Footprint {
    std::vector<ChunkPos> chunks;
    std::vector<store::Subject> fields;

    template <typename Subjects>
    [[nodiscard]] static Footprint of(const Subjects& subjects) {
        Footprint footprint;
        std::ranges::for_each(subjects, [&](const store::Subject& subject) { footprint.add(subject); });
        return footprint;
    }

    void add(const store::Subject& subject);
    [[nodiscard]] Area area() const { return {stacks_of(chunks), !fields.empty()}; }
};

/// The world as it would be had the steps that are left been the only ones.
struct Replay {
    store::Batch batch;
    std::optional<Recipe> recipe;  ///< the new recipe, if any; the batch does not have it yet
    std::uint64_t damaged_chunks = 0;
};

[[nodiscard]] Replay replay_with_undone(const store::Save& save, const Footprint& footprint, store::StepId step,
                                        bool is_undone, int threads, Progress& progress);

/// Damaged chunks stay as they are.
[[nodiscard]] Replay replay_without(const store::Save& save, const Footprint& footprint, const std::string& player,
                                    int threads, Progress& progress);

/// Merges steps that can no longer be undone, the oldest first, with their player's earlier ones. No block changes.
/// A step that has a field of the recipe must come alone.
[[nodiscard]] store::Batch settle_steps(const store::Save& save, const Footprint& footprint,
                                        std::span<const store::StepId> steps, int threads);

}  // namespace fieldstone::edit
