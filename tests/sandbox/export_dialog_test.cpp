#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <gmock/gmock.h>

#include "base/boxes.h"
#include "base/text.h"
#include "in_the_sandbox.h"
#include "sandbox/game_loop.h"

namespace fieldstone::sandbox {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr auto export_ball = "version = 1\nname = 'Ball'\nterrain.solid = 'x^2 + (2 * y)^2 + z^2 < 144'\n";

TEST(ExportLine, TakesABoxAndOptionsInAnyOrder) {
    const ExportOrder order = parse_export(
        "smooth 9,9,9:0,0,0 --Detail 2 --triangles 1,500 --tile=64 --lods 2 --collision a b.glb", {.selection = Box()});
    EXPECT_EQ(order.box, (Box{{0, 0, 0}, {9, 9, 9}}));
    EXPECT_EQ(order.name, "a b.glb");
    EXPECT_TRUE(order.options.is_smooth && order.options.with_collision);
    EXPECT_EQ(order.options.detail, 2);
    EXPECT_EQ(order.options.triangles, 1500);
    EXPECT_EQ(order.options.tile, 64);
    EXPECT_EQ(order.options.levels_of_detail, 2);

    const ExportOrder print =
        parse_export("~,~,~ ~2,~2,~2 --fit 60 --wall 1.2 --thinnest 0.4 --drop-loose a.stl", {{{1, 1, 1}}});
    EXPECT_EQ(print.box, (Box{{1, 1, 1}, {3, 3, 3}}));
    EXPECT_EQ(print.options.fit, 60);
    EXPECT_EQ(print.options.wall, 1.2);
    EXPECT_EQ(print.options.thinnest_wall, 0.4);
    EXPECT_TRUE(print.options.drops_loose_pieces);
}

TEST(ExportLine, LeavesANameThatOnlyLooksLikeOptionsAlone) {
    for (const std::string name : {"tile 1 north.glb", "collision map.glb", "wall 2 north.glb", "smooth", "a -- b.glb",
                                   "2026,final.glb", "1 2 3 go.vox"}) {
        EXPECT_EQ(parse_export(name, {}).name, name);
    }
    EXPECT_EQ(parse_export("smooth \"--wall 2.glb\"", {}).name, "--wall 2.glb");
}

TEST(ExportLine, ThreeOptionsNeedNoDashes) {
    for (const std::string dashes : {"", "--"}) {
        EXPECT_TRUE(parse_export(dashes + "smooth a.glb", {}).options.is_smooth);
        EXPECT_EQ(parse_export(dashes + "scale 2 a.stl", {}).options.millimetres, 2);
        EXPECT_TRUE(parse_export(dashes + "minecraft a", {}).options.is_minecraft_world);
    }
}

TEST(ExportLine, NamesWhatIsWrong) {
    const auto refusal = [](const char* text) { return ::testing::ThrowsMessage<Error>(HasSubstr(text)); };
    EXPECT_THAT([] { std::ignore = parse_export("--lods 9 a.glb", {}); },
                refusal("lods must be a whole number from 0"));
    EXPECT_THAT([] { std::ignore = parse_export("scale big a.stl", {}); }, refusal("scale must be a number"));
    EXPECT_THAT([] { std::ignore = parse_export("0,0,0:9,9,9", {}); }, refusal("a file is missing"));
    EXPECT_THAT([] { std::ignore = parse_export("0,0,0:9,9 a.glb", {}); }, refusal("9,9"));
    EXPECT_THAT([] { std::ignore = parse_export("--fit 60mm a.stl", {}); }, refusal("--fit must be a number"));
    EXPECT_THAT([] { std::ignore = parse_export("--triangles 1,00 a", {}); }, refusal("from 4 to 4,000,000,000"));
    EXPECT_THAT([] { std::ignore = parse_export("--smoth a.glb", {}); }, refusal("did you mean '--smooth'"));
    EXPECT_THAT([] { std::ignore = parse_export("--smooth=0 a.glb", {}); }, refusal("takes no value"));
    EXPECT_THAT([] { std::ignore = parse_export("--smooth", {}); }, refusal("a file is missing"));
    EXPECT_THAT([] { std::ignore = parse_export("a --smooth", {}); }, refusal("options must come before"));
}

using ExportCommand = InTheSandbox;

TEST_F(ExportCommand, ABoxComesBeforeTheSelection) {
    start(Recipe::parse(lawn("0")));
    run("select 0,-1,0:9,-1,9");
    EXPECT_THAT(run("export 0,-1,0:3,-1,3 a.vox"), HasSubstr("16 blocks"));
    EXPECT_THAT(run("help export"), AllOf(HasSubstr("[BOX]"), HasSubstr("--fit MM")));
    EXPECT_THAT(sandbox->builder().commands().completions("export --dr"), ::testing::ElementsAre("--drop-loose"));
}

TEST_F(ExportCommand, ABoundedShapeNeedsNoSelection) {
    start(Recipe::parse(export_ball));
    const std::uint64_t blocks = sandbox->world().terrain().census(grown({}, 20)).solid;
    EXPECT_THAT(run("export a.vox"), AllOf(HasSubstr(counted(blocks, "block")), HasSubstr("the whole shape")));
}

class Exporting : public InTheSandbox {
protected:
    void begin(const std::string& recipe) {
        start(Recipe::parse(recipe));
        loop.emplace(*sandbox);
    }

    void step(const Actions& actions = {}) { loop->update(actions, 0.02, {.view = {32, true}}); }

    void step_until(const std::function<bool()>& condition) {
        testing::repeat_until([&] {
            step();
            return condition();
        });
    }

    std::string estimate() {
        step_until([&] { return dialog().estimate() != "Estimating..."; });
        return dialog().estimate();
    }

    CommandResult write() {
        dialog().write();
        step();
        step_until([&] { return !dialog().progress(); });
        return dialog().outcome().value_or(CommandResult{CommandResult::Status::failed, dialog().fault()});
    }

    void type(std::string_view label, const std::string& text) { dialog().set({.label = label, .text = text}); }

    void point(Action::Kind kind, glm::dvec3 at) {
        const glm::dvec3 way = at - dialog().editor().camera().eye;
        step({.pointer = way, .events = {{.kind = kind, .aim = way}}});
    }

    ExportDialog& dialog() { return sandbox->export_dialog(); }
    Box box() { return dialog().editor().box(); }

    void open_on(const Box& selection) {
        begin(lawn("0"));
        sandbox->builder().selection() = {selection.min, selection.max};
        loop->open_export();
    }

    const Box patch{{0, -4, 0}, {15, 3, 15}};
    std::optional<GameLoop> loop;
};

TEST_F(Exporting, TheBoxIsTheSelectionOrElseAroundThePlayer) {
    open_on(patch);
    EXPECT_EQ(box(), patch);
    EXPECT_EQ(dialog().size(), "16 × 8 × 16 blocks");
    sandbox->builder().selection() = {};
    loop->open_export();
    EXPECT_EQ(dialog().size(), "129 × 129 × 129 blocks");
    EXPECT_TRUE(box().contains(block_containing(player().body.feet)));
}

TEST_F(Exporting, ABoundedShapeIsPrintedWholeAndItsSizeIsKnownBefore) {
    begin(export_ball);
    loop->open_export();
    dialog().set_purpose(ExportPurpose::printer);
    step_until([&] { return dialog().presets()[1].box.has_value(); });
    EXPECT_EQ(box(), dialog().presets()[1].box);
    EXPECT_THAT(estimate(), AllOf(StartsWith("About "), HasSubstr(" triangles, ")));
    EXPECT_THAT(dialog().size(), ::testing::ContainsRegex("About (100|99[.].) × (100|99[.].) × (49|50)"));
    EXPECT_THAT(write().text, HasSubstr("ball.3mf"));
}

TEST_F(Exporting, ASmallShapeInAWideBoxHasItsTrueSize) {
    begin(export_ball);
    sandbox->builder().selection() = {BlockPos{-200, -60, -200}, BlockPos{200, 60, 200}};
    loop->open_export();
    dialog().set_purpose(ExportPurpose::printer);
    step_until([&] { return dialog().presets()[1].box.has_value(); });
    estimate();
    EXPECT_THAT(dialog().size(), ::testing::ContainsRegex("About (100|99[.].) × (100|99[.].) × (49|50)"));
}

TEST_F(Exporting, APrintThatIsOnlySampledHasNoSidesGiven) {
    open_on({{0, -2, 0}, {319, 1, 319}});
    dialog().set_purpose(ExportPurpose::printer);
    dialog().set({.label = "Smooth", .value = 0});
    estimate();
    EXPECT_EQ(dialog().size(), "320 × 4 × 320 blocks\n100 mm along the longest side");
}

TEST_F(Exporting, APrintIsSmoothWhileNothingIsBuiltUnlessThePlayerHasChosen) {
    const auto is_smooth_when_opened = [&] {
        loop->open_export();
        dialog().set_purpose(ExportPurpose::printer);
        const std::vector<ExportField> fields = dialog().fields();
        return std::ranges::find(fields, "Smooth", &ExportField::label)->value == 1;
    };
    open_on(patch);
    EXPECT_TRUE(is_smooth_when_opened());
    run("fill 3,0,3:4,1,4 stone");
    EXPECT_FALSE(is_smooth_when_opened());
    dialog().set({.label = "Smooth", .value = 1});
    EXPECT_TRUE(is_smooth_when_opened());
}

TEST_F(Exporting, FilesThatAreNamedAfterAnExportAreNotOverwritten) {
    open_on(patch);
    type("Name", "a");
    dialog().set_purpose(ExportPurpose::heightmap);
    dialog().set({.label = "Masks of materials", .value = 1});
    EXPECT_THAT(write().text, HasSubstr("a_mask_NAME.png"));
    dialog().set({.label = "Format", .value = 1});
    EXPECT_THAT(write().text, AllOf(HasSubstr("a_2.r16"), HasSubstr("a_2_mask_NAME.png"), HasSubstr("Sized for")));

    dialog().set_purpose(ExportPurpose::engine);
    dialog().set({.label = "Format", .value = 1});
    EXPECT_THAT(write().text, HasSubstr("a.obj"));
    std::filesystem::rename(user_exports_folder() / "a.obj", user_exports_folder() / "kept.obj");
    EXPECT_THAT(write().text, HasSubstr("a_2.obj"));
}

TEST(BoxCamera, LooksIntoAValleyFromTheAir) {
    const Terrain valley(Recipe::parse("version = 1\nterrain.solid = 'y < 0.9 * sqrt(x^2 + z^2)'\n"));
    const auto height_over_ground = [](glm::dvec3 eye) { return eye.y - 0.9 * std::hypot(eye.x, eye.z); };
    const Box box = grown({}, 64);
    BoxCamera camera({valley, box}, 0);
    EXPECT_GT(height_over_ground(camera.camera().eye), 2);
    camera.update(box, {.drag = {100, -1000}}, 0.02);
    EXPECT_GT(height_over_ground(camera.camera().eye), 2);
}

TEST(BoxCamera, StaysNearABuriedBoxAndOutOfTheRock) {
    const Terrain cave(Recipe::parse("version = 1\nterrain.solid = 'y < 500 and (abs(y) > 30 or x < 0 or z > 0)'\n"));
    for (const double yaw : {0, 90, 180, 270}) {
        const glm::dvec3 eye = BoxCamera({cave, grown({}, 8)}, yaw).camera().eye;
        EXPECT_TRUE(eye.x > 0 && eye.z < 0 && eye.y < 30) << yaw;
    }
}

TEST(BoxCamera, DoesNotClimbOutOfATerrainThatFillsSpace) {
    const Terrain lattice(Recipe::parse(
        "version = 1\nsky.visibility = 100\nterrain.solid = 'abs(sin(x / 9) + sin(y / 9) + 2 * sin(z / 9)) < 0.2'\n"));
    for (int x = 0; x < 400; x += 20) {
        const glm::dvec3 middle(x, 0, x / 2);
        const BlockPos cell = block_containing(middle);
        const BoxCamera camera({lattice, grown({cell, cell}, 64)}, 0);
        EXPECT_LT(glm::distance(camera.camera().eye, middle), 250) << x;
        EXPECT_EQ(camera.needed_view(), 100);
    }
}

TEST_F(Exporting, EveryCornerIsInThePictureAndWithinTheView) {
    const Box wide{{-200, -60, -200}, {200, 60, 200}};
    open_on(wide);
    for (const double aspect : {0.4, 2.0 / 3, 2.0}) {
        loop->update({}, 0.02, {.view = {32, true}, .field_of_view = 50, .aspect = aspect});
        loop->update({}, 0.02, {.view = {32, true}, .field_of_view = 50, .aspect = aspect});
        const Camera camera = dialog().editor().camera();
        for (int corner = 0; corner < 8; ++corner) {
            const glm::dvec3 way =
                glm::dvec3(corner % 2 == 0 ? -200 : 201, corner / 2 % 2 == 0 ? -60 : 61, corner < 4 ? -200 : 201) -
                camera.eye;
            const double half_height = glm::dot(way, camera.look.direction()) * std::tan(glm::radians(25.0));
            EXPECT_LT(std::abs(glm::dot(way, Look{camera.look.yaw + 90}.direction())), aspect * half_height);
            EXPECT_LT(std::abs(glm::dot(way, Look{camera.look.yaw, camera.look.pitch + 90}.direction())), half_height);
            EXPECT_LT(glm::length(way), sandbox->world().view());
        }
    }
    loop->close_export();
    step();
    EXPECT_EQ(sandbox->world().view(), 32);
}

TEST_F(Exporting, EachPurposeWritesItsFormat) {
    open_on(patch);
    type("Name", "v1.5");
    for (const auto& [purpose, file] : {std::pair(ExportPurpose::engine, "v1.5.glb"),
                                        {ExportPurpose::printer, "v1.5.3mf"},
                                        {ExportPurpose::minecraft, "v1.5/level.dat"},
                                        {ExportPurpose::heightmap, "v1.5.png"}}) {
        dialog().set_purpose(purpose);
        EXPECT_THAT(estimate(), HasSubstr(" kB")) << file;
        const CommandResult result = write();
        EXPECT_FALSE(result.has_failed()) << result.text;
        EXPECT_TRUE(std::filesystem::exists(user_exports_folder() / file)) << file;
    }
    EXPECT_THAT(dialog().estimate(), StartsWith("16 × 16 pixels"));
}

TEST_F(Exporting, AWrongValueIsNamedAndNothingIsWritten) {
    open_on(patch);
    type("Triangles", "many");
    EXPECT_THAT(write().text, StartsWith("Triangles must be a whole number"));
    type("Triangles", "");
    type("To", "15,3,");
    EXPECT_TRUE(write().has_failed());
    EXPECT_EQ(box(), patch);
    type("To", "999999,999,999999");
    EXPECT_THAT(write().text, HasSubstr("too large"));
    EXPECT_FALSE(std::filesystem::exists(user_exports_folder()));
    type("To", "7,3,7");
    EXPECT_EQ(dialog().size(), "8 × 8 × 8 blocks");
    EXPECT_FALSE(write().has_failed());
}

TEST_F(Exporting, AHiddenOptionHasNoEffect) {
    open_on(patch);
    dialog().set({.label = "Smooth", .value = 1});
    type("Detail", "99");
    EXPECT_THAT(dialog().fault(), HasSubstr("Detail"));
    dialog().set({.label = "Smooth", .value = 0});
    EXPECT_EQ(dialog().fault(), "");
}

TEST_F(Exporting, AnEmptyBoxIsSeenBeforeItIsWritten) {
    open_on({{0, 50, 0}, {9, 59, 9}});
    EXPECT_THAT(estimate(), HasSubstr("empty"));
    EXPECT_TRUE(write().has_failed());
}

TEST_F(Exporting, AHandleMovesItsFaceAndEscapeGivesThatUp) {
    open_on(patch);
    point(Action::Kind::press_tool, {16, 0, 8});
    point(Action::Kind::release_tool, {21, 0, 8});
    const Box pulled{patch.min, {20, 3, 15}};
    EXPECT_EQ(box(), pulled);
    EXPECT_EQ(dialog().fields()[1].text, "20,3,15");
    EXPECT_EQ(sandbox->builder().selection().box(), patch);

    point(Action::Kind::press_tool, {10.5, 4, 8});
    point(Action::Kind::pick_block, {10.5, 9, 8});
    EXPECT_EQ(box().max.y, 8);
    loop->back_out_of_export();
    EXPECT_EQ(box(), pulled);
    loop->back_out_of_export();
    EXPECT_FALSE(loop->screens().exporting);
    loop->open_export();
    EXPECT_EQ(box(), pulled);
}

TEST_F(Exporting, DraggingElsewhereOrbitsAndThePlayerStaysAsTheyAre) {
    open_on(patch);
    const Player before = player();
    const double yaw = dialog().editor().camera().look.yaw;
    point(Action::Kind::press_tool, {-9, 0, 0});
    step({.intent = {.forward = 1}, .pointer = glm::dvec3(8, 0, 8) - dialog().editor().camera().eye});
    EXPECT_GT(dialog().editor().camera().look.yaw, yaw + 10);
    EXPECT_EQ(box(), patch);
    EXPECT_EQ(player().body.feet, before.body.feet);
    EXPECT_FALSE(sandbox->site().has_edits());
}

TEST_F(Exporting, CancellingLeavesNoFile) {
    open_on({{-4000, -64, -4000}, {4000, 63, 4000}});
    dialog().write();
    step();
    ASSERT_TRUE(dialog().progress());
    dialog().cancel();
    step_until([&] { return !dialog().progress(); });
    EXPECT_EQ(dialog().outcome()->status, CommandResult::Status::cancelled);
    EXPECT_TRUE(std::filesystem::is_empty(user_exports_folder()));
}

TEST_F(Exporting, ItTakesTheStudiosPlaceForATime) {
    open_on(patch);
    loop->toggle_studio();
    EXPECT_EQ(loop->screens(), Screens{.studio = true});
    loop->open_export();
    loop->back_out_of_export();
    EXPECT_EQ(loop->screens(), Screens{.studio = true});
    loop->open_export();
    loop->toggle_tools();
    EXPECT_EQ(loop->screens(), Screens{.tools = true});
}

}  // namespace
}  // namespace fieldstone::sandbox
