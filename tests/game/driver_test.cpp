#include <nlohmann/json.hpp>

#include "game/real_window.h"

namespace fieldstone {
namespace {

using ::testing::HasSubstr;

std::string exact_versions() {
    return "LD_PRELOAD=" +
           (std::filesystem::path(testing::program_path()).parent_path() / "tests/libexact_versions.so").string();
}

constexpr const char* nothing_after_33 = "MESA_GL_VERSION_OVERRIDE=3.3";

nlohmann::json bench_with(const testing::Arguments& environment) {
    const testing::Outcome outcome =
        testing::run_fieldstone({"bench", "--gpu", "software", "--size", "64x64", "--view", "32", "--seconds", "0.1",
                                 "--culling", "compute", "--json"},
                                environment);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return nlohmann::json::parse(outcome.output);
}

TEST(ExactDriver, GetsTheFastPathOffScreen) {
    const nlohmann::json report = bench_with({exact_versions()});
    EXPECT_EQ(report["driver"], "4.5 exactly");
    EXPECT_EQ(report["path"], "OpenGL 4.5");
    EXPECT_EQ(report["culling"], "compute");
}

TEST(ExactDriver, GetsTheOldPathOffScreenIfItRefusesTheFastOne) {
    const nlohmann::json report = bench_with({exact_versions(), nothing_after_33});
    EXPECT_EQ(report["driver"], "3.3 exactly");
    EXPECT_EQ(report["path"], "OpenGL 3.3");
    EXPECT_EQ(report["culling"], "processor");
}

using ExactDriverWindow = testing::RealWindow;

TEST_F(ExactDriverWindow, GetsTheFastPath) {
    environment = {exact_versions()};
    start();
    EXPECT_THAT(game->errors(), HasSubstr("drawing with OpenGL 4.5; the driver is 4.5 exactly"));
}

TEST_F(ExactDriverWindow, GetsTheOldPathIfItRefusesTheFastOne) {
    environment = {exact_versions(), nothing_after_33};
    start({"--gpu", "software"});
    EXPECT_THAT(game->errors(), HasSubstr("drawing with OpenGL 3.3; the driver is 3.3 exactly"));
}

}  // namespace
}  // namespace fieldstone
