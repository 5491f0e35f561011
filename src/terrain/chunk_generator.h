#pragma once

#include <map>

#include "terrain/compiled_recipe.h"
#include "voxel/edit_source.h"

namespace fieldstone::terrain {

/// One kind of terrain's way to make chunks. `ChunkGenerator` has the contracts.
class ChunkSource {
public:
    ChunkSource() = default;
    ChunkSource(const ChunkSource&) = delete;
    ChunkSource& operator=(const ChunkSource&) = delete;
    virtual ~ChunkSource() = default;

    [[nodiscard]] virtual ChunkRef generate(ChunkPos position) = 0;
    [[nodiscard]] virtual bool is_surely_empty(Stack stack) = 0;

protected:
    /// A chunk of one block, which all positions share.
    [[nodiscard]] ChunkRef uniform_chunk(Block block);

private:
    std::map<Block, ChunkRef> uniform_chunks_;
};

/// Makes the chunks of a compiled recipe, which must outlive it. It holds scratch memory, so each thread needs its own.
class ChunkGenerator {
public:
    explicit ChunkGenerator(const CompiledRecipe& compiled, formula::Skipping skipping = formula::Skipping::on)
        : source_(compiled.make_chunk_source(skipping, OnFailure::throw_error)) {}
    ChunkGenerator(const CompiledRecipe& compiled, OnFailure on_failure)
        : source_(compiled.make_chunk_source(formula::Skipping::on, on_failure)) {}

    /// The result depends on the position alone. Work that does not vary with height is kept from one call to the
    /// next, so ask for a column's chunks together.
    [[nodiscard]] ChunkRef generate(ChunkPos position) { return source_->generate(position); }

    /// Whether a stack is known, without generating it, to have no ground and no tree.
    [[nodiscard]] bool is_surely_empty(Stack stack) { return source_->is_surely_empty(stack); }

    /// Calls `visit(position, chunk)` for a stack with any edits laid over it. Throws `Error` if the edits are damaged.
    template <typename Visit>
    void for_each_chunk(Stack stack, const EditSource* edits, Visit visit) {
        for_each_shared_chunk(stack, edits, ImportedAs::looks,
                              [&](ChunkPos position, const ChunkRef& chunk) { visit(position, *chunk); });
    }

    /// The same with a `ChunkRef`, and a choice of what imported blocks are given as.
    template <typename Visit>
    void for_each_shared_chunk(Stack stack, const EditSource* edits, ImportedAs imported, Visit visit) {
        const EditedStack edited(edits, stack, imported);
        edited.require_whole();
        for (ChunkPos position = stack.low; position.y <= stack.high_y; ++position.y) {
            visit(position, edited.blocks(position, [this](ChunkPos at) { return generate(at); }));
        }
    }

private:
    std::unique_ptr<ChunkSource> source_;
};

}  // namespace fieldstone::terrain
