#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/coordinates.h"
#include "fieldstone/custom_block.h"
#include "support/errors.h"
#include "support/shaped_blocks.h"
#include "voxel/block_names.h"

namespace fieldstone::shapes {
namespace {

using ::testing::HasSubstr;

std::string fault_of_name(std::string_view name) {
    return testing::error_of([&] { static_cast<void>(Block::named(name)); });
}

TEST(ShapedNames, HaveOneSpellingWithDefaults) {
    for (const auto& [typed, spelled] : std::vector<std::pair<std::string, std::string>>{
             {"copper_slab", "copper_slab[type=bottom]"},
             {"Marble_Stairs[ half = TOP, facing=east ,]", "marble_stairs[facing=east,half=top,shape=straight]"},
             {"#FF8800_carpet[waterlogged=true]", "#ff8800_carpet[waterlogged=true]"},
             {"stone_brick_slab[waterlogged=false]", "stone_bricks_slab[type=bottom]"},
             {"birch_sign[]", "birch_planks_sign[facing=north]"},
             {"stone_wall_sign", "stone_wall_sign[facing=north]"},
             {"stone_upright_slab", "stone_upright_slab[facing=north]"},
             {"stone_slab[type=double,waterlogged=false]", "stone"},
             {"oak_slab", "planks_slab[type=bottom]"},
             {"planks_torch", "torch[facing=up]"},
             {"log[axis=x]", "log[axis=x]"},
             {"log[axis=y]", "log"},
             {"#123456[axis=z]", "#123456"},
             {"tread_plate", "tread_plate"},
             {"bookshelf[facing=west]", "bookshelf[facing=west]"}}) {
        EXPECT_EQ(Block::named(typed).name(), spelled);
    }
}

TEST(ShapedNames, SayWhatIsWrongAndWhatIsRight) {
    for (const auto& [typed, message] : std::vector<std::pair<std::string, std::string>>{
             {"stone_stairs[facing=up]", "its values are north, east, south, west"},
             {"stone_stairs[facing]", "its values are north, east, south, west"},
             {"stone_stairs[type=top]", "no property 'type'; it has facing, half, shape, waterlogged"},
             {"stone_stairs[half=top,half=top]", "given twice"},
             {"stone_stairs[half=top", "must end with ]"},
             {"stone_stars", "did you mean 'stone_stairs'"},
             {"stnoe_stairs", "did you mean 'stone_stairs'"},
             {"stairs", "needs a material"},
             {"water_slab", "cannot take a shape"},
             {"poppy[axis=x]", "has no properties"},
             {"log[half=top]", "axis or facing"},
             {"log[axis=x,facing=east]", "not both"},
             {"#ff88_slab", "is not a colour"}}) {
        EXPECT_THAT(fault_of_name(typed), HasSubstr(message)) << typed;
    }
}

TEST(BlockFilter, MatchesEveryStateThatAgreesWithItsName) {
    const auto matches = [](const char* filter, const char* block) {
        EXPECT_EQ(BlockFilter(BlockFilter(filter).name()), BlockFilter(filter));
        return BlockFilter(filter).matches(Block::named(block));
    };
    EXPECT_TRUE(matches("stone_stairs", "stone_stairs[facing=west,half=top,waterlogged=true]"));
    EXPECT_TRUE(matches("stone_stairs[half=top]", "stone_stairs[facing=west,half=top]"));
    EXPECT_FALSE(matches("stone_stairs[half=bottom]", "stone_stairs[half=top]"));
    EXPECT_FALSE(matches("stone_stairs", "marble_stairs"));
    EXPECT_FALSE(matches("stone_stairs", "stone_slab"));
    EXPECT_FALSE(matches("stone", "stone_slab"));
    EXPECT_TRUE(matches("log", "log[axis=z]"));
    EXPECT_FALSE(matches("log[axis=y]", "log[axis=z]"));
    EXPECT_FALSE(matches("water", "stone_slab[waterlogged=true]"));
}

TEST(Shapes, TurnAndMirrorAsMinecraftsDo) {
    const auto is = [](const char* name) { return Block::named(name); };
    EXPECT_EQ(is("stone_stairs[shape=inner_left]").turned(1), is("stone_stairs[facing=east,shape=inner_left]"));
    EXPECT_EQ(is("stone_stairs[shape=outer_left]").mirrored_x(), is("stone_stairs[shape=outer_right]"));
    EXPECT_EQ(is("planks_door").mirrored_z(), is("planks_door[facing=south,hinge=right]"));
    EXPECT_EQ(is("planks_fence[east=true]").turned(1), is("planks_fence[south=true]"));
    EXPECT_EQ(is("rail[shape=north_east]").turned(1), is("rail[shape=south_east]"));
    EXPECT_EQ(is("log[axis=x]").turned(-1), is("log[axis=z]"));
    EXPECT_EQ(is("log[facing=north]").turned(3), is("log[facing=west]"));
}

TEST(Shapes, EveryStateComesBackFromItsNameFourTurnsOrTwoMirrors) {
    for (const Block dry : testing::every_state_of(blocks::stone)) {
        const Block block = dry.with("waterlogged", "true");
        ASSERT_EQ(Block::named(block.name()), block);
        ASSERT_EQ(in_form(blocks::stone, form_of(dry)), dry);
        ASSERT_EQ(block.turned(1).turned(1).turned(1).turned(1), block) << block.name();
        ASSERT_EQ(block.mirrored_x().mirrored_x(), block) << block.name();
        ASSERT_EQ(block.mirrored_z().mirrored_z(), block) << block.name();
    }
}

std::set<std::array<int, 6>> moved(std::span<const SmallBox> boxes, Symmetry symmetry = {}) {
    std::set<std::array<int, 6>> all;
    for (const SmallBox& box : boxes) {
        const auto [low, high] = symmetry(box);
        all.insert({low.x, low.y, low.z, high.x, high.y, high.z});
    }
    return all;
}

std::vector<SmallBox> drawn_boxes(const Geometry& geometry) {
    std::vector<SmallBox> boxes;
    std::ranges::transform(geometry.boxes, std::back_inserter(boxes), &FilledBox::box);
    return boxes;
}

TEST(Shapes, TheBoxesOfATurnedOrMirroredStateAreTheTurnedOrMirroredBoxes) {
    for (const Block block : testing::every_state_of(blocks::stone)) {
        for (const Symmetry symmetry : {Symmetry{1}, Symmetry{0, true}}) {
            const Geometry& before = *parts_of(block).geometry;
            const Geometry& after = *parts_of(changed(block, symmetry)).geometry;
            ASSERT_EQ(moved(drawn_boxes(after)), moved(drawn_boxes(before), symmetry)) << block.name();
            ASSERT_EQ(moved(after.bulk), moved(before.bulk, symmetry)) << block.name();
            ASSERT_EQ(moved(after.collision), moved(before.collision, symmetry)) << block.name();
        }
    }
}

/// The volume that a surface encloses is the same along all three axes only if it is closed.
TEST(Shapes, EveryStateHasAClosedSurfaceAndAllFitTheRenderer) {
    std::set<int> polygons;
    for (const Block block : testing::every_state_of(blocks::stone)) {
        glm::ivec3 area(0);
        glm::ivec3 volume(0);
        for (const ShapeFace& face : parts_of(block).geometry->faces) {
            polygons.insert(face.number);
            const auto& [a, b, c, d] = face.corners;
            for (const Polygon& triangle : {Polygon{a, b, c, c}, Polygon{a, c, d, d}}) {
                area += area_vector(triangle);
                volume += area_vector(triangle) * (triangle[0] + triangle[1] + triangle[2]);
            }
        }
        ASSERT_EQ(area, glm::ivec3(0)) << block.name();
        ASSERT_EQ(volume, glm::ivec3(volume.x)) << block.name();
        ASSERT_GT(volume.x, 0) << block.name();
        ASSERT_FALSE(parts_of(block).geometry->bulk.empty()) << block.name();
    }
    EXPECT_LT(polygons.size(), most_polygons / 2);
}

TEST(Shapes, KnowWhichSidesTheyClose) {
    const auto closed = [](const char* name) {
        std::vector<Face> sides;
        std::ranges::copy_if(all_faces, std::back_inserter(sides),
                             [&](Face it) { return closes(Block::named(name), it); });
        return sides;
    };
    EXPECT_EQ(closed("stone_slab[type=top]"), std::vector{Face::pos_y});
    EXPECT_EQ(closed("stone_stairs[facing=east]"), (std::vector{Face::pos_x, Face::neg_y}));
    EXPECT_EQ(closed("stone_slope[half=top]"), (std::vector{Face::pos_y, Face::neg_z}));
    EXPECT_EQ(closed("glass_slab"), std::vector<Face>());
}

TEST(CustomShapes, TakeEveryMaterialAndTurnByThemselves) {
    register_shape("test.shelf",
                   "facing = north east south west  # away from the wall\r\n"
                   "box 0 7 8 16 9 16 if facing=north\r\n");
    const Block shelf = Block::named("stone_bricks_test.shelf").turned(1);
    EXPECT_EQ(shelf.name(), "stone_bricks_test.shelf[facing=east]");
    EXPECT_EQ(parts_of(shelf).geometry->collision, (std::vector{SmallBox{{0, 7, 0}, {8, 9, 16}}}));
    for (const auto& [definition, message] : std::vector<std::pair<std::string, std::string>>{
             {"\nbox 0 0 0 17 1 1", "line 2: it needs points of three whole numbers from 0 to 16"},
             {"box 3 0 0 1 1 1", "its lowest corner"},
             {"bx 0 0 0 1 1 1", "did you mean 'box'"},
             {"box 0 0 0 1 1 1 if open=true", "no property 'open'"},
             {"box 0 0 0 1 1 1 of glass", "opaque block"},
             {"facing = north\nbox 0 0 0 1 1 1", "cannot be 'east'"},
             {"open = false true\nbox 0 0 0 1 1 1 if open=true", "[open=false] needs a box"}}) {
        const std::string& text = definition;
        EXPECT_THAT(testing::error_of([&] { register_shape("test.bad", text); }), HasSubstr(message));
    }
    EXPECT_THAT(testing::error_of([] { register_shape("shelf", "box 0 0 0 1 1 1"); }), HasSubstr("one dot"));
}

}  // namespace
}  // namespace fieldstone::shapes
