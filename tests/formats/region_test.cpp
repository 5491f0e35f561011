#include <fmt/format.h>
#include <gmock/gmock.h>
#include <zlib.h>

#include "base/files/files.h"
#include "formats/minecraft/world_reading/lz4_stream.h"
#include "formats/model_file.h"
#include "support/errors.h"
#include "support/random.h"
#include "support/region_files.h"
#include "support/temporary_folder.h"
#include "voxel/edit_source.h"
#include "voxel/imported/imported_blocks.h"

namespace fieldstone::formats {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
namespace mca = testing::region;

class RegionFiles : public ::testing::Test {
protected:
    /// The cell at a place in Minecraft's coordinates.
    static Block at(const Model& model, BlockPos place) {
        const BlockPos own = place + glm::ivec3(model.anchor.value_or(glm::dvec3()));
        const auto found = model.chunks.find(chunk_of(own));
        return found == model.chunks.end() ? as_generated : found->second->at(local_of(own));
    }

    static std::string state_at(const Model& model, BlockPos place) {
        const Block block = at(model, place);
        return is_imported(block) ? std::string(imported_parts(block).state) : block == blocks::air ? "air" : "gap";
    }

    static std::string in_world(const Model& model, const Box& box) {
        const glm::ivec3 back = -model.anchor.value_or(glm::dvec3());
        return to_text(Box{box.min + back, box.max + back});
    }

    static mca::Entry stone(int x, int z, const std::string& more = "") {
        return mca::chunk(mca::v1_21, x, z, {mca::section(mca::v1_21, 0, {"minecraft:stone"})}, more);
    }

    static std::string with_zlib(const std::string& bytes) {
        std::string packed(compressBound(bytes.size()), '\0');
        uLongf size = packed.size();
        compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                  bytes.size(), 1);
        return packed.substr(0, size);
    }

    void put(const std::string& name, const std::string& bytes) const {
        make_folder(std::filesystem::path(folder / name).parent_path());
        write_file(folder / name, bytes);
    }

    [[nodiscard]] std::string fault_in(const std::string& name, const ReadOptions& options = {}) const {
        return testing::error_of([&] { return load_model(folder / name, options); });
    }

    testing::TemporaryFolder folder;
};

TEST_F(RegionFiles, GiveEveryCellInEachFormOfPalette) {
    testing::Random random(5);
    for (const int version : {mca::v1_13, mca::v1_16, mca::v1_21}) {
        for (const int kinds : {2, 17, 40, 300}) {
            std::vector<std::string> names(kinds);
            std::ranges::generate(names, [next = 0]() mutable { return fmt::format("mod:kind_{}", next++); });
            std::map<std::array<int, 3>, int> indices;
            const std::string section = mca::section(version, 3, names, [&](BlockPos cell) {
                return indices[{cell.x, cell.y, cell.z}] = random.integer(0, kinds - 1);
            });
            const Model model = read_model(mca::file({mca::chunk(version, -35, 70, {section})}));
            EXPECT_EQ(in_world(model, model.box), "-560,48,1120:-545,63,1135");
            EXPECT_EQ(imported_parts(at(model, {-560, 48, 1120})).data_version, version);
            for (const auto& [cell, index] : indices) {
                ASSERT_EQ(state_at(model, {cell[0] - 560, cell[1] + 48, cell[2] + 1120}), names[index]) << version;
            }
        }
    }
}

TEST_F(RegionFiles, MayNameBlocksAsMinecraft26Does) {
    const auto section = [](int height, const std::string& palette) {
        return mca::integer("Y", height) + mca::compound("block_states", palette);
    };
    const std::string log = mca::text("id", "minecraft:oak_log") + mca::compound("properties", mca::text("axis", "x"));
    const std::string names = mca::tag(9, "palette", '\x08' + mca::number(1, 4) + mca::number(8, 2) + "mod:pipe");
    const Model model = read_model(mca::file(
        {mca::chunk(5023, 0, 0,
                    {section(0, mca::list("palette", {log})),
                     section(1, mca::list("palette", {mca::text("", "minecraft:sand")})), section(2, names)})}));
    EXPECT_EQ(state_at(model, {0, 0, 0}), "minecraft:oak_log[axis=x]");
    EXPECT_EQ(state_at(model, {0, 16, 0}), "minecraft:sand");
    EXPECT_EQ(state_at(model, {0, 32, 0}), "mod:pipe");
}

TEST_F(RegionFiles, MayHaveEveryCompressionAndChunksInFilesOfTheirOwn) {
    put("c.4.0.mcc", with_zlib(stone(4, 0).data));
    put("r.0.0.mca", mca::file({{0, 0, testing::gzipped(stone(0, 0).data), 1},
                                {1, 0, with_zlib(stone(1, 0).data), 2},
                                stone(2, 0),
                                mca::lz4_chunk(),
                                {4, 0, "", 130}}));
    EXPECT_EQ(testing::cells_of(load_model(folder / "r.0.0.mca")).size(), 5 * 4096);
    std::filesystem::remove(folder / "c.4.0.mcc");
    EXPECT_THAT(fault_in("r.0.0.mca"), HasSubstr("its file c.4.0.mcc is missing"));
}

TEST_F(RegionFiles, AnLz4StreamGivesItsContentOrAnErrorWhateverByteIsChanged) {
    using world_reading::lz4_stream_content;
    const std::string stream = mca::lz4_example();
    const std::string content = mca::lz4_example_content();
    EXPECT_EQ(lz4_stream_content(stream, content.size()), content);
    EXPECT_THROW(std::ignore = lz4_stream_content(stream, content.size() - 1), Error);
    for (std::size_t at = 0; at < stream.size(); ++at) {
        EXPECT_THROW(std::ignore = lz4_stream_content(stream.substr(0, at), 1000), Error);
        std::string changed = stream;
        changed[at] = static_cast<char>(changed[at] ^ 1);
        std::string read = content;
        std::ignore = testing::error_of([&] { return read = lz4_stream_content(changed, 1000); });
        EXPECT_EQ(read, content) << at;
    }
}

TEST_F(RegionFiles, NumericBlocksJoinAcrossTheBordersOfChunksRegionsAndTheBox) {
    constexpr int fence = 85 * 16;
    const auto with_fence_at = [](int x) {
        return mca::numeric_section(4, [x](BlockPos cell) {
            return cell == BlockPos{x, 1, 2}   ? fence
                   : cell == BlockPos{5, 6, 7} ? 35 * 16 + 14
                   : cell.y == 9               ? 300 * 16
                                               : 0;
        });
    };
    put("region/r.-1.0.mca", mca::file({mca::chunk(0, -1, 0, {with_fence_at(15)})}));
    put("region/r.0.0.mca", mca::file({mca::chunk(1343, 0, 0, {with_fence_at(0)})}));
    const Model model = load_model(folder.path(), {.box = Box{{0, 0, 0}, {99, 255, 99}}});
    EXPECT_THAT(state_at(model, {0, 65, 2}), AllOf(HasSubstr("west=true"), HasSubstr("east=false")));
    EXPECT_EQ(state_at(model, {-1, 65, 2}), "gap");
    EXPECT_EQ(state_at(model, {5, 70, 7}), "minecraft:red_wool");
    EXPECT_THAT(model.losses.note(), HasSubstr("id 300"));
}

TEST_F(RegionFiles, OfMcRegionHaveColumnsOf128Blocks) {
    std::vector<int> cells(32'768);
    cells[(3 * 16 + 5) * 128 + 100] = 35 * 16 + 14;
    const std::string level = mca::integer("xPos", 1) + mca::integer("zPos", 0) + mca::numeric_arrays(cells);
    put("region/r.0.0.mcr", mca::file({{1, 0, mca::compound("", mca::compound("Level", level))}}));
    const Model model = load_model(folder.path(), {.box = world_box});
    EXPECT_EQ(state_at(model, {19, 100, 5}), "minecraft:red_wool");
    EXPECT_EQ(in_world(model, model.whole), "16,0,0:31,127,15");
}

TEST_F(RegionFiles, HaveAirOnlyWhereAChunkIsStoredAndAtAnyHeight) {
    const std::string begun = mca::text("Status", "minecraft:structure_starts");
    const auto sand_at = [](int height) { return mca::section(mca::v1_21, height, {"minecraft:sand"}); };
    const Model model =
        read_model(mca::file({stone(0, 0), mca::chunk(mca::v1_21, 1, 0, {}, begun), mca::chunk(mca::v1_21, 2, 0, {}),
                              stone(3, 0, begun), mca::chunk(mca::v1_21, 4, 0, {sand_at(-127), sand_at(126)})}));
    EXPECT_EQ(state_at(model, {0, -64, 0}), "air");
    EXPECT_EQ(state_at(model, {0, 319, 0}), "air");
    EXPECT_EQ(state_at(model, {0, 320, 0}), "gap");
    EXPECT_EQ(state_at(model, {0, 0, 16}), "gap");
    EXPECT_EQ(state_at(model, {16, 0, 0}), "gap");
    EXPECT_EQ(state_at(model, {32, 0, 0}), "air");
    EXPECT_EQ(state_at(model, {48, 0, 0}), "minecraft:stone");
    EXPECT_EQ(in_world(model, model.box), "0,-2032,0:79,2031,15");
}

TEST_F(RegionFiles, ForARecipeHavePlainBlocksAndNoGaps) {
    const Model model = read_model(mca::file({stone(101, 100)}), {.detail = Detail::looks});
    ASSERT_EQ(model.chunks.size(), 1);
    EXPECT_THAT(model.chunks.begin()->second->palette(), ::testing::UnorderedElementsAre(blocks::stone, blocks::air));
    EXPECT_FALSE(model.anchor);
}

TEST_F(RegionFiles, KeepContentsAndCountTheLossesWithinTheBox) {
    const std::string section = mca::section(mca::v1_21, 0, {"minecraft:barrier", "minecraft:chest"},
                                             [](BlockPos cell) { return cell.x == 1; });
    const std::string chest = mca::block_entity("minecraft:chest", {1, 2, 3}) + mca::text("CustomName", "pantry");
    put("region/r.0.0.mca", mca::file({mca::chunk(mca::v1_21, 0, 0, {section}, mca::list("block_entities", {chest}))}));
    const std::string herd =
        mca::list("Entities", {mca::entity("minecraft:cow", {3.9, 0, 0}), mca::entity("minecraft:pig", {4, 0, 0})});
    put("entities/r.0.0.mca", mca::file({{0, 0, mca::compound("", herd + mca::integer("Position", 0))}}));
    for (const std::string name : {"", "region/r.0.0.mca"}) {
        const Model model = load_model(folder / name, {.box = Box{{0, 0, 0}, {3, 3, 3}}});
        EXPECT_THAT(imported_parts(at(model, {1, 2, 3})).contents, HasSubstr("pantry"));
        EXPECT_EQ(imported_parts(at(model, {1, 2, 2})).contents, "");
        EXPECT_EQ(model.losses.note(),
                  "turned into air: 48 minecraft:barrier\nleft out entities: 1 minecraft:cow\nleft out biomes");
    }
    EXPECT_THAT(fault_in("entities/r.0.0.mca"), HasSubstr("blocks are in its folder 'region'"));
}

TEST_F(RegionFiles, AreFoundByWhateverPeopleNameOfAWorld) {
    const std::string level = mca::compound("", mca::compound("Data", mca::text("LevelName", "Home")));
    const std::string region = mca::file({stone(1'874'999, -1)});
    for (const std::string place :
         {"old/region", "old/DIM1/region", "nether/DIM-1/region", "new/dimensions/minecraft/overworld/region"}) {
        put(place + "/r.58593.-1.mca", region);
        put(place + "/r.58593.0.mca", "");
        put(place + "/r.58593.-1.mca.bak", "a copy");
    }
    put("old/level.dat", testing::gzipped(level));
    put("renamed", region);
    put("r.1.1.mca", region);
    for (const std::string name :
         {"old", "old/", "old/level.dat", "old/region", "old/DIM1", "nether", "new", "renamed", "r.1.1.mca"}) {
        const Model model = load_model(folder / name, {.box = Box{{29'999'990, 3, -9}, {30'000'100, 999, 99}}});
        EXPECT_EQ(in_world(model, model.box), "29999990,3,-9:29999999,15,-1") << name;
    }
    const std::string span = "its 1 chunk spans 29999984,-64,-16:29999999,319,-1";
    EXPECT_THAT(fault_in("old"), HasSubstr("name a box to take from this world; " + span));
    EXPECT_THAT(fault_in("old", {.box = Box()}), HasSubstr("no chunks in that box; " + span));
    EXPECT_THAT(fault_in("new/dimensions"), HasSubstr("none of a Minecraft world's region files"));
    put("a.schem", testing::nbt::sponge(2, {1, 1, 1}, {{"stone", 0}}, {0}));
    EXPECT_THAT(fault_in("a.schem", {.box = Box()}), HasSubstr("a box can be taken only from"));
}

TEST_F(RegionFiles, OfTheNetherDoNotStandInForAnEmptyOverworld) {
    put("world/region/r.0.0.mca.bak", "a copy");
    put("world/DIM-1/region/r.0.0.mca", mca::file({stone(0, 0)}));
    const ReadOptions options{.box = Box{{}, {9, 9, 9}}};
    EXPECT_THROW(std::ignore = load_model(folder / "world", options), Error);
    EXPECT_FALSE(load_model(folder / "world/DIM-1", options).chunks.empty());
}

TEST_F(RegionFiles, NameADamagedChunkAndGiveTheRestOnlyIfAsked) {
    const auto with = [](const std::string& section) {
        return mca::chunk(mca::v1_21, 1, 0, {mca::section(mca::v1_21, 0, {"minecraft:barrier"}), section});
    };
    const std::string whole = with_zlib(stone(1, 0).data);
    for (const auto& [entry, cause] : std::vector<std::pair<mca::Entry, std::string>>{
             {{1, 0, whole.substr(0, 40), 2}, "it is cut off"},
             {{1, 0, "not zlib", 2}, "its compressed data is damaged"},
             {{1, 0, whole, 127}, "its compression 127"},
             {{1, 0, with_zlib(std::string(33 << 20, '\0')), 2}, "inflates past the limit of 32 MiB"},
             {{1, 0, stone(2, 0).data}, "the chunk 2,0 is stored in its place"},
             {{1, 0, stone(1, 0).data.substr(0, 60)}, "its data ends too soon"},
             {with(mca::section(mca::v1_21, 1, {"a", "b"}, [](BlockPos) { return 2; })), "has no block 2"},
             {with(mca::integer("Y", 1) + mca::list("Palette", {"", ""})), "do not fit the size of its palette"},
             {with(mca::integer("Y", 1) + mca::list("Palette", {""})), "its tag 'Name' is missing"},
             {with(mca::integer("Y", 128) + mca::list("Palette", {""})), "outside the heights"}}) {
        put("r.0.0.mca", mca::file({stone(0, 0), entry}));
        const auto names_it = AllOf(HasSubstr("chunk 1,0 of r.0.0.mca (x 16 to 31, z 0 to 15)"), HasSubstr(cause));
        EXPECT_THAT(fault_in("r.0.0.mca"), AllOf(names_it, HasSubstr("skip-damaged")));
        EXPECT_EQ(fault_in("r.0.0.mca", {.box = Box{{}, {15, 15, 15}}}), "no error");
        const Model rest = load_model(folder / "r.0.0.mca", {.skips_damage = true});
        EXPECT_EQ(state_at(rest, {16, 0, 0}), "gap");
        EXPECT_THAT(rest.losses.note(),
                    AllOf(::testing::StartsWith("left out biomes\nleft out 1 damaged chunk"), names_it));
    }
    put("r.0.0.mca", mca::file({stone(0, 0), stone(1, 0)}).substr(0, 3 * 4096));
    EXPECT_THAT(fault_in("r.0.0.mca"), HasSubstr("the file ends before it"));
}

TEST_F(RegionFiles, NameAHundredDamagedChunksAndCountAll) {
    for (const int damaged : {100, 101}) {
        std::vector<mca::Entry> chunks(damaged + 1, stone(0, 0));
        for (int i = 1; i <= damaged; ++i) {
            chunks[i] = {i % 32, i / 32, "not zlib", 2};
        }
        put("r.0.0.mca", mca::file(chunks));
        const std::string note = load_model(folder / "r.0.0.mca", {.skips_damage = true}).losses.note();
        EXPECT_THAT(note, HasSubstr(fmt::format("left out {} damaged chunks", damaged)));
        EXPECT_EQ(std::ranges::count_if(chunks,
                                        [&](const mca::Entry& chunk) {
                                            return note.find(fmt::format("chunk {},{} of", chunk.x, chunk.z)) !=
                                                   std::string::npos;
                                        }),
                  100);
    }
}

TEST_F(RegionFiles, RefuseABoxThatIsTooLargeBeforeAnyChunkIsRead) {
    std::string table;
    for (int slot = 0; slot < 1024; ++slot) {
        table += mca::number(0x201, 4);
    }
    for (int x = 0; x < 22; ++x) {
        put(fmt::format("region/r.{}.0.mca", x), table);
    }
    const auto up_to = [](int x) { return ReadOptions{.box = Box{{0, -64, 0}, {x, 319, 511}}}; };
    EXPECT_THAT(fault_in("", up_to(10'922)), HasSubstr("the limit for one import is 2,147,483,648 cells"));
    EXPECT_THAT(fault_in("", up_to(10'921)), HasSubstr("is damaged"));
}

TEST_F(RegionFiles, HandOnEachChunkWithTheProgressUntilTheyAreCancelled) {
    put("r.0.0.mca", mca::file({stone(0, 0), stone(2, 0), stone(4, 0), stone(6, 0)}));
    Progress progress;
    const ReadOptions options{.progress = &progress, .box = Box{{}, {511, 31, 31}}, .threads = 1};
    std::vector<double> fractions;
    const ChunkVisitor note = [&](ChunkPos, const ChunkRef&) { fractions.push_back(progress.fraction()); };
    EXPECT_TRUE(load_model(folder.path(), options, note).chunks.empty());
    EXPECT_THAT(fractions, ::testing::ElementsAre(0.25, 0.5, 0.75, 1));
    EXPECT_THROW(
        std::ignore = load_model(folder.path(), options, [&](ChunkPos, const ChunkRef&) { progress.cancel(); }),
        Cancelled);
    EXPECT_EQ(progress.fraction(), 0.25);
}

TEST_F(RegionFiles, OfBedrockEditionAreRefusedByNameWhateverTheyAreCalled) {
    using namespace std::string_literals;
    const std::string tags = "\x0a\0\0\x03\x0e\0format_version\x01\0\0\0\0"s;
    const std::string zip = "PK\x03\x04" + std::string(26, '\0');
    for (const auto& [bytes, kind] : {std::pair(tags, "a .mcstructure"),
                                      {"\x0a\0\0\0\x19\0\0\0"s + tags, "the level.dat of a world"},
                                      {zip + "levelname.txt", "a .mcworld"},
                                      {fmt::format("{0}manifest.json{0}pack_icon.png", zip), "a .mcpack"}}) {
        put("file", bytes);
        EXPECT_THAT(fault_in("file"), HasSubstr(fmt::format("it is {} of Minecraft's Bedrock Edition", kind)));
    }
    put("file", zip + "world/level.dat");
    EXPECT_THAT(fault_in("file"), HasSubstr("a zip archive; unpack it first"));
    put("world/db/CURRENT", "MANIFEST-000002\n");
    EXPECT_THAT(fault_in("world"), HasSubstr("it is a world of Minecraft's Bedrock Edition"));
}

}  // namespace
}  // namespace fieldstone::formats
