// Ordinary mistakes at the command line.

#include <csignal>

#include <gmock/gmock.h>

#include "base/files/files.h"
#include "fieldstone/image.h"
#include "store/save.h"
#include "support/served.h"

namespace fieldstone {
namespace {

namespace fs = std::filesystem;

class Slips : public ::testing::Test {
protected:
    /// It runs in the folder.
    [[nodiscard]] std::vector<std::string> command(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"env", "-C", folder.path(), "XDG_DATA_HOME=" + data.path().string(),
                                             testing::program_path()});
        return arguments;
    }

    /// All that it prints.
    std::string said(const std::vector<std::string>& arguments, int status = 0) {
        testing::Process process(command(arguments));
        process.close_input();
        EXPECT_EQ(process.wait(), status) << process.errors();
        return process.output() + process.errors();
    }

    [[nodiscard]] std::string bytes_of(std::string_view name) const { return read_file(folder / name, 1 << 24); }
    [[nodiscard]] Recipe saved_recipe() const { return store::Save::open_to_read(folder / "a.fsw")->recipe(); }

    [[nodiscard]] std::set<std::string> files() const {
        std::set<std::string> names;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder.path())) {
            names.insert(entry.path().filename());
        }
        return names;
    }

    testing::TemporaryFolder folder;
    testing::TemporaryFolder data;
};

TEST_F(Slips, AnOutputThatIsAnInputIsRefusedUnderAnyName) {
    Image({8, 8}).save_png(folder / "h.png");
    write_file(folder / "r.toml", "version = 1\nterrain.solid = \"y < 1 + image('h.png', x, z)\"");
    said({"new", "a.fsw", "--from", "flat"});
    fs::create_hard_link(folder / "h.png", folder / "hard.png");
    fs::create_hard_link(folder / "h.png", folder / "a'\"b.png");
    fs::create_symlink("r.toml", folder / "recipe.obj");
    fs::create_symlink("a.fsw", folder / "save.png");
    const std::string before = bytes_of("h.png") + bytes_of("r.toml") + bytes_of("a.fsw");
    for (std::vector<std::string> arguments :
         std::vector<std::vector<std::string>>{{"map", "h.png", "-o", "h.png"},
                                               {"map", "a'\"b.png", "-o", "h.png"},
                                               {"map", "r.toml", "-o", "./hard.png"},
                                               {"map", "--formula", "y < image('h.png', x, z)", "-o", folder / "h.png"},
                                               {"export", "r.toml", "-o", "recipe.obj"},
                                               {"map", "a.fsw", "-o", "save.png"}}) {
        arguments.insert(arguments.end(), {"--box", "0,-9,0:9,9,9"});
        EXPECT_THAT(said(arguments, 1), ::testing::HasSubstr("choose another name"));
    }
    EXPECT_TRUE(bytes_of("h.png") + bytes_of("r.toml") + bytes_of("a.fsw") == before);
}

TEST_F(Slips, AHeightmapThatItsBoxClipsNamesTheCure) {
    std::vector<std::string> mapping{"map", "--formula", "y < 20.25", "--box", "0,0,0:32,9,32", "-o", "land.raw"};
    EXPECT_THAT(said(mapping, 2), ::testing::HasSubstr("--heightmap"));
    mapping.emplace_back("--heightmap");
    EXPECT_THAT(said(mapping), ::testing::HasSubstr("raise the box, or give --fit"));
    mapping.insert(mapping.end(), {"--fit", "--smooth", "--masks", "--engine", "unreal"});
    EXPECT_THAT(said(mapping), ::testing::HasSubstr("0 is y = 20 and 65,535 is y = 21"));
    EXPECT_EQ(bytes_of("land.raw").size(), 2 * 127 * 127);
    EXPECT_EQ(bytes_of("land.raw").substr(0, 2), std::string("\0\x40", 2));
    EXPECT_TRUE(files().contains("land_mask_water.png"));
}

TEST_F(Slips, AnObjTouchesNoFileThatIsNotItsOwn) {
    said({"new", "a.fsw", "--from", "void"});
    said({"edit", "a.fsw", "set 0,99,0 bricks", "set 1,99,0 glass"});
    write_file(folder / "house.mtl", "mine");
    write_file(folder / "house_bricks.png", "mine too");
    const std::vector<std::string> exporting{"export", "a.fsw", "--box", "0,99,0:1,99,0", "-o", "house.obj"};
    said(exporting);
    const std::set<std::string> first = files();
    said(exporting);
    EXPECT_EQ(files(), first);
    EXPECT_EQ(bytes_of("house.mtl") + bytes_of("house_bricks.png"), "minemine too");
    EXPECT_THAT(bytes_of("house.obj"), ::testing::HasSubstr("\nmtllib house_2.mtl\n"));
    EXPECT_THAT(bytes_of("house_2.mtl"), ::testing::HasSubstr("map_Kd house_bricks_2.png\n"));
    EXPECT_THAT(bytes_of("house_2.mtl"), ::testing::HasSubstr("map_d house_glass_opacity.png\n"));
    const std::uint8_t alpha = Image::load_png(folder / "house_glass.png").at(8, 8).a;
    EXPECT_LT(alpha, 255);
    EXPECT_EQ(Image::load_png(folder / "house_glass_opacity.png").at(8, 8), glm::u8vec4(alpha));

    const std::string edited = bytes_of("house_2.mtl") + "Ns 10\n";
    write_file(folder / "house_2.mtl", edited);
    EXPECT_THAT(said(exporting), ::testing::HasSubstr("house_3.mtl"));
    EXPECT_EQ(bytes_of("house_2.mtl"), edited);
}

TEST_F(Slips, ARunThatFailsBeforeItsFirstAnswerChangesNothing) {
    said({"new", "a.fsw", "--from", "flat"});
    const std::string before = bytes_of("a.fsw");
    said({"edit", "a.fsw", "--seed", "7", "set nowhere gold"}, 1);
    said({"edit", "a.fsw", "--seed", "7", "paste 0,0,0"}, 1);
    EXPECT_TRUE(bytes_of("a.fsw") == before);
    said({"edit", "a.fsw", "--seed", "7", "time", "set nowhere gold"}, 1);
    EXPECT_EQ(saved_recipe().seed(), 7);
    said({"edit", "a.fsw", "--seed", "8"});
    EXPECT_EQ(saved_recipe().seed(), 8);
}

TEST_F(Slips, ANewTextKeepsTheSeedAndTheValuesThatItDoesNotChange) {
    write_file(folder / "r.toml", "version = 1\nparams = { a = 1, b = 1 }\nterrain.solid = 'y < a + b'");
    said({"new", "a.fsw", "--from", "r.toml", "--seed", "7", "--set", "a=5", "--set", "b=5"});
    write_file(folder / "r.toml", "version = 1\nparams = { a = 1, b = 2 }\nterrain.solid = 'y < a - b'");
    said({"edit", "a.fsw", "recipe r.toml"});
    EXPECT_EQ(saved_recipe().seed(), 7);
    EXPECT_THAT(said({"check", "a.fsw"}), ::testing::EndsWith("  a = 5\n  b = 2\n"));
    EXPECT_THAT(said({"edit", "flat", "recipe a.fsw"}, 1), ::testing::HasSubstr("a save, not a recipe"));

    write_file(folder / "s.toml", "version = 1\nseed = 3\nterrain.solid = 'y < 0'");
    EXPECT_THAT(said({"edit", "a.fsw", "recipe s.toml"}), ::testing::HasSubstr("the seed 3, which replaces 7"));
    said({"edit", "a.fsw", "seed 7", "recipe r.toml"});
    EXPECT_EQ(saved_recipe().seed(), 7);
}

TEST_F(Slips, ASaveIsFoundAgainByItsBareName) {
    said({"edit", "flat", "set 0,9,0 sand"});
    const std::string again = said({"edit", "flat", "set 1,9,0 sand"});
    EXPECT_THAT(again, ::testing::HasSubstr("for that, run: fieldstone edit " + data / "fieldstone/saves/flat.fsw"));
    const auto listed = [&](const char* world) { return said({"probe", world, "--list", "--box", "0,9,0:1,9,0"}); };
    EXPECT_EQ(listed("flat_2"), "1 9 0 sand\n");
    EXPECT_EQ(listed("flat.fsw"), "0 9 0 sand\n");
    EXPECT_THAT(listed("flat"), ::testing::EndsWith("for the save of that name, write flat.fsw\n"));
    said({"backup", "flat_2", "-o", "here.fsw"});
    EXPECT_EQ(listed("here"), "1 9 0 sand\n");
    EXPECT_THAT(said({"backup", "here", "-o", "flat_2"}, 1), ::testing::HasSubstr("it is not a backup"));
    EXPECT_THAT(said({"serve", "flat"}, 2), ::testing::HasSubstr("write flat.fsw"));
}

TEST_F(Slips, ASaveThatCannotBeWrittenIsNotServed) {
    said({"new", "a.fsw", "--from", "flat"});
    fs::permissions(folder / "a.fsw", fs::perms::owner_read);
    EXPECT_EQ(said({"serve", "a.fsw", "--listen", "127.0.0.1:0"}, 1), "error: cannot write 'a.fsw': it is read-only\n");
}

TEST_F(Slips, AServerWhoseSaveIsDeletedKeepsACopyWhenItStops) {
    testing::Served served;
    served.start();
    fs::remove(served.save());
    EXPECT_THAT(served.console("set 0,9,0 sand"), ::testing::HasSubstr("deleted"));
    served.process->send("stop\n");
    EXPECT_EQ(served.process->wait(), 1);
    EXPECT_EQ(
        said({"probe", served.folder / "server/fieldstone/saves/world-rescued.fsw", "--list", "--box", "0,9,0:0,9,0"}),
        "0 9 0 sand\n");
}

TEST_F(Slips, ASignalLeavesNoDraftOrLock) {
    said({"new", "a.fsw"});
    for (const int signal : {SIGHUP, SIGINT}) {
        testing::Process writer(command({"edit", "a.fsw"}));
        testing::Process exporter(
            command({"export", "a.fsw", "--box", "0,-99,0:999,99,999", "--smooth", "-o", "b.stl"}));
        writer.send("set 0,0,0 sand\n");
        ASSERT_TRUE(
            testing::eventually([&] { return !writer.output().empty() && files().begin()->ends_with(".part"); }));
        exporter.signal(signal);
        exporter.signal(signal == SIGINT ? signal : 0);
        EXPECT_NE(exporter.wait(), 0);
        writer.signal(signal);
        EXPECT_EQ(writer.wait(), 1);
        EXPECT_THAT(files(), ::testing::ElementsAre("a.fsw"));
    }
}

TEST_F(Slips, RepeatedSignalsLeaveNoDraftOfAFolder) {
    testing::Process exporter(
        command({"export", "flat", "--box", "0,-9,0:19999,9,19999", "--format", "minecraft", "-o", "w"}));
    ASSERT_TRUE(testing::eventually([&] { return !files().empty(); }));
    for (const int signal : {SIGINT, SIGTERM, SIGINT, SIGTERM}) {
        exporter.signal(signal);
    }
    EXPECT_NE(exporter.wait(), 0);
    EXPECT_THAT(files(), ::testing::IsEmpty());
}

TEST_F(Slips, AStaleLockThatCannotBeUsedIsNamed) {
    said({"new", "a.fsw", "--from", "flat"});
    fs::create_directory(folder / "a.fsw-lock");
    EXPECT_THAT(said({"edit", "a.fsw", "set 0,0,0 sand"}, 1), ::testing::HasSubstr("a.fsw-lock'"));
}

}  // namespace
}  // namespace fieldstone
