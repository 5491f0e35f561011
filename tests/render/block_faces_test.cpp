#include "render/block_faces.h"

#include <gtest/gtest.h>

#include "fieldstone/renderer.h"
#include "support/shaped_blocks.h"

namespace fieldstone::render {
namespace {

TEST(BlockEdges, AnOutlineHasNoLinesWhereBoxesMeetInAPlane) {
    EXPECT_EQ(edges_of(blocks::stone).size(), 12);
    EXPECT_EQ(edges_of(Block::named("stone_stairs")).size(), 18);
    EXPECT_EQ(edges_of(Block::named("stone_slope")).size(), 9);
    EXPECT_EQ(edges_of(Block::named("stone_fence[north=true,south=true]")).size(), 12);
    for (const BlockEdge& edge : edges_of(Block::named("stone_slab[type=top]"))) {
        EXPECT_GE(edge[0].y, 0.5f);
    }
}

TEST(BlockIcon, EveryShapeAndEveryAxisHasItsOwn) {
    std::vector<Block> blocks{Block::named("log"), Block::named("log[axis=x]"), Block::named("log[axis=z]")};
    for (const shapes::Shape* const shape : shapes::offered_shapes()) {
        blocks.push_back(shaped(Block::named("log"), *shape));
    }
    std::vector<std::vector<glm::u8vec4>> seen;
    for (const Block block : blocks) {
        const Image icon = block_icon(block, 32);
        EXPECT_GT(std::ranges::count(icon.pixels, 255, [](glm::u8vec4 it) { return it.a; }), 30) << block.name();
        EXPECT_EQ(std::ranges::count(seen, icon.pixels), 0) << block.name();
        seen.push_back(icon.pixels);
    }
}

}  // namespace
}  // namespace fieldstone::render
