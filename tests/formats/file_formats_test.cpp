#include "formats/file_formats.h"

#include <gmock/gmock.h>

#include "formats/model_file.h"
#include "support/errors.h"
#include "support/model_files.h"
#include "support/temporary_folder.h"

namespace fieldstone::formats {
namespace {

/// A box of 40 x 2 x 3 cells that are counted as one block, and then read as another or the same.
BlockSource uniform_source(Block counted, Block read) {
    ChunkReader reader = [read](Stack stack, const ChunkVisitor& visit) {
        for (ChunkPos position = stack.low; position.y <= stack.high_y; ++position.y) {
            visit(position, std::make_shared<const Chunk>(read));
        }
    };
    return {.box = {{-5, -1, 0}, {34, 0, 2}},
            .threads = 2,
            .count_blocks =
                [counted] {
                    return BlockCounts{{counted, 240}};
                },
            .make_reader = [reader] { return reader; }};
}

std::filesystem::path file_for(const FileFormat& format, const testing::TemporaryFolder& folder) {
    return folder / ("model" + std::string(format.extension));
}

TEST(FileFormats, AreListedForTheUserByWhatTheyCanDo) {
    EXPECT_EQ(readable_extensions(), ".vox, .schem, .schematic, .litematic, .nbt or .mca");
    EXPECT_EQ(writable_extensions(), ".glb, .obj, .stl, .3mf, .vox, .schem, .litematic or .nbt");
    EXPECT_EQ(engine_extensions(), ".glb or .obj");
    EXPECT_EQ(printable_extensions(), ".stl or .3mf");
}

TEST(FileFormats, AreChosenForWritingByAnExtensionInAnyCase) {
    EXPECT_EQ(format_to_write("a.b.STL").extension, ".stl");
    EXPECT_THAT(testing::error_of([] { return format_to_write("a.schematic"); }),
                ::testing::HasSubstr("must end in one of .glb"));
}

TEST(FileFormats, ReadBackTheBlocksThatTheyWroteFromASourceThatIsNoWorld) {
    const testing::TemporaryFolder folder;
    for (const FileFormat& format : file_formats) {
        if (format.write_blocks != nullptr && format.read != nullptr) {
            format.write_blocks(uniform_source(blocks::stone, blocks::stone), file_for(format, folder));
            const testing::Cells cells = testing::cells_of(load_model(file_for(format, folder)));
            EXPECT_EQ(cells.size(), 240) << format.extension;
            EXPECT_TRUE(cells.contains({39, 1, 2})) << format.extension;
        }
    }
}

TEST(FileFormats, WriteNothingIfTheBlocksChangeAfterTheyWereCounted) {
    const testing::TemporaryFolder folder;
    for (const FileFormat& format : file_formats) {
        if (format.write_blocks != nullptr) {
            const std::filesystem::path file = file_for(format, folder);
            const BlockSource source = uniform_source(blocks::stone, blocks::water);
            EXPECT_THAT(testing::error_of([&] { return format.write_blocks(source, file); }),
                        ::testing::HasSubstr("someone built in the box"));
            EXPECT_FALSE(exists(file)) << format.extension;
        }
    }
}

}  // namespace
}  // namespace fieldstone::formats
