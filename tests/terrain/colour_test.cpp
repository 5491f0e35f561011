#include <gmock/gmock.h>

#include "fieldstone/terrain.h"
#include "support/errors.h"

namespace fieldstone {
namespace {

Terrain painted(const std::string& colour) {
    return Terrain(Recipe::parse(
        "version = 1\nterms.red = \"'#ff0000'\"\nterrain.solid = 'y < 0'\n[[paint]]\ncolour = \"" + colour + "\""));
}

std::string colour_at(const std::string& colour, BlockPos at = {0, -1, 0}) {
    return painted(colour).census({at, at}).blocks.begin()->first;
}

TEST(Colours, HaveTheirTextbookValues) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"#12aBcd", "#12abcd"},
        {"red", "#ff0000"},
        {"rgb(1, x, 0)", "#ff8000"},
        {"rgb(7, -1, 0 / 0)", "#ff0000"},
        {"hsv(0, 1, 1)", "#ff0000"},
        {"hsv(1 / 3, 1, 1)", "#00ff00"},
        {"hsv(-1 / 3, 1, 0.6)", "#000099"},
        {"hsv(x, 0.4, 1)", "#99ffff"},
        {"mix(red, '#0000ff', 0.2)", "#cc0033"},
        {"if(x < 0, red, z < 0, red, '#010203')", "#010203"},
        {"gradient(x, red, '#336699', red)", "#336699"},
        {"gradient(0.9, red, '#000000', '#0000ff')", "#0000cc"},
        {"gradient(-5, red, '#000000')", "#ff0000"},
        {"gradient(5, red, '#00ff00')", "#00ff00"},
    };
    for (const auto& [formula, expected] : cases) {
        EXPECT_EQ(colour_at(formula), expected) << formula;
    }
}

TEST(Colours, AreRightInEveryCellAlsoDeepInTheGround) {
    int cells = 0;
    painted("rgb(floor(x / 3) / 255, floor(-y) / 255, (floor(z) + 100 * min(depth, 2)) / 255)")
        .for_each_block({{0, -70, 0}, {40, 3, 40}}, [&](BlockPos p, Block block) {
            ASSERT_EQ(block, Block::coloured(p.x / 3 << 16 | (-p.y - 1) << 8 | (p.z + 100 * std::min(-p.y - 1, 2))));
            ++cells;
        });
    EXPECT_EQ(cells, 41 * 70 * 41);
}

TEST(Colours, AndNumbersDoNotMix) {
    const auto fault_in = [](const std::string& colour) { return testing::error_of([&] { return painted(colour); }); };
    EXPECT_THAT(fault_in("y"), ::testing::HasSubstr("5:11: expected a colour"));
    EXPECT_THAT(fault_in("gradient(y, red, '#12')"), ::testing::HasSubstr("5:28: expected a colour"));
    EXPECT_THAT(fault_in("rgb(1, 1, 1) * 2"), ::testing::HasSubstr("but this is a colour"));
}

}  // namespace
}  // namespace fieldstone
