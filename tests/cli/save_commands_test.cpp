#include <csignal>
#include <utility>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "store/verify.h"
#include "support/grids.h"
#include "support/process.h"
#include "support/random.h"
#include "support/rounds.h"
#include "support/saves.h"

namespace fieldstone {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using testing::Outcome;
using testing::Process;
using testing::run_fieldstone;

class SaveCommands : public ::testing::Test {
protected:
    SaveCommands() { EXPECT_EQ(run_fieldstone({"new", file, "--from", "void"}).errors, ""); }

    [[nodiscard]] std::string list(const std::string& box) const {
        return run_fieldstone({"probe", file, "--list", "--box", box}).output;
    }

    static int answers(const Process& process) { return static_cast<int>(std::ranges::count(process.output(), '\n')); }

    static void await_answers(const Process& process, int count) {
        testing::repeat_until([&] { return answers(process) >= count; });
    }

    testing::TemporaryFolder folder;
    std::string file = folder / "a.fsw";
    std::vector<std::string> edit{testing::program_path(), "edit", file};
};

TEST_F(SaveCommands, EditSetsTheTimeAndTheSeasonOutsideTheHistory) {
    EXPECT_EQ(run_fieldstone({"edit", file, "time 21:30", "time stop", "season Fall"}).output,
              "ok time: 21:30, running\nok time: 21:30, stopped\nok season: autumn\n");
    const Outcome later = run_fieldstone({"edit", file, "time", "season", "undo"});
    EXPECT_EQ(later.output, "ok time: 21:30, stopped\nok season: autumn\n");
    EXPECT_THAT(later.errors, HasSubstr("nothing to undo"));
}

TEST_F(SaveCommands, EditAnswersEachCommandAndStopsAtAFailure) {
    const Outcome outcome =
        run_fieldstone({"edit", file, "set -1,99,0 SAND", "set 0,99,0 #FF8800", "set 1,99,0 snad", "set 2,99,0 clay"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.output, "ok set: 1 block\nok set: 1 block\n");
    EXPECT_THAT(outcome.errors, HasSubstr("command 3: unknown block 'snad'"));
    EXPECT_EQ(list("-1,99,0:2,99,0"), "-1 99 0 sand\n0 99 0 #ff8800\n");
    EXPECT_THAT(run_fieldstone({"check", file}).output, HasSubstr("2 edited chunks, 2 steps"));
    EXPECT_EQ(run_fieldstone({"edit", file, "--name", "Ada", "undo"}).status, 1);
    EXPECT_EQ(run_fieldstone({"edit", file, "undo"}).output, "ok undo: set\n");
    EXPECT_EQ(run_fieldstone({"new", file}).status, 1);
    EXPECT_EQ(list("-1,99,0:2,99,0"), "-1 99 0 sand\n");
}

TEST_F(SaveCommands, EditingAWorldWithNoSaveMakesOneAndSaysWhere) {
    const Outcome outcome = run_fieldstone({"edit", "flat", "set 0,9,0 sand"}, {"XDG_DATA_HOME=" + folder / "data"});
    file = folder / "data/fieldstone/saves/flat.fsw";
    EXPECT_THAT(outcome.errors, HasSubstr("run: fieldstone edit " + file));
    EXPECT_EQ(list("0,0,0:0,9,0"), "0 9 0 sand\n");
}

TEST_F(SaveCommands, ANewSaveFromASaveHasItsBuildings) {
    ASSERT_EQ(run_fieldstone({"edit", file, "set 0,99,0 sand"}).status, 0);
    const std::string first = std::exchange(file, folder / "b.fsw");
    EXPECT_EQ(run_fieldstone({"new", file, "--from", first, "--seed", "5"}).errors, "");
    EXPECT_EQ(list("0,99,0:0,99,0"), "0 99 0 sand\n");
    EXPECT_EQ(store::Save::open_to_read(file)->recipe().seed(), 5);
}

TEST_F(SaveCommands, EditSkipsAByteOrderMarkAndAsksForQuotes) {
    EXPECT_EQ(run_fieldstone({"edit", file, "\xef\xbb\xbfset 0,99,0 sand"}).status, 0);
    EXPECT_THAT(run_fieldstone({"edit", file, "set", "0,99,0", "sand"}).errors, HasSubstr("in quotes"));
}

TEST_F(SaveCommands, AnswersThatCannotBeWrittenAreAFailure) {
    Process writer({"sh", "-c", R"(exec "$0" edit "$1" 'set 0,99,0 sand' >/dev/full)", testing::program_path(), file});
    EXPECT_EQ(writer.wait(), 1);
    EXPECT_THAT(writer.errors(), HasSubstr("cannot write the answers"));
}

TEST_F(SaveCommands, ReadersWorkBesideAWriterAndASecondWriterIsRefused) {
    Process writer(edit);
    writer.send("# a comment\r\n\nset 0,99,0 sand\r\n");
    await_answers(writer, 1);
    const Outcome second = run_fieldstone({"edit", file, "set 0,99,0 clay"});
    EXPECT_EQ(second.status, 1);
    EXPECT_THAT(second.errors, AllOf(HasSubstr("is in use"), HasSubstr("process ")));
    EXPECT_EQ(list("0,99,0:0,99,0"), "0 99 0 sand\n");
    EXPECT_EQ(run_fieldstone({"backup", file, "-o", folder / "b.fsw"}).status, 0);
    writer.send("undo");
    writer.close_input();
    EXPECT_EQ(writer.wait(), 0);
    EXPECT_EQ(list("0,99,0:0,99,0"), "");
    file = folder / "b.fsw";
    EXPECT_EQ(list("0,99,0:0,99,0"), "0 99 0 sand\n");
}

TEST_F(SaveCommands, ACommentDoesNotSwallowTheLinesAfterIt) {
    Process writer(edit);
    writer.send("# lines that end in CR alone\rset 0,99,0 sand\r");
    writer.close_input();
    EXPECT_EQ(writer.wait(), 1);
    EXPECT_THAT(writer.errors(), HasSubstr("line 1: the lines end in CR alone"));
    const Outcome whole_file = run_fieldstone({"edit", file, "# in one argument\nset 0,99,0 sand"});
    EXPECT_EQ(whole_file.status, 1);
    EXPECT_THAT(whole_file.errors, HasSubstr("this comment runs on over several lines"));
}

TEST_F(SaveCommands, ASignalCancelsALargeCommandAndKeepsWhatCameBefore) {
    for (const int signal : {SIGINT, SIGTERM}) {
        Process writer(edit);
        writer.send("set 0,99,0 sand\n");
        await_answers(writer, 1);
        writer.send("sculpt 0,0,0:1200,1200,1200 clay cells3(x / 9, y / 9, z / 9) < 9\n");
        writer.signal(signal);
        EXPECT_EQ(writer.wait(), 1);
        EXPECT_EQ(list("0,98,0:0,99,0"), "0 99 0 sand\n");
        EXPECT_FALSE(std::filesystem::exists(file + "-wal"));
    }
}

TEST_F(SaveCommands, AFullDiskIsAClearMessageAndLosesNothingThatWasAnswered) {
    Process writer({"sh", "-c", R"(ulimit -f 600; exec "$0" edit "$1")", testing::program_path(), file});
    writer.send("set 0,-99,0 sand\nsculpt 0,99,0:255,162,255 clay hash(x, y, z) < 0.5\n");
    EXPECT_EQ(writer.wait(), 1);
    EXPECT_EQ(answers(writer), 1);
    EXPECT_THAT(writer.errors(), AllOf(HasSubstr(file), HasSubstr("the disk is full")));
    EXPECT_THAT(run_fieldstone({"check", file}).output, HasSubstr("1 edited chunk, 1 step"));
    EXPECT_EQ(list("0,-99,0:0,-99,0"), "0 -99 0 sand\n");
}

TEST_F(SaveCommands, CheckAndProbeReportDamage) {
    ASSERT_EQ(run_fieldstone({"edit", file, "set 0,99,0 sand"}).status, 0);
    testing::tamper_with(file, "UPDATE chunks SET y = 4");
    for (const Outcome& outcome :
         {run_fieldstone({"check", file}), run_fieldstone({"probe", file, "--box", "0,0,0:0,200,0"})}) {
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, HasSubstr("chunk 0,4,0 is damaged"));
    }
}

/// Each round works on the save as the last kill left it. Command n fills row n, which crosses several chunks.
TEST_F(SaveCommands, TwoHundredKillsLoseNoAnsweredEditAndLeaveNoneHalfDone) {
    constexpr int commands = 12;
    constexpr int length = 100;
    testing::Random random(4);
    int cut_short = 0;
    for (int round = 0; round < testing::rounds(200) && !HasFailure(); ++round) {
        Process writer(edit);
        const int awaited = random.integer(0, commands - 1);
        for (int i = 0; i < commands; ++i) {
            writer.send(fmt::format("fill {0},{1},1:{0},{1},{2} sand\n", round, 99 + i, length));
            if (i < awaited) {
                await_answers(writer, i + 1);
            }
        }
        std::this_thread::sleep_for(std::chrono::microseconds(random.integer(0, awaited == 0 ? 20'000 : 1500)));
        writer.signal(SIGKILL);
        ASSERT_EQ(writer.wait(), 128 + SIGKILL) << writer.errors();
        cut_short += answers(writer) < commands ? 1 : 0;

        // A copy is read, so that it is the next writer that meets the log.
        const testing::TemporaryFolder copy;
        std::filesystem::copy(folder.path(), copy.path());
        const auto save = store::Save::open_to_read(copy / "a.fsw");
        const auto filled = [&](int rows) {
            return static_cast<int>(testing::census_of(*save, {{round, 98, 1}, {round, 98 + rows, length}}).solid);
        };
        const int done = filled(commands) / length;
        EXPECT_GE(done, answers(writer)) << round;
        EXPECT_EQ(filled(done), filled(commands)) << round;
        EXPECT_EQ(filled(done), done * length) << round;
    }
    EXPECT_GT(cut_short, 0);
    EXPECT_THAT(store::verify_save(file).faults, ::testing::IsEmpty());
}

}  // namespace
}  // namespace fieldstone
