#include <set>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/boxes.h"
#include "fieldstone/custom_block.h"
#include "light/lighter.h"
#include "mesh/mesher.h"
#include "support/plain_mesher.h"
#include "support/random.h"
#include "support/random_chunks.h"
#include "support/rounds.h"
#include "support/shaped_blocks.h"
#include "voxel/chunk_builder.h"

namespace fieldstone::mesh {
namespace {

Mesh mesh_among_air(const ChunkBuilder& builder) {
    const ChunkRef air = std::make_shared<const Chunk>();
    Neighbourhood chunks = testing::neighbourhood_of({}, [&](ChunkPos /*at*/) { return ChunkRef(air); });
    chunks.at({0, 0, 0}) = builder.build();
    Mesh mesh;
    std::make_unique<Mesher>()->build(chunks, {}, mesh);
    return mesh;
}

/// The numbers of quads of cubes, of shapes, of shaped glass and of water, in a row of blocks along x.
std::array<std::uint32_t, 4> quads_of_row(const std::vector<std::string>& names) {
    ChunkBuilder builder;
    for (int x = 0; x < std::ssize(names); ++x) {
        builder.set({x + 1, 1, 1}, Block::named(names[x]));
    }
    const GroupStarts starts = mesh_among_air(builder).starts;
    return {starts[shape_group], starts[shape_group + 1] - starts[shape_group],
            starts[shaped_glass_group + 1] - starts[shaped_glass_group], starts.back() - starts[liquid_group]};
}

TEST(ShapeMesher, LeavesOutWhatNeighboursHide) {
    using Counts = std::array<std::uint32_t, 4>;
    EXPECT_EQ(quads_of_row({"stone_slab"}), (Counts{0, 6, 0, 0}));
    EXPECT_EQ(quads_of_row({"stone_slab", "marble_slab"}), (Counts{0, 10, 0, 0}));
    EXPECT_EQ(quads_of_row({"stone_slab", "marble_slab[type=top]"}), (Counts{0, 12, 0, 0}));
    EXPECT_EQ(quads_of_row({"stone_slab", "stone"}), (Counts{6, 5, 0, 0}));
    EXPECT_EQ(quads_of_row({"stone_upright_slab[facing=east]", "stone"}), (Counts{5, 5, 0, 0}));
    EXPECT_EQ(quads_of_row({"stone_slab", "glass_slab"}), (Counts{0, 6, 5, 0}));
    EXPECT_EQ(quads_of_row({"glass_slab", "red_glass_slab"}), (Counts{0, 0, 10, 0}));
    EXPECT_EQ(quads_of_row({"stone_slab[waterlogged=true]"}), (Counts{0, 6, 0, 5}));
    EXPECT_EQ(quads_of_row({"stone_fence[waterlogged=true]", "water"}), (Counts{0, 6, 0, 10}));
}

/// Random blocks with shaped blocks strewn among them: of a few kinds, or of more than one byte can number.
ChunkRef chunk_with_shapes(testing::Random& random, const std::vector<Block>& states) {
    std::vector<Block> kinds(random.pick(std::array{2, 10, 400}));
    std::ranges::generate(kinds, [&] { return random.pick(states); });
    ChunkBuilder builder(*testing::random_chunk(random));
    const int low = random.pick(std::array{0, 22});
    for (int count = 0; count < 800; ++count) {
        const auto coordinate = [&] { return (low + random.integer(0, 11)) % chunk_size; };
        const LocalPos cell{coordinate(), coordinate(), coordinate()};
        builder.set(cell, random.pick(kinds));
    }
    return builder.build();
}

/// A shape of 16 separate posts, which has more faces than one `ShapePiece`.
Block register_posts() {
    std::string definition;
    for (int post = 0; post < 16; ++post) {
        const int x = post % 4 * 4 + 1;
        const int z = post / 4 * 4 + 1;
        definition += fmt::format("box {} 0 {} {} 16 {}\n", x, z, x + 2, z + 2);
    }
    register_shape("test.posts", definition);
    return Block::named("stone_test.posts");
}

TEST(ShapeMesher, MakesExactlyThePlainMeshersQuadsInRandomChunks) {
    testing::Random random(4);
    std::vector<Block> states = testing::every_state_of(blocks::stone);
    std::ranges::copy(testing::every_state_of(Block::named("red_glass")), std::back_inserter(states));
    static const Block posts = register_posts();
    states.insert(states.end(), 100, posts);
    states.insert(states.end(), 100, Block::named("stone_slab[waterlogged=true]"));
    ASSERT_GT(shapes::parts_of(posts).geometry->faces.size(), ShapePiece::most_faces);
    std::vector<ChunkRef> stock(20);
    std::ranges::generate(stock, [&] { return chunk_with_shapes(random, states); });
    const auto mesher = std::make_unique<Mesher>();
    light::Lighter lighter;
    Mesh mesh;
    for (int trial = 0; trial < testing::rounds(20) && !HasFailure(); ++trial) {
        SCOPED_TRACE(trial);
        const Neighbourhood chunks = testing::neighbourhood_of({}, [&](ChunkPos /*at*/) { return random.pick(stock); });
        const light::ChunkLight light =
            trial % 4 == 0 ? light::ChunkLight() : lighter.light(chunks, testing::random_skyline(chunks, random), 0);
        mesher->build(chunks, light, mesh);
        for (const int group : {shape_group, shaped_glass_group}) {
            const std::vector<Quad> made(mesh.quads.begin() + mesh.starts[group],
                                         mesh.quads.begin() + mesh.starts[group + 1]);
            const std::vector<Quad> plain =
                testing::mesh_shapes_plainly(testing::PaddedBlocks(chunks), light, group == shaped_glass_group);
            EXPECT_TRUE(made == plain) << made.size() << " quads for " << plain.size();
        }
    }
}

/// The cells whose face towards a side is among the opaque cubes of a mesh.
ChunkMask cubes_shown(const Mesh& mesh, Face side) {
    ChunkMask cells{};
    for (std::uint32_t i = mesh.starts[opaque_group(side)]; i < mesh.starts[opaque_group(side) + 1]; ++i) {
        const Quad quad = mesh.quads[i];
        for (int face = 0; face < quad.width() * quad.height(); ++face) {
            const glm::ivec3 step = u_of(side) * (face % quad.width()) + v_of(side) * (face / quad.width());
            cells[row_index(quad.first().y + step.y, quad.first().z + step.z)] |= row_bits[quad.first().x + step.x];
        }
    }
    return cells;
}

TEST(ShapeMesher, ACubeLosesExactlyTheFacesThatItsNeighboursClose) {
    testing::Random random(5);
    std::vector<Block> kinds{blocks::stone, blocks::stone, blocks::air, Block::named("stone_slab"),
                             Block::named("stone_slab[type=top]")};
    for (const char* const facing : {"north", "east", "south", "west"}) {
        kinds.push_back(Block::named(fmt::format("stone_upright_slab[facing={}]", facing)));
    }
    ChunkBuilder builder;
    for_each_position(box_of({}), [&](BlockPos p) { builder.set(local_of(p), random.pick(kinds)); });
    const ChunkRef chunk = builder.build();
    const Mesh mesh = mesh_among_air(builder);
    for (const Face side : all_faces) {
        ChunkMask open{};
        for_each_position(box_of({}), [&](BlockPos p) {
            const BlockPos beyond = p + normal_of(side);
            const Block front = box_of({}).contains(beyond) ? chunk->at(local_of(beyond)) : blocks::air;
            if (chunk->at(local_of(p)) == blocks::stone && !front.is_opaque() &&
                !shapes::closes(front, opposite(side))) {
                open[row_index(p.y, p.z)] |= row_bits[p.x];
            }
        });
        EXPECT_TRUE(cubes_shown(mesh, side) == open) << index_of(side);
    }
}

TEST(ShapeMesher, NoLightShowsThroughARoofOfSlopes) {
    ChunkBuilder builder;
    for_each_position(box_of({}), [&](BlockPos p) {
        builder.set(local_of(p), p.y == p.z ? Block::named("stone_slope[facing=south]") : blocks::air);
    });
    builder.set({16, 15, 17}, Block::named("lamp"));
    const Neighbourhood chunks = testing::neighbourhood_of({}, [&](ChunkPos at) {
        return at == ChunkPos() ? builder.build() : std::make_shared<const Chunk>(blocks::stone);
    });
    light::Lighter lighter;
    Mesh mesh;
    std::make_unique<Mesher>()->build(chunks, lighter.light(chunks, {}, 0), mesh);
    const std::vector<shapes::Polygon> polygons = shapes::numbered_polygons();
    std::array<bool, 6> is_lit{};
    for (std::uint32_t i = mesh.starts[shape_group]; i < mesh.starts[shape_group + 1]; ++i) {
        is_lit[index_of(shapes::side_of(polygons[mesh.quads[i].polygon()]))] |=
            mesh.quads[i].lights() != full_sky_light;
    }
    EXPECT_TRUE(is_lit[index_of(Face::neg_y)]);
    EXPECT_FALSE(is_lit[index_of(Face::pos_y)]);
}

/// A closed room on a floor, whose walls are upright slabs that are flush with its roof's edge.
ChunkRef room_of_slabs() {
    ChunkBuilder builder;
    const Box room{{8, 1, 8}, {23, 4, 23}};
    for_each_position(box_of({}), [&](BlockPos p) {
        if (p.y == 0 || (room.contains(p) && (p.y == room.max.y || p.z == room.min.z || p.z == room.max.z))) {
            builder.set(local_of(p), blocks::stone);
        } else if (room.contains(p) && (p.x == room.min.x || p.x == room.max.x)) {
            builder.set(local_of(p), Block::named(p.x == room.min.x ? "stone_upright_slab[facing=west]"
                                                                    : "stone_upright_slab[facing=east]"));
        }
    });
    builder.set({7, 1, 16}, Block::named("lamp"));
    return builder.build();
}

TEST(ShapeMesher, NoFaceMergesWithOneThatAWallOfSlabsHasLeftDark) {
    const Neighbourhood chunks = testing::neighbourhood_of(
        {}, [](ChunkPos at) { return at == ChunkPos() ? room_of_slabs() : std::make_shared<const Chunk>(); });
    light::Skyline skyline;
    std::ranges::fill(skyline, std::make_shared<light::ColumnTops>());
    const auto tops = std::make_shared<light::ColumnTops>();
    for_each_position(box_of({}), [&](BlockPos p) {
        tops->at(p.x, p.z) =
            light::shades(chunks.centre().at(local_of(p))) ? std::max(p.y, tops->at(p.x, p.z)) : tops->at(p.x, p.z);
    });
    skyline[4] = tops;
    light::Lighter lighter;
    const light::ChunkLight& light = lighter.light(chunks, skyline, 0);
    ASSERT_EQ(light.level(light::sky_channel, {8, 1, 12}), 0);
    ASSERT_EQ(light.level(light::sky_channel, {7, 1, 12}), light::brightest);
    Mesh mesh;
    std::make_unique<Mesher>()->build(chunks, light, mesh);
    for (std::uint32_t i = mesh.starts[opaque_group(Face::pos_y)]; i < mesh.starts[foliage_group(Face::pos_y)]; ++i) {
        const Quad quad = mesh.quads[i];
        for (int face = 0; face < quad.width() * quad.height(); ++face) {
            const LocalPos front{quad.first().x + face % quad.width(), quad.first().y + 1,
                                 quad.first().z + face / quad.width()};
            EXPECT_EQ(quad.lights() == 0, light.level(light::sky_channel, front) == 0) << front.x << "," << front.z;
        }
    }
}

/// The squares of a side that a block's boxes reach, found without its faces. A slope has no boxes.
shapes::SideMask reached_by(Block block, Face side) {
    const shapes::Geometry& geometry = *shapes::parts_of(block).geometry;
    shapes::SideMask mask = geometry.has_loose_faces ? geometry.covered[index_of(side)] : shapes::SideMask();
    const int axis = axis_of(side);
    for (const auto& [box, material] : geometry.boxes) {
        const bool reaches = is_positive(side) ? box.high[axis] == shapes::sixteenths : box.low[axis] == 0;
        for (int i = 0; i < static_cast<int>(mask.size()) && reaches; ++i) {
            const int first = axis == 0 ? 1 : 0;
            const int u = i % shapes::sixteenths;
            const int v = i / shapes::sixteenths;
            mask[i] = mask[i] || (u >= box.low[first] && u < box.high[first] && v >= box.low.z && v < box.high.z);
        }
    }
    return mask;
}

/// Blocks with the same faces in a side mesh alike there, so one stands for all of them.
std::vector<Block> distinct_along(Face side) {
    std::set<std::vector<int>> seen;
    std::vector<Block> distinct;
    for (const Block block : testing::every_state_of(blocks::stone)) {
        for (const Face own : {side, opposite(side)}) {
            std::vector key{index_of(own)};
            for (const shapes::ShapeFace& face : shapes::parts_of(block).geometry->faces) {
                if (face.side == own && face.is_on_side) {
                    key.push_back(face.number);
                }
            }
            if (seen.insert(key).second) {
                distinct.push_back(block);
            }
        }
    }
    return distinct;
}

/// Meshes a block between two of each of the others.
void expect_no_face_missing(Block middle, const std::vector<Block>& others, Face side) {
    const auto place = [&](int index, int step) {
        const int row = 2 * (index % 16);
        return side == Face::pos_x ? LocalPos{step, row, 2 * (index / 16)} : LocalPos{row, step, 2 * (index / 16)};
    };
    ChunkBuilder builder;
    for (int index = 0; index < std::ssize(others); ++index) {
        builder.set(place(index, 0), others[index]);
        builder.set(place(index, 1), middle);
        builder.set(place(index, 2), others[index]);
    }
    std::vector<std::vector<int>> drawn(chunk_volume);
    const auto drawn_at = [&](LocalPos at) -> auto& {
        return drawn[row_index(at.y, at.z) * chunk_size + at.x];
    };
    const Mesh mesh = mesh_among_air(builder);
    for (const Quad quad : mesh.quads) {
        drawn_at(quad.first()).push_back(quad.polygon());
    }
    for (int index = 0; index < std::ssize(others); ++index) {
        for (const shapes::ShapeFace& face : shapes::parts_of(middle).geometry->faces) {
            ASSERT_TRUE(std::ranges::count(drawn_at(place(index, 1)), face.number) > 0 ||
                        (face.is_on_side && axis_of(face.side) == axis_of(side) &&
                         (face.touched & ~reached_by(others[index], opposite(face.side))).none()))
                << middle.name() << " beside " << others[index].name();
        }
    }
}

/// Turns and mirrors make every other side like one of these two.
TEST(ShapeMesher, NoFaceIsMissingBesideAnyOtherShape) {
    for (const Face side : {Face::pos_x, Face::pos_y}) {
        const std::vector<Block> distinct = distinct_along(side);
        ASSERT_LE(distinct.size(), 256);
        for (const Block middle : distinct) {
            expect_no_face_missing(middle, distinct, side);
        }
    }
}

}  // namespace
}  // namespace fieldstone::mesh
