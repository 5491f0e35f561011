// Runs the examples of docs/tutorial.md and docs/landscapes.md, taken from the pages themselves.

#include <fstream>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/files/files.h"
#include "fieldstone/terrain.h"
#include "support/process.h"

namespace fieldstone {
namespace {

/// A fenced block of the page.
struct Example {
    std::string language;
    std::string text;
};

std::vector<Example> examples(const std::string& name) {
    std::ifstream page(FIELDSTONE_DOCS "/" + name);
    std::vector<Example> found;
    bool is_fenced = false;
    for (std::string line; std::getline(page, line);) {
        if (line.starts_with("```")) {
            is_fenced = !is_fenced;
            if (is_fenced) {
                found.push_back({.language = line.substr(3)});
            }
        } else if (is_fenced) {
            found.back().text += line + '\n';
        }
    }
    return found;
}

/// Runs commands in a folder. A test has no window, so `play` counts the world's blocks instead.
testing::Outcome run_in(const testing::TemporaryFolder& folder, const std::string& commands) {
    const std::string prelude = R"(
        cd "$1"
        fieldstone() {
            if [ "$1" = play ]; then shift; set -- probe --box 0,-32,0:31,63,31 "$@"; fi
            "$0" "$@"
        }
    )";
    testing::Process shell({"/bin/sh", "-ec", prelude + commands, testing::program_path(), folder.path().string()});
    const int status = shell.wait();
    return {.status = status, .output = shell.output(), .errors = shell.errors()};
}

/// Runs each command on the recipe before it, and counts them.
int run_commands_of(const std::string& page) {
    const testing::TemporaryFolder folder;
    int commands = 0;
    for (const auto& [language, text] : examples(page)) {
        if (language == "toml") {
            write_file(folder / "mine.toml", text);
        } else {
            EXPECT_EQ(language, "sh") << "nothing would run this example:\n" << text;
            const testing::Outcome outcome = run_in(folder, text);
            EXPECT_EQ(outcome.status, 0) << text << outcome.errors;
            ++commands;
        }
    }
    return commands;
}

TEST(Tutorial, EveryCommandWorksOnTheRecipeBeforeIt) {
    EXPECT_GE(run_commands_of("tutorial.md"), 3);
    EXPECT_GE(run_commands_of("landscapes.md"), 2);
}

TEST(Tutorial, TheLandscapeEndsWithALakeAndARiverThatLeavesIt) {
    std::vector<Terrain> steps;
    for (const auto& [language, text] : examples("landscapes.md")) {
        if (language == "toml") {
            steps.emplace_back(Recipe::parse(text));
        }
    }
    ASSERT_EQ(steps.size(), 4);
    for (const Box& high_up : {Box{{-9, 20, -109}, {9, 200, -91}}, Box{{100, 20, 300}, {300, 200, 300}}}) {
        EXPECT_FALSE(steps.front().census(high_up).blocks.contains("water"));
        EXPECT_TRUE(steps.back().census(high_up).blocks.contains("water"));
    }
}

TEST(Tutorial, EveryRecipeIsANewLandscapeAndTheLastIsAnIsland) {
    std::vector<Census> steps;
    Census far_away;
    for (const auto& [language, text] : examples("tutorial.md")) {
        if (language == "toml") {
            const Terrain terrain(Recipe::parse(text, fmt::format("recipe {} of the tutorial", steps.size() + 1)));
            const Census census = terrain.census({{-128, -32, -128}, {127, 159, 127}});
            EXPECT_GT(census.solid, 0) << text;
            EXPECT_TRUE(terrain.spawn().on_ground) << text;
            EXPECT_TRUE(steps.empty() || steps.back().hash != census.hash) << text;
            steps.push_back(census);
            far_away = terrain.census({{2000, 31, 0}, {2199, 31, 199}});
        }
    }
    ASSERT_GE(steps.size(), 4);
    for (const char* name : {"water", "sand", "grass", "stone", "snow", "log", "leaves"}) {
        EXPECT_TRUE(steps.back().blocks.contains(name)) << name;
    }
    EXPECT_EQ(far_away.blocks["water"], far_away.cells);
}

}  // namespace
}  // namespace fieldstone
