#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/files/files.h"
#include "fieldstone/image.h"
#include "link/picture_link.h"
#include "support/process.h"

namespace fieldstone {
namespace {

using ::testing::HasSubstr;
using testing::run_fieldstone;

TEST(Shot, WritesAPictureAndReportsFigures) {
    const testing::TemporaryFolder folder;
    const std::string file = folder / "vue aérienne.png";
    const auto outcome = run_fieldstone({"shot", "flat", "--size", "300x200", "--at", "-5,9,-5", "--look", "-30,-10",
                                         "--view", "64", "--frames", "3", "--json", "-o", file});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const auto report = nlohmann::json::parse(outcome.output);
    for (const char* key : {"first_terrain_seconds", "ready_seconds", "frame_ms", "quads_drawn", "draw_calls"}) {
        EXPECT_GT(report.at(key).get<double>(), 0) << key;
    }
    const Image image = Image::load_png(file);
    ASSERT_EQ(image.size, glm::ivec2(300, 200));
    EXPECT_GT(image.pixels.front().b, image.pixels.front().g) << "sky at the top";
    EXPECT_GT(image.pixels.back().g, image.pixels.back().b) << "grass at the bottom";
}

TEST(Shot, PrintsThePassesAfterTheFileName) {
    const testing::TemporaryFolder folder;
    const auto outcome =
        run_fieldstone({"shot", "flat", "--size", "64x64", "--view", "32", "--passes", "-o", folder / "a.png"});
    EXPECT_THAT(outcome.output, ::testing::StartsWith(folder / "a.png\n"));
    EXPECT_THAT(outcome.output, ::testing::ContainsRegex("[0-9] ms  sky\n"));
}

TEST(Shot, OfItsOwnPictureShowsTheSameViewUnlessTheLinkWasLeftOut) {
    const testing::TemporaryFolder folder;
    const auto shoot = [&](const std::string& name, std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"shot", "--size", "64x48", "--view", "32", "-o", folder / name});
        EXPECT_EQ(run_fieldstone(arguments).errors, "");
        return Image::load_png(folder / name).pixels;
    };
    write_file(folder / "wet.toml", "version = 2\nterrain.solid = 'y < 0'\nsky.climate = 'rain'");
    const auto first = shoot("a.png", {folder / "wet.toml", "--at", "3,5,-2", "--look", "30,-10", "--moon", "new",
                                       "--fov", "50", "--roll", "9", "--exposure", "0.5"});
    EXPECT_THAT(link::find_link_in_file(folder / "a.png"),
                ::testing::Optional(HasSubstr("summer&moon=new&fov=50&roll=9&exposure=0.5&data=")));
    EXPECT_TRUE(shoot("b.png", {folder / "a.png", "--weather", "rain"}) == first);
    EXPECT_FALSE(shoot("c.png", {folder / "a.png", "--weather", "clear", "--no-link"}) == first);
    EXPECT_FALSE(link::find_link_in_file(folder / "c.png"));
}

TEST(Shot, RefusesAFormatThatItCannotWrite) {
    const testing::TemporaryFolder folder;
    EXPECT_EQ(run_fieldstone({"shot", "void", "-o", folder / "a.jpg"}).status, 2);
}

TEST(Shot, RefusesOptionsThatContradictEachOther) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"--panorama", "--isometric"}, "--panorama cannot be used with --isometric"},
        {{"--panorama", "--fov", "50"}, "--panorama cannot be used with --fov"},
        {{"--isometric", "--blur", "1"}, "only a perspective has a depth of field"},
        {{"--path", "a.path", "--time", "noon"}, "the path's views set that"},
        {{"--relief", "--samples", "4"}, "--relief cannot be used with --samples"},
        {{"--focus", "9"}, "--focus needs --blur"},
        {{"--samples", "4097"}, "from 1 to 4096"},
    };
    const testing::TemporaryFolder folder;
    for (const auto& [options, message] : cases) {
        std::vector<std::string> arguments{"shot", "void", "-o", folder / "a.png"};
        arguments.insert(arguments.end(), options.begin(), options.end());
        const auto outcome = run_fieldstone(arguments);
        EXPECT_EQ(outcome.status, 2) << message;
        EXPECT_THAT(outcome.errors, HasSubstr(message));
    }
}

TEST(Shot, TakesAPanoramaWithTheSkyAllAlongItsTop) {
    const testing::TemporaryFolder folder;
    const auto outcome = run_fieldstone({"shot", "flat", "--panorama", "--samples", "1", "--size", "64x32", "--view",
                                         "32", "--look", "0,-90", "-o", folder / "a.png"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const Image image = Image::load_png(folder / "a.png");
    ASSERT_EQ(image.size, glm::ivec2(64, 32));
    for (int x = 0; x < 64; ++x) {
        EXPECT_GE(image.at(x, 2).b, image.at(x, 2).g) << x;
        EXPECT_GT(image.at(x, 29).g, image.at(x, 29).b) << x;
    }
}

TEST(Shot, RendersNumberedFramesAlongAPath) {
    const testing::TemporaryFolder folder;
    write_file(folder / "a.path", "fieldstone camera path 1\nat=0,9,0 look=0,-20 time=noon\nat=20,9,0 time=midnight\n");
    const auto outcome = run_fieldstone({"shot", "flat", "--path", folder / "a.path", "--fps", "2", "--seconds", "1.5",
                                         "--size", "64x64", "--view", "32", "-o", folder / "film/a.png"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(std::ranges::count(outcome.output, '\n'), 3);
    const auto ground_in = [&](const char* name) { return int{Image::load_png(folder / name).pixels.back().g}; };
    EXPECT_GT(ground_in("film/a_00001.png"), 2 * ground_in("film/a_00003.png"));
}

TEST(Shot, StartsAFilmFromTheWorldsMomentAndTakesThePathsLength) {
    const testing::TemporaryFolder folder;
    write_file(folder / "a.path", "fieldstone camera path 1\nlength=1\nat=0,9,0\nat=20,9,0\n");
    const auto outcome =
        run_fieldstone({"shot", "#world=void&time=19:30&season=winter&weather=fog&moon=new", "--path",
                        folder / "a.path", "--fps", "2", "--size", "16x16", "--view", "32", "-o", folder / "a.png"});
    EXPECT_EQ(std::ranges::count(outcome.output, '\n'), 2) << outcome.errors;
    EXPECT_THAT(link::find_link_in_file(folder / "a_00002.png"),
                ::testing::Optional(HasSubstr("&time=19:30&season=winter&weather=fog&moon=new&")));
}

TEST(Shot, NeverWritesOverThePictureOrThePathThatItReads) {
    const testing::TemporaryFolder folder;
    const std::string picture = folder / "a_00002.png";
    const std::string path = folder / "b_00003.png";
    write_file(picture, link::png_with_link(Image({2, 2}), "#world=void"));
    write_file(path, "fieldstone camera path 1\nat=0,9,0\nat=20,9,0\n");
    for (const std::vector<std::string>& arguments : {std::vector<std::string>{"shot", picture, "-o", picture},
                                                      {"shot", picture, "--path", path, "-o", folder / "a.png"},
                                                      {"shot", picture, "--path", path, "-o", folder / "b.png"}}) {
        EXPECT_THAT(run_fieldstone(arguments).errors, HasSubstr("it is an input of this world")) << arguments.back();
    }
    EXPECT_EQ(link::find_link_in_file(picture), "#world=void");
}

/// Mesa can pretend to be older.
testing::Outcome shot_on_mesa(const std::string& version) {
    const testing::TemporaryFolder folder;
    return run_fieldstone(
        {"shot", "flat", "--size", "64x64", "--view", "32", "--gpu", "software", "--json", "-o", folder / "a.png"},
        {"MESA_GL_VERSION_OVERRIDE=" + version,
         "MESA_EXTENSION_OVERRIDE=-GL_ARB_buffer_storage -GL_ARB_multi_draw_indirect -GL_ARB_direct_state_access"});
}

TEST(Shot, FallsBackByItselfOnOpenGl33AndRefusesOlder) {
    EXPECT_THAT(shot_on_mesa("3.3").output, HasSubstr("OpenGL 3.3 on"));
    const testing::Outcome too_old = shot_on_mesa("3.1");
    EXPECT_EQ(too_old.status, 1);
    EXPECT_THAT(too_old.errors, HasSubstr("needs OpenGL 3.3"));
}

TEST(Shot, SaysWhatToInstallWhenThereIsNoDriver) {
    const testing::TemporaryFolder folder;
    const auto outcome = run_fieldstone({"shot", "void", "-o", folder / "a.png"},
                                        {"__EGL_VENDOR_LIBRARY_FILENAMES=" + folder / "none.json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("libegl-mesa0"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace fieldstone
