#pragma once

#include <gmock/gmock.h>

#include "fieldstone/custom_block.h"
#include "fieldstone/site.h"
#include "fieldstone/world.h"
#include "support/errors.h"
#include "support/eventually.h"
#include "support/temporary_folder.h"

namespace fieldstone::testing {

using ::testing::HasSubstr;

inline std::string name_at(const Region& region) {
    return census_of(region).blocks.begin()->first;
}

inline Box cell(BlockPos position) {
    return {position, position};
}

/// Whether a world around the origin comes to show a block.
inline bool comes_to_show(World& world, BlockPos position, Block block) {
    return eventually([&] {
        world.update({});
        return world.block_at(position) == block;
    });
}

inline Image plain_texture(glm::u8vec4 colour) {
    Image image({CustomBlock::texture_size, CustomBlock::texture_size});
    std::ranges::fill(image.pixels, colour);
    return image;
}

class Library : public ::testing::Test {
protected:
    [[nodiscard]] Site create(std::string_view name = "a.fsw") const { return Site::create(folder / name, ground); }

    TemporaryFolder folder;
    const Recipe ground = Recipe::from_formula("y < 0");
    const Block bricks = Block::named("bricks");
    const WorldOptions nearby{.view = 32, .threads = 1};
};

}  // namespace fieldstone::testing
