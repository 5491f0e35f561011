#include <gmock/gmock.h>

#include "sandbox/in_the_sandbox.h"
#include "sandbox/tools/connected.h"
#include "sandbox/tools/handles.h"
#include "support/errors.h"
#include "support/tool_lines.h"

namespace fieldstone::sandbox {
namespace {

using ::testing::HasSubstr;

/// A player who hovers south of the origin, over a meadow whose surface is at y = 0.
class WithTools : public InTheSandbox {
protected:
    using Kind = Action::Kind;
    using Id = ToolOption::Id;

    void SetUp() override {
        start(Recipe::parse(testing::meadow("0")));
        sandbox->gameplay().teleport({0.5, 10, 16.5});
        sandbox->gameplay().hover();
        sandbox->gameplay().hotbar().hold(Block::named("gold"));
        toolbox().set_open(true);
        settle();
    }

    Toolbox& toolbox() { return sandbox->toolbox(); }

    void choose(std::string_view label) {
        toolbox().choose(std::ranges::find(all_tools(), label, &ToolInfo::label) - all_tools().begin());
    }

    void point_at(glm::dvec3 point) {
        pointer = point - sandbox->gameplay().eye();
        frame({.pointer = pointer});
    }

    void use(Kind kind, int amount = 0) { frame({.pointer = pointer, .events = {{kind, amount, "", pointer}}}); }

    void drag(glm::dvec3 from, glm::dvec3 to) {
        point_at(from);
        use(Kind::press_tool);
        point_at(to);
    }

    /// Frames that take no time, so that a held brush adds no dab.
    void await(const std::function<bool()>& condition) {
        testing::repeat_until([&] {
            sandbox->play({.pointer = pointer}, 0);
            sandbox->build({.pointer = pointer}, 0);
            return condition();
        });
    }

    void await_preview() {
        await([&] { return sandbox->site().is_idle() && toolbox().preview().is_current(); });
        await([&] { return sandbox->world().is_complete(); });
    }

    /// Ends a stroke, and expects that what was previewed is what the site then has, as one step.
    void expect_result_as_previewed(Kind ending) {
        const std::uint64_t hash = census_of(sandbox->site().region(area)).hash;
        await_preview();
        const CommandPreview preview = toolbox().preview().shown();
        EXPECT_GT(preview.blocks(), 0) << toolbox().status();
        const std::vector<Block> before = blocks_in_site();
        sandbox->build({.pointer = pointer, .events = {{ending, 0, "", pointer}}}, 0);
        const std::vector<Block> after = blocks_in_site();
        std::size_t index = 0;
        int wrong = 0;
        for_each_position(area, [&](BlockPos cell) {
            wrong += preview.after(cell).value_or(before[index]) != after[index] ? 1 : 0;
            ++index;
        });
        EXPECT_EQ(wrong, 0);
        sandbox->site().run("undo");
        EXPECT_EQ(census_of(sandbox->site().region(area)).hash, hash);
        sandbox->site().run("redo");
        await_preview();
    }

    std::vector<Block> blocks_in_site() {
        std::vector<Block> blocks(static_cast<std::size_t>(volume_of(area)));
        read_blocks(sandbox->site().region(area), blocks);
        return blocks;
    }

    std::uint64_t gold_in(const Box& box) { return census_of(sandbox->site().region(box)).blocks["gold"]; }
    std::string selection() { return to_text(sandbox->builder().selection().box().value_or(Box())); }

    const Box area{{-25, -12, -25}, {25, 20, 25}};
    std::optional<glm::dvec3> pointer;
};

TEST_F(WithTools, EveryToolGivesACommandOfTheTable) {
    for (const ToolInfo& tool : all_tools()) {
        EXPECT_NE(sandbox->builder().commands().find(tool.command), nullptr) << tool.label;
        EXPECT_EQ(std::ranges::count(all_tools(), tool.label, &ToolInfo::label), 1) << tool.label;
    }
}

TEST_F(WithTools, ABrushShowsItsStrokeInTheWorldAndGivesItAsOneStep) {
    for (const char* const tool : {"Raise", "Roughen", "Smooth", "Flatten", "Lower", "Surface", "Plant", "Free"}) {
        SCOPED_TRACE(tool);
        choose(tool);
        drag({-6.5, 0, 0.5}, {5.5, 0, 2.5});
        expect_result_as_previewed(Kind::release_tool);
    }
}

TEST_F(WithTools, AHoveringBrushShowsAGhostAndLeavesTheWorldAlone) {
    choose("Raise");
    use(Kind::resize_tool, -5);
    use(Kind::strengthen_tool, 2);
    point_at({0.5, 0, 0.5});
    await_preview();
    EXPECT_EQ(toolbox().preview().shown().after({0, 3, 0}), Block::named("grass"));
    EXPECT_EQ(toolbox().preview().shown().after({0, 0, 4}), std::nullopt);
    EXPECT_EQ(sandbox->ghost_meshes().size(), 2) << "the hill and the ring";
    EXPECT_EQ(name_at({0, 0, 0}), "air");

    use(Kind::press_tool);
    await_preview();
    EXPECT_EQ(name_at({0, 3, 0}), "grass");
    EXPECT_TRUE(toolbox().cancel());
    use(Kind::release_tool);
    await_preview();
    EXPECT_EQ(name_at({0, 0, 0}), "air");
    EXPECT_FALSE(sandbox->site().has_edits());
}

TEST_F(WithTools, ASolidTakesItsBaseFromADragAndItsHeightFromThePointerOrTheWheel) {
    choose("Box");
    drag({-2.5, 0, -1.5}, {3.5, 0, 1.5});
    use(Kind::release_tool);
    point_at({3.5, 3, 1.5});
    use(Kind::resize_tool, 1);
    await_preview();
    EXPECT_EQ(toolbox().status(), "Now the height: 7 × 5 × 4, 140 blocks");
    expect_result_as_previewed(Kind::press_tool);
    use(Kind::release_tool);
    EXPECT_EQ(gold_in({{-3, 0, -2}, {3, 4, 1}}), 140);

    toolbox().options().set(Id::pattern, 3);  // a window in its front
    drag({-0.5, 1.5, 2}, {1.5, 2.5, 2});
    use(Kind::release_tool);
    expect_result_as_previewed(Kind::finish_tool);
    EXPECT_EQ(gold_in({{-1, 1, 1}, {1, 2, 1}}), 0);
    EXPECT_EQ(gold_in(area), 134);
}

TEST_F(WithTools, EachShapeGivesWhatItHasShown) {
    for (const char* const tool :
         {"Walls", "Room", "Cylinder", "Cone", "Ellipsoid", "Pyramid", "Sphere", "Line", "Roof"}) {
        SCOPED_TRACE(tool);
        choose(tool);
        drag({-2.5, 0, -1.5}, {3.5, 0, 3.5});
        use(Kind::resize_tool, 3);
        expect_result_as_previewed(Kind::finish_tool);
        sandbox->site().run("undo");
        await_preview();
    }
}

TEST_F(WithTools, APathEndsAtASecondClickOnItsLastPointAndWaterFillsAHollow) {
    choose("Path");
    for (const glm::dvec3 point : {glm::dvec3(-8.5, 0, 0.5), {0.5, 0, 5.5}, {8.5, 0, 0.5}}) {
        drag(point, point);
        use(Kind::release_tool);
    }
    expect_result_as_previewed(Kind::press_tool);
    EXPECT_EQ(name_at({0, -1, 5}), "gold");

    choose("Water");
    point_at({0.5, 0, -5.5});
    await_preview();
    EXPECT_THAT(toolbox().status(), HasSubstr("no hollow"));
    run("lower 0,-1,-6 6 3");
    await_preview();
    expect_result_as_previewed(Kind::press_tool);
    EXPECT_EQ(name_at({0, -1, -6}), "water");
}

TEST_F(WithTools, UndoDuringAStrokeTakesBackOnlyThatAndEnterEndsAPathAsItIsShown) {
    run("set 9,9,9 gold");
    choose("Raise");
    drag({-2.5, 0, 0.5}, {2.5, 0, 0.5});
    use(Kind::undo);
    use(Kind::release_tool);
    await_preview();
    EXPECT_EQ(name_at({9, 9, 9}) + name_at({0, 0, 0}), "goldair");

    choose("Path");
    drag({-8.5, 0, 0.5}, {0.5, 0, -9.5});
    use(Kind::press_tool);
    use(Kind::undo);
    point_at({8.5, 0, 0.5});
    expect_result_as_previewed(Kind::finish_tool);
    EXPECT_EQ(name_at({0, -1, -10}) + name_at({8, -1, 0}), "grassgold");
}

TEST_F(WithTools, AToolReachesPastTheLoadedChunks) {
    sandbox->world().set_view(4096);
    choose("Box");
    point_at({0.5, 0, -2999.5});
    await([&] { return toolbox().outline().has_value(); });
    ASSERT_FALSE(sandbox->world().block_at({0, 0, -3000}));
    use(Kind::press_tool);
    use(Kind::finish_tool);
    EXPECT_EQ(gold_in({{0, 0, -3000}, {0, 0, -3000}}), 1);
}

TEST_F(WithTools, TheHandBreaksAndPlacesUnderThePointerFromAfar) {
    choose("Block");
    point_at({4.5, 0, -3.5});
    use(Kind::place_block);
    EXPECT_EQ(name_at({4, 0, -4}), "gold");
    use(Kind::press_tool);
    EXPECT_EQ(name_at({4, 0, -4}), "air");

    choose("Box");
    use(Kind::place_block);
    EXPECT_EQ(name_at({4, 0, -4}), "air");
}

TEST_F(WithTools, ASelectionIsDraggedOutAndPulledByItsHandles) {
    choose("Drag");
    drag({-2.5, 0, -1.5}, {3.5, 0, 3.5});
    use(Kind::release_tool);
    EXPECT_EQ(selection(), "-3,-1,-2:3,-1,3");
    for (const auto& [face, distance] : {std::pair(Face::pos_y, 4.0), {Face::neg_x, -20.0}}) {
        const glm::dvec3 handle = handle_position(*sandbox->builder().selection().box(), face);
        drag(handle, handle + glm::dvec3(normal_of(face)) * distance);
        use(Kind::release_tool);
    }
    EXPECT_EQ(selection(), "3,-1,-2:3,3,3");

    answer_to([&] { use(Kind::fill_selection); });
    EXPECT_EQ(gold_in(area), 30);
    use(Kind::cut_selection);
    await([&] { return gold_in(area) == 0; });
    await_preview();  // for the answer to the cut
    EXPECT_EQ(run("paste 0,5,0"), "paste: 30 blocks");
}

TEST_F(WithTools, WhatIsJoinedIsABuildingWithoutItsLevelledSiteOrATree) {
    run("raise 0,-1,0 8 1");
    run("walls -2,1,-2:2,3,2 bricks");
    run("roof -2,4,-2:2,4,2 slate overhang 1");
    choose("Joined");
    point_at({0.5, 1.5, 3});
    use(Kind::press_tool);
    await([&] { return sandbox->builder().selection().box().has_value(); });
    EXPECT_EQ(selection(), "-3,1,-3:3,6,3");

    const Region world = sandbox->site().region({});
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THAT(testing::error_of([&] {
                    return connected_box(world, {20, -1, 0}, stop.get_token());
                }),
                HasSubstr("drag out a box"));
}

TEST_F(WithTools, MovingAndStackingShowOneMeshWhereTheBlocksThenGo) {
    run("fill 0,0,0:2,1,1 gold");
    run("select 0,0,0:2,1,1");
    choose("Move");
    drag({0.5, 2, 0.5}, {-4.5, 2, 3.5});
    await([&] { return !toolbox().ghosts().empty(); });
    const Ghost ghost = toolbox().ghosts().at(0);
    EXPECT_EQ(ghost.position, glm::dvec3(-5, 0, 3));
    const std::uint64_t jobs = sandbox->world().stats().jobs_ever;
    point_at({-5.5, 2, 3.5});
    EXPECT_EQ(toolbox().ghosts().at(0).mesh, ghost.mesh);
    EXPECT_EQ(sandbox->world().stats().jobs_ever, jobs);
    answer_to([&] { use(Kind::release_tool); });
    EXPECT_EQ(selection(), "-6,0,3:-4,1,4");
    EXPECT_EQ(gold_in(*sandbox->builder().selection().box()), gold_in(area));

    answer_to([&] { use(Kind::undo); });
    EXPECT_EQ(selection(), "0,0,0:2,1,1");
    run("redo");
    run("select -6,0,3:-4,1,4");

    choose("Stack");
    const glm::dvec3 handle = handle_position(*sandbox->builder().selection().box(), Face::pos_y);
    drag(handle, handle + glm::dvec3(0, 6, 0));
    await([&] { return toolbox().ghosts().size() == 3; });
    answer_to([&] { use(Kind::release_tool); });
    EXPECT_EQ(gold_in({{-6, 0, 3}, {-4, 7, 4}}), 48);
}

TEST_F(WithTools, TurningAndMirroringShowTheirResultFirst) {
    run("fill 0,0,0:4,0,0 stone_stairs[facing=east]");
    run("select 0,0,0:4,0,0");
    point_at({9, 0, 0});
    for (const char* const tool : {"Mirror", "Turn"}) {
        choose(tool);
        expect_result_as_previewed(Kind::press_tool);
    }
    EXPECT_EQ(selection(), "2,0,-2:2,0,2");
    EXPECT_EQ(name_at({2, 0, 2}), Block::named("stone_stairs[facing=north]").name());
}

TEST_F(WithTools, OptionsBecomeThePatternAndTheMaskOfTheCommand) {
    choose("Box");
    ToolOptions& options = toolbox().options();
    options.set(Id::pattern, 1);
    options.set(Id::share, 300);
    options.set(Id::mask, 1);
    options.set_text(Id::where, " x > 0 ");
    EXPECT_EQ(options.pattern_words(sandbox->gameplay().hotbar()), "99%gold,dirt");
    EXPECT_EQ(options.mask_words(blocks::stone), " only stone where x > 0");

    options.set_text(Id::where, "x >");
    drag({-2.5, 0, -1.5}, {3.5, 0, 1.5});
    await_preview();
    EXPECT_THAT(toolbox().status(), HasSubstr("formula"));
}

TEST_F(WithTools, AGroupsKeyGoesThroughItsToolsAndComesBackToTheLastOne) {
    const auto after_key = [&](ToolGroup group) {
        use(Kind::choose_tool_group, static_cast<int>(group));
        return toolbox().info().label;
    };
    EXPECT_EQ(after_key(ToolGroup::lines), "Line");
    EXPECT_EQ(after_key(ToolGroup::lines), "Path");
    EXPECT_EQ(after_key(ToolGroup::hand), "Block");
    EXPECT_EQ(after_key(ToolGroup::lines), "Path");
    EXPECT_EQ(after_key(ToolGroup::lines), "Line");
}

}  // namespace
}  // namespace fieldstone::sandbox
