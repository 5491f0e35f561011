// The limits of docs/limits.md that only a program reaches, each at its value and just past it.

#include <fmt/format.h>

#include "fieldstone/preview.h"
#include "library/library.h"
#include "store/chunk_codec.h"
#include "support/sites.h"
#include "support/temporary_folder.h"

namespace fieldstone::testing {
namespace {

TEST(LimitOfTheLibrary, CustomBlocksAndTheirNames) {
    const auto refusal = [](int number, int length) {
        const CustomBlock block{.name = fmt::format("a.{:0{}}", number, length - 2), .side = plain_texture({})};
        return error_of([&] { return register_block(block); });
    };
    EXPECT_THAT(refusal(0, 49), HasSubstr("48"));
    for (int number = 0; number < 400; ++number) {
        ASSERT_EQ(refusal(number, 48), "no error");
    }
    EXPECT_THAT(refusal(400, 48), HasSubstr("400"));
}

TEST(LimitOfTheLibrary, CustomBlocksOfOthers) {
    std::vector<BlockRecord> table;
    for (int number = 0; number <= 400; ++number) {
        table.push_back({fmt::format("other.block{}", number)});
    }
    const store::ChunkCodec codec(store::adopt_blocks(table));
    const auto refusal = [&](std::uint32_t id) {
        ByteReader no_more("");
        return error_of([&] { return codec.get_look(id, no_more); });
    };
    EXPECT_EQ(refusal(399), "no error");
    EXPECT_THAT(refusal(400), HasSubstr("400"));
}

TEST(LimitOfTheLibrary, CustomShapes) {
    const auto refusal = [](int number) {
        return error_of([&] { register_shape(fmt::format("a.shape{}", number), "box 0 0 0 16 3 16"); });
    };
    for (int number = 0; number < 64; ++number) {
        ASSERT_EQ(refusal(number), "no error");
    }
    EXPECT_THAT(refusal(64), HasSubstr("64"));
}

/// Earlier trials may have met a few shaped blocks.
TEST(LimitOfTheLibrary, ShapedBlocks) {
    const auto refusal = [](int number) {
        return error_of([&] { return Block::named(fmt::format("#{:06x}_slab", number)); });
    };
    int count = 0;
    while (count <= 1 << 20 && refusal(count) == "no error") {
        ++count;
    }
    EXPECT_GT(count, (1 << 20) - 100);
    EXPECT_THAT(refusal(count), HasSubstr("1048576"));
    EXPECT_EQ(refusal(0), "no error");
}

/// This tries only a mesh past the limit, since a mesh at the limit would not fit in the memory of these trials.
TEST(LimitOfTheLibrary, ArraysOfAMesh) {
    const Terrain noise(Recipe::from_formula("hash(x, z, y) < 0.5"));
    EXPECT_THAT(error_of([&] { return mesh_of({noise, {{}, {511, 127, 511}}}); }), HasSubstr("2 GiB"));
}

/// These too try only what is past the limit, since the files would take about 200 GB at it.
TEST(LimitOfTheLibrary, VerticesOfAnObjAndTrianglesOfAnStl) {
    const TemporaryFolder folder;
    const Region noise{Terrain(Recipe::from_formula("hash(x, z, y) < 0.5")), {{}, {2047, 511, 2047}}};
    EXPECT_THAT(error_of([&] { return export_region(noise, folder / "a.obj"); }), HasSubstr("2,147,483,647 vertices"));
    EXPECT_THAT(error_of([&] { return export_region(noise, folder / "a.stl"); }), HasSubstr("4,294,967,295 triangles"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(LimitOfTheLibrary, ChunksOfAPreview) {
    const TemporaryFolder folder;
    const Site site = site_on(store::Save::begin(Recipe::built_in("flat"), folder.path()));
    CommandPreviewer previewer(site, site.terrain());
    const auto refusal = [&](int chunks) {
        return error_of([&] { return previewer.preview(fmt::format("fill 0,0,0:{},31,31 gold", 32 * chunks - 1)); });
    };
    EXPECT_EQ(refusal(8192), "no error");
    EXPECT_THAT(refusal(8193), HasSubstr("8,192 chunks"));
}

}  // namespace
}  // namespace fieldstone::testing
