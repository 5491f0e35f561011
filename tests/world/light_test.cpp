#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/grids.h"
#include "support/plain_light.h"
#include "support/process.h"
#include "support/random.h"
#include "support/recording_sink.h"
#include "support/rounds.h"
#include "support/saves.h"
#include "support/sites.h"
#include "terrain/generated_blocks.h"

namespace fieldstone::world {
namespace {

const std::string woods = R"toml(version = 1
    terrain.solid = "y < 9 * perlin2(x / 30, z / 30) and perlin3(x / 17, y / 11, z / 17) < 0.3"
    paint = [{ block = "grass", where = "depth == 0" }]
    trees = [{ spacing = 13, on = "grass", where = "y > -9" }])toml";

/// A world on a save, with its meshes kept as a renderer would.
struct Shown {
    explicit Shown(const std::shared_ptr<store::Save>& save)
        : site(testing::site_on(save)), world(site, {.view = 32, .threads = 2}) {
        world.streamer().start_meshing();
    }

    void frame(glm::dvec3 focus) {
        world.update(focus);
        world.streamer().deliver(sink, testing::RecordingSink::no_limit);
    }

    void finish(glm::dvec3 focus = {}) {
        testing::repeat_until([&] { return frame(focus), site.is_idle() && world.is_complete(); });
    }

    Site site;
    World world;
    testing::RecordingSink sink;
};

void edit_at_random(Shown& shown, testing::Random& random) {
    const BlockPos at{random.integer(-20, 20), random.chance(0.2) ? random.integer(20, 3000) : random.integer(-12, 12),
                      random.integer(-20, 20)};
    const char* const block =
        random.pick(std::array{"air", "air", "air", "stone", "stone", "leaves", "glass", "red_lamp", "cyan_lamp"});
    const Box box{at, at + glm::ivec3(random.integer(0, 20), random.integer(0, 2), random.integer(0, 20))};
    if (random.chance(0.75)) {
        shown.world.set_block(at, Block::named(block));
    } else if (random.chance(0.3)) {
        shown.site.submit("undo", testing::ignore_result);
    } else {
        shown.site.submit("fill " + to_text(box) + " " + block, testing::ignore_result);
    }
}

/// Looks for each column's top one block at a time.
void expect_plain_flood_fill(const World& world, testing::Random& random) {
    const terrain::GeneratedBlocks blocks(*world.terrain().compiled(), world.edits());
    const auto block_at = [&](BlockPos p) { return blocks.block_at(p).value_or(blocks::air); };
    const Box checked{{-12, -14, -12}, {12, 14, 12}};
    std::map<std::pair<int, int>, int> tops;
    const testing::PlainLight plain(grown(checked, 15), block_at, [&](BlockPos p) {
        const auto [top, is_new] = tops.try_emplace({p.x, p.z}, 3010);
        while (is_new && top->second >= p.y && !block_at({p.x, top->second, p.z}).is_dense()) {
            --top->second;
        }
        return p.y > top->second;
    });
    for (int sample = 0; sample < 150; ++sample) {
        const BlockPos p{random.integer(-12, 12), random.integer(-14, 14), random.integer(-12, 12)};
        const Light expected{plain.level(0, p), {plain.level(1, p), plain.level(2, p), plain.level(3, p)}};
        ASSERT_EQ(world.light_at(p), expected) << to_text(p);
    }
}

TEST(WorldLight, AfterAnyEditsItIsAsIfComputedAfreshAndAsAPlainFloodFill) {
    for (int seed = 0; seed < testing::rounds(3); ++seed) {
        SCOPED_TRACE(seed);
        testing::Random random(seed);
        const testing::TemporaryFolder folder;
        const auto save = store::Save::begin(Recipe::parse(woods), folder.path());
        Shown edited(save);
        for (int step = 0; step < 150; ++step) {
            edit_at_random(edited, random);
            const glm::dvec3 focus(random.chance(0.1) ? random.real(-150, 150) : 0, 0, 0);
            random.chance(0.2) ? edited.finish(focus) : edited.frame(focus);
        }
        edited.finish();
        Shown afresh(save);
        afresh.finish();
        EXPECT_GT(afresh.sink.meshes.size(), 12);
        for (const auto& [position, quads] : afresh.sink.meshes) {
            EXPECT_TRUE(edited.sink.meshes[position] == quads) << to_text(origin_of(position));
        }
        expect_plain_flood_fill(edited.world, random);
    }
}

int sky_light_at(const std::string& recipe, BlockPos position) {
    World world(Terrain(Recipe::parse("version = 1\n" + recipe)), {.view = 16});
    testing::load(world, corner_of(position));
    return world.light_at(position).value_or(Light{-1}).sky;
}

TEST(WorldLight, ARoofFarOverheadShadesUpToTheCeiling) {
    const std::string roofed = "terrain.solid = 'y < 0 or (200 < y < 201 and max(abs(x), abs(z)) < 40)'\n";
    EXPECT_EQ(sky_light_at(roofed, {0, 0, 0}), 0);
    EXPECT_EQ(sky_light_at(roofed, {36, 0, 0}), 11);
    EXPECT_EQ(sky_light_at(roofed, {40, 0, 0}), 15);
    EXPECT_EQ(sky_light_at(roofed + "sky.ceiling = 100", {0, 0, 0}), 15);
    EXPECT_EQ(sky_light_at("terrain.solid = '0 < y < 9'", {0, -world_limit, 0}), 0);
    EXPECT_EQ(sky_light_at("terrain.solid = 'false'", {0, -world_limit, 0}), 15);
}

TEST(WorldLight, TheSkyFallsAtOnceWhereARoofIsTakenOff) {
    World world(Terrain(Recipe::parse("version = 1\nterrain.solid = 'y < 0 or 19 < y < 20'")), {.view = 48});
    testing::load(world, {0, 0, 0});
    ASSERT_EQ(world.light_at({3, 0, 3}).value_or(Light{-1}).sky, 0);
    world.set_block({3, 19, 3}, blocks::air);
    EXPECT_EQ(world.light_at({3, 0, 3}).value_or(Light{-1}).sky, 15);
    EXPECT_EQ(world.light_at({5, 0, 3}).value_or(Light{-1}).sky, 13);
}

TEST(WorldLight, ARoofThatNoSurveyFindsStillGivesNoShadeAfterABlockOnItIsTakenOff) {
    // The first roof is above the ceiling. Over the second, the survey gives up among chunks that might have blocks.
    for (const char* const keys : {"terrain.solid = '0 < y < 1'\nsky.ceiling = -1",
                                   "terrain.solid = '0 < y < 1 or hash(y, 1) > 0.99999999'\nsky.ceiling = 2200"}) {
        World world(Terrain(Recipe::parse(fmt::format("version = 1\nsky.open = true\n{}", keys))), {.view = 16});
        for (const Block block : {blocks::air, blocks::stone, blocks::air}) {
            world.set_block({3, 5, 3}, block);
            testing::load(world, {});
            EXPECT_EQ(world.light_at({3, -5, 3}), Light{block == blocks::air ? 15 : 14}) << keys;
        }
    }
}

/// Some floors are above the ceiling, some are not loaded, and some are being read again after a command.
TEST(WorldLight, AfterDiggingThroughFloorsItIsAsIfSurveyedAfresh) {
    const testing::TemporaryFolder folder;
    const auto save = store::Save::begin(
        Recipe::parse("version = 1\nterrain.solid = 'y < -60 or y % 24 < 1'\nsky = { open = true, ceiling = 40 }"),
        folder.path());
    Shown edited(save);
    testing::Random random(3);
    for (int round = 0; round < testing::rounds(12); ++round) {
        const glm::dvec3 focus(0, 24 * random.integer(-1, 3), 0);
        edited.finish(focus);
        for (int y = 96; y >= -48; y -= 24) {
            const BlockPos at{round, y, 0};
            const char* const block = random.chance(0.25) ? "stone" : "air";
            if (random.chance(0.3)) {
                edited.site.submit("fill " + to_text(Box{at, at}) + " " + block, testing::ignore_result);
            } else {
                edited.world.set_block(at, blocks::stone);
                edited.world.set_block(at, Block::named(block));
            }
            edited.frame(focus);
        }
        edited.finish(focus);
        Shown afresh(save);
        afresh.finish(focus);
        for (const int offset : {-12, 12}) {
            const BlockPos at = block_containing(focus) + glm::ivec3(round, offset, 0);
            ASSERT_EQ(edited.world.light_at(at).value_or(Light{-1}), afresh.world.light_at(at)) << to_text(at);
        }
    }
}

TEST(WorldLight, AWorldWithNoSkyIsLitEverywhere) {
    const std::string cave = "terrain.solid = 'hypot(x, y, z) > 9'\n";
    EXPECT_EQ(sky_light_at(cave, {}), 0);
    EXPECT_EQ(sky_light_at(cave + "sky.open = false", {}), 15);

    const auto is_open = [](const char* formula) { return Terrain(Recipe::from_formula(formula)).sky().is_open; };
    EXPECT_FALSE(is_open("sin(x/8) * cos(y/8) + sin(y/8) * cos(z/8) + sin(z/8) * cos(x/8)"));
    EXPECT_FALSE(is_open("perlin3(x / 40, y / 40, z / 40) > 0.3"));
    EXPECT_TRUE(is_open("y < 0 or x > 10"));
    EXPECT_TRUE(is_open("y < 3000 * fbm2(x / 900, z / 900, 4)"));
}

TEST(WorldLight, BlocksSetInAPlainWorldShadeAndShine) {
    World world(Terrain(Recipe::built_in("flat")), {.view = 16});
    world.set_block({0, 5000, 0}, blocks::stone);
    testing::load(world, {});
    EXPECT_EQ(world.light_at({0, 0, 0}), Light{14});
    world.set_block({0, 5000, 0}, blocks::air);
    world.set_block({-3, 0, 0}, Block::named("red_lamp"));
    world.set_block({0, 0, 5}, Block::named("green_lamp"));
    testing::load(world, {});
    EXPECT_EQ(world.light_at({0, 0, 0}), (Light{15, {12, 10, 0}}));
    EXPECT_EQ(world.light_at({0, 0, 900}), std::nullopt);
}

}  // namespace
}  // namespace fieldstone::world
