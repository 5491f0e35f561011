#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "cli/frame_report.h"
#include "support/process.h"

namespace fieldstone {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using testing::run_fieldstone;

TEST(Bench, ReportsTheFramesThePassesAndTheMemory) {
    const auto outcome = run_fieldstone(
        {"bench", "--size", "160x90", "--view", "256", "--quality", "balanced", "--seconds", "0.3", "--json"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const auto report = nlohmann::json::parse(outcome.output);
    for (const char* key : {"frames", "median_ms", "resident_mib"}) {
        EXPECT_GT(report.at(key).get<double>(), 0) << key;
    }
    EXPECT_GE(report.at("p99_ms"), report.at("median_ms"));
    EXPECT_GT(report.at("pass_ms").size(), 3);
    EXPECT_EQ(report.at("quality"), "balanced");
    EXPECT_EQ(report.at("view"), 256);
}

TEST(Bench, PrintsAReportToPaste) {
    const auto outcome =
        run_fieldstone({"bench", "--size", "64x64", "--view", "32", "--gl", "3.3", "--seconds", "0.1"});
    EXPECT_THAT(outcome.output, HasSubstr("path    OpenGL 3.3, processor culling\n"));
    EXPECT_THAT(outcome.output, ContainsRegex("median [0-9.]+ ms, 99th percentile [0-9.]+ ms"));
    EXPECT_THAT(outcome.output, ContainsRegex("[0-9] ms  sky\n"));
}

TEST(Bench, SaysWhichDevicesThereAreIfTheChosenOneIsNot) {
    const auto outcome = run_fieldstone({"bench", "--gpu", "ff:ff.7"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("no graphics device here is 'ff:ff.7'"));
}

TEST(Bench, QuantilesLieBetweenTheNearestValues) {
    EXPECT_DOUBLE_EQ(cli::quantile({4, 1, 3, 2}, 0.5), 2.5);
    EXPECT_DOUBLE_EQ(cli::quantile({0, 100}, 0.99), 99);
    EXPECT_DOUBLE_EQ(cli::quantile({7}, 0.99), 7);
}

}  // namespace
}  // namespace fieldstone
