#include <gmock/gmock.h>
#include <sys/stat.h>

#include "formats/model_file.h"
#include "sandbox/in_the_sandbox.h"
#include "support/region_files.h"

namespace fieldstone::sandbox {
namespace {

using ::testing::HasSubstr;

class Placing : public InTheSandbox {
protected:
    /// A bar along x: red, a gap, green.
    void SetUp() override {
        start(Recipe::parse(lawn("0")));
        sandbox->gameplay().restart({.body = {.feet = {0.5, 8, 0.5}}, .look = {0, -45}, .is_flying = true});
        settle();
        write_file(home / "bar", testing::vox::file(testing::vox::model({3, 1, 1}, {{0, 0, 0, 216}, {2, 0, 0, 226}})));
        ASSERT_THAT(run("import " + home / "bar"), HasSubstr("Enter places it"));
    }

    template <typename... Arguments>
    void steer(void (Placer::*step)(Arguments...), Arguments... arguments) {
        (sandbox->builder().placer().*step)(arguments...);
        settle();
    }

    [[nodiscard]] Box box() { return sandbox->builder().placer().box().value_or(Box()); }
};

TEST_F(Placing, AModelShowsWhereOneAimsAndIsMovedTurnedAndPlaced) {
    const Box first = box();
    EXPECT_EQ(first.min.y, 0);
    EXPECT_EQ(sandbox->ghost_meshes().at(0).position, corner_of(first.min));
    steer(&Placer::move, Placer::Direction::ahead, 1);
    steer(&Placer::move, Placer::Direction::right, 1);
    steer(&Placer::turn);
    const Box last = box();
    EXPECT_EQ(last.min, first.min + glm::ivec3(2, 0, -2));
    EXPECT_EQ(sandbox->ghost_meshes().at(0).position, corner_of(last.min));
    EXPECT_EQ(name_at(last.max), "air");

    EXPECT_THAT(answer_to([&] { steer(&Placer::confirm); }), HasSubstr("import: 2 blocks"));
    EXPECT_EQ(name_at(last.max), "#00ee00");
    EXPECT_EQ(run("undo"), "undo: import");
    EXPECT_EQ(name_at(last.max), "air");
}

TEST_F(Placing, APreviewChangesNothingAndARightClickOnlyMovesIt) {
    steer(&Placer::move, Placer::Direction::down, 1);
    const BlockPos gap = box().min + glm::ivec3(1, 0, 0);
    EXPECT_EQ(name_at(gap), "stone");
    steer(&Placer::toggle_air);
    EXPECT_EQ(name_at(gap), "air");
    steer(&Placer::move, Placer::Direction::down, 1);
    act(Action::Kind::place_block);
    EXPECT_EQ(box().min.y, 0);
    EXPECT_THAT(run("import " + home / "missing.vox"), HasSubstr("cannot read"));
    steer(&Placer::dismiss);
    EXPECT_EQ(name_at(gap), "stone");
    EXPECT_THAT(run("undo"), HasSubstr("nothing to undo"));
}

TEST_F(Placing, ABoxOfAMinecraftWorldIsTakenFromItsFolder) {
    namespace mca = testing::region;
    const std::string world = home / "my world";
    make_folder(world + "/region");
    write_file(
        world + "/region/r.0.0.mca",
        mca::file({mca::chunk(mca::v1_21, 0, 0, {mca::section(mca::v1_21, 0, {"minecraft:sand"})}), {1, 0, "junk"}}));
    EXPECT_THAT(run("import " + world), HasSubstr("type: import X,Y,Z:X,Y,Z " + world));
    EXPECT_THAT(run("import 14,0,0:20,1,2 " + world), HasSubstr("chunk 1,0 of r.0.0.mca"));
    EXPECT_THAT(run("import 14,0,0:20,1,2 skip-damaged " + world), HasSubstr("left out 1 damaged chunk"));
    EXPECT_EQ(box().max, box().min + glm::ivec3(1, 1, 2));
    const BlockPos corner = box().max;
    answer_to([&] { steer(&Placer::confirm); });
    EXPECT_EQ(name_at(corner), "sand");
}

TEST_F(Placing, ReadingThatTakesLongShowsProgressAndCanBeCancelled) {
    const Box before = box();
    const std::string pipe = home / "pipe";
    ASSERT_EQ(mkfifo(pipe.c_str(), S_IRWXU), 0);
    const auto read_and_cancel = [&] {
        sandbox->builder().run("import " + pipe);
        run_until([&] { return sandbox->builder().progress().has_value(); });
        sandbox->builder().cancel();
        write_file(pipe, testing::nbt::sponge(2, {1, 1, 1}, {{"stone", 0}}, {0}));
    };
    EXPECT_THAT(answer_to(read_and_cancel), HasSubstr("cancelled"));
    EXPECT_EQ(box(), before);
}

TEST_F(Placing, TheSelectionIsExportedWithoutThePreviewAndOverwritesNothing) {
    steer(&Placer::toggle_air);  // it then shows as blocks
    EXPECT_THAT(run("export my lawn.vox"), HasSubstr("select a box first"));
    run("select -20,-1,-20:19,9,19");
    EXPECT_THAT(run("export smooth my lawn.vox"), HasSubstr("cannot be smooth"));
    EXPECT_THAT(run("export my lawn.vox"), HasSubstr("1,600 blocks"));
    EXPECT_THAT(run("export my lawn.vox"), HasSubstr("my lawn_2.vox"));
    EXPECT_EQ(testing::cells_of(formats::load_model(user_exports_folder() / "my lawn.vox")).size(), 1600);
}

TEST_F(Placing, TheSelectionIsExportedAsAMinecraftWorld) {
    run("select -2,-1,-2:1,9,1");
    EXPECT_THAT(run("export minecraft"), HasSubstr("name is missing"));
    EXPECT_THAT(run("export minecraft smooth lawn"), HasSubstr("cannot be smooth"));
    EXPECT_THAT(run("export minecraft lawn 1.5"), HasSubstr("16 blocks in 4 chunks"));
    EXPECT_THAT(run("export minecraft lawn 1.5"), HasSubstr("lawn 1.5_2"));
    EXPECT_TRUE(std::filesystem::exists(user_exports_folder() / "lawn 1.5" / "level.dat"));
}

}  // namespace
}  // namespace fieldstone::sandbox
