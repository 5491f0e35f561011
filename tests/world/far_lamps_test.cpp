#include <cmath>

#include <glm/common.hpp>
#include <gmock/gmock.h>

#include "base/boxes.h"
#include "base/files/files.h"
#include "support/model_files.h"
#include "support/plain_light.h"
#include "support/temporary_folder.h"
#include "voxel/chunk_builder.h"
#include "world/lod/far_job.h"

namespace fieldstone::world {
namespace {

using ::testing::AllOf;
using ::testing::Gt;
using ::testing::Lt;

/// Makes the tiles at the origin of a world with some edits.
class FarTown : public ::testing::Test {
protected:
    void fill(const Box& box, std::string_view name) {
        const Block block = Block::named(name);
        for_each_position(box, [&](BlockPos at) {
            edits.try_emplace(chunk_of(at), as_generated).first->second.set(local_of(at), block);
        });
    }

    void set(BlockPos at, std::string_view name) { fill({at, at}, name); }

    /// The quads of some groups of the tile at a level.
    std::vector<mesh::Quad> quads(int level, int first_group, int end_group) {
        std::atomic<std::size_t> waiting_bytes = 0;
        const Terrain terrain(recipe_file.empty() ? Recipe::parse("version = 1\n" + recipe)
                                                  : Recipe::load(recipe_file));
        FarJob job{.tile = {level, 0, 0},
                   .storeys = {-1, 1},
                   .compiled = terrain.compiled(),
                   .edits = std::make_shared<FarEdits>(nullptr),
                   .waiting_bytes = &waiting_bytes};
        for (const auto& [position, builder] : edits) {
            job.own_edits.push_back({position, builder.build()});
        }
        FarWorker().run(job, {});
        std::vector<mesh::Quad> found;
        for (const mesh::Brick& brick : job.bricks) {
            const mesh::Quad* const first = brick.mesh.quads.data();
            found.insert(found.end(), first + brick.mesh.starts[first_group], first + brick.mesh.starts[end_group]);
        }
        return found;
    }

    static glm::dvec3 strengths(glm::ivec3 levels) {
        const glm::dvec3 squared = glm::dvec3(levels * levels) / 225.0;
        return squared * (0.15 + 0.85 * squared);
    }

    /// The lamp light on the faces towards one side that the sky lights fully, times their area.
    glm::dvec3 light_outdoors(int level, Face face = Face::pos_y) {
        glm::dvec3 sum(0);
        for (const mesh::Quad& quad : quads(level, mesh::opaque_group(face), mesh::opaque_group(face) + 1)) {
            const glm::dvec3 size = glm::max(quad.corners(level)[1] - quad.corners(level)[0], 1);
            sum += strengths(quad.far_lamp_light()) * (quad.far_sky_light() == 15 ? size.x * size.y * size.z : 0);
        }
        return sum;
    }

    /// The same for true blocks, on level ground.
    static glm::dvec3 true_light(const std::function<Block(BlockPos)>& block_at, int side) {
        const testing::PlainLight light({{0, 0, 0}, {side, 5, side}}, block_at, [](BlockPos) { return false; });
        glm::dvec3 sum(0);
        for_each_position({{1, 0, 1}, {side, 0, side}}, [&](BlockPos corner) {
            glm::ivec3 levels(0);
            for_each_position({corner + glm::ivec3(-1, 0, -1), corner}, [&](BlockPos at) {
                levels = glm::max(levels, glm::ivec3(light.level(1, at), light.level(2, at), light.level(3, at)));
            });
            sum += strengths(levels);
        });
        return sum;
    }

    void build_closed_house() {
        fill({{26, 0, 27}, {36, 4, 37}}, "bricks");
        fill({{27, 0, 28}, {35, 3, 36}}, "air");
        fill({{25, 5, 26}, {37, 5, 38}}, "planks");
        set({27, 0, 29}, "torch");
        set({30, 2, 30}, "lamp");
    }

    std::string recipe = "terrain.solid = 'y < 0'";
    std::filesystem::path recipe_file;  ///< instead of `recipe`
    std::map<ChunkPos, ChunkBuilder, ColumnOrder> edits;
};

TEST_F(FarTown, PlacedLampsLightTheGroundAsBrightlyAsTrueBlocksAtEveryLevel) {
    for (const auto& [name, height] : {std::pair("torch", 0), {"blue_lamp", 3}}) {
        edits.clear();
        const Block lamp = Block::named(name);
        const auto block_at = [&, y = height](BlockPos at) {
            const bool is_in_town = std::min(at.x, at.z) > 10 && std::max(at.x, at.z) < 54;
            return is_in_town && at.y == y && at.x % 9 == 3 && at.z % 13 == 0 ? lamp : blocks::air;
        };
        for_each_position({{0, height, 0}, {63, height, 63}}, [&, kind = name](BlockPos at) {
            if (block_at(at) == lamp) {
                set(at, kind);
            }
        });
        const glm::dvec3 expected = true_light(block_at, 64);
        const int strongest = expected.r > expected.b ? 0 : 2;
        for (int level = 1; level <= 7; ++level) {
            const glm::dvec3 light = light_outdoors(level);
            EXPECT_THAT(light[strongest] / expected[strongest], AllOf(Gt(0.65), Lt(1.5))) << name << level;
            EXPECT_LT(light[2 - strongest], 0.3 * light[strongest]) << name << level;
        }
    }
}

TEST_F(FarTown, ARecipesLampsLightTheGroundThoughNoColumnHasOneInItsMiddle) {
    recipe =
        "terrain.solid = 'y < 0'\n"
        "paint = [{ block = 'red_lamp', where = 'mod(x, 16) < 1 and mod(z, 16) < 1 and y > -1' }]";
    const auto above_lamp = [](BlockPos at) {
        return at.y == 1 && at.x % 16 == 0 && at.z % 16 == 0 ? Block::named("red_lamp") : blocks::air;
    };
    const double expected = true_light(above_lamp, 32).r / (32 * 32);
    for (const int level : {1, 2, 3, 6}) {
        const glm::dvec3 mean = light_outdoors(level) / std::pow(32 << level, 2);
        EXPECT_THAT(mean.r / expected, AllOf(Gt(0.6), Lt(1.5))) << level;
        EXPECT_LT(mean.g, 0.01) << level;
    }
}

TEST_F(FarTown, LampsInAClosedHouseOrUnderGroundLightNothingOutside) {
    build_closed_house();
    fill({{8, -5, 8}, {20, -3, 9}}, "air");
    set({12, -5, 8}, "torch");
    for (const int level : {1, 2, 3, 4, 6}) {
        for (const Face face : {Face::pos_y, Face::neg_x, Face::neg_z}) {
            EXPECT_EQ(light_outdoors(level, face), glm::dvec3(0)) << level;
        }
    }
}

TEST_F(FarTown, LightLeavesAHouseByItsWindowInTheColourOfTheGlass) {
    build_closed_house();
    fill({{29, 1, 27}, {31, 2, 27}}, "green_glass");
    for (const int level : {1, 3, 4}) {
        const glm::dvec3 light = light_outdoors(level) + light_outdoors(level, Face::neg_z);
        EXPECT_GT(light.g, 0.5) << level;
        EXPECT_LT(light.r, 0.2 * light.g) << level;
    }
}

TEST_F(FarTown, ATorchLightsTheFootOfAWallAndNotItsTop) {
    fill({{32, 0, 16}, {39, 39, 47}}, "bricks");
    set({30, 0, 30}, "torch");
    for (const int level : {1, 2, 3}) {
        EXPECT_GT(light_outdoors(level, Face::neg_x).r, 5) << level;
        for (const mesh::Quad& quad : quads(level, 0, 1)) {
            EXPECT_TRUE(quad.far_lamp_light().r == 0 || quad.corners(level)[1].y <= 24) << level;
        }
    }
}

TEST_F(FarTown, GroundThatIsRoundedUpBuriesNoPoolAndNoStreet) {
    recipe = "terrain.solid = 'y < 3'";
    fill({{8, 0, 8}, {23, 2, 23}}, "water");
    fill({{32, 2, 0}, {39, 2, 63}}, "gold");
    const int tops = mesh::opaque_group(Face::pos_y);
    for (const int level : {1, 2, 3}) {
        EXPECT_THAT(quads(level, mesh::liquid_group, mesh::liquid_group + 1), ::testing::SizeIs(1)) << level;
        EXPECT_GT(std::ranges::count(quads(level, tops, tops + 1), Block::named("gold"), &mesh::Quad::block), 0)
            << level;
    }
}

TEST_F(FarTown, TheLampsOfAScatteredModelLightTheGround) {
    const testing::TemporaryFolder folder;
    write_file(folder / "model", testing::nbt::sponge(2, {1, 2, 1}, {{"stone", 0}, {"torch", 1}}, {0, 1}));
    write_file(folder / "a.toml", "version = 2\n" + recipe + "\n[[trees]]\nmodel = 'model'\nspacing = 20");
    recipe_file = folder / "a.toml";
    for (const int level : {1, 2, 3, 6}) {
        EXPECT_THAT(light_outdoors(level).r / std::pow(32 << level, 2), AllOf(Gt(0.025), Lt(0.15))) << level;
    }
}

TEST_F(FarTown, GlassHidesNothingAndAWorldWithoutItHasNoPanes) {
    EXPECT_TRUE(quads(2, mesh::glass_group, mesh::glass_group + 1).empty());
    const std::vector<mesh::Quad> bare_ground = quads(2, 0, mesh::plant_group);
    fill({{8, 0, 8}, {23, 19, 23}}, "glass");
    EXPECT_EQ(quads(2, 0, mesh::plant_group), bare_ground);
    EXPECT_EQ(quads(2, mesh::glass_group, mesh::glass_group + 1).size(), 5);
}

}  // namespace
}  // namespace fieldstone::world
