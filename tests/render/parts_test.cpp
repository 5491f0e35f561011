#include <algorithm>

#include <gtest/gtest.h>

#include "fieldstone/renderer.h"
#include "render/gl/mipmaps.h"
#include "render/gl/range_allocator.h"
#include "support/random.h"
#include "voxel/block_types.h"

namespace fieldstone::render {
namespace {

TEST(Mipmaps, AverageEachChannelOfFourTexelsWithinALayer) {
    const std::vector<std::uint8_t> two_layers{0, 10, 4, 20, 8, 30, 12, 41, 255, 0, 255, 0, 255, 1, 255, 1};
    EXPECT_EQ(next_mipmap(two_layers, 2, 2), (std::vector<std::uint8_t>{6, 25, 255, 1}));
}

TEST(RangeAllocator, NeverOverlapsAndJoinsEveryGap) {
    constexpr std::uint32_t capacity = 5000;
    RangeAllocator allocator;
    allocator.grow_to(capacity / 2);
    allocator.grow_to(capacity);
    std::vector<int> owners(capacity);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> held;
    const auto release_last = [&] {
        allocator.free(held.back().first, held.back().second);
        std::fill_n(owners.begin() + held.back().first, held.back().second, 0);
        held.pop_back();
    };
    testing::Random random(1);
    for (int step = 0; step < 5000; ++step) {
        const std::uint32_t size = random.integer(1, 300);
        if (const auto start = allocator.allocate(size)) {
            ASSERT_EQ(std::count(owners.begin() + *start, owners.begin() + *start + size, 0), size);
            std::fill_n(owners.begin() + *start, size, 1);
            held.emplace_back(*start, size);
        } else {
            std::swap(held[random.integer(0, static_cast<int>(held.size()) - 1)], held.back());
            release_last();
        }
    }
    while (!held.empty()) {
        release_last();
    }
    EXPECT_EQ(allocator.allocate(capacity), 0);
}

TEST(BlockIcon, EveryBlockHasItsOwn) {
    std::vector<std::vector<glm::u8vec4>> seen;
    for (const BlockType& type : block_types()) {
        const Image icon = block_icon(Block::named(type.name), 32);
        EXPECT_EQ(icon.at(0, 0).a, 0);
        EXPECT_TRUE(icon.at(16, 16).a == 255 || type.kind >= Block::Kind::glass) << type.name;
        EXPECT_EQ(std::ranges::count(seen, icon.pixels), 0) << type.name;
        seen.push_back(icon.pixels);
    }
    EXPECT_EQ(block_icon(Block::coloured(0x0000ff), 32).at(16, 8).r, 0);
}

}  // namespace
}  // namespace fieldstone::render
