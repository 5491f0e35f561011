// Single blocks that are set together.

#include <thread>

#include "edit/authority.h"
#include "edit/rollback_fixture.h"
#include "support/eventually.h"
#include "support/rounds.h"

namespace fieldstone::edit {
namespace {

using BlockRuns = Rollback;

TEST_F(BlockRuns, BlocksThatAreSetAndSettledTogetherEqualAPlainReplay) {
    for (int seed = 0; seed < testing::rounds(6); ++seed) {
        testing::Random random(seed);
        options.undo_steps = 1 + 5 * (seed % 3);
        PlainReplay replay(options.undo_steps);
        for (int turn = 0; turn < 60 && !HasFailure(); ++turn) {
            SCOPED_TRACE(fmt::format("seed {}, turn {}", seed, turn));
            const std::string player = random.pick(std::array{"ann", "bob", "cat"});
            std::vector<PlacedBlock> cells(random.chance(0.4) ? random.integer(1, 16) : 0);
            for (PlacedBlock& cell : cells) {
                cell = {{random.integer(-1, 1), random.integer(1, 2), random.integer(-1, 1)},
                        Block::named(random.pick(std::array{"stone", "air", "sand"}))};
                replay.apply(player, Fill{{cell.position, cell.position}, cell.block});
            }
            if (!cells.empty()) {
                EXPECT_EQ(Editor(save(), player, options).set_each(cells).size(), cells.size());
            } else if (const std::string line = random_line(random, true);
                       replay.apply(player, parse_operation(line))) {
                as(player, {line});
            }
            replay.expect_same_as(*save());
        }
        for (const char* const player : {"bob", "cat", "ann"}) {
            EXPECT_THAT(roll_back(player),
                        ::testing::StartsWith(fmt::format("rollback: {} ", replay.roll_back(player))));
            replay.expect_same_as(*save());
        }
        EXPECT_TRUE(save()->stored_in({}).empty());
    }
}

TEST_F(BlockRuns, BlocksAreNotSetTogetherWhereTheyMayJoinOrHaveToWait) {
    const auto locks = std::make_shared<AreaLocks>();
    Editor editor(save(), "ann", options, locks);
    const auto sets = [&](BlockPos position, std::string_view name) {
        const std::uint64_t work = save()->work_count();
        const bool is_set = !editor
                                 .set_each(std::array{PlacedBlock{{500, 5, 5}, blocks::stone},
                                                      PlacedBlock{position, Block::named(name)}})
                                 .empty();
        EXPECT_EQ(save()->work_count() > work, is_set);
        return is_set;
    };
    EXPECT_FALSE(sets({31, 5, 5}, "planks_fence"));
    testing::run(editor, {"set 31,5,5 planks_fence"});
    EXPECT_FALSE(sets({31, 5, 5}, "air"));
    EXPECT_FALSE(sets({32, 5, 5}, "stone"));
    EXPECT_TRUE(sets({40, 5, 5}, "stone"));
    const AreaLocks::Lock taken = locks->try_lock({{Stack{{1, 0, 0}}}}, nullptr);
    EXPECT_FALSE(sets({41, 5, 5}, "stone"));
}

TEST_F(BlockRuns, BlocksAreNotSetTogetherIfALargeStepWouldSettle) {
    options.undo_steps = 3;
    Editor editor(save(), "ann", options);
    testing::run(editor, {"fill 0,0,0:2047,0,2047 bricks"});
    const std::vector<PlacedBlock> cells(2, {{5, 5, 5}, blocks::stone});
    EXPECT_EQ(editor.set_each(cells).size(), 2);
    EXPECT_TRUE(editor.set_each(cells).empty());
    testing::run(editor, {"set 5,5,5 sand"});
    EXPECT_EQ(editor.set_each(cells).size(), 2);
}

TEST_F(BlockRuns, BlocksInSeveralChunksDoNotOvertakeACommandThatWaits) {
    const auto locks = std::make_shared<AreaLocks>();
    AreaLocks::Lock taken = locks->try_lock({{Stack{{0, 0, 0}}}}, nullptr);
    std::thread large([&] { std::ignore = locks->lock({{Stack{{0, 0, 0}, 3}}}, Progress()); });
    EXPECT_TRUE(testing::eventually([&] { return locks->waiting() == 1; }));
    Editor editor(save(), "ann", options, locks);
    const std::array cells{PlacedBlock{{5, 40, 5}, blocks::stone}, PlacedBlock{{5, 70, 5}, blocks::stone}};
    EXPECT_TRUE(editor.set_each(cells).empty());
    taken = nullptr;
    large.join();
    EXPECT_EQ(editor.set_each(cells).size(), 2);
}

TEST_F(BlockRuns, OnlyGatheredBlocksAtTheFrontOfAQueueWaitUntilTheyAreSet) {
    Authority authority(save(), options);
    std::atomic<int> results = 0;
    const int listener = authority.listen([&](const auto&) { ++results; });
    const auto submit = [&](const char* player, std::string_view line, bool is_gathered) {
        EditRequest request{{listener}, player, parse_operation(line)};
        request.is_gathered = is_gathered;
        authority.submit(std::move(request));
    };
    for (const char* const line : {"set 0,9,0 sand", "fill 1,9,0:2,9,0 sand", "set 3,9,0 clay"}) {
        submit("ann", line, true);
    }
    submit("bob", "set 199,9,0 sand", false);
    submit("cat", "fill 99,9,0:99,9,1 sand", true);
    EXPECT_TRUE(testing::eventually([&] { return results == 2; }));
    EXPECT_EQ(testing::block_in(*save(), {0, 9, 0}), "air");
    authority.set_gathered_blocks();
    authority.leave(listener);
    EXPECT_EQ(testing::block_in(*save(), {3, 9, 0}), "clay");
}

TEST_F(BlockRuns, TheBlocksAroundAFenceInARunAreStillSetTogether) {
    Authority authority(save(), options);
    const int listener = authority.listen([](const auto&) {});
    const std::uint64_t writes_before = save()->work_count();
    std::vector<std::string> lines(400);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        lines[i] = fmt::format("set {},9,{} sand", i % 20, i / 20);
    }
    lines[100] = "set 499,9,0 planks_fence";
    lines[300] = "set 500,9,0 sand";
    for (const std::string& line : lines) {
        EditRequest request{{listener}, "ann", parse_operation(line)};
        request.is_gathered = true;
        authority.submit(std::move(request));
    }
    authority.set_gathered_blocks();
    authority.leave(listener);
    EXPECT_EQ(testing::census_of(*save(), {{0, 9, 0}, {500, 9, 19}}).solid, 400);
    EXPECT_LT(save()->work_count() - writes_before, 40);
}

}  // namespace
}  // namespace fieldstone::edit
