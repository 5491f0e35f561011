#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/files/files.h"
#include "support/process.h"

namespace fieldstone {
namespace {

using ::testing::HasSubstr;
using testing::run_fieldstone;
using ::testing::StartsWith;
using Arguments = std::vector<std::string>;

nlohmann::json probe(Arguments arguments) {
    arguments.insert(arguments.begin(), {"probe", "--json"});
    const testing::Outcome outcome = run_fieldstone(arguments);
    EXPECT_EQ(outcome.errors, "");
    return nlohmann::json::parse(outcome.output);
}

TEST(CommandLine, ProbeCountsAndLists) {
    const nlohmann::json flat = probe({"flat", "--box", "1,0,1:0,-5,0"});
    EXPECT_EQ(flat["cells"], 24);
    EXPECT_EQ(flat["solid"], 20);
    EXPECT_EQ(flat["blocks"].dump(), R"({"air":4,"dirt":12,"grass":4,"stone":4})");
    EXPECT_EQ(run_fieldstone({"probe", "flat", "--list", "--box", "-3,-2,7:-3,4,7"}).output,
              "-3 -2 7 dirt\n-3 -1 7 grass\n");
}

TEST(CommandLine, ExportFitsAPastedFormulaUnlessItHasABox) {
    const testing::TemporaryFolder folder;
    const Arguments command{"export",   "--formula", "x⁴ + y⁴ + z⁴ − x² − y² − z² = −0.4",
                            "--smooth", "-o",        folder / "a.stl"};
    const testing::Outcome fitted = run_fieldstone(command);
    EXPECT_THAT(fitted.errors, HasSubstr("so it is scaled by"));
    EXPECT_GT(std::filesystem::file_size(folder / "a.stl"), 50 * 50'000);

    EXPECT_THAT(
        run_fieldstone({"export", "--formula", "x² + y² + z² = 4", "--box", "-9,-9,-9:9,9,9", "-o", folder / "a.vox"})
            .output,
        HasSubstr("32 "));
    EXPECT_THAT(run_fieldstone({"export", "--formula", "y = 3", "-o", folder / "a.vox"}).errors,
                HasSubstr("--box is required"));
    EXPECT_THAT(run_fieldstone({"export", "--formula", "x² + y² = -1", "-o", folder / "a.vox"}).errors,
                HasSubstr("is empty"));
}

TEST(CommandLine, ExportWritesAMinecraftWorldOnlyForThatFormat) {
    const testing::TemporaryFolder folder;
    Arguments command{"export", "flat", "--box", "0,-1,0:1,0,1", "-o", folder / "lawn", "--format", "bedrock"};
    EXPECT_THAT(run_fieldstone(command).errors, HasSubstr("takes only 'minecraft', not 'bedrock'"));
    command.back() = "minecraft";
    EXPECT_THAT(run_fieldstone(command).output, HasSubstr("4 blocks in 1 chunk"));
    EXPECT_TRUE(std::filesystem::exists(folder / "lawn/region/r.0.0.mca"));
}

TEST(CommandLine, ZCanBeUp) {
    EXPECT_EQ(probe({"--formula", "z = x + 2y", "--up", "Z", "--box", "-9,-9,-9:9,9,9"}),
              probe({"--formula", "y < x - 2z", "--box", "-9,-9,-9:9,9,9"}));
    EXPECT_THAT(run_fieldstone({"check", "flat", "--up", "z"}).errors, HasSubstr("--up is for --formula"));
}

TEST(CommandLine, CheckListsRangesAndWhatVersion2WouldReadDifferently) {
    const testing::TemporaryFolder folder;
    write_file(
        folder / "a.toml",
        "version = 1\nparams.r = { value = 9, min = 1, max = 20, step = 0.5 }\nterrain.solid = 'r = hypot(x, y, z)'");
    const testing::Outcome outcome = run_fieldstone({"check", folder / "a.toml"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.output, HasSubstr("r = 9  (from 1 to 20 in steps of 0.5)"));
    EXPECT_THAT(outcome.output, HasSubstr("a.toml:3:18: the other side of this surface is solid"));
}

TEST(CommandLine, NegativeValuesWorkWithOrWithoutAnEqualsSign) {
    EXPECT_EQ(probe({"--formula", "-y - perlin2(x / 3, z / 3)", "--box", "-9,-2,-9:-1,2,-1", "--seed", "-4"}),
              probe({"--formula=-y - perlin2(x / 3, z / 3)", "--box=-9,-2,-9:-1,2,-1", "--seed=-4"}));
}

TEST(CommandLine, SeedAndSettingsChangeTheWorldButThreadsAndSimdDoNot) {
    const auto hash_with = [](Arguments arguments) {
        arguments.insert(arguments.end(), {"overworld", "--box", "0,-40,0:63,40,63"});
        return probe(arguments)["hash"];
    };
    const auto usual = hash_with({});
    EXPECT_EQ(hash_with({"--threads", "3", "--simd", "portable"}), usual);
    EXPECT_NE(hash_with({"--seed", "99"}), usual);
    EXPECT_NE(hash_with({"--set", "caves=false", "--set", "sea=40"}), hash_with({"--set", "sea=40"}));
}

TEST(CommandLine, APrintedWorldWorksAsAFileSavedOnWindows) {
    EXPECT_THAT(run_fieldstone({"worlds"}).output, ::testing::ContainsRegex("flat .*overworld .*void "));
    const testing::TemporaryFolder folder;
    const std::string file = folder / "mon île à moi.toml";
    std::string saved = "\xef\xbb\xbf";
    for (const char c : run_fieldstone({"worlds", "overworld"}).output) {
        saved += c == '\n' ? "\r\n" : std::string(1, c);
    }
    write_file(file, saved);
    EXPECT_THAT(run_fieldstone({"check", file}).output, StartsWith("ok: Overworld\n  sea = 0  ("));
    EXPECT_EQ(probe({file, "--box", "0,-20,0:31,40,31"}), probe({"overworld", "--box", "0,-20,0:31,40,31"}));
}

void expect_refusals(int status, const std::vector<std::pair<Arguments, std::string>>& cases) {
    for (const auto& [arguments, message] : cases) {
        const testing::Outcome outcome = run_fieldstone(arguments);
        EXPECT_EQ(outcome.status, status) << message;
        EXPECT_THAT(outcome.errors, HasSubstr(message));
        EXPECT_EQ(outcome.output, "");
    }
}

TEST(CommandLine, WrongUsageExitsWithTwo) {
    expect_refusals(2, {{{"prob"}, "did you mean 'probe'?"},
                        {{"probe", "flat"}, "--box is required"},
                        {{"probe", "--box", "0,0:1,1"}, "such as 0,0,0:31,31,31"},
                        {{"probe", "--box", "0,0,0:0,0,3000000000"}, "within the world"},
                        {{"check", "--sed", "1"}, "--sed"},
                        {{"check", "--threads", "0"}, "from 1 to 256"},
                        {{"check", "--simd", "mmx"}, "portable"},
                        {{"check", "--set", "see=1"}, "did you mean 'sea'?"},
                        {{"check", "--set", "sea=999"}, "from -64 to 128"},
                        {{"check", "flat", "--formula", "y"}, "not both"}});
}

TEST(CommandLine, FailuresExitWithOne) {
    const testing::TemporaryFolder folder;
    write_file(folder / "bad.toml", "version = 1\n[terrain]\nsolid = 'y < hh'\n");
    expect_refusals(1, {{{"check", folder / "bad.toml"}, "bad.toml:3:14: unknown name 'hh'"},
                        {{"check", folder / "absent.toml"}, "No such file"},
                        {{"check", folder.path().string()}, "Is a directory"},
                        {{"check", "overwold"}, "did you mean 'overworld'?"},
                        {{"probe", "--box", "0,0,0:99999,99999,99999"}, "too large"}});
}

TEST(CommandLine, HelpShowsExamplesAndVersionANumber) {
    for (const std::string command : {"probe", "check", "worlds"}) {
        const testing::Outcome help = run_fieldstone({command, "--help"});
        EXPECT_EQ(help.status, 0);
        EXPECT_THAT(help.output, HasSubstr("Examples:\n  fieldstone " + command));
    }
    EXPECT_THAT(run_fieldstone({"--version"}).output, ::testing::MatchesRegex("fieldstone [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

}  // namespace
}  // namespace fieldstone
