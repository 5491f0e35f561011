#include "exchange/scene/instances.h"

#include <set>

#include <fmt/format.h>

#include "base/box_geometry.h"
#include "exchange/meshes.h"
#include "library/generators.h"
#include "support/model_files.h"
#include "voxel/edit_overlay.h"

namespace fieldstone::exchange {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

class Instancing : public ::testing::Test {
protected:
    using Cells = std::set<std::array<int, 3>>;

    /// Palms do not depend on a hash, and opaque leaves have no faces inside the crown.
    static constexpr std::string_view palms =
        "[[trees]]\nshape = 'palm'\nleaves = 'bricks'\nheight = [4, 6]\nradius = [2, 3]\nspacing = 9\n";
    static constexpr std::string_view oaks = "[[trees]]\nheight = [4, 12]\nradius = [2, 5]\nspacing = 8\n";
    static constexpr std::string_view poppies = "[[plants]]\nblock = 'poppy'\non = 'stone'\nchance = 0.3\n";
    static constexpr Box field{{-21, 25, -13}, {26, 55, 36}};

    [[nodiscard]] Region land(std::string_view rules, const Box& box = field, std::string_view solid = "y < 30") const {
        write_file(folder / "a.toml", fmt::format("version = 2\n[terrain]\nsolid = '{}'\n{}", solid, rules));
        return {Terrain(Recipe::load(folder / "a.toml")), box};
    }

    /// A lopsided model with a poppy on it, whose lowest layer is buried.
    [[nodiscard]] Region land_with_models() const {
        namespace nbt = testing::nbt;
        std::string file =
            nbt::sponge(2, {3, 3, 2}, {{"minecraft:air", 0}, {"minecraft:bricks", 1}, {"minecraft:poppy", 2}},
                        {1, 1, 1, 1, 0, 0, 1, 1, 0, 1, 0, 0, 1, 2, 0, 0, 0, 0});
        file.insert(file.size() - 1, nbt::tag(10, "Metadata",
                                              nbt::tag(3, "WEOffsetX", nbt::number(-1, 4)) +
                                                  nbt::tag(3, "WEOffsetY", nbt::number(-1, 4)) +
                                                  nbt::tag(3, "WEOffsetZ", nbt::number(0, 4)) + '\0'));
        write_file(folder / "a.schem", testing::gzipped(file));
        return land("[[trees]]\nmodel = 'a.schem'\nspacing = 7\n");
    }

    Instances find(const Region& region, const InstanceLimits& limits = {}) {
        return find_instances({region, no_file, options, progress}, limits);
    }

    static BlockPos foot_in_world(const Placement& placement, const Box& box = field) {
        return box.min + glm::ivec3(placement.position);
    }

    static void add_triangles(const auto& patch, const Placement& placement, std::vector<testing::Triangle>& all) {
        for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) {
                return placement.place(patch.vertices[patch.indices[i + k]].position);
            };
            all.push_back({corner(0), corner(1), corner(2)});
        }
    }

    /// The cut trees are asked for in two parts.
    static std::vector<testing::Triangle> cut_triangles_of(const Instances& found) {
        std::vector<testing::Triangle> all;
        const Box& box = found.remains.box;
        for (const Box& part : {Box{box.min, {box.max.x, 0, 4}}, Box{{box.min.x, 0, 5}, box.max}}) {
            for (const auto& entry : found.cut_trees_in(part)) {
                add_triangles(entry.second, {}, all);
            }
        }
        return all;
    }

    static std::vector<testing::Triangle> triangles_of(const Instances& found) {
        std::vector<testing::Triangle> all = cut_triangles_of(found);
        for (const Placement& placement : found.placements) {
            for (const auto& entry : found.meshes[placement.mesh].patches) {
                add_triangles(entry.second, placement, all);
            }
        }
        return all;
    }

    static Cells cells_where(const Region& region, bool (Block::*passes)() const) {
        Cells cells;
        for_each_block(region, [&](BlockPos at, Block block) {
            if ((block.*passes)()) {
                cells.insert({at.x, at.y, at.z});
            }
        });
        return cells;
    }

    /// The cells that the triangles enclose, by the winding number of a point in each, and those of the remains.
    static Cells solid_cells_of(const Instances& found) {
        const Box& box = found.remains.box;
        std::map<std::array<int, 3>, int> windings;
        for (const testing::Triangle& t : triangles_of(found)) {
            const int sign = testing::area_of(t).y > 0 ? 1 : -1;
            const glm::ivec3 low = glm::min(glm::min(t[0], t[1]), t[2]);
            const glm::ivec3 high = glm::max(glm::max(t[0], t[1]), t[2]) + 0.5;
            for_each_position({{low.x, 0, low.z}, {high.x, high.y - 1, high.z}}, [&](BlockPos cell) {
                const glm::dvec3 point = corner_of(cell) + glm::dvec3(0.413, 0, 0.671);
                const auto is_within = [&](int a, int b) { return sign * testing::area_of({t[a], t[b], point}).y > 0; };
                if (is_within(0, 1) && is_within(1, 2) && is_within(2, 0)) {
                    windings[{box.min.x + cell.x, box.min.y + cell.y, box.min.z + cell.z}] += sign;
                }
            });
        }
        Cells cells = cells_where(found.remains, &Block::is_solid);
        for (const auto& [cell, winding] : windings) {
            if (winding > 0) {
                cells.insert(cell);
            }
        }
        return cells;
    }

    static Cells plant_cells_of(const Instances& found) {
        Cells cells;
        for (const Placement& placement : found.placements) {
            if (const BlockPos at = foot_in_world(placement, found.remains.box);
                found.meshes[placement.mesh].is_plant) {
                EXPECT_TRUE(cells.insert({at.x, at.y, at.z}).second);
            }
        }
        return cells;
    }

    static void expect_within_box(const Instances& found) {
        const glm::dvec3 size = dimensions_of(found.remains.box);
        for (const testing::Triangle& triangle : triangles_of(found)) {
            for (const glm::dvec3 corner : triangle) {
                ASSERT_LT(glm::distance(corner, glm::clamp(corner, glm::dvec3(0), size)), 1e-4);
            }
        }
    }

    testing::TemporaryFolder folder;
    std::filesystem::path no_file;
    ExportOptions options;
    Progress progress;
};

TEST_F(Instancing, GivesTheWorldsBlocksWhereverTheBoxCutsTrees) {
    for (const Box& box : {field, Box{field.min, {26, 34, 36}}, Box{{-21, 33, -13}, field.max}}) {
        const Region region = land(std::string(palms) + std::string(poppies), box, "y < 30 + 3 * sin(x / 5)");
        const Instances found = find(region);
        EXPECT_EQ(solid_cells_of(found), cells_where(region, &Block::is_solid));
        EXPECT_EQ(plant_cells_of(found), cells_where(region, &Block::is_plant));
        EXPECT_THAT(cells_where(found.remains, &Block::is_plant), ::testing::IsEmpty());
        EXPECT_FALSE(cut_triangles_of(found).empty());
        expect_within_box(found);
    }
}

TEST_F(Instancing, SharesAMeshAmongTreesOfOneSizeAndLeavesBareGround) {
    const Instances found = find(land(palms));
    EXPECT_LE(found.meshes.size(), 6);
    EXPECT_GT(found.placements.size(), 15);
    EXPECT_THAT(found.notes, ::testing::ElementsAre(HasSubstr("share a mesh")));
    EXPECT_EQ(census_of(found.remains).solid, 48 * 5 * 50);
}

TEST_F(Instancing, KeepsWhatPlayersHaveDoneToTreesAndPlants) {
    Region region = land(palms);
    const Instances before = find(region);
    EditOverlay edits;
    const BlockPos felled = foot_in_world(before.placements[0]);
    for_each_position({felled + glm::ivec3(-3, 0, -3), felled + glm::ivec3(3, 8, 3)},
                      [&](BlockPos at) { edits.set(at, blocks::air); });
    edits.set(foot_in_world(before.placements[5]) + glm::ivec3(0, 1, 0), blocks::air);
    edits.set(foot_in_world(before.placements[9]), Block::named("daisy"));
    edits.set(foot_in_world(before.placements[12]) + glm::ivec3(1, 0, 0), blocks::stone);
    region.edits = edits.snapshot();
    const Instances found = find(region);
    EXPECT_EQ(solid_cells_of(found), cells_where(region, &Block::is_solid));
    EXPECT_THAT(plant_cells_of(found), ::testing::SizeIs(1));
    EXPECT_THAT(found.placements,
                Contains(::testing::Field(&Placement::position, before.placements[12].position)));  // it is untouched
}

TEST_F(Instancing, PlacesOneMeshOfAModelInEveryTurnAndMakesRoomForItsBuriedPart) {
    const Region region = land_with_models();
    const Instances found = find(region);
    ASSERT_EQ(found.meshes.size(), 1);
    EXPECT_EQ(found.meshes[0].name, "model_1");
    EXPECT_THAT(found.notes, ::testing::IsEmpty());
    for (int turns = 0; turns < 4; ++turns) {
        EXPECT_THAT(found.placements, Contains(::testing::Field(&Placement::turns, turns)));
    }
    EXPECT_EQ(solid_cells_of(found), cells_where(region, &Block::is_solid));
    EXPECT_FALSE(cells_where(region, &Block::is_plant).empty());
    EXPECT_EQ(census_of(found.remains).solid, census_of(region).blocks.at("stone"));
    EXPECT_LT(census_of(found.remains).solid, 48 * 5 * 50);
}

TEST_F(Instancing, KeepsAnyLimitOnTrianglesAndStaysInTheBox) {
    for (const Region& region : {land(std::string(oaks) + std::string(poppies)), land_with_models()}) {
        for (const std::uint64_t limit : {0, 3, 20, 60, 400, 3000}) {
            const Instances found = find(region, {.triangles = limit});
            std::uint64_t triangles = cut_triangles_of(found).size();
            for (const InstancedMesh& mesh : found.meshes) {
                for (const auto& entry : mesh.patches) {
                    triangles += entry.second.indices.size() / 3;
                }
            }
            EXPECT_EQ(found.triangles, triangles);
            EXPECT_LE(triangles, limit);
            expect_within_box(found);
        }
    }
}

TEST_F(Instancing, ATightLimitLosesNoWholeTreeAndSaysWhatItChanged) {
    const Region region = land(oaks);
    const Instances tight = find(region, {.triangles = 100});
    EXPECT_EQ(tight.meshes.size(), 1);
    for (const Placement& placement : find(region).placements) {
        EXPECT_THAT(tight.placements, Contains(::testing::Field(&Placement::position, placement.position)));
    }
    EXPECT_THAT(tight.notes, Contains(HasSubstr("coarser")));
    EXPECT_THAT(tight.notes, Contains(HasSubstr("no room for")));
}

TEST_F(Instancing, StandsOnSmoothGround) {
    options.is_smooth = true;
    const Instances found = find(land(std::string(palms) + std::string(poppies), field, "y < 30.3 + x / 7"));
    ASSERT_GT(found.placements.size(), 500);
    for (const Placement& placement : found.placements) {
        const glm::dvec3 foot = corner_of(field.min) + glm::dvec3(placement.position);
        const double downhill = found.meshes[placement.mesh].is_plant ? 0 : 0.5;
        EXPECT_NEAR(foot.y, 30.3 + (foot.x - downhill) / 7 - 0.025, 0.026);
    }
}

TEST_F(Instancing, APlacedPlantStandsOnWhatThePlayerLeftUnderIt) {
    options.is_smooth = true;
    Region region = land("", field, "y < 29.75");
    EditOverlay edits;
    edits.set({0, 30, 0}, Block::named("daisy"));
    edits.set({5, 31, 0}, blocks::stone);
    edits.set({5, 32, 0}, Block::named("poppy"));
    region.edits = edits.snapshot();
    const Instances found = find(region);
    ASSERT_EQ(found.placements.size(), 2);
    for (const Placement& placement : found.placements) {
        EXPECT_NEAR(field.min.y + placement.position.y, found.meshes[placement.mesh].name == "daisy" ? 29.75 : 32,
                    0.04);
    }
}

TEST_F(Instancing, ThinsEvenlyAndAlikeOnAnyThreads) {
    const Region region = land(std::string(palms) + std::string(poppies), {{0, 28, 0}, {127, 40, 63}});
    const auto positions_on = [&](int threads) {
        options.threads = threads;
        const Instances found = find(region, {.trees = 0, .plants = 400});
        EXPECT_THAT(found.notes, Contains(HasSubstr("thinned evenly to 400 plants")));
        std::vector<glm::vec3> positions(found.placements.size());
        std::ranges::transform(found.placements, positions.begin(), &Placement::position);
        return positions;
    };
    const std::vector<glm::vec3> positions = positions_on(1);
    EXPECT_EQ(positions.size(), 400);
    EXPECT_EQ(positions, positions_on(3));
    for (int strip = 0; strip < 4; ++strip) {
        const auto count = std::ranges::count(positions, strip, [](glm::vec3 p) { return static_cast<int>(p.x) / 32; });
        EXPECT_THAT(count, ::testing::AllOf(::testing::Gt(70), ::testing::Lt(130)));
    }
}

TEST_F(Instancing, FindsThePlantsOnAGeneratorsTerrain) {
    EditOverlay edits;
    edits.set({0, 30, 0}, Block::named("fern"));
    const Region region{Terrain(testing::terraces(false)), field, edits.snapshot()};
    const Instances found = find(region);
    EXPECT_EQ(plant_cells_of(found), (Cells{{0, 30, 0}}));
    EXPECT_EQ(cells_where(found.remains, &Block::is_solid), cells_where(region, &Block::is_solid));
}

TEST_F(Instancing, TakesTheStepsThatItAnnouncesAndCanBeCancelled) {
    const Region region = land(palms);
    progress.expect(2 * steps_to_find_instances({region, no_file, options, progress}));
    find(region);
    EXPECT_EQ(progress.fraction(), 0.5);
    progress.cancel();
    EXPECT_THROW(find(region), Cancelled);
}

}  // namespace
}  // namespace fieldstone::exchange
