#include "voxel/shapes/placing.h"

#include <map>
#include <random>

#include <gmock/gmock.h>

#include "base/coordinates.h"
#include "support/grids.h"
#include "support/shaped_blocks.h"

namespace fieldstone::shapes {
namespace {

/// Clicks on a floor of stone, whose top is at y = 0.
class PlacingShapes : public ::testing::Test, public BlockView {
public:
    [[nodiscard]] std::optional<Block> block_at(BlockPos p) const override {
        const auto found = cells_.find({p.x, p.y, p.z});
        return found != cells_.end() ? found->second : testing::stone_if(p.y < 0);
    }

protected:
    static constexpr glm::dvec3 north{0.1, -0.5, -1};
    static constexpr glm::dvec3 east{1, -0.5, 0.1};
    static constexpr BlockPos here{0, 0, 0};

    static Aim on_floor(BlockPos cell = here, glm::dvec3 view = north, glm::dvec3 point = {0.4, 1, 0.5}) {
        return {{cell.x, cell.y - 1, cell.z}, Face::pos_y, point, view};
    }

    /// Puts a wall north of `here`, and aims at it.
    Aim on_wall(double x, double y) {
        set({0, 0, -1}, "stone");
        return {{0, 0, -1}, Face::pos_z, {x, y, 1}, north};
    }

    Aim on_ceiling() {
        set({0, 1, 0}, "stone");
        return {{0, 1, 0}, Face::neg_y, {0.5, 0, 0.5}, {1, 2, 0}};
    }

    void set(BlockPos p, std::string_view name) { cells_[{p.x, p.y, p.z}] = Block::named(name); }

    void write(const std::vector<PlacedBlock>& changes) {
        for (const auto& [position, block] : changes) {
            set(position, block.name());
        }
    }

    void place(std::string_view held, const Aim& aim) { write(changes_by_placing(*this, Block::named(held), aim)); }

    /// The name of the block that a click would place.
    [[nodiscard]] std::string result(std::string_view held, const Aim& aim) const {
        const std::vector<PlacedBlock> changes = changes_by_placing(*this, Block::named(held), aim);
        return changes.empty() ? "nothing" : changes[0].block.name();
    }

    [[nodiscard]] Block at(BlockPos position) const { return block_at(position).value_or(blocks::air); }

private:
    std::map<std::array<int, 3>, Block> cells_;
};

TEST_F(PlacingShapes, StairsRiseAlongTheViewAndTurnOverByThePointHit) {
    EXPECT_EQ(result("marble_stairs", on_floor(here, east)), "marble_stairs[facing=east,half=bottom,shape=straight]");
    EXPECT_EQ(result("stone_slope", on_wall(0.5, 0.7)), "stone_slope[facing=north,half=top,shape=straight]");
    EXPECT_EQ(result("stone_slab", on_wall(0.5, 0.3)), "stone_slab[type=bottom]");
    EXPECT_EQ(result("stone_slab", on_ceiling()), "stone_slab[type=top]");
}

TEST_F(PlacingShapes, TheResultHasJoinedItsNeighbours) {
    set({1, 0, 0}, "stone");
    EXPECT_EQ(result("planks_fence", on_floor()), "planks_fence[east=true,north=false,south=false,west=false]");
    EXPECT_EQ(result("rail", on_floor(here, east)), "rail[shape=east_west]");
    EXPECT_EQ(result("rail", on_floor()), "rail[shape=north_south]");
}

TEST_F(PlacingShapes, TwoSlabsOfOneMaterialMakeACube) {
    set(here, "copper_slab");
    const Aim on_top{here, Face::pos_y, {0.5, 0.5, 0.5}, north};
    EXPECT_EQ(result("copper_slab", on_top), "copper");
    EXPECT_EQ(result("copper_slab", on_wall(0.5, 0.8)), "copper");
    EXPECT_EQ(result("gold_slab", on_wall(0.5, 0.8)), "nothing");
    EXPECT_EQ(result("gold_slab", on_top), "gold_slab[type=bottom]");
    EXPECT_EQ(result("copper_slab", {here, Face::pos_x, {1, 0.2, 0.5}, north}), "copper_slab[type=bottom]");
    set(here, "copper_upright_slab[facing=north]");
    EXPECT_EQ(result("copper_upright_slab", {here, Face::pos_z, {0.5, 0.5, 0.5}, north}), "copper");
}

TEST_F(PlacingShapes, AnUprightSlabFollowsThePointOrItsNeighbour) {
    const auto facing = [&](const Aim& aim) {
        return Block::named(result("gold_upright_slab", aim)).property("facing");
    };
    EXPECT_EQ(facing(on_floor(here, north, {0.9, 1, 0.4})), "east");
    EXPECT_EQ(facing(on_wall(0.6, 0.9)), "north");
    EXPECT_EQ(facing(on_wall(0.1, 0.5)), "west");
    set(here, "stone_upright_slab[facing=south]");
    EXPECT_EQ(facing({here, Face::pos_y, {0.1, 1, 0.6}, north}), "south");
}

TEST_F(PlacingShapes, LayersPileUpAndThenStartTheNextCell) {
    place("snow_layer", on_floor());
    for (int more = 0; more < 8; ++more) {
        place("snow_layer", {here, Face::pos_y, {0.5, 0.5, 0.5}, north});
    }
    EXPECT_EQ(at(here).name(), "snow_layer[layers=8]");
    EXPECT_EQ(at({0, 1, 0}).name(), "snow_layer[layers=1]");
}

TEST_F(PlacingShapes, SomeShapesHangOnWallsAndCeilings) {
    EXPECT_EQ(result("ladder", on_floor()), "nothing");
    EXPECT_EQ(result("torch", on_floor()), "torch[facing=up]");
    EXPECT_EQ(result("lantern", on_floor()), "lantern[hanging=false]");
    EXPECT_EQ(result("iron_trapdoor", on_floor(here, east)), "iron_trapdoor[facing=west,half=bottom,open=false]");
    const Aim wall = on_wall(0.5, 0.8);
    EXPECT_EQ(result("ladder", wall), "ladder[facing=south]");
    EXPECT_EQ(result("ladder", on_floor(here, east)), "ladder[facing=south]");
    EXPECT_EQ(result("torch", wall), "torch[facing=south]");
    EXPECT_EQ(result("gold_sign", wall), "gold_wall_sign[facing=south]");
    EXPECT_EQ(result("gold_button", wall), "gold_button[face=wall,facing=south]");
    EXPECT_EQ(result("iron_trapdoor", wall), "iron_trapdoor[facing=south,half=top,open=false]");
    EXPECT_EQ(result("lantern", on_ceiling()), "lantern[hanging=true]");
    EXPECT_EQ(result("gold_rod", on_ceiling()), "gold_rod[facing=down]");
    EXPECT_EQ(result("gold_button", on_ceiling()), "gold_button[face=ceiling,facing=east]");
    place("ladder", wall);
    EXPECT_EQ(result("ladder", {here, Face::pos_z, {0.5, 0.5, 0.2}, north}), "nothing");
}

TEST_F(PlacingShapes, LogsPillarsAndChainsTakeTheAxisOfTheFace) {
    const Aim wall = on_wall(0.5, 0.5);
    EXPECT_EQ(result("birch_log", wall), "birch_log[axis=z]");
    EXPECT_EQ(result("marble_pillar", wall), "marble_pillar[axis=z]");
    EXPECT_EQ(result("chain", wall), "chain[axis=z]");
    EXPECT_EQ(result("log", on_floor()), "log");
    EXPECT_EQ(result("grass", wall), "grass");
}

TEST_F(PlacingShapes, DoorsTakeTwoCellsPairUpAndBreakWhole) {
    place("planks_door", on_floor());
    place("planks_door", on_floor({1, 0, 0}));
    EXPECT_EQ(at(here).name(), "planks_door[facing=north,half=lower,hinge=left,open=false]");
    EXPECT_EQ(at({1, 1, 0}).name(), "planks_door[facing=north,half=upper,hinge=right,open=false]");
    write(changes_by_breaking(*this, {0, 1, 0}));
    EXPECT_EQ(at(here), blocks::air);
    EXPECT_EQ(at({1, 0, 0}).shape(), "door");

    set({6, 0, 0}, "stone");
    EXPECT_EQ(Block::named(result("planks_door", on_floor({5, 0, 0}))).property("hinge"), "right");
    set({5, 1, 0}, "stone");
    EXPECT_EQ(result("planks_door", on_floor({5, 0, 0})), "nothing");
}

TEST_F(PlacingShapes, ABedLiesAlongTheViewAndBreaksWhole) {
    place("bed", on_floor(here, east));
    EXPECT_EQ(at({1, 0, 0}).name(), "bed[facing=east,part=head]");
    write(changes_by_breaking(*this, {1, 0, 0}));
    EXPECT_EQ(at(here), blocks::air);

    set(here, "bed[facing=east]");
    set({1, 0, 0}, "bed[facing=north,part=head]");
    EXPECT_THAT(changes_by_breaking(*this, here), ::testing::SizeIs(1)) << "that head is another bed's";
}

TEST_F(PlacingShapes, ChestsFaceThePlayerAndMakePairs) {
    for (const int x : {0, 1, 2}) {
        place("chest", on_floor({x, 0, 0}));
    }
    EXPECT_EQ(at(here).name(), "chest[facing=south,type=right]");
    EXPECT_EQ(at({1, 0, 0}).name(), "chest[facing=south,type=left]");
    EXPECT_EQ(at({2, 0, 0}).property("type"), "single");
    write(changes_by_breaking(*this, here));
    EXPECT_EQ(at({1, 0, 0}).property("type"), "single");
}

TEST_F(PlacingShapes, EachCellKeepsItsWater) {
    set(here, "water");
    place("iron_door", on_floor());
    EXPECT_TRUE(at(here).has_water());
    EXPECT_FALSE(at({0, 1, 0}).has_water());
    write(changes_by_breaking(*this, {0, 1, 0}));
    EXPECT_EQ(at(here), blocks::water);
    set(here, "stone_slab");
    EXPECT_EQ(result("water", {here, Face::pos_y, {0.5, 0.5, 0.5}, north}), "stone_slab[type=bottom,waterlogged=true]");
}

TEST_F(PlacingShapes, AShapeReplacesAPlantAndStandsOnTheGround) {
    set(here, "fern");
    place("stone_slab", {here, Face::pos_z, {0.5, 0.9, 1}, north});
    EXPECT_EQ(at(here).name(), "stone_slab[type=bottom]");
}

TEST_F(PlacingShapes, ACustomShapeIsPlacedByItsPropertiesAndItsForm) {
    static const Shape shelf(
        ShapeDefinition::parse("test.shelf", "facing = north east south west\nbox 0 8 10 16 10 16 if facing=north"));
    const Block held = shaped(blocks::stone, shelf);
    EXPECT_THAT(changes_by_placing(*this, held, on_floor()), ::testing::IsEmpty()) << "it needs a wall";
    EXPECT_EQ(changes_by_placing(*this, held, on_wall(0.5, 0.5)).at(0).block.property("facing"), "south");
}

TEST_F(PlacingShapes, ATurnedClickGivesTheTurnedBlockForEveryShape) {
    const testing::FunctionGrid shaft([](BlockPos p) {
        return testing::stone_if(p != here && p != BlockPos{0, 1, 0});
    });
    const auto turned = [](glm::dvec3 v) { return glm::dvec3(-v.z, v.y, v.x); };
    const auto blocks_from = [&](Block held, glm::dvec3 normal, glm::dvec3 offset, glm::dvec3 view, int turns) {
        const Face face = *std::ranges::find(all_faces, glm::ivec3(normal), normal_of);
        offset[axis_of(face)] = normal[axis_of(face)] / 2;
        std::vector<std::string> names;
        for (const PlacedBlock& it :
             changes_by_placing(shaft, held, {here + -normal_of(face), face, offset + 0.5, view})) {
            names.push_back(it.block.turned(turns).name());
        }
        return names;
    };
    std::mt19937 random(1);
    std::uniform_real_distribution<double> any(-0.5, 0.5);
    for (const Shape* const shape : offered_shapes()) {
        for (int round = 0; round < 60; ++round) {
            const Block held = shaped(blocks::stone, *shape);
            const glm::dvec3 normal = normal_of(all_faces[round % 6]);
            const glm::dvec3 offset{any(random), any(random), any(random)};
            const glm::dvec3 view{any(random), any(random), any(random)};
            ASSERT_EQ(blocks_from(held, normal, offset, view, 1),
                      blocks_from(held, turned(normal), turned(offset), turned(view), 0));
        }
    }
}

}  // namespace
}  // namespace fieldstone::shapes
