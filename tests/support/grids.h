#pragma once

#include <functional>

#include "fieldstone/world.h"
#include "voxel/chunk_builder.h"

namespace fieldstone::testing {

/// A grid whose blocks are given by a function.
class FunctionGrid final : public BlockView {
public:
    using Function = std::function<std::optional<Block>(BlockPos)>;

    explicit FunctionGrid(Function function) : function_(std::move(function)) {}

    [[nodiscard]] std::optional<Block> block_at(BlockPos position) const override { return function_(position); }

private:
    Function function_;
};

[[nodiscard]] inline Block stone_if(bool is_solid) {
    return is_solid ? blocks::stone : blocks::air;
}

/// Every position within a chunk.
inline constexpr Box chunk_box{{0, 0, 0}, {chunk_size - 1, chunk_size - 1, chunk_size - 1}};

[[nodiscard]] ChunkRef chunk_from(const std::function<Block(BlockPos)>& block_at);

[[nodiscard]] bool have_same_blocks(const Chunk& a, const Chunk& b);

/// Calls `step` until it returns true. Throws if that takes over a minute, so that a fault cannot hang the tests.
void repeat_until(const std::function<bool()>& step);

/// Updates a world until it is complete.
void load(World& world, glm::dvec3 focus);

}  // namespace fieldstone::testing
