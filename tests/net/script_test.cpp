// `fieldstone edit` sends lines ahead, and must behave as if it did not.

#include <csignal>

#include <fmt/format.h>

#include "net/client/request_queue.h"
#include "net/players.h"
#include "net/protocol/limits.h"
#include "store/verify.h"
#include "support/delay_relay.h"
#include "support/saves.h"

namespace fieldstone::net {
namespace {

using testing::eventually;
using ::testing::HasSubstr;
using testing::Process;

/// Line n sets the block n,9,0.
std::string row_of_sets(int first, int end) {
    std::string lines;
    for (int x = first; x < end; ++x) {
        lines += fmt::format("set {},9,0 bricks\n", x);
    }
    return lines;
}

int lines_in(const std::string& text) {
    return static_cast<int>(std::ranges::count(text, '\n'));
}

/// How many blocks of that row are set. They must be its first.
int length_of_row(const std::string& file) {
    const auto save = store::Save::open_to_read(file);
    const auto solid = [&](int end) {
        return static_cast<int>(testing::census_of(*save, {{-1, 9, 0}, {end - 1, 9, 0}}).solid);
    };
    const int length = solid(6000);
    EXPECT_EQ(solid(length), length);
    return length;
}

/// The parameter says whether the save is on a server.
class SendingAhead : public ::testing::TestWithParam<bool> {
protected:
    SendingAhead() {
        if (GetParam()) {
            served.start();
        }
    }

    [[nodiscard]] std::vector<std::string> command() const {
        return {testing::program_path(), "edit", GetParam() ? served.address.url() : served.save()};
    }

    [[nodiscard]] testing::Outcome edit(const std::string& lines) const {
        Process process(command(), served.environment("ann"));
        process.send(lines);
        process.close_input();
        return {process.wait(), process.output(), process.errors()};
    }

    testing::Served served;
};

INSTANTIATE_TEST_SUITE_P(ToASaveOrAServer, SendingAhead, ::testing::Bool());

TEST_P(SendingAhead, TheFirstFailureStopsTheRestAndIsTheOneThatIsReported) {
    const testing::Outcome outcome = edit(row_of_sets(0, 1200) + "use 0,50,0\n" + row_of_sets(1200, 2400) + "snad\n");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(lines_in(outcome.output), 1200);
    EXPECT_THAT(outcome.errors, ::testing::EndsWith("line 1201: there is no door, gate or trapdoor at 0,50,0\n"));
    EXPECT_EQ(length_of_row(served.save()), 1200);

    EXPECT_EQ(edit("undo\nundo 1000\n").output, "ok undo: set\nok undo: 999 steps; then there is nothing to undo\n");
    EXPECT_EQ(length_of_row(served.save()), 200);
    EXPECT_THAT(store::verify_save(served.save()).faults, ::testing::IsEmpty());
}

TEST_P(SendingAhead, LinesSeeWhatThoseBeforeThemHaveDone) {
    const testing::Outcome outcome =
        edit(row_of_sets(0, 3) + "undo 9\n" + row_of_sets(0, 2) +
             "copy 0,9,0:1,9,0\npaste 2,9,0\nclipboard save row\nhistory 1\n"
             "set 4,9,0 planks_fence\nset 5,9,0 planks_fence\nset 6,9,0 snad\nset 7,9,0 sand\n");
    EXPECT_THAT(
        outcome.output,
        ::testing::EndsWith("ok undo: 3 steps; then there is nothing to undo\nok set: 1 block\nok set: 1 block\n"
                            "ok copy: 2 blocks\nok paste: 2 blocks\nok clipboard: kept as 'row'\n"
                            "history: 3 steps\n   3  paste\nok history\nok set: 1 block\nok set: 1 block\n"));
    EXPECT_THAT(outcome.errors, HasSubstr("line 13: unknown block 'snad'"));
    EXPECT_THAT(testing::run_fieldstone({"probe", served.save(), "--list", "--box", "3,9,0:7,9,0"}).output,
                ::testing::MatchesRegex("3 9 0 bricks\n4 9 0 [^\n]*east=true[^\n]*\n5 9 0 [^\n]*west=true[^\n]*\n"));
}

TEST_P(SendingAhead, APipeThatStaysOpenGetsEachAnswerAndItsFailure) {
    Process process(command(), served.environment("ann"));
    for (int x = 0; x < 3; ++x) {
        process.send(row_of_sets(x, x + 1));
        ASSERT_TRUE(eventually([&] { return lines_in(process.output()) == x + 1; }));
    }
    process.send("use 0,50,0\n");
    EXPECT_EQ(process.wait(), 1);
    EXPECT_THAT(process.errors(), HasSubstr("line 4: there is no door"));
}

TEST_P(SendingAhead, AnInterruptionStopsTheLinesThatWait) {
    std::string slow = "sculpt 0,100,0:98,198,98 dirt 0";
    for (int term = 0; term < 100; ++term) {
        slow += fmt::format("+cells3(x+y,y+z,z+x+{})", term);
    }
    Process process(command(), served.environment("ann"));
    process.send(row_of_sets(0, 1) + slow + "<50\n" + row_of_sets(1, 3000));
    ASSERT_TRUE(eventually([&] { return !process.output().empty(); }));
    process.signal(SIGINT);
    EXPECT_EQ(process.wait(), 1);
    EXPECT_THAT(process.errors(), HasSubstr("line 2: cancelled"));
    EXPECT_EQ(length_of_row(served.save()), 1);
}

TEST(SendingAheadOverABadConnection, ALossNamesTheLinesThatMayHaveBeenCarriedOutAndNoLaterOneIs) {
    testing::Served served;
    served.start();
    testing::DelayRelay relay(served.address.port, std::chrono::milliseconds(10));
    Process process({testing::program_path(), "edit", Address{served.address.host, relay.port()}.url()},
                    served.environment("ann"));
    process.send(row_of_sets(0, 10));
    ASSERT_TRUE(eventually([&] { return lines_in(process.output()) == 10; }));
    relay.lose_answers();
    process.send(row_of_sets(10, 3000));
    const int window = static_cast<int>(limits::open_commands / limits::single_block_weight) - 1;
    ASSERT_TRUE(eventually([&] { return length_of_row(served.save()) == 10 + window; }));
    relay.cut();

    EXPECT_EQ(process.wait(), 1);
    EXPECT_EQ(lines_in(process.output()), 10);
    EXPECT_THAT(process.errors(), HasSubstr("line 11: the connection was lost before the answer came"));
    EXPECT_THAT(process.errors(), HasSubstr("it and the next 1,022 commands may have been carried out, in order"));
    EXPECT_EQ(length_of_row(served.save()), 10 + window);
}

using DependentOperations = testing::OnAServer;

TEST_F(DependentOperations, AreNotSentAfterOneThatTheClientItselfRefuses) {
    served.start();
    const auto ann = join("ann");
    ann->submit(edit::parse_operation("set 0,9,0 bricks"));
    ann->submit_dependent(edit::parse_operation("set 1,9,0 bricks"));
    ann->submit_dependent(edit::SetBlocks{std::vector(limits::cells_per_command + 1, PlacedBlock{{}, blocks::stone})});
    ann->submit_dependent(edit::parse_operation("set 5,9,0 bricks"));
    ann->submit(edit::parse_operation("set 2,9,0 bricks"));
    using Status = CommandResult::Status;
    std::vector<Status> statuses;
    ASSERT_TRUE(eventually([&] {
        for (const edit::EditEvent& event : ann->take_events()) {
            if (event.is_answer) {
                statuses.push_back(event.result.status);
            }
        }
        return statuses.size() == 5;
    }));
    EXPECT_THAT(statuses,
                ::testing::ElementsAre(Status::done, Status::done, Status::failed, Status::cancelled, Status::done));
    EXPECT_EQ(length_of_row(served.save()), 3);
}

TEST(Requests, AnOperationWaitsForTheCommandThatItDependsOnAndSharesItsFailure) {
    edit::Sequence sequence;
    RequestQueue queue;
    queue.add({.ticket = 1, .place = sequence.next(/*is_dependent=*/false), .is_command = true});
    queue.add({.ticket = 2, .place = sequence.next(/*is_dependent=*/true)});
    EXPECT_TRUE(queue.take_to_send());
    EXPECT_FALSE(queue.take_to_send());
    queue.answer(1, {CommandResult::Status::failed});
    EXPECT_TRUE(queue.take_to_send().value_or(RequestQueue::Request()).place.is_skipped());
}

}  // namespace
}  // namespace fieldstone::net
