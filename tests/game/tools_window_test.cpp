#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "base/boxes.h"
#include "base/files/files.h"
#include "fieldstone/site.h"
#include "real_window.h"
#include "support/tool_lines.h"

namespace fieldstone::testing {
namespace {

/// The tool bar over a meadow with a knoll at the origin. The eye is at 0,20,20, and looks north and half way down.
class ToolsWindow : public RealWindow {
protected:
    void SetUp() override {
        std::filesystem::create_directory(home / "fieldstone");
        write_file(home / "fieldstone/settings.toml", "version = 1\nui_scale = 0.6\n[keys]\nland_tools = 'J'\n");
        std::ignore = Site::create(save, Recipe::parse(meadow("max(0, 4 - hypot(x, z))")));
        play(save, {"--at", "0,20,20", "--look", "0,-45"});
        press("q", "mouse", "tools");
    }

    void point_at(glm::dvec3 point) {
        const glm::dvec3 ahead = Look{0, -45}.direction();
        const glm::dvec3 way = point - glm::dvec3(0, 20, 20);
        const double pixels = 240 / std::tan(glm::radians(35.0)) / glm::dot(way, ahead);
        const double up = glm::dot(way, glm::cross(glm::dvec3(1, 0, 0), ahead));
        send({"mousemove", std::to_string(std::lround(320 + way.x * pixels)),
              std::to_string(std::lround(240 - up * pixels))});
        pass_frames();
    }

    void click_at(glm::dvec3 point, const std::string& button = "1") {
        point_at(point);
        send({"click", button});
        pass_frames();
    }

    void drag(glm::dvec3 from, glm::dvec3 to) {
        point_at(from);
        send({"mousedown", "1"});
        pass_frames();
        point_at(to);
        send({"mouseup", "1"});
        pass_frames();
    }

    /// Waits until a command has answered, and the world shows the result.
    void await_step(const std::string& name) {
        await_message("answered " + name + ": ");
        pass_frames();
        await("loaded", "true");
    }

    void choose_tool(const std::string& group, const std::string& tool) {
        click(group);
        click(tool);
        await("tool", tool);
    }

    void hold(const std::string& material, const std::string& shape) {
        press("e", "panel", "picker");
        click(material);
        click("shape " + shape);
        await([&] { return field("holding").starts_with(material + '_' + shape); });
        press("Escape", "mouse", "tools");
    }

    [[nodiscard]] std::map<std::string, std::uint64_t> blocks_in(const Box& box) const {
        std::map<std::string, std::uint64_t> counts;
        for_each_block(Site::read(save).region(box), [&](BlockPos /*cell*/, Block block) {
            ++counts[block.is_shaped() ? std::string(block.shape()) : block.name()];
        });
        return counts;
    }

    std::string save = home / "site.fsw";
};

TEST_F(ToolsWindow, ASiteIsLevelledAndACottageBuiltWithNothingTyped) {
    press("j", "tool", "Raise");
    click("Flatten");
    drag({-5.5, 0, 0.5}, {5.5, 0, 0.5});
    await_step("flatten");

    send({"key", "7"});
    choose_tool("Shapes", "Walls");
    drag({-3.5, 0, -2.5}, {3.5, 0, 2.5});
    click_at({3.5, 3, 2.5});
    await_step("walls");

    send({"key", "4"});
    click("Roof");
    drag({-3.5, 4, -2.5}, {3.5, 4, 2.5});
    await_step("roof");

    click("Box");
    click("With");
    click("Air, to erase");
    drag({0.5, 0.4, 3}, {0.5, 1.4, 3});
    send({"key", "Return"});
    await_step("fill");

    hold("planks", "door");
    click("Hand");
    click_at({0.5, 0, 2.6}, "3");
    await_message("placed planks_door");

    hold("planks", "fence");
    choose_tool("Shapes", "Walls");
    drag({-7.5, 0, -5.5}, {12.5, 0, 9.5});
    send({"key", "Return"});
    await_message("walls: 70 blocks");

    send({"key", "6"});
    choose_tool("Lines", "Path");
    for (const glm::dvec3 point : {glm::dvec3(0.5, 0, 3.5), {-1.5, 0, 5.5}, {-4.5, 0, 6.5}, {-4.5, 0, 6.5}}) {
        click_at(point);
    }
    await_step("path");

    choose_tool("Land", "Lower");
    point_at({8.5, 0, 4.5});
    send({"click", "--repeat", "3", "5", "keydown", "Shift_L", "click", "--repeat", "2", "4", "keyup", "Shift_L",
          "click", "1"});
    await_step("lower");
    click("Water");
    click_at({8.5, -1.5, 4.5});
    await_step("flood");

    send({"key", "Escape", "key", "Escape"});
    click("Quit");
    EXPECT_EQ(game->wait(), 0);
    EXPECT_EQ(blocks_in({{-3, 0, -2}, {2, 3, 1}}).size(), 0) << "the knoll has gone";
    using ::testing::Pair;
    EXPECT_THAT(blocks_in({{-4, 0, -3}, {3, 2, 2}}), ::testing::ElementsAre(Pair("bricks", 70), Pair("door", 2)));
    const auto all = blocks_in(grown({}, 20));
    EXPECT_EQ(all.at("stairs"), 80);
    EXPECT_EQ(all.at("fence"), 70);
    EXPECT_GT(all.at("cobblestone"), 12);
    EXPECT_GT(all.at("water"), 20);
}

TEST_F(ToolsWindow, EscGivesUpAStrokeAndAClickOnTheBarBuildsNothing) {
    point_at({5.5, 0, 5.5});
    send({"mousedown", "1"});
    point_at({7.5, 0, 6.5});
    await("previewed", "6");
    press("Escape", "previewed", "0");
    send({"mouseup", "1"});

    send({"mousedown", "1"});
    await("previewed", "1");
    press("e", "panel", "picker");
    send({"mouseup", "1"});
    press("Escape", "mouse", "tools");
    click("With");
    send({"key", "Escape"});
    pass_frames();
    EXPECT_EQ(field("tool") + field("previewed"), "Box0");

    const Arguments place = place_of("Land");
    send({"mousemove", place[0], place[1], "mousedown", "1"});
    pass_frames();
    send({"mouseup", "1"});
    await("tool", "Raise");
    point_at({5.5, 0, 5.5});
    await([&] { return number("previewed") > 100; });
    EXPECT_EQ(field("events"), "0");
}

TEST_F(ToolsWindow, ASelectionIsCopiedAndPastedWithCtrlAndADoubleClickPlacesItOnce) {
    click("Select");
    drag({4.5, 0, 4.5}, {6.5, 0, 5.5});
    send({"key", "ctrl+c"});
    await_step("copy");
    EXPECT_EQ(field("flying"), "true");
    press("j", "tool", "Raise");
    point_at({-5.5, 0, 5.5});
    send({"key", "ctrl+v"});
    await_message("move the model");
    send({"click", "--repeat", "2", "--delay", "1", "1"});
    await_message("paste: 6 blocks");
    pass_frames();
    EXPECT_THAT(game->errors(), ::testing::Not(::testing::HasSubstr("stroke: ")));
}

}  // namespace
}  // namespace fieldstone::testing
