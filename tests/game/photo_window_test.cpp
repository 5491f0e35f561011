#include "link/picture_link.h"
#include "real_window.h"

namespace fieldstone::testing {
namespace {

TEST_F(RealWindow, PhotoModeFreesTheCameraAndSavesAStillWithItsLink) {
    start({"--look", "0,-60"});
    send({"key", "F1"});
    await("photo", "true");
    send({"mousemove", "100", "300", "click", "1"});
    hold_until("space", [&] { return number("camera_y") > 3; });
    EXPECT_EQ(number("y"), 0);

    click("Picture");
    const Arguments samples = place_of("photo Samples");
    send({"mousemove", samples[0], samples[1], "mousedown", "1", "sleep", "0.2", "mousemove", "0", samples[1]});
    await("refined", "1.00");
    send({"mouseup", "1"});
    const auto [size, grass] = screenshot();
    EXPECT_THAT(size, ::testing::ElementsAre(640, 480));
    EXPECT_GT(grass[1], grass[0] + 30);
    const std::filesystem::directory_iterator pictures(home / "fieldstone/screenshots");
    EXPECT_TRUE(link::find_link_in_file(pictures->path()));

    pass_frames();
    send({"key", "Escape"});
    await("photo", "false");
    EXPECT_THAT(game->errors(), ::testing::Not(::testing::HasSubstr("broke")));
}

}  // namespace
}  // namespace fieldstone::testing
