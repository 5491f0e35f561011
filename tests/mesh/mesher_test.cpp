#include "mesh/mesher.h"

#include <algorithm>
#include <tuple>

#include <gtest/gtest.h>

#include "fieldstone/terrain.h"
#include "light/lighter.h"
#include "support/grids.h"
#include "support/plain_mesher.h"
#include "support/random_chunks.h"
#include "support/rounds.h"
#include "terrain/chunk_generator.h"

namespace fieldstone::mesh {
namespace {

using testing::neighbourhood_of;

/// The single faces that quads cover. A merged quad's shading is right only if it does not vary along the merge.
std::vector<Quad> single_faces(const std::vector<Quad>& quads) {
    std::vector<Quad> faces;
    for (const Quad quad : quads) {
        const Occlusion corners = quad.occlusion();
        EXPECT_TRUE(quad.width() == 1 || (corners & 0x33) == (corners >> 2 & 0x33));
        EXPECT_TRUE(quad.height() == 1 || (corners & 0x0f) == corners >> 4);
        const CornerLights lights = quad.lights();
        EXPECT_TRUE(quad.width() == 1 || (lights & 0xffff0000ffffU) == (lights >> 16 & 0xffff0000ffffU));
        EXPECT_TRUE(quad.height() == 1 || (lights & 0xffffffffU) == lights >> 32);
        for (int i = 0; i < quad.width() * quad.height(); ++i) {
            const glm::ivec3 step = u_of(quad.face()) * (i % quad.width()) + v_of(quad.face()) * (i / quad.width());
            const LocalPos at{quad.first().x + step.x, quad.first().y + step.y, quad.first().z + step.z};
            faces.emplace_back(at, 1, 1, quad.face(), quad.block(), corners, lights).set_wet(quad.is_wet());
        }
    }
    std::ranges::sort(faces, {}, [](Quad q) { return std::tuple(q.first().y, q.first().z, q.first().x, q.face()); });
    return faces;
}

int group_of(Quad quad) {
    switch (quad.block().kind()) {
        case Block::Kind::liquid: return liquid_group;
        case Block::Kind::glass: return glass_group;
        case Block::Kind::plant: return plant_group;
        case Block::Kind::foliage: return foliage_group(quad.face());
        default: return opaque_group(quad.face());
    }
}

void expect_same_as_plain(Mesher& mesher, const Neighbourhood& chunks, testing::Random& random) {
    light::Lighter lighter;
    const light::ChunkLight& light = lighter.light(chunks, testing::random_skyline(chunks, random), 0);
    Mesh mesh;
    mesher.build(chunks, light, mesh);
    std::vector<Quad> plain;
    testing::mesh_plainly(testing::PaddedBlocks(chunks), plain, &light);
    ASSERT_TRUE(single_faces(mesh.quads) == plain);
    ASSERT_TRUE(plain.empty() || !is_faceless(chunks));
    ASSERT_EQ(mesh.starts.back(), mesh.quads.size());
    for (std::uint32_t i = 0; i < mesh.quads.size(); ++i) {
        const int group = group_of(mesh.quads[i]);
        ASSERT_TRUE(mesh.starts[group] <= i && i < mesh.starts[group + 1]);
    }
}

TEST(Mesher, CoversExactlyThePlainMeshersFacesInRandomChunks) {
    Mesher mesher;
    testing::Random random(1);
    std::vector<ChunkRef> stock(60);
    std::ranges::generate(stock, [&] { return testing::random_chunk(random); });
    for (int trial = 0; trial < testing::rounds(60) && !HasFailure(); ++trial) {
        SCOPED_TRACE(trial);
        expect_same_as_plain(mesher, neighbourhood_of({}, [&](ChunkPos) { return random.pick(stock); }), random);
    }
}

TEST(Mesher, CoversExactlyThePlainMeshersFacesAmongThousandsOfColours) {
    testing::Random random(5);
    const ChunkRef colours = testing::chunk_from([&](BlockPos p) {
        return random.chance(0.3) ? blocks::air : Block::coloured(row_index(p.y, p.z) / 2 * 4 + p.x / 8);
    });
    ASSERT_GT(colours->palette().size(), 2000);
    Mesher mesher;
    for (const ChunkRef& chunk : {colours, testing::random_chunk(random)}) {
        expect_same_as_plain(mesher, neighbourhood_of({}, [&](ChunkPos) { return chunk; }), random);
    }
}

TEST(Mesher, CoarseQuadsAreFewerAndCoverAllThatIsNotBehindFoliage) {
    const Terrain terrain(Recipe::built_in("overworld"));
    terrain::ChunkGenerator generator(*terrain.compiled());
    const Neighbourhood chunks = neighbourhood_of({-23, 0, -23}, [&](ChunkPos p) { return generator.generate(p); });
    testing::Random random(3);
    light::Lighter lighter;
    const light::ChunkLight& light = lighter.light(chunks, testing::random_skyline(chunks, random), 0);
    while (light.is_plain()) {
        std::ignore = lighter.light(chunks, testing::random_skyline(chunks, random), 0);
    }
    Mesher mesher;
    Mesh mesh;
    mesher.build(chunks, light, mesh);
    const std::vector<Quad> detailed = mesh.quads;
    mesher.add_coarse(mesh);
    const std::vector<Quad> coarse(mesh.quads.begin() + std::ssize(detailed), mesh.quads.end());

    const testing::PaddedBlocks blocks(chunks);
    std::vector<Quad> expected;
    for (const Quad face : single_faces(detailed)) {
        const BlockPos front = BlockPos{face.first().x, face.first().y, face.first().z} + normal_of(face.face());
        const int level = light.level(light::sky_channel, {front.x, front.y, front.z});
        const int shown = level == 15 ? 15 : level / 8 * 12;
        if (face.block().is_dense() && !blocks.at(front)->is_dense()) {
            expected
                .emplace_back(face.first(), 1, 1, face.face(), face.block(), coarse_occlusion(face.face()),
                              full_sky_light / 15 * shown)
                .set_wet(face.is_wet());
        }
    }
    EXPECT_GT(expected.size(), 1000);
    EXPECT_TRUE(single_faces(coarse) == expected);
    EXPECT_LT(coarse.size(), detailed.size() * 2 / 3);
}

TEST(Mesher, CoversExactlyThePlainMeshersFacesInTheOverworld) {
    const Terrain terrain(Recipe::built_in("overworld"));
    terrain::ChunkGenerator generator(*terrain.compiled());
    Mesher mesher;
    testing::Random random(2);
    for (const ChunkPos centre : {ChunkPos{-27, 0, -27}, {-13, 1, -3}, {-4, -1, 4}, {-10, -1, -28}, {0, -3, 0}}) {
        expect_same_as_plain(mesher, neighbourhood_of(centre, [&](ChunkPos p) { return generator.generate(p); }),
                             random);
    }
}

Mesh mesh_in_air(const ChunkRef& centre) {
    Mesh mesh;
    Mesher().build(
        neighbourhood_of({}, [&](ChunkPos p) { return p == ChunkPos() ? centre : std::make_shared<const Chunk>(); }),
        {}, mesh);
    return mesh;
}

TEST(Mesher, MergesAFullChunkIntoSixQuadsAndACheckerboardIntoNone) {
    EXPECT_EQ(mesh_in_air(std::make_shared<const Chunk>(blocks::stone)).quads.size(), 6);
    EXPECT_EQ(mesh_in_air(std::make_shared<const Chunk>(blocks::water)).quads.size(), 6);
    const auto checker = [](BlockPos p) { return testing::stone_if((p.x + p.y + p.z) % 2 == 0); };
    EXPECT_EQ(mesh_in_air(testing::chunk_from(checker)).quads.size(), 6 * chunk_volume / 2);
}

TEST(Mesher, TheFloorAlongAWallIsOneQuadWithTwoDarkCorners) {
    const Mesh mesh =
        mesh_in_air(testing::chunk_from([](BlockPos p) { return testing::stone_if(p.y == 0 || p.z == 0); }));
    EXPECT_EQ(std::ranges::count(mesh.quads, Quad({1, 0, 1}, 30, 1, Face::pos_y, blocks::stone, 0b00'00'10'10)), 1);
}

}  // namespace
}  // namespace fieldstone::mesh
