#include <gmock/gmock.h>

#include "fieldstone/command.h"
#include "support/errors.h"

namespace fieldstone {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Table : public ::testing::Test {
protected:
    Table() {
        table.add({"grow", "X,Y,Z HEIGHT", "Grows a tree", PlayerRole::builder,
                   [](CommandCall& call) {
                       const BlockPos foot = call.arguments.position();
                       const auto height = static_cast<int>(call.arguments.number("a height"));
                       call.arguments.finish();
                       return height > 50 ? throw Error("no tree is so tall") : std::to_string(foot.y + height);
                   },
                   [] {
                       return std::vector<std::string>{"oak", "birch", "beech"};
                   }});
        table.add({"later", "", "Answers later", PlayerRole::admin, [this](CommandCall& call) {
                       deferred = call.defer();
                       return "ignored";
                   }});
    }

    /// The answer, or the refusal.
    std::string run(std::string_view line, const CommandCaller& caller = {}) {
        answer = "no answer";
        try {
            table.run(line, caller, [this](const CommandResult& result) { answer = result.text; });
        } catch (const Error& error) {
            return error.what();
        }
        return answer;
    }

    CommandTable table;
    ResultListener deferred;
    std::string answer;
};

TEST_F(Table, OneEntryGivesRunningHelpAndCompletion) {
    EXPECT_EQ(run("  /GROW ~,~2,~ 5\r\n", {.surroundings = {.here = BlockPos{0, 60, 0}}}), "67");
    EXPECT_THAT(table.help(""), HasSubstr("grow X,Y,Z HEIGHT         Grows a tree\nlater "));
    EXPECT_THAT(table.completions("g"), ElementsAre("grow"));
    EXPECT_THAT(table.completions("grow 0,0,0 B"), ElementsAre("beech", "birch"));
    EXPECT_THAT(run("grwo"), HasSubstr("did you mean 'grow'?"));
    EXPECT_THAT(run("grow\u00a0~,~,~"), HasSubstr("no-break spaces"));
}

TEST_F(Table, OnlyAFaultInTheArgumentsGetsTheUsage) {
    EXPECT_EQ(run("grow 0,0,0 tall"), "a height must be a number, not 'tall'\nusage: grow X,Y,Z HEIGHT");
    EXPECT_EQ(run("grow 0,0,0 99"), "no tree is so tall");
}

TEST_F(Table, TheRoleIsCheckedBeforeTheHandlerRuns) {
    EXPECT_EQ(run("grow 0,0,0 5", {.role = PlayerRole::visitor}), "a visitor may look but not build");
    EXPECT_EQ(run("grow 0,0,0 5", {.role = PlayerRole::builder}), "5");
    EXPECT_EQ(run("later", {.role = PlayerRole::builder}), "only an admin may do that");
    EXPECT_FALSE(deferred);
}

TEST_F(Table, AHandlerMayAnswerLater) {
    EXPECT_EQ(run("later"), "no answer");
    deferred({.text = "now"});
    EXPECT_EQ(answer, "now");
}

TEST_F(Table, RefusesAnEntryThatCouldNotBeUsed) {
    const auto refusal = [&](const std::string& name) {
        return testing::error_of([&] { table.add({.name = name, .handler = [](CommandCall&) { return ""; }}); });
    };
    EXPECT_THAT(refusal("grow"), HasSubstr("already"));
    EXPECT_THAT(refusal("Two words"), HasSubstr("cannot name a command"));
    EXPECT_THAT(refusal(""), HasSubstr("cannot name a command"));
    EXPECT_THAT(testing::error_of([&] { table.add({.name = "idle"}); }), HasSubstr("no handler"));
}

}  // namespace
}  // namespace fieldstone
