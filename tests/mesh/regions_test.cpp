#include "mesh/regions.h"

#include <gtest/gtest.h>

#include "support/grids.h"

namespace fieldstone::mesh {
namespace {

/// Sky from y = 20 up, a tunnel along x at y = 4 and z = 9, and a sealed pocket.
Block hillside(BlockPos p) {
    return testing::stone_if(p.y < 20 && !(p.y == 4 && p.z == 9) && p != BlockPos{15, 10, 15});
}

TEST(Regions, ATunnelIsApartFromTheSkyUntilAShaftJoinsThem) {
    RegionFinder finder;
    const Regions apart = finder.find(*testing::chunk_from(hillside));
    ASSERT_EQ(apart.count, 2);
    constexpr Opening mouth{9, 4, 10, 5};
    EXPECT_EQ(apart.list[0], (Region{mouth, mouth}));
    EXPECT_EQ(apart.list[1][index_of(Face::pos_y)], whole_side);
    EXPECT_EQ(apart.list[1][index_of(Face::neg_z)], (Opening{0, 20, 32, 32}));

    const auto with_shaft = [](BlockPos p) { return p.x == 30 && p.z == 9 && p.y > 4 ? blocks::water : hillside(p); };
    EXPECT_EQ(finder.find(*testing::chunk_from(with_shaft)).count, 1);
}

TEST(Regions, TheRegionAroundACellIsItsOwn) {
    RegionFinder finder;
    const ChunkRef chunk = testing::chunk_from(hillside);
    EXPECT_EQ(finder.find_around(*chunk, {7, 4, 9}), finder.find(*chunk).list[0]);
    EXPECT_EQ(finder.find_around(*chunk, {15, 10, 15}), Region());
    EXPECT_EQ(finder.find_around(*chunk, {0, 0, 0}), std::nullopt);
}

TEST(Regions, ThoseThatDoNotFitAreJoinedRatherThanLost) {
    const Regions floors =
        RegionFinder().find(*testing::chunk_from([](BlockPos p) { return testing::stone_if(p.y % 2 == 0); }));
    ASSERT_EQ(floors.count, Regions::capacity);
    EXPECT_EQ(floors.list.back()[index_of(Face::neg_x)], (Opening{0, 11, 32, 32}));
}

}  // namespace
}  // namespace fieldstone::mesh
