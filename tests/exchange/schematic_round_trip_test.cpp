// Minecraft's schematics, into a world and out again.

#include <gmock/gmock.h>

#include "base/files/files.h"
#include "fieldstone/net.h"
#include "formats/model_file.h"
#include "support/errors.h"
#include "support/model_files.h"
#include "support/random.h"
#include "support/served.h"
#include "voxel/imported/imported_blocks.h"

namespace fieldstone::exchange {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Names = std::vector<std::string>;

std::string text_tag(const std::string& name, const std::string& text) {
    return testing::nbt::tag(8, name, testing::nbt::number(std::ssize(text), 2) + text);
}

std::string int_tag(const std::string& name, int value) {
    return testing::nbt::tag(3, name, testing::nbt::number(value, 4));
}

/// Three numbers as an array, or with type 9 as a list.
std::string vector_tag(const std::string& name, glm::ivec3 it, int type = 11) {
    using testing::nbt::number;
    return testing::nbt::tag(
        type, name,
        (type == 9 ? number(3, 1) : "") + number(3, 4) + number(it.x, 4) + number(it.y, 4) + number(it.z, 4));
}

std::string compounds_tag(const std::string& name, const Names& compounds) {
    std::string payload = testing::nbt::number(10, 1) + testing::nbt::number(std::ssize(compounds), 4);
    for (const std::string& tags : compounds) {
        payload += tags + '\0';
    }
    return testing::nbt::tag(9, name, payload);
}

/// A file of version 2 with a state for each cell, and further tags.
std::string sponge_of(glm::ivec3 size, const Names& states, const std::string& more = int_tag("DataVersion", 3700)) {
    std::map<std::string, int> palette;
    std::vector<int> cells;
    for (const std::string& state : states) {
        cells.push_back(palette.try_emplace(state, palette.size()).first->second);
    }
    std::string file = testing::nbt::sponge(2, size, palette, cells);
    return file.insert(file.size() - 1, more);
}

std::string row_of(const Names& states, int data_version = 3700) {
    return sponge_of({std::ssize(states), 1, 1}, states, int_tag("DataVersion", data_version));
}

/// What a file has in each cell of its whole box, in the order x, z, y.
struct Returned {
    explicit Returned(const formats::Model& model) {
        for (int y = model.whole.min.y; y <= model.whole.max.y; ++y) {
            for (int z = model.whole.min.z; z <= model.whole.max.z; ++z) {
                for (int x = model.whole.min.x; x <= model.whole.max.x; ++x) {
                    const auto found = model.chunks.find(chunk_of({x, y, z}));
                    add(found == model.chunks.end() ? blocks::air : found->second->at(local_of({x, y, z})));
                }
            }
        }
    }

    void add(Block block) {
        const ImportedBlock parts = is_imported(block) ? imported_parts(block) : ImportedBlock{.state = "air"};
        states.emplace_back(parts.state);
        contents.emplace_back(parts.contents);
        data_version = std::max(data_version, parts.data_version);
    }

    Names states;
    Names contents;
    int data_version = 0;
};

class Schematics : public ::testing::Test {
protected:
    std::string import(const std::string& bytes, BlockPos at = {}, const ImportOptions& options = {}) {
        write_file(folder / "in", bytes);
        return site.import_model(folder / "in", at, options);
    }

    Returned exported(const Site& from, const Box& box, const std::string& name = "out.schem") {
        notes = export_region(from.region(box), folder / name).notes;
        return Returned(formats::load_model(folder / name));
    }

    Returned exported_row(int length) { return exported(site, {{}, {length - 1, 0, 0}}); }

    [[nodiscard]] Names looks_in(const Box& box) const {
        std::vector<Block> blocks(static_cast<std::size_t>(volume_of(box)));
        read_blocks(site.region(box), blocks);
        Names names(blocks.size());
        std::ranges::transform(blocks, names.begin(), &Block::name);
        return names;
    }

    testing::TemporaryFolder folder;
    Site site = Site::create(folder / "a.fsw", Recipe::parse("version = 2\n[terrain]\nsolid = 'y < -100'"));
    Names notes;

    const std::string chest_tags = text_tag("CustomName", "Z\xc3\xbcrich \xc0\x80") + int_tag("LootTableSeed", 7);
    const std::string chest_contents = text_tag("id", "minecraft:chest") + chest_tags + '\0';
    const std::string door = "minecraft:spruce_door[facing=east,half=lower,hinge=left,open=false,powered=true]";
    const std::string house =
        sponge_of({3, 1, 1}, {"minecraft:andesite", "minecraft:chest[facing=north]", door},
                  int_tag("DataVersion", 3700) +
                      compounds_tag("BlockEntities",
                                    {vector_tag("Pos", {1, 0, 0}) + text_tag("Id", "minecraft:chest") + chest_tags}));
};

TEST_F(Schematics, ReturnEveryStateInEveryFormat) {
    constexpr glm::ivec3 size(37, 35, 5);
    testing::Random random(23);
    Names states(std::size_t{size.x} * size.y * size.z);
    for (std::string& state : states) {
        const int kind = random.integer(0, 400);
        state =
            kind > 300 ? "air" : "future:block_" + std::to_string(kind / 3) + "[age=" + std::to_string(kind % 3) + ']';
    }
    const BlockPos at{-20, -3, 30};
    EXPECT_THAT(import(sponge_of(size, states, int_tag("DataVersion", 9000)), at), HasSubstr("no good match for 101"));
    for (const std::string name : {"out.schem", "out.litematic", "out.nbt"}) {
        const Returned returned = exported(site, {at, at + (size - 1)}, name);
        EXPECT_EQ(returned.states, states) << name;
        EXPECT_EQ(returned.data_version, 9000) << name;
        EXPECT_THAT(notes, IsEmpty());
    }
}

TEST_F(Schematics, ReturnContentsInEveryFormatAfterTheSaveIsOpenedAgain) {
    import(house);
    site.flush();
    const Site reopened = Site::read(folder / "a.fsw");
    for (const std::string name : {"out.schem", "out.litematic", "out.nbt"}) {
        EXPECT_EQ(exported(reopened, {{}, {2, 0, 0}}, name).contents, Names({"", chest_contents, ""})) << name;
    }
}

TEST_F(Schematics, TakeContentsFromTheDataOfVersion3) {
    std::string file = testing::nbt::sponge(3, {1, 1, 1}, {{"minecraft:chest", 0}}, {0});
    const std::string entity = vector_tag("Pos", {}) + text_tag("Id", "minecraft:chest") +
                               testing::nbt::compound("Data", int_tag("x", 99) + chest_tags);
    import(file.insert(file.size() - 3, compounds_tag("BlockEntities", {entity})));
    EXPECT_EQ(exported_row(1).contents, Names{chest_contents});
}

TEST_F(Schematics, TakeBlockEntitiesAsOddProgramsWriteThem) {
    const std::string at_second = int_tag("x", 1) + int_tag("y", 0) + int_tag("z", 0);
    const std::string mods_tags = testing::nbt::compound("Data", int_tag("a", 1)) + int_tag("b", 2);
    const Names entities{vector_tag("Pos", {}) + text_tag("Id", "mod:box") + mods_tags, at_second,
                         text_tag("Pos", "?")};
    EXPECT_THAT(import(sponge_of({2, 1, 1}, {"mod:box", "minecraft:birch_wall_sign"},
                                 text_tag("Offset", "") + compounds_tag("BlockEntities", entities))),
                HasSubstr("left out contents that belong to no block"));
    EXPECT_EQ(exported_row(2).contents,
              Names({text_tag("id", "mod:box") + mods_tags + '\0', text_tag("id", "minecraft:sign") + '\0'}));
}

TEST_F(Schematics, TurnThePropertiesThatTheyLeaveOut) {
    import(row_of({"minecraft:spruce_stairs"}), {}, {.quarter_turns = 1});
    EXPECT_EQ(exported_row(1).states, Names{"minecraft:spruce_stairs[facing=east]"});
}

TEST_F(Schematics, KeepABlockThatAnotherRegionSaysNothingOf) {
    using testing::nbt::compound;
    using testing::nbt::region;
    import(compound("", compound("Regions", region("a", {}, {2, 1, 1}, {"gold_block"}, {0, 0}) +
                                                region("b", {}, {1, 2, 2}, {"structure_void", "air"}, {0, 1, 1, 1}))));
    EXPECT_EQ(looks_in({{}, {1, 0, 0}}), Names({"gold", "gold"}));
}

TEST_F(Schematics, AreOnlyTheirLooksToEverythingElse) {
    import(row_of({"minecraft:stone", "minecraft:infested_stone", "minecraft:oak_log[axis=x]"}));
    EXPECT_EQ(looks_in({{}, {2, 0, 0}}), Names({"stone", "stone", "log[axis=x]"}));
    EXPECT_EQ(site.run("replace 0,0,0:2,0,0 stone bricks"), "replace: 2 blocks");
    EXPECT_EQ(exported_row(3).states, Names({"minecraft:bricks", "minecraft:bricks", "minecraft:oak_log[axis=x]"}));
    site.run("undo");
    EXPECT_EQ(exported_row(2).states, Names({"minecraft:stone", "minecraft:infested_stone"}));
}

TEST_F(Schematics, TurnWithAnImportAndMirrorWithAPaste) {
    import(row_of({"minecraft:oak_log[axis=x]", "somemod:pipe[facing=north]"}), {}, {.quarter_turns = 1});
    EXPECT_EQ(exported(site, {{}, {0, 0, 1}}).states,
              Names({"minecraft:oak_log[axis=z]", "somemod:pipe[facing=east]"}));

    import(house, {0, 5, 0});
    site.run("copy 0,5,0:2,5,0");
    site.run("paste 0,9,0 mirror x");
    const Returned returned = exported(site, {{0, 9, 0}, {2, 9, 0}});
    EXPECT_EQ(returned.states[0], "minecraft:spruce_door[facing=west,half=lower,hinge=right,open=false,powered=true]");
    EXPECT_EQ(returned.contents[1], chest_contents);
    EXPECT_EQ(looks_in({{0, 9, 0}, {0, 9, 0}})[0], Block::named("pine_door[facing=west,hinge=right]").name());
}

TEST_F(Schematics, StayThemselvesWhenTheyOpenOrJoin) {
    const std::string fence = "minecraft:crimson_fence[east=false,north=false,south=false,west=false]";
    import(row_of({door, "air", fence}));
    site.run("use 0,0,0");
    site.run("set 3,0,0 bricks");
    EXPECT_EQ(exported_row(3).states,
              Names({"minecraft:spruce_door[facing=east,half=lower,hinge=left,open=true,powered=true]", "air",
                     "minecraft:crimson_fence[east=true,north=false,south=false,west=false]"}));
    site.run("undo");
    site.run("undo");
    EXPECT_EQ(exported_row(3).states, Names({door, "air", fence}));
}

TEST_F(Schematics, ReturnThroughAServerAfterAGuestHasBuiltInThem) {
    const Host host(site, {.listen = "127.0.0.1:0", .password = "sesame", .keys_folder = folder / "keys"});
    Connection guest(host.url(), {"ada", "sesame", folder / "ada"});
    write_file(folder / "in", house);
    guest.import_model(folder / "in", {});
    EXPECT_EQ(exported(guest, {{}, {2, 0, 0}}).states[0], "minecraft:andesite");

    guest.run("use 2,0,0");
    guest.run("set 0,0,0 stone");
    const Returned returned = exported(guest, {{}, {2, 0, 0}});
    EXPECT_EQ(returned.states[0], "minecraft:stone");
    EXPECT_EQ(returned.contents[1], chest_contents);
    EXPECT_THAT(returned.states[2], HasSubstr("open=true,powered=true"));

    site.run("set 1,0,0 chest");
    guest.run("set 0,1,0 stone");  // its answer follows the news of the chest
    EXPECT_EQ(exported(guest, {{}, {2, 0, 0}}).contents[1], text_tag("id", "minecraft:chest") + '\0');
}

TEST_F(Schematics, CarryADataVersionThatFitsAllTheirBlocks) {
    const Names old{"minecraft:grass", "minecraft:cobblestone_wall[east=true,up=true]"};
    import(row_of(old, 1976));
    EXPECT_EQ(exported_row(2).states, old);
    EXPECT_EQ(exported_row(2).data_version, 1976);

    site.run("set 3,0,0 slate");
    EXPECT_EQ(exported_row(4).states, Names({"minecraft:short_grass", "minecraft:cobblestone_wall[east=low,up=true]",
                                             "air", "minecraft:deepslate"}));
    EXPECT_EQ(exported_row(4).data_version, 3700);

    import(row_of({"minecraft:resin_block"}, 3700), {4, 0, 0});
    EXPECT_EQ(exported_row(5).data_version, 4189);
}

TEST_F(Schematics, WithNoTrueVersionGetOneFromTheirNames) {
    import(row_of({"minecraft:stone_slab[type=top]", "minecraft:warped_stem"}, 1343));
    EXPECT_EQ(exported_row(2).states[0], "minecraft:stone_slab[type=top]");
    EXPECT_EQ(exported_row(2).data_version, 3700);
    import(sponge_of({2, 1, 1}, {"minecraft:grass_path", "minecraft:warped_stem"}, ""));
    EXPECT_EQ(exported_row(2).states[0], "minecraft:grass_path");
    EXPECT_EQ(exported_row(2).data_version, 2566);
}

TEST_F(Schematics, ListWhatDoesNotComeIn) {
    const std::string cow = text_tag("Id", "minecraft:cow");
    EXPECT_THAT(import(sponge_of({4, 1, 1}, {"minecraft:stone", "minecraft:barrier", "minecraft:barrier", "cave_air"},
                                 compounds_tag("Entities", {cow, cow}) + testing::nbt::compound("Biomes", ""))),
                ::testing::EndsWith(
                    "turned into air: 2 minecraft:barrier\nleft out entities: 2 minecraft:cow\nleft out biomes"));
}

TEST_F(Schematics, GiveOurChestsAndBedsTheBlockEntitiesThatMinecraftDraws) {
    site.run("set 0,0,0 red_wool_bed");
    EXPECT_EQ(exported_row(1).contents, Names{text_tag("id", "minecraft:bed") + '\0'});
}

TEST_F(Schematics, KeepTheirMarginsOnlyWithTheirAir) {
    const std::string file = row_of({"air", "air", "gold_block", "air"});
    site.run("fill -9,0,-9:9,0,9 stone");
    import(file);
    EXPECT_EQ(looks_in({{}, {1, 0, 0}}), Names({"gold", "stone"}));
    import(file, {3, 0, 0}, {.quarter_turns = 2, .with_air = true});
    EXPECT_EQ(looks_in({{2, 0, 0}, {7, 0, 0}}), Names({"stone", "air", "gold", "air", "air", "stone"}));

    const BlockModel model(folder / "in");
    EXPECT_EQ(model.size(1, /*with_air=*/true), glm::ivec3(1, 1, 4));
    EXPECT_EQ(model.margin(), glm::ivec3(2, 0, 0));
    EXPECT_EQ(model.margin(3), glm::ivec3(0, 0, 1));
}

TEST_F(Schematics, LeaveTheWorldAloneWhereTheySayNothing) {
    using testing::nbt::compound;
    using testing::nbt::region;
    const auto cell = [](int x, int state) { return vector_tag("pos", {x, 0, 0}, 9) + int_tag("state", state); };
    for (const std::string& file :
         {row_of({"gold_block", "minecraft:structure_void", "air", "gold_block"}),
          compound("", compound("Regions", region("a", {7, 0, 0}, {1, 1, 1}, {"gold_block"}, {0}) +
                                               region("b", {9, 0, 0}, {2, 1, 1}, {"air", "gold_block"}, {0, 1}))),
          compound("", vector_tag("size", {4, 1, 1}, 9) +
                           compounds_tag("palette", {text_tag("Name", "air"), text_tag("Name", "gold_block")}) +
                           compounds_tag("blocks", {cell(3, 1), cell(0, 1), cell(2, 0)}))}) {
        for (const int x : {0, 30}) {  // in line with the world's chunks, and across two
            site.run("fill 0,0,0:40,0,0 stone");
            EXPECT_THAT(import(file, {x, 0, 0}, {.with_air = true}), HasSubstr("3 blocks"));
            EXPECT_EQ(looks_in({{x, 0, 0}, {x + 3, 0, 0}}), Names({"gold", "stone", "air", "gold"}));
        }
    }
}

TEST_F(Schematics, LandByTheirOwnOffsetAndTurnAboutIt) {
    const Names states{"air", "gold_block"};
    const std::string by_offset = sponge_of({2, 1, 1}, states, vector_tag("Offset", {2, -1, 0}));
    const std::string by_worldedit =
        sponge_of({2, 1, 1}, states,
                  vector_tag("Offset", {900, 64, 900}) +
                      testing::nbt::compound(
                          "Metadata", int_tag("WEOffsetX", 2) + int_tag("WEOffsetY", -1) + int_tag("WEOffsetZ", 0)));
    for (const std::string& file : {by_offset, by_worldedit}) {
        EXPECT_THAT(import(file, {10, 10, 10}), HasSubstr("in 10,10,10:10,10,10"));
        EXPECT_THAT(import(file, {10, 10, 10}, {.by_anchor = true}), HasSubstr("in 13,9,10:13,9,10"));
        EXPECT_THAT(import(file, {10, 10, 10}, {1, true, true}), HasSubstr("in 10,9,12:10,9,13"));
    }
    const std::string far = sponge_of({2, 1, 1}, states, vector_tag("Offset", {INT32_MAX, 0, 0}));
    EXPECT_THAT(testing::error_of([&] { return import(far, {}, {.by_anchor = true}); }),
                HasSubstr("outside the world"));
}

TEST_F(Schematics, AreReadWithProgressThatCanCancel) {
    write_file(folder / "in", house);
    Progress progress;
    std::ignore = BlockModel(folder / "in", {}, &progress);
    EXPECT_EQ(progress.fraction(), 1);
    progress.cancel();
    EXPECT_THROW(BlockModel(folder / "in", {}, &progress), Cancelled);
}

TEST_F(Schematics, AStructureThatIsTooLargeOrDamagedIsRefused) {
    site.run("set 0,0,0 stone");
    EXPECT_THAT(testing::error_of([&] {
                    return exported(site, {{}, {256, 127, 255}}, "big.nbt");
                }),
                HasSubstr("the limit is 8,388,608 cells"));
    EXPECT_FALSE(std::filesystem::exists(folder / "big.nbt"));
    const auto structure = [](glm::ivec3 position, int state) {
        return testing::nbt::compound(
            "", vector_tag("size", {1, 1, 1}, 9) + compounds_tag("palette", {text_tag("Name", "stone")}) +
                    compounds_tag("blocks", {vector_tag("pos", position, 9) + int_tag("state", state)}));
    };
    EXPECT_THAT(testing::error_of([&] { return import(structure({0, 1, 0}, 0)); }), HasSubstr("outside its size"));
    EXPECT_THAT(testing::error_of([&] { return import(structure({}, 1)); }), HasSubstr("its palette has no block 1"));
}

}  // namespace
}  // namespace fieldstone::exchange
