#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/files/files.h"
#include "edit/import.h"
#include "exchange/export.h"
#include "formats/model_file.h"
#include "support/errors.h"
#include "support/model_files.h"
#include "support/random.h"
#include "support/saves.h"
#include "support/served.h"
#include "texture/block_colours.h"
#include "voxel/block_types.h"

namespace fieldstone::exchange {
namespace {

using testing::Cells;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
namespace vox = testing::vox;

class RoundTrip : public ::testing::Test {
protected:
    void apply(const edit::Operation& command) { std::ignore = editor.apply(command, progress); }

    /// Sets blocks at random places in a box.
    void scatter(const std::vector<Block>& blocks, const Box& box) {
        edit::SetBlocks change;
        for (const Block block : blocks) {
            change.cells.push_back({{random.integer(box.min.x, box.max.x), random.integer(box.min.y, box.max.y),
                                     random.integer(box.min.z, box.max.z)},
                                    block});
        }
        apply(change);
    }

    std::vector<Block> colours(int count) {
        std::vector<Block> blocks(count);
        std::ranges::generate(blocks, [&] { return Block::coloured(random.integer(0, 0xffffff)); });
        return blocks;
    }

    [[nodiscard]] Cells cells_in(const Box& box) const {
        Cells cells;
        terrain::for_each_block(
            *terrain.compiled(), box,
            [&](BlockPos at, Block block) {
                cells[{at.x, at.y, at.z}] = block.name();
            },
            save.get());
        return cells;
    }

    Exported write(const Box& box, const std::string& name, int threads = 3) {
        return export_region({terrain, box, save}, folder / name, {.threads = threads}, &progress);
    }

    [[nodiscard]] Cells read(const std::string& name) const {
        return testing::cells_of(formats::load_model(folder / name));
    }

    testing::Random random{8};
    testing::TemporaryFolder folder;
    Recipe recipe = Recipe::from_formula("y < -1000");
    Terrain terrain{recipe};
    std::shared_ptr<store::Save> save = store::Save::begin(recipe, folder / "saves");
    edit::Editor editor{save, "player"};
    Progress progress;
};

TEST_F(RoundTrip, VoxKeepsCellsAnd255ColoursBeyondOneModel) {
    const Box box{{-301, -7, 5}, {230, 263, 301}};
    scatter(colours(255), box);
    EXPECT_THAT(write(box, "a.VOX").notes, IsEmpty());
    EXPECT_EQ(read("a.VOX"), testing::moved_to_origin(cells_in(box)));
    write(box, "b.vox", 1);
    EXPECT_EQ(read_file(folder / "a.VOX", 1 << 20), read_file(folder / "b.vox", 1 << 20));
}

TEST_F(RoundTrip, VoxApproximatesMoreColoursClosely) {
    const Box box{{0, 0, 0}, {99, 99, 99}};
    scatter(colours(2000), box);
    apply(edit::Fill{{box.min, box.min}, blocks::stone});
    EXPECT_THAT(write(box, "a.vox").notes, ElementsAre(HasSubstr("stone"), HasSubstr("by the format's 255")));
    const Cells again = read("a.vox");
    ASSERT_EQ(again.size(), cells_in(box).size());
    for (const auto& [at, name] : cells_in(box)) {
        EXPECT_LT(texture::colour_distance(texture::colour_of(Block::named(name)), Block::named(again.at(at)).index()),
                  9 * 40 * 40);
    }
}

TEST_F(RoundTrip, VoxKeepsGlassLampsAndWaterAmongTooManyColours) {
    scatter(colours(600), {{0, 1, 0}, {99, 20, 20}});
    Cells expected;
    for (const BlockType& type : block_types()) {
        const Block block(type.kind, 0);
        if (type.name.find('.') == std::string_view::npos &&
            (block.is_liquid() || type.kind == Block::Kind::glass || type.kind == Block::Kind::lamp)) {
            const BlockPos at{static_cast<int>(expected.size()), 0, 0};
            apply(edit::Fill{{at, at}, Block::named(type.name)});
            expected[{at.x, 0, 0}] = type.name;
        }
    }
    EXPECT_THAT(write({{0, 0, 0}, {99, 20, 20}}, "a.vox").notes, ElementsAre(HasSubstr("by the format's 255")));
    EXPECT_THAT(read("a.vox"), ::testing::IsSupersetOf(expected));
    EXPECT_THAT(write({{0, 0, 0}, {99, 0, 0}}, "b.vox").notes, IsEmpty());
    EXPECT_EQ(read("b.vox"), expected);
}

TEST_F(RoundTrip, VoxKeepsItsBoxWhenWholeModelsAreEmpty) {
    apply(edit::Fill{{{300, 2, 270}, {300, 2, 270}}, Block::coloured(0x123456)});
    for (const Box& box : {Box{{298, 0, 269}, {304, 5, 272}}, Box{{-1, -3, 0}, {600, 4, 531}}}) {
        write(box, "a.vox");
        const formats::Model model = formats::load_model(folder / "a.vox");
        EXPECT_EQ(corner_of(model.whole.max) - corner_of(model.whole.min), corner_of(box.max) - corner_of(box.min));
        EXPECT_EQ(corner_of(model.box.min) - corner_of(model.whole.min), glm::dvec3(300, 2, 270) - corner_of(box.min));
    }
}

TEST_F(RoundTrip, SchemKeepsEveryNamedBlockAndTheCellsOfColours) {
    const Box box{{-70, -20, -3}, {41, 50, 40}};
    for (int x = 0; const BlockType& type : block_types()) {
        apply(edit::Fill{{{box.min.x + x, x % 40, -3}, {box.min.x + x, 50, 36}}, Block::named(type.name)});
        ++x;
    }
    EXPECT_THAT(write(box, "a.schem").notes, ElementsAre(HasSubstr("plaster by smooth_quartz")));
    EXPECT_EQ(read("a.schem"), testing::moved_to_origin(cells_in(box)));

    scatter(colours(3000), box);  // so many colours make the palette outgrow one byte
    EXPECT_THAT(write(box, "b.schem").notes.at(1), HasSubstr("plain colours"));
    const Cells expected = testing::moved_to_origin(cells_in(box));
    EXPECT_TRUE(std::ranges::equal(read("b.schem"), expected, [](const auto& a, const auto& b) {
        return a.first == b.first && (a.second == b.second || b.second.starts_with('#'));
    }));
}

TEST_F(RoundTrip, SchemKeepsShapesAndNamesTheirStandIns) {
    const Box box{{0, 0, 0}, {40, 9, 9}};
    scatter({Block::named("log[axis=x]"), Block::named("brick_stairs[facing=east,shape=inner_left,waterlogged=true]"),
             Block::named("planks_fence[south=true]"), Block::named("torch[facing=west]")},
            box);
    EXPECT_THAT(write(box, "a.schem").notes, IsEmpty());
    EXPECT_EQ(read("a.schem"), testing::moved_to_origin(cells_in(box)));

    scatter({Block::named("gold_ladder"), Block::named("gold_ladder[facing=east]"),
             Block::named("planks_door[waterlogged=true]")},
            box);
    EXPECT_THAT(write(box, "b.schem").notes,
                ElementsAre("approximated gold_ladder by ladder, planks_door in water by oak_door"));
}

TEST_F(RoundTrip, VoxHasCubesForWideShapesAndNothingForThinOnes) {
    const Box box{{0, 0, 0}, {40, 9, 9}};
    scatter({Block::named("torch")}, box);
    EXPECT_THAT(testing::error_of([&] { return write(box, "a.vox"); }), HasSubstr("thin shapes"));
    scatter({Block::named("#123456_stairs")}, box);
    EXPECT_THAT(write(box, "a.vox").notes, ElementsAre(HasSubstr("2 shaped blocks")));
    EXPECT_EQ(read("a.vox"), (Cells{{{0, 0, 0}, "#123456"}}));
}

TEST_F(RoundTrip, AnExportThatMayBeTooLargeToImportSaysSo) {
    apply(edit::Fill{{}, blocks::stone});
    EXPECT_THAT(write({{0, 0, 0}, {65'000, 0, 600}}, "a.schem").notes,
                ElementsAre(HasSubstr("may not import this again")));
}

TEST_F(RoundTrip, WhatCannotBeExportedWritesNothing) {
    for (const std::string name : {"a.vox", "a.schem"}) {
        EXPECT_THAT(testing::error_of([&] { return write({{0, 0, 0}, {40, 40, 40}}, name); }), HasSubstr("empty"));
        EXPECT_THAT(testing::error_of([&] {
                        return write({{0, 0, 0}, {70'000, 0, 0}}, name);
                    }),
                    HasSubstr("too large"));
        EXPECT_THAT(testing::error_of([&] {
                        return write({{0, 0, 0}, {2000, 2000, 2000}}, name);
                    }),
                    HasSubstr("too large"));
    }
    EXPECT_THAT(testing::error_of([&] { return write({}, "a.fbx"); }), HasSubstr(".schem"));
    progress.cancel();
    EXPECT_THAT(testing::error_of([&] { return write({{0, -2000, 0}, {0, 0, 0}}, "a.vox"); }), HasSubstr("cancelled"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(RoundTrip, AnImportIsAPasteAndOneStepOfUndo) {
    const Box source{{-20, -20, -20}, {50, 20, 30}};
    const Box target{{90, -10, -10}, {200, 60, 100}};
    scatter(colours(200), source);
    testing::run(editor,
                 {"line -20,-20,-20 50,20,30 #102030", "copy -20,-20,-20:50,20,30", "fill 90,9,0:200,9,90 sand"});
    write(source, "a.vox");
    edit::Import import = edit::import_of(formats::load_model(folder / "a.vox"), 2);
    const Cells before = cells_in(target);
    for (int variant = 0; variant < 8; ++variant) {
        import.placing = {.at = {101, -3, 7}, .quarter_turns = variant / 2, .skips_air = variant % 2 == 0};
        apply(import.placing);
        const Cells pasted = cells_in(target);
        apply(edit::Undo{});
        apply(import);
        EXPECT_EQ(cells_in(target), pasted);
        apply(edit::Undo{});
        EXPECT_EQ(cells_in(target), before);
    }
    import.placing.at.x = world_limit - 5;
    EXPECT_THAT(testing::error_of([&] { apply(import); }), HasSubstr("outside the world"));
}

TEST_F(RoundTrip, FarFlungPartsOfASceneCostOnlyTheirChunks) {
    const std::string scene =
        vox::group(0, {1, 2}) + vox::shape(1, 0) + vox::transform(2, 1, {{"_t", "90000 -90000 90000"}});
    apply(edit::import_of(formats::read_model(vox::file(vox::model({1, 1, 1}, {{0, 0, 0, 1}}) + scene)), 1));
    EXPECT_EQ(testing::block_in(*save, {90'000, 90'000, 90'000}), "#ffffff");
}

TEST_F(RoundTrip, TheCommandsWorkOnAServer) {
    const Box box{{0, 0, 0}, {63, 63, 63}};
    const std::vector<Block> palette = colours(200);
    std::vector<Block> blocks(20'000);
    std::ranges::generate(blocks, [&] { return palette[random.integer(0, 199)]; });
    scatter(blocks, box);
    write(box, "in.vox");
    write_file(folder / "cut.schem", read_file(folder / "in.vox", 500));

    testing::Served served;
    served.start();
    const auto run = [&](const std::string& command, std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {command, "fieldstone://" + served.address.text()});
        return testing::run_fieldstone(arguments, served.environment("ann"));
    };
    const testing::Outcome refused = run("import", {folder / "cut.schem", "--at", "0,0,0"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.errors, HasSubstr("cut.schem': its data ends too soon"));
    EXPECT_THAT(run("import", {folder / "in.vox", "--at", "-9,5,-9"}).output, HasSubstr("in -9,5,-9:54,68,54"));
    EXPECT_EQ(run("export", {"--box", "-20,0,-20:80,80,80", "-o", folder / "out.vox"}).status, 0);
    EXPECT_EQ(read("out.vox"), read("in.vox"));
    EXPECT_EQ(run("export", {"--box", "0,0,0:1,1,1", "--smooth", "-o", folder / "out.vox"}).status, 2);
}

}  // namespace
}  // namespace fieldstone::exchange
