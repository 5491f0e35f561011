#include "sandbox/photo/camera_path.h"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include "support/process.h"

namespace fieldstone::sandbox {
namespace {

CameraPath path_of_lines(const std::string& lines) {
    return CameraPath::parse("fieldstone camera path 1\n" + lines, "flight.path");
}

std::string fault_in_path(const std::string& text) {
    try {
        std::ignore = CameraPath::parse(text, "flight.path");
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

TEST(CameraPath, PassesThroughItsViewsAtAnEvenPaceWithNoCorners) {
    const CameraPath path = path_of_lines("at=0,0,0\nat=10,0,0\nat=110,20,60\nat=110,20,200");
    constexpr int steps = 600;
    std::vector<double> lengths;
    double nearest = 1e9;
    glm::dvec3 heading(1, 0, 0);
    for (int i = 0; i < steps; ++i) {
        const glm::dvec3 eye = path.at(i / double{steps}).camera.eye;
        const glm::dvec3 step = path.at((i + 1.0) / steps).camera.eye - eye;
        lengths.push_back(glm::length(step));
        nearest = std::min(nearest, glm::distance(eye, {110, 20, 60}));
        EXPECT_GT(glm::dot(std::exchange(heading, glm::normalize(step)), glm::normalize(step)), 0.99) << i;
    }
    EXPECT_LT(std::ranges::max(lengths), 1.02 * std::ranges::min(lengths));
    EXPECT_LT(nearest, lengths[0]);
    EXPECT_EQ(path.at(0).camera.eye, glm::dvec3(0));
    EXPECT_LT(glm::distance(path.at(1).camera.eye, {110, 20, 200}), 1e-9);
}

TEST(CameraPath, TurnsTheShortWayEvenOnTheSpot) {
    const MarkedView middle = path_of_lines("look=350,10 roll=-170\nlook=30,-30 roll=170").at(0.5);
    EXPECT_NEAR(std::remainder(middle.camera.look.yaw, 360), 10, 1e-9);
    EXPECT_NEAR(middle.camera.look.pitch, -10, 1e-9);
    EXPECT_NEAR(middle.camera.roll, -180, 1e-9);
    EXPECT_EQ(middle.camera.eye, glm::dvec3(0));
}

TEST(CameraPath, BlendsTimeWeatherAndSettings) {
    const MarkedView middle =
        path_of_lines("time=18:00 day=3 focus=10\ntime=08:00 weather=rain exposure=2 fov=50 blur=1 focus=30").at(0.5);
    EXPECT_NEAR(middle.moment.hours, 1, 1e-9);
    EXPECT_EQ(middle.moment.day, 4);
    EXPECT_FLOAT_EQ(middle.moment.weather.rain, WeatherLevels::of(WeatherKind::rain).rain / 2);
    EXPECT_THAT((std::array{middle.exposure, middle.camera.field_of_view, middle.blur, middle.focus_distance}),
                ::testing::Pointwise(::testing::DoubleNear(1e-9), {1.0, 60.0, 0.5, 20.0}));
    EXPECT_NEAR(path_of_lines("time=12\ntime=10").at(0.5).moment.hours, 11, 1e-9);
}

TEST(CameraPath, ASettingDoesNotOvershootItsViews) {
    const CameraPath path = path_of_lines("look=0,0\nlook=100,0\nlook=100,0\nlook=101,0");
    double yaw = 0;
    for (int i = 0; i <= 100; ++i) {
        const double last = std::exchange(yaw, path.at(i / 100.0).camera.look.yaw);
        EXPECT_GE(yaw, last - 1e-9);
    }
    EXPECT_NEAR(yaw, 101, 1e-9);
}

TEST(CameraPath, ItsFileKeepsEverything) {
    CameraPath path;
    const Moment moment{17.123456789, Season::winter, 1234.5, 6, {0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 0.6f}};
    path.add({{{-1e9 / 3, 0.1, 1e-7}, {725.5, -89}, 33, -12}, moment, -1.5, 2.25, 40});
    path.add({});
    path.set_length(2.5);
    const testing::TemporaryFolder folder;
    path.save(folder / "a.path");
    const CameraPath loaded = CameraPath::load(folder / "a.path");
    EXPECT_EQ(loaded.text(), path.text());
    ASSERT_EQ(loaded.views().size(), 2);
    EXPECT_EQ(loaded.natural_seconds(), 2.5);
    EXPECT_EQ(loaded.views()[0].moment, moment);
    EXPECT_EQ(loaded.views()[0].camera.eye, path.views()[0].camera.eye);
}

TEST(CameraPath, AFaultNamesItsLineAndCause) {
    const std::string start = "fieldstone camera path 1\r\n# a comment\r\n\r\n";
    std::string too_many = start;
    for (std::size_t i = 0; i <= CameraPath::most_views; ++i) {
        too_many += "fov=50\n";
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {"at=1,2,3", "flight.path:1: a camera path starts with"},
        {start + "rol=3", "flight.path:4: unknown setting 'rol'; did you mean 'roll'?"},
        {start + "length=0", "flight.path:4: the length must be from 0.01 to 3600"},
        {start + "at=1,2", "at must be 3 numbers"},
        {start + "at 1,2,3", "expected a setting"},
        {start + "fov=nan", "fov must be 1 number"},
        {start + "look=0,91", "the pitch must be from -90 to 90"},
        {too_many, "at most 1000 views"},
        {start + std::string(CameraPath::most_file_bytes, ' '), "at most 1 MiB"},
    };
    for (const auto& [text, fault] : cases) {
        EXPECT_THAT(fault_in_path(text), ::testing::HasSubstr(fault));
    }
}

}  // namespace
}  // namespace fieldstone::sandbox
