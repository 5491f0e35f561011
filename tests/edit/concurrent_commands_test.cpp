#include <thread>

#include "edit/local_channel.h"
#include "edit/rollback_fixture.h"
#include "support/eventually.h"

namespace fieldstone::edit {
namespace {

using ConcurrentCommands = Rollback;

TEST(Sequences, StoppingSkipsTheDependentOperationsOfAllSoFarButNoLaterSequence) {
    Sequence sequence;
    const std::array places{sequence.next(false), sequence.next(true), sequence.next(false)};
    sequence.stop();
    EXPECT_TRUE(places[1].is_skipped());
    EXPECT_FALSE(places[2].is_skipped());
    EXPECT_TRUE(sequence.next(true).is_skipped());
    std::ignore = sequence.next(false);
    EXPECT_FALSE(sequence.next(true).is_skipped());
}

TEST_F(ConcurrentCommands, PlayersWhoWorkAtOnceEndAsAReplayInTheOrderOfTheirAnswers) {
    Authority authority(save(), options);
    std::vector<std::shared_ptr<const EditResult>> results;
    const int listener = authority.listen([&](const auto& result) { results.push_back(result); });
    testing::Random random(1);
    std::vector<Operation> commands;
    for (std::uint64_t ticket = 0; ticket < 200; ++ticket) {
        commands.push_back(parse_operation(random_line(random, false)));
        authority.submit({{listener, ticket}, random.pick(std::array{"ann", "bob", "cat", "dan"}), commands.back()});
    }
    authority.leave(listener);
    ASSERT_EQ(results.size(), commands.size());
    PlainReplay replay(options.undo_steps);
    for (const auto& result : results) {
        EXPECT_NE(replay.apply(result->player, commands[result->origin.ticket]), result->result.has_failed());
    }
    replay.expect_same_as(*save());
}

TEST_F(ConcurrentCommands, ASlowCommandHoldsUpOnlyWhatTouchesItsChunks) {
    const auto authority = std::make_shared<Authority>(save(), options);
    LocalChannel slow(authority, "slow");
    LocalChannel near(authority, "near");
    LocalChannel far(authority, "far");
    const auto is_answered = [](LocalChannel& channel) {
        return std::ranges::count(channel.take_events(), true, &EditEvent::is_answer) > 0;
    };
    slow.submit(parse_operation("sculpt 0,0,0:1200,1200,1200 sand cells3(x / 9, y / 9, z / 9) < 0.3"));
    ASSERT_TRUE(testing::eventually([&] { return slow.progress() > 0; }));
    near.submit(parse_operation("set 5,5,5 gold"));
    far.submit(parse_operation("set -5,5,5 gold"));
    EXPECT_TRUE(testing::eventually([&] { return is_answered(far); }));
    EXPECT_FALSE(is_answered(near));
    EXPECT_FALSE(is_answered(slow));
    slow.cancel();
    EXPECT_TRUE(testing::eventually([&] { return is_answered(near); }));
}

TEST_F(ConcurrentCommands, NoCrowdThatWaitsForACommandHoldsUpAnEditElsewhere) {
    const auto authority = std::make_shared<Authority>(save(), options);
    LocalChannel slow(authority, "slow");
    LocalChannel far(authority, "far");
    slow.submit(parse_operation("sculpt 0,0,0:1200,1200,1200 sand cells3(x / 9, y / 9, z / 9) < 0.3"));
    ASSERT_TRUE(testing::eventually([&] { return slow.progress() > 0; }));
    std::list<LocalChannel> crowd;
    for (int i = 0; i < 80; ++i) {
        crowd.emplace_back(authority, std::to_string(i)).submit(parse_operation("set 5,5,5 gold"));
    }
    far.submit(parse_operation("set -5,5,5 gold"));
    EXPECT_TRUE(testing::eventually([&] { return !far.take_events().empty(); }));
    EXPECT_TRUE(slow.progress());
    slow.cancel();
}

TEST(AreaLocks, OnlyASingleChunkOvertakesAnEarlierWaiter) {
    AreaLocks locks;
    const auto column = [](int low, int high) { return Area{{Stack{{0, low, 0}, high}}}; };
    const Progress patient;
    AreaLocks::Lock first = locks.lock(column(0, 0), patient);
    const std::jthread waiter([&] { std::ignore = locks.lock(column(0, 9), patient); });
    EXPECT_TRUE(testing::eventually([&] { return locks.waiting() == 1; }));
    Progress impatient;
    impatient.cancel();
    EXPECT_EQ(testing::error_of([&] { return locks.lock(column(5, 5), impatient); }), "no error");
    EXPECT_THAT(testing::error_of([&] { return locks.lock(column(5, 6), impatient); }), ::testing::HasSubstr("cancel"));
    first.reset();
}

TEST(AreaLocks, SixtyFourCommandsRunAtOnceAndTheNextWaits) {
    AreaLocks locks;
    Progress impatient;
    impatient.cancel();
    const auto lock_at = [&](int x) { return locks.lock({{Stack{{x, 0, 0}}}}, impatient); };
    std::vector<AreaLocks::Lock> running(64);
    for (int x = 0; x < 64; ++x) {
        running[x] = lock_at(x);
    }
    EXPECT_THROW(lock_at(64), Cancelled);
    running.pop_back();
    EXPECT_NO_THROW(lock_at(64));
}

}  // namespace
}  // namespace fieldstone::edit
