#include "view/relief_mode.h"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>
#include <imgui.h>
#include <nlohmann/json.hpp>

#include "game/relief/relief_panel.h"
#include "support/grids.h"
#include "support/process.h"

namespace fieldstone::game {
namespace {

using view::ReliefMode;

using ::testing::HasSubstr;

constexpr glm::ivec2 size{400, 240};
constexpr glm::vec3 magenta{1, 0, 1};
const Player out_of_sight{.body = {{0, 1e8, 0}}};

/// A cone from y = 100 down to a sea bed, with a sky that nothing else looks like.
Terrain cone(int sea = 0) {
    return Terrain(
        Recipe::parse("version = 1\nsky = { horizon = '#ff00ff', zenith = '#ff00ff' }\n[terrain]\n"
                      "solid = 'y < max(100 - hypot(x, z) / 2, -30)'\nwater = 'y < " +
                      std::to_string(sea) + "'"));
}

void load(ReliefMode& relief) {
    testing::repeat_until([&] {
        relief.update({}, 0);
        return relief.is_complete();
    });
}

int magenta_pixels(const Image& image) {
    return static_cast<int>(std::ranges::count_if(
        image.pixels, [](glm::ivec4 pixel) { return std::min(pixel.r, pixel.b) > pixel.g + 130; }));
}

class Relief : public ::testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(glGetError(), GL_NO_ERROR); }

    static Image picture(ReliefMode& relief, const Player& marker = out_of_sight) {
        load(relief);
        relief.draw(size, marker);
        return read_pixels(size);
    }

    Offscreen offscreen{size};
};

TEST_F(Relief, NoSkyShowsThroughRuggedGroundAtABillion) {
    const Terrain terrain(
        Recipe::parse("version = 1\nsky = { horizon = '#ff00ff', zenith = '#ff00ff' }\n"
                      "terrain.solid = 'y < 30 * fbm2(x / 20, z / 20, 4)'"));
    for (const double yaw : {0, 70, 200}) {
        ReliefMode relief(terrain, {1e9, 0, -1e9}, 2, {.look = Look{yaw, -55}, .distance = 150});
        EXPECT_EQ(magenta_pixels(picture(relief)), 0) << "yaw " << yaw;
    }
}

TEST_F(Relief, AFloatingIslandIsFramedWhole) {
    ReliefMode relief(Terrain(Recipe::built_in("floating-island")), {70, 0, 70}, 2);
    const Image image = picture(relief);
    const auto is_sky = [&](int x, int y) { return image.at(x, y).b > 220 && image.at(x, y).b > image.at(x, y).r; };
    for (int i = 0; i < size.x; ++i) {
        const int y = i % size.y;
        ASSERT_TRUE(is_sky(i, 0) && is_sky(i, size.y - 1) && is_sky(0, y) && is_sky(size.x - 1, y)) << i;
    }
    EXPECT_FALSE(is_sky(size.x / 2, size.y * 2 / 3));
}

TEST_F(Relief, EachBandFollowsItsLineAndItsColour) {
    ReliefMode relief(cone(), {}, 2, {.look = Look{0, -89}, .distance = 400});
    load(relief);
    render::ReliefStyle& style = relief.style();
    const render::ReliefStyle suited = style;
    for (const auto& [colour, line] : {std::pair{&style.snow, &style.lines.snow},
                                       {&style.rock, &style.lines.rock},
                                       {&style.water, &style.lines.water}}) {
        style = suited;
        style.is_painted = style.is_blended = false;
        *colour = magenta;
        const int before = magenta_pixels(picture(relief));
        *line += colour == &style.water ? 15 : -15;
        EXPECT_GT(before, 1000);
        EXPECT_GT(magenta_pixels(picture(relief)), before + 1000);
    }
}

/// A view from straight above.
sandbox::ReliefStart from_above(glm::dvec3 centre, int distance) {
    return {.centre = centre, .look = Look{0, -89}, .distance = distance};
}

TEST_F(Relief, ABorderOfPaintIsSharpAndStraightBetweenTheColumns) {
    const Terrain terrain(Recipe::parse(R"toml(version = 2
        terrain.solid = "y < 0"
        paint = [{ block = "#ff0000", where = "x < z / 7" }, { colour = "rgb(0, 0, 1)" }])toml"));
    ReliefMode relief(terrain, {}, 2, from_above({}, 3000));
    const Image image = picture(relief);
    std::vector<double> reds;  // of each row, in pixels
    for (int y = 60; y < 180; ++y) {
        int mixed = 0;
        reds.push_back(0);
        for (int x = 150; x < 250; ++x) {
            const glm::ivec4 pixel = image.at(x, y);
            reds.back() += std::clamp(0.5 + (pixel.r - pixel.b) / 300.0, 0.0, 1.0);
            mixed += std::abs(pixel.r - pixel.b) < 100 ? 1 : 0;
        }
        EXPECT_LE(mixed, 1) << "row " << y;
    }
    for (std::size_t row = 0; row < reds.size(); ++row) {
        EXPECT_NEAR(reds[row], reds[0] + static_cast<double>(row) / 7, 0.6) << "row " << row;
    }
}

TEST_F(Relief, SnowLiesAboveTheRecipesLineForTheSeasonButNotOnSand) {
    const Terrain terrain(Recipe::parse(R"(version = 2
        terrain.solid = "y < x / 4"
        sky.snow_lines = [0, 1000, 1000, -1000]
        paint = [{ block = "sand", where = "z > 0" }, { block = "grass" }])"));
    ReliefMode relief(terrain, {}, 2, from_above({}, 400));
    load(relief);
    relief.style().snow = magenta;
    const auto snowy_share = [&](Season season) {
        relief.draw(size, out_of_sight, {.season = season});
        return magenta_pixels(read_pixels(size)) / double{size.x * size.y};
    };
    EXPECT_EQ(snowy_share(Season::summer), 0);
    EXPECT_NEAR(snowy_share(Season::spring), 0.25, 0.03);
    EXPECT_NEAR(snowy_share(Season::winter), 0.5, 0.03);
}

TEST_F(Relief, ALowerSeaLevelLeavesAHighLakeFull) {
    const Terrain terrain(Recipe::parse(R"toml(version = 2
        terms.lake = "hypot(x, z - 900)"
        terrain.solid = "y < if(z < 0, -10, lake < 400, 90, 110)"
        terrain.water = "y < if(lake < 420, 100, 0)")toml"));
    const auto water_before_and_after = [&](glm::dvec3 place) {
        ReliefMode relief(terrain, {0, 100, 900}, 2, from_above(place, 100));
        load(relief);
        EXPECT_EQ(relief.style().lines.water, 0);
        relief.style().water = magenta;
        relief.style().sand = magenta;
        const int before = magenta_pixels(picture(relief));
        relief.style().lines.water = -20;
        return std::pair(before, magenta_pixels(picture(relief)));
    };
    EXPECT_EQ(water_before_and_after({0, 100, 900}), std::pair(size.x * size.y, size.x * size.y));
    EXPECT_EQ(water_before_and_after({0, 0, -900}), std::pair(size.x * size.y, 0));
}

TEST_F(Relief, LinesHoldStillWhilePanningAndFollowANewTerrainUnlessMoved) {
    ReliefMode relief(cone(), {}, 2);
    load(relief);
    const render::ReliefLines first = relief.style().lines;
    relief.update({.pan = {1, 0}}, 2);
    load(relief);
    EXPECT_EQ(relief.style().lines, first);

    relief.set_terrain(cone(20));
    load(relief);
    EXPECT_EQ(relief.style().lines.water, 20);
    EXPECT_GT(relief.style().lines.snow, first.snow);

    relief.style().lines.snow = 77;
    relief.set_terrain(cone(10));
    load(relief);
    EXPECT_EQ(relief.style().lines.water, 10);
    EXPECT_EQ(relief.style().lines.snow, 77);
}

TEST_F(Relief, TheMarkerIsDrawnWhereAClickTravelsTo) {
    ReliefMode relief(cone(), {}, 2);
    static_cast<void>(picture(relief));
    const glm::ivec2 click(size.x * 6 / 10, size.y * 6 / 10);
    const glm::dvec3 feet = relief.ground_at(glm::dvec2(click) / glm::dvec2(size)).value_or(glm::dvec3(0));
    EXPECT_NEAR(feet.y, 100 - std::hypot(feet.x, feet.z) / 2, 0.5);
    const glm::ivec4 pin = picture(relief, {.body = {feet}}).at(click.x, click.y - 5);
    EXPECT_GT(pin.r, std::max(pin.g, pin.b) + 100);
    EXPECT_FALSE(relief.ground_at({0.5, 0})) << "the sky";
}

TEST_F(Relief, ASurfaceMayComeAndGoWithTheTerrain) {
    ReliefMode relief(Terrain(Recipe::built_in("void")), {}, 2);
    EXPECT_TRUE(relief.has_surface());
    load(relief);
    EXPECT_FALSE(relief.has_surface());
    relief.set_terrain(cone());
    load(relief);
    EXPECT_TRUE(relief.has_surface());
    EXPECT_GT(relief.draw(size, out_of_sight).quads_drawn, 1000);
}

TEST_F(Relief, ThePanelsResetButtonRestoresTheStyle) {
    ReliefMode relief(cone(), {}, 2);
    load(relief);
    const render::ReliefLines suited = relief.style().lines;
    relief.style().lines.rock = 3;

    const std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context(ImGui::CreateContext(), ImGui::DestroyContext);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {800, 600};
    io.Fonts->Build();
    for (const bool is_pressed : {false, false, false, true, false}) {
        EXPECT_EQ(relief.style().lines.rock, 3);
        io.MouseDown[0] = is_pressed;
        ImGui::NewFrame();
        ImGui::Begin("Relief", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
        draw_relief_panel(relief);
        io.MousePos = {ImGui::GetItemRectMin().x + 3, ImGui::GetItemRectMin().y + 3};  // the last widget
        ImGui::End();
        ImGui::EndFrame();
    }
    EXPECT_EQ(relief.style().lines, suited);
}

TEST(ReliefShot, ReportsFiguresOnOpenGl33) {
    const testing::TemporaryFolder folder;
    const auto outcome =
        testing::run_fieldstone({"shot", "island", "--relief", "--size", "200x120", "--json", "-o", folder / "a.png"},
                                {"MESA_GL_VERSION_OVERRIDE=3.3"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    for (const char* key : {"ready_seconds", "frame_ms", "quads_drawn", "draw_calls"}) {
        EXPECT_GT(nlohmann::json::parse(outcome.output).at(key).get<double>(), 0) << key;
    }
}

TEST(ReliefShot, FailsWithTheCauseWhereThereIsNoSurface) {
    const testing::TemporaryFolder folder;
    const auto outcome = testing::run_fieldstone({"shot", "void", "--relief", "-o", folder / "a.png"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("no surface to show in relief: there is no ground"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace fieldstone::game
