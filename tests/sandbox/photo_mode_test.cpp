#include "sandbox/photo/photo_mode.h"

#include <gmock/gmock.h>

#include "link/picture_link.h"
#include "net/client/client.h"
#include "sandbox/game_loop.h"
#include "sandbox/in_the_sandbox.h"
#include "sandbox/new_world.h"

namespace fieldstone::sandbox {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

const PhotoSlider& slider_named(std::string_view label) {
    return *std::ranges::find(photo_sliders(), label, &PhotoSlider::label);
}

std::vector<std::string> sorted_names_in(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        names.push_back(entry.path().filename().string());
    }
    std::ranges::sort(names);
    return names;
}

class InPhotoMode : public InTheSandbox {
protected:
    void SetUp() override {
        setenv("XDG_CONFIG_HOME", home.path().c_str(), 1);
        unsetenv("FIELDSTONE_PASSWORD");
        start(Recipe::parse(lawn("0")));
        sandbox->gameplay().restart({.body = {{0.5, 0, 0.5}}, .look = {0, -60}});
        loop.emplace(*sandbox);
        loop->toggle_photo(70);
        photo().choose_size({8, 4});
    }

    PhotoMode& photo() { return sandbox->photo(); }
    void step(const Actions& actions = {}) { loop->update(actions, 0.1, {.view = {32}, .is_complete = true}); }
    void slide(std::string_view label, int position) { photo().move_slider(slider_named(label), position); }

    void mark_two_views() {
        photo().mark();
        step({.intent = {.rise = true}});
        photo().mark();
        slide("Length", 1);
    }

    /// Stands in for a front end, for at most `most` pictures. Returns what was ordered.
    std::vector<StillOrder> render(std::size_t most = 1000) {
        std::vector<StillOrder> orders;
        testing::repeat_until([&] {
            if (const auto order = photo().shoot() ? photo().shoot()->order() : std::nullopt) {
                orders.push_back(*order);
                photo().shoot()->deliver(Image(order->size));
            }
            step();
            return !photo().shoot() || orders.size() == most;
        });
        return orders;
    }

    void finish_writing() {
        testing::repeat_until([&] {
            step();
            return photo().writer().backlog() == 0;
        });
    }

    [[nodiscard]] static std::filesystem::path screenshots() { return user_data_folder() / "screenshots"; }
    [[nodiscard]] static std::filesystem::path only_output() {
        return screenshots() / sorted_names_in(screenshots()).at(0);
    }

    std::optional<GameLoop> loop;
};

TEST_F(InPhotoMode, TheCameraFliesThroughTheGroundAndTheWorldFollowsItWhileThePlayerStays) {
    for (int frame = 0; frame < 40; ++frame) {
        step({.intent = {.forward = 1, .sink = true, .sprint = true}});
    }
    step({.turn = {30, 0}});
    const Camera camera = photo().view().camera;
    EXPECT_LT(camera.eye.y, -100);
    EXPECT_LT(camera.eye.z, -100);
    testing::repeat_until([&] {
        step();
        return sandbox->world().block_at(block_containing(camera.eye)).has_value();
    });
    loop->toggle_photo(70);
    EXPECT_EQ(loop->screens(), Screens());
    EXPECT_EQ(player().body.feet, glm::dvec3(0.5, 0, 0.5));
    EXPECT_EQ(player().look.yaw, 0);
}

TEST_F(InPhotoMode, NoActionChangesTheWorldOrOpensAnotherScreen) {
    using enum Action::Kind;
    const WorldClock clock = sandbox->site().clock();
    const std::int64_t seed = sandbox->recipe().recipe().seed();
    const Actions meddling{.events = {{break_block}, {new_seed}, {next_season}, {press_key, 0, "="}}};
    step(meddling);
    loop->toggle_tools();
    loop->toggle_studio();
    loop->toggle_relief();
    EXPECT_EQ(loop->screens(), Screens{.photo = true});
    EXPECT_NE(name_at({0, -1, -1}), "air");
    EXPECT_EQ(sandbox->site().clock(), clock);
    EXPECT_EQ(sandbox->recipe().recipe().seed(), seed);
    EXPECT_EQ(lift().value, 0);

    loop->toggle_photo(70);
    step({.events = {{break_block}}});
    EXPECT_EQ(name_at({0, -1, -1}), "air");
}

TEST_F(InPhotoMode, AGuestHasATimeAndAWeatherOfTheirOwnAndTheirPictureNamesNoServer) {
    sandbox->open_to_friends(net::Address{.port = 0});
    const net::Address address = sandbox->multiplayer().invitation()->addresses.at(0);
    Sandbox guest(launch_as_guest(net::Client::join({.address = address, .name = "grace", .keys_folder = home / "k"})),
                  {.view = 32});
    GameLoop guests_loop(guest);
    guests_loop.toggle_photo(70);
    guest.photo().move_slider(slider_named("Time"), 12 * 19);
    guest.photo().move_slider(slider_named("Weather"), 3);
    guest.photo().save_picture();
    guest.photo().shoot()->deliver(Image({2, 2}));
    testing::repeat_until([&] {
        step();
        guests_loop.update({}, 0.001, {.view = {32}});
        return !guest.photo().shoot();
    });
    EXPECT_DOUBLE_EQ(guest.photo().view().moment.hours, 19);
    EXPECT_EQ(guest.moment().weather, WeatherLevels());
    EXPECT_EQ(sandbox->moment().weather, WeatherLevels());
    const std::string link = link::find_link_in_file(only_output()).value_or("");
    EXPECT_THAT(link, ::testing::AllOf(HasSubstr("time=19:00"), HasSubstr("weather=rain"), Not(HasSubstr("://"))));
}

TEST_F(InPhotoMode, TheStillWaitsForTheCameraAndTheSlidersToRest) {
    const auto rests_after_steps = [&] {
        const bool was_resting = photo().is_resting();
        step();
        step();
        step();
        return !was_resting && photo().is_resting();
    };
    EXPECT_TRUE(rests_after_steps());
    step({.zoom = 1});
    EXPECT_TRUE(rests_after_steps());
    slide("Roll", 100);
    EXPECT_TRUE(rests_after_steps());
    EXPECT_FALSE(photo().is_at_rest());
    photo().report_refinement(1);
    EXPECT_TRUE(photo().is_at_rest());
}

TEST_F(InPhotoMode, ResetPutsTheSlidersBackAndLeavesTheCamera) {
    step({.intent = {.rise = true}});
    const MarkedView before = photo().view();
    for (const PhotoSlider& slider : photo_sliders()) {
        photo().move_slider(slider, slider.scale.steps + 5);
        EXPECT_EQ(slider.position(photo().settings()), slider.scale.steps) << slider.label;
    }
    photo().reset();
    EXPECT_EQ(photo().view().moment, before.moment);
    EXPECT_EQ(photo().view().camera.eye, before.camera.eye);
    EXPECT_EQ(photo().view().camera.field_of_view, 70);
    EXPECT_EQ(slider_named("Focus").text(photo().settings()), "Automatic");
}

TEST_F(InPhotoMode, EscCancelsAShootThenShowsThePanelThenLeaves) {
    step({.events = {{Action::Kind::press_key, 0, "H"}, {Action::Kind::take_screenshot}}});
    ASSERT_TRUE(photo().shoot());
    loop->back_out_of_photo();
    EXPECT_FALSE(photo().shoot() || photo().shows_panel());
    loop->back_out_of_photo();
    EXPECT_TRUE(photo().shows_panel() && loop->screens().photo);
    loop->back_out_of_photo();
    EXPECT_FALSE(loop->screens().photo);
    EXPECT_FALSE(std::filesystem::exists(screenshots()));
}

TEST_F(InPhotoMode, PicturesHaveTheChosenSizeAndNeverOverwriteEachOther) {
    photo().save_picture();
    EXPECT_EQ(render().at(0).size, glm::ivec2(8, 4));
    photo().choose_size({10, 9});
    photo().set_projection(StillProjection::panorama);
    photo().save_picture();
    EXPECT_EQ(render().at(0).size, glm::ivec2(10, 5));
    sandbox->save_screenshot(Image({2, 2}), 70);
    finish_writing();
    EXPECT_EQ(sorted_names_in(screenshots()).size(), 3);
    photo().choose_size({1'000'000, -1});
    EXPECT_EQ(photo().chosen_size(), glm::ivec2(PhotoMode::largest_side, 1));
}

TEST_F(InPhotoMode, ADroppedPictureOpensItsViewInPhotoMode) {
    step({.intent = {.right = 1, .rise = true}, .turn = {20, 10}});
    slide("Field of view", 30);
    slide("Roll", 100);
    slide("Exposure", 50);
    slide("Time", 12 * 17);
    const MarkedView taken = photo().view();
    photo().save_picture();
    render();

    Sandbox opened(launch_dropped_file(only_output(), ""), {.view = 32});
    EXPECT_TRUE(GameLoop(opened).screens().photo);
    const MarkedView shown = opened.photo().view();
    EXPECT_LT(glm::distance(shown.camera.eye, taken.camera.eye), 0.02);
    EXPECT_NEAR(shown.camera.look.yaw, 20, 0.1);
    EXPECT_NEAR(shown.camera.field_of_view, 35, 0.1);
    EXPECT_NEAR(shown.camera.roll, 10, 0.1);
    EXPECT_NEAR(shown.exposure, 1, 0.01);
    EXPECT_NEAR(shown.moment.hours, 17, 0.01);
}

TEST_F(InPhotoMode, AnIsometricPictureOpensFromFarEnoughBackToShowItsScene) {
    photo().set_projection(StillProjection::isometric);
    const Camera taken = photo().view().camera;
    photo().save_picture();
    render();
    const Player opened = launch_dropped_file(only_output(), "").player;
    EXPECT_LT(glm::distance(opened.eye() + 155.4 * opened.look.direction(), taken.eye), 0.2)
        << "64 + 64 / tan(35 degrees)";
}

TEST_F(InPhotoMode, LeavingDuringAPictureSaysThatItIsNotSaved) {
    photo().save_picture();
    loop->toggle_photo(70);
    EXPECT_EQ(sandbox->notice(), "The picture was stopped, and nothing was saved");
}

TEST_F(InPhotoMode, AWeatherChosenInTheMenuShowsBehindItAndStaysChosenInALink) {
    loop->open_menu();
    const double hours = sandbox->moment().hours;
    for (const WeatherKind kind : {WeatherKind::rain, WeatherKind::clear}) {
        sandbox->builder().submit("weather " + std::string(weather_names.at(static_cast<std::size_t>(kind))));
        sandbox->builder().finish();
        step();
        EXPECT_EQ(sandbox->moment().weather, WeatherLevels::of(kind));
    }
    EXPECT_EQ(sandbox->moment().hours, hours);
    EXPECT_THAT(sandbox->make_link().fragment, HasSubstr("&weather=clear&"));
}

TEST_F(InPhotoMode, AFolderThatCannotBeWrittenEndsTheShootWithItsCause) {
    make_folder(user_data_folder());
    write_file(screenshots(), "in the way");
    photo().save_picture();
    render();
    EXPECT_THAT(sandbox->notice(), HasSubstr("screenshots"));
    EXPECT_THAT(sandbox->notice(), Not(HasSubstr("Saved")));
}

TEST_F(InPhotoMode, MarksCanBeVisitedRemovedAndPreviewed) {
    mark_two_views();
    const double top = photo().view().camera.eye.y;
    photo().go_to_mark(0);
    const double bottom = photo().view().camera.eye.y;
    photo().toggle_preview();
    for (int frame = 0; frame < 5; ++frame) {
        step();
    }
    EXPECT_NEAR(photo().view().camera.eye.y, (bottom + top) / 2, 0.1);
    testing::repeat_until([&] {
        step();
        return !photo().is_previewing();
    });
    EXPECT_EQ(photo().view().camera.eye.y, top);

    photo().remove_mark(0);
    ASSERT_EQ(photo().path().views().size(), 1);
    EXPECT_EQ(photo().path().views()[0].camera.eye.y, top);
    photo().save_film();
    EXPECT_EQ(sandbox->notice(), "A film needs at least two marked views");
}

TEST_F(InPhotoMode, AFilmRunsFromTheFirstMarkToTheLast) {
    mark_two_views();
    photo().save_film();
    const std::vector<StillOrder> orders = render();
    ASSERT_EQ(orders.size(), 30);
    const CameraPath kept = CameraPath::load(only_output() / "flight.path");
    EXPECT_EQ(kept.natural_seconds(), 1);
    EXPECT_NEAR(orders.front().view.camera.eye.y, kept.views().front().camera.eye.y, 0.01);
    EXPECT_NEAR(orders.back().view.camera.eye.y, kept.views().back().camera.eye.y, 0.01);
    EXPECT_GT(orders.back().view.moment.seconds, orders.front().view.moment.seconds + 0.9);
    EXPECT_EQ(sorted_names_in(only_output()).size(), 31);
    EXPECT_THAT(sandbox->notice(), HasSubstr("Saved 30 frames"));
}

TEST_F(InPhotoMode, LeavingDuringAFilmKeepsTheFramesSoFar) {
    mark_two_views();
    photo().save_film();
    render(2);
    loop->toggle_photo(70);
    finish_writing();
    EXPECT_THAT(sorted_names_in(only_output()), ElementsAre("flight.path", "frame_00001.png", "frame_00002.png"));
}

}  // namespace
}  // namespace fieldstone::sandbox
