#include <fstream>
#include <sstream>

#include "fieldstone/net.h"
#include "library/generators.h"
#include "library/library.h"

namespace fieldstone::testing {
namespace {

using ::testing::AllOf;

std::string bytes_of(const std::string& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

/// Each test runs with a generator that gives a surface range, and with one that does not.
class CustomTerraces : public Library, public ::testing::WithParamInterface<bool> {
protected:
    Recipe recipe = terraces(GetParam());
    const Terrain twin{terraces_by_formula()};
    const Box box{{-40, -20, -5}, {70, 40, 9}};
    const Block grass = Block::named("grass");
};

INSTANTIATE_TEST_SUITE_P(Hints, CustomTerraces, ::testing::Bool());

TEST_P(CustomTerraces, HaveTheBlocksOfTheirFormula) {
    EXPECT_EQ(Terrain(recipe).census(box).hash, twin.census(box).hash);
    std::uint64_t solid = 0;
    Terrain(recipe).for_each_block(box, [&](BlockPos, Block block) { solid += block.is_solid() ? 1 : 0; });
    EXPECT_EQ(solid, twin.census(box).solid);
}

TEST_P(CustomTerraces, FollowTheSeedAndTheParameters) {
    recipe.set("lift", "5");
    recipe.set_seed(2);
    Recipe lifted = terraces_by_formula();
    lifted.set("lift", "7");
    EXPECT_EQ(Terrain(recipe).census(box).hash, Terrain(lifted).census(box).hash);
}

TEST_P(CustomTerraces, StreamIntoAWorldWithSkyLight) {
    World world(Terrain(recipe), nearby);
    ASSERT_TRUE(comes_to_show(world, {-1, 32, 0}, grass));
    ASSERT_TRUE(comes_to_show(world, {0, -1, 0}, blocks::water));
    ASSERT_TRUE(comes_to_show(world, {-8, 5, 0}, blocks::stone));
    world.set_block({-8, 5, 0}, blocks::air);
    EXPECT_TRUE(eventually([&] {
        world.update({});
        return world.light_at({-8, 5, 0}) == Light{.sky = 0} && world.light_at({3, 5, 0}) == Light{.sky = 15};
    }));
}

TEST_P(CustomTerraces, SpawnOnTheNearestDryGround) {
    const Spawn spawn = Terrain(recipe).spawn();
    EXPECT_TRUE(spawn.on_ground);
    EXPECT_EQ(spawn.feet, glm::dvec3(-7.5, 33, 0.5));
}

TEST_P(CustomTerraces, ExportTheFilesOfTheirFormula) {
    for (const char* const name : {"a.glb", "a.obj", "a.stl", "a.vox", "a.schem"}) {
        export_region({twin, box}, folder / name);
        const std::string expected = bytes_of(folder / name);
        std::filesystem::remove(folder / name);
        export_region({Terrain(recipe), box}, folder / name);
        EXPECT_TRUE(bytes_of(folder / name) == expected) << name;
    }
}

TEST_P(CustomTerraces, HaveTheMapsOfTheirFormula) {
    for (const MapOptions& options : {MapOptions{.stride = 1}, {.stride = 7}, {.stride = 7, .is_heightmap = true}}) {
        const Box tall{{-150, -300, 0}, {150, 300, 20}};
        export_map({twin, tall}, folder / "a.png", options);
        export_map({Terrain(recipe), tall}, folder / "b.png", options);
        EXPECT_TRUE(bytes_of(folder / "a.png") == bytes_of(folder / "b.png")) << *options.stride;
    }
}

TEST_P(CustomTerraces, AreKeptInASaveWithWhatWasBuilt) {
    recipe.set("lift", "4");
    Site::create(folder / "a.fsw", recipe).run("replace 70,0,0:70,9,0 grass bricks");
    const Site site = Site::open(folder / "a.fsw");
    EXPECT_EQ(name_at(site.region(cell({70, 3, 0}))), "bricks");
    EXPECT_EQ(name_at(site.region(cell({71, 3, 0}))), "grass");
}

TEST_P(CustomTerraces, ReachTheGuestsOfAHost) {
    Site site = Site::create(folder / "a.fsw", recipe);
    site.fill(cell({}), bricks);
    const Host host(site, {.listen = "127.0.0.1:0", .keys_folder = folder / "keys"});
    const Connection guest(host.url(), {.name = "ada", .keys_folder = folder / "ada"});
    EXPECT_EQ(census_of(guest.region(box)).hash, census_of(site.region(box)).hash);
    EXPECT_EQ(name_at(guest.region(cell({}))), "bricks");
    EXPECT_EQ(name_at(guest.region(cell({70, -1, 0}))), "grass");
}

class CustomTerrain : public Library {
protected:
    static std::string fault_in(const std::string& keys) {
        return error_of([&] { return Terrain(Recipe::parse("version = 1\n" + keys, "w.toml")); });
    }

    const std::string named = terraces(true).text().substr(std::string_view("version = 1\n").size()) + "\n";
};

TEST_F(CustomTerrain, EveryBlockOfAnIntricateChunkIsWhereTheGeneratorPutIt) {
    const auto block_at = [](BlockPos p) {
        return Block::coloured(((p.x + 64) << 16 | (p.y + 64) << 8 | (p.z + 64)) & 0x7f1f0f);
    };
    int matches = 0;
    Terrain(recipe_for(block_at)).for_each_block({{-9, -9, -9}, {10, 10, 10}}, [&](BlockPos p, Block block) {
        matches += block == block_at(p) ? 1 : 0;
    });
    EXPECT_EQ(matches, 8000);
}

TEST_F(CustomTerrain, TheRecipeHasTheSkyAndOverridesTheGeneratorsSpawn) {
    struct WithSpawn final : Terraces {
        WithSpawn() : Terraces(0) {}
        [[nodiscard]] std::optional<Spawn> spawn() const override { return Spawn{.feet = {1, 200, 3}}; }
    };
    const Recipe recipe = recipe_for(std::make_shared<WithSpawn>());
    EXPECT_EQ(Terrain(recipe).spawn().feet, glm::dvec3(1, 200, 3));
    EXPECT_TRUE(Terrain(recipe).sky().is_open);
    const Terrain edited(
        recipe.with_text(recipe.text() + "[spawn]\nat = [9, 300, 9]\n[sky]\nopen = false\nambient = 0.5"));
    EXPECT_EQ(edited.spawn().feet.x, 9);
    EXPECT_FALSE(edited.sky().is_open);
    EXPECT_EQ(edited.sky().ambient, 0.5);
}

TEST_F(CustomTerrain, AWorldOfRockSpawnsOnTheFloorOfItsCave) {
    const Terrain cave(recipe_for([](BlockPos p) { return p.y >= -10 && p.y < 10 ? blocks::air : blocks::stone; }));
    EXPECT_EQ(cave.spawn().feet, glm::dvec3(0.5, -10, 0.5));
}

TEST_F(CustomTerrain, ASmoothSurfaceIsRefusedAndNothingIsWritten) {
    const Region region{Terrain(terraces(true)), {{0, -20, 0}, {9, 9, 9}}};
    EXPECT_THAT(error_of([&] { return export_region(region, folder / "a.glb", {.is_smooth = true}); }),
                HasSubstr("only formulas have a smooth surface"));
    EXPECT_FALSE(std::filesystem::exists(folder / "a.glb"));
    EXPECT_THAT(
        error_of([&] { return export_map(region, folder / "a.png", {.is_heightmap = true, .is_smooth = true}); }),
        HasSubstr("only formulas have a smooth surface"));
}

TEST_F(CustomTerrain, AMissingGeneratorIsNamedAtItsPlaceInTheRecipe) {
    EXPECT_THAT(fault_in("terrain.generator = 'other.hills'"),
                HasSubstr("w.toml:2:22: this program has no terrain generator 'other.hills'"));
    EXPECT_THAT(fault_in("terrain.generator = 'test.teraces'"), HasSubstr("did you mean 'test.terraces'?"));
}

TEST_F(CustomTerrain, ARecipeWithAGeneratorHasNoRulesForBlocks) {
    for (const char* const key : {"terrain.solid = 'y < 0'", "terrain.water = 'y < 0'", "terrain.period = 8",
                                  "[[paint]]", "[[trees]]", "[[plants]]", "spawn.where = 'x > 0'"}) {
        EXPECT_THAT(fault_in(named + key), HasSubstr("the generator decides that")) << key;
    }
}

TEST_F(CustomTerrain, RegisteringRefusesBadNamesAndFactories) {
    const auto refusal = [](const std::string& name, const GeneratorFactory& factory) {
        return error_of([&] { register_generator(name, factory); });
    };
    const GeneratorFactory nothing = [](const Recipe&) { return nullptr; };
    EXPECT_THAT(refusal("test.terraces", nothing), HasSubstr("registered already"));
    EXPECT_THAT(refusal("My Hills", nothing), HasSubstr("its name must have"));
    EXPECT_THAT(refusal("test.empty", {}), HasSubstr("its factory is empty"));
}

TEST_F(CustomTerrain, AFactoryThatFailsIsAFaultOfTheRecipe) {
    EXPECT_THAT(fault_in("terrain.generator = 'test.terraces'"),
                HasSubstr("'test.terraces' failed to start: unknown parameter 'lift'"));
    EXPECT_THAT(error_of([] { return Terrain(recipe_for(std::shared_ptr<const TerrainGenerator>())); }),
                HasSubstr("its factory returned null"));
}

TEST_F(CustomTerrain, AHintOrASpawnThatIsWrongIsAnError) {
    struct Broken final : Terraces {
        Broken() : Terraces(0) {}
        [[nodiscard]] SurfaceRange surface_range(const Box& /*area*/) const override { throw std::range_error("lost"); }
        [[nodiscard]] std::optional<Spawn> spawn() const override { return Spawn{.feet = {0, 1e30, 0}}; }
    };
    const Terrain terrain(recipe_for(std::make_shared<Broken>()));
    EXPECT_THAT(error_of([&] { return terrain.census(cell({})); }),
                AllOf(HasSubstr("surface range"), HasSubstr("lost")));
    EXPECT_THAT(error_of([&] { return terrain.spawn(); }), HasSubstr("inside the world"));
}

/// A way for a generator to fail, and what the error then says.
struct Failure {
    Block (*fail)();
    const char* cause;
};

class FailingGenerator : public Library, public ::testing::WithParamInterface<Failure> {
protected:
    const Recipe recipe = recipe_for([fail = GetParam().fail](BlockPos p) {
        const Block sound = p.y < 0 ? blocks::stone : blocks::air;
        return p.x >= 0 ? fail() : sound;
    });
};

INSTANTIATE_TEST_SUITE_P(Ways, FailingGenerator,
                         ::testing::Values(Failure{[]() -> Block { throw std::out_of_range("no data"); }, "no data"},
                                           Failure{[]() -> Block { throw 7; }, "no std::exception"},
                                           Failure{[] { return Block(Block::Kind::glass, 99'999); }, "number 99999"}),
                         [](const auto& way) { return std::to_string(way.index); });

TEST_P(FailingGenerator, MakesReadsAndCommandsThrowTheCause) {
    Site site = Site::create(folder / "a.fsw", recipe);
    const Region region = site.region({{-40, -9, 0}, {40, 9, 40}});
    const auto names_cause =
        AllOf(HasSubstr("the terrain generator '" + recipe.name() + "' failed"), HasSubstr(GetParam().cause));
    EXPECT_THAT(error_of([&] { return census_of(region); }), names_cause);
    EXPECT_THAT(error_of([&] { return mesh_of(region); }), names_cause);
    EXPECT_THAT(error_of([&] { return export_map(region, folder / "a.png", {.stride = 4}); }), names_cause);
    EXPECT_THAT(error_of([&] { return site.run("replace -9,-9,0:9,9,9 stone bricks"); }), names_cause);
    EXPECT_EQ(name_at(site.region(cell({-1, -1, 0}))), "stone");
}

TEST_P(FailingGenerator, LeavesAirInAWorldAndIsLoggedOnce) {
    ::testing::internal::CaptureStderr();
    {
        World world(Terrain(recipe), nearby);
        EXPECT_TRUE(comes_to_show(world, {0, -1, 0}, blocks::air));
        EXPECT_TRUE(comes_to_show(world, {-1, -1, 0}, blocks::stone));
    }
    const std::string logged = ::testing::internal::GetCapturedStderr();
    EXPECT_THAT(logged, HasSubstr(GetParam().cause));
    EXPECT_EQ(std::ranges::count(logged, '\n'), 1);
}

}  // namespace
}  // namespace fieldstone::testing
