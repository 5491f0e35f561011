#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/files/files.h"
#include "edit/history/layer_stack.h"
#include "edit/local_channel.h"
#include "fieldstone/image.h"
#include "store/save_folder.h"
#include "store/verify.h"
#include "support/errors.h"
#include "support/eventually.h"
#include "support/random.h"
#include "support/rounds.h"
#include "support/saves.h"
#include "support/temporary_folder.h"

namespace fieldstone::edit {
namespace {

/// It crosses four chunks.
constexpr Box plot{{-3, 0, -3}, {2, 3, 2}};

Recipe layered_recipe() {
    return Recipe::parse("version = 1\nparams.level = { value = 2, min = 0, max = 4 }\nterrain.solid = 'y < level'");
}

/// Keeps nothing but the list of steps, and plays all that stand whenever it is asked.
class PlainReplay {
public:
    struct Step {
        std::string player;
        Operation command;
        int level = 0;  ///< when it was made, which decides the generated blocks that it replaces
        bool is_undone = false;
        bool has_settled = false;
    };

    struct State {
        std::map<std::array<int, 3>, Block> built;
        int level = 2;
        std::int64_t seed = layered_recipe().seed();

        [[nodiscard]] Block at(BlockPos p, int with_level) const {
            const auto found = built.find({p.x, p.y, p.z});
            return found != built.end() ? found->second : Block::named(p.y < with_level ? "stone" : "air");
        }
    };

    explicit PlainReplay(std::size_t undo_steps) : undo_steps_(undo_steps) {}

    /// Returns whether it is possible.
    bool apply(const std::string& player, const Operation& command) {
        const auto own = [&](bool is_undone) {
            return [&, is_undone](const Step& it) {
                return it.player == player && !it.has_settled && it.is_undone == is_undone;
            };
        };
        if (std::holds_alternative<Undo>(command)) {
            const auto last = std::find_if(steps_.rbegin(), steps_.rend(), own(false));
            return last != steps_.rend() && (last->is_undone = true);
        }
        if (std::holds_alternative<Redo>(command)) {
            const auto first = std::ranges::find_if(steps_, own(true));
            return first != steps_.end() && std::exchange(first->is_undone, false);
        }
        std::erase_if(steps_, own(true));
        steps_.push_back({player, command, state().level});
        if (static_cast<std::size_t>(std::ranges::count_if(steps_, own(false))) > undo_steps_) {
            std::ranges::find_if(steps_, own(false))->has_settled = true;
        }
        return true;
    }

    /// Returns how many steps stood.
    std::ptrdiff_t roll_back(const std::string& player) {
        const auto done = std::ranges::count_if(steps_, [&](auto& it) { return it.player == player && !it.is_undone; });
        std::erase_if(steps_, [&](const Step& it) { return it.player == player; });
        return done;
    }

    void expect_same_as(const store::Save& save) const {
        const State expected = state();
        EXPECT_EQ(save.recipe().seed(), expected.seed);
        EXPECT_EQ(save.recipe().parameters()[0].value, expected.level);
        State found{.level = 0};
        terrain::for_each_block(
            *Terrain(save.recipe()).compiled(), plot,
            [&](BlockPos p, Block block) {
                found.built.emplace(std::array{p.x, p.y, p.z}, block);
            },
            &save);
        int differences = 0;
        for_each_position(plot,
                          [&](BlockPos p) { differences += found.at(p, 0) == expected.at(p, expected.level) ? 0 : 1; });
        EXPECT_EQ(differences, 0);
    }

private:
    static void play(const Step& step, State& state) {
        if (const auto* const fill = std::get_if<Fill>(&step.command)) {
            for_each_position(fill->box, [&](BlockPos p) { state.built[{p.x, p.y, p.z}] = fill->paint.block(); });
        } else if (const auto* const restore = std::get_if<Restore>(&step.command)) {
            for_each_position(restore->box, [&](BlockPos p) { state.built.erase({p.x, p.y, p.z}); });
        } else if (const auto* const replace = std::get_if<Replace>(&step.command)) {
            for_each_position(replace->box, [&](BlockPos p) {
                if (replace->from.matches(state.at(p, step.level))) {
                    state.built[{p.x, p.y, p.z}] = replace->to.block();
                }
            });
        } else if (const auto* const seed = std::get_if<SetSeed>(&step.command)) {
            state.seed = seed->seed;
        } else {
            state.level = std::stoi(std::get<SetParameter>(step.command).value);
        }
    }

    [[nodiscard]] State state() const {
        State state;
        for (const Step& step : steps_) {
            if (!step.is_undone) {
                play(step, state);
            }
        }
        return state;
    }

    std::size_t undo_steps_;
    std::vector<Step> steps_;
};

std::string random_line(testing::Random& random, bool changes_recipe) {
    const auto cell = [&] { return BlockPos{random.integer(-3, 2), random.integer(0, 3), random.integer(-3, 2)}; };
    const auto block = [&] { return random.pick(std::array{"stone", "air", "sand"}); };
    const BlockPos corner = cell();
    const std::string box = to_text(Box::between(corner, cell()));
    const char* const first = block();
    const std::array lines{fmt::format("set {} {}", to_text(corner), first),
                           fmt::format("fill {} {}", box, first),
                           fmt::format("fill {} {}", box, first),
                           fmt::format("replace {} {} {}", box, first, block()),
                           "restore " + box,
                           std::string("undo"),
                           std::string("undo"),
                           std::string("redo"),
                           fmt::format("seed {}", corner.y),
                           fmt::format("param level {}", corner.y)};
    return random.pick(std::span(lines).first(changes_recipe ? lines.size() : lines.size() - 2));
}

class Rollback : public ::testing::Test {
protected:
    Rollback() { store::create_save(file, layered_recipe()); }

    std::string as(const std::string& player, std::initializer_list<std::string_view> lines) const {
        Editor editor(save(), player, options);
        return testing::run(editor, lines);
    }

    [[nodiscard]] std::string roll_back(const std::string& player) const {
        Progress progress;
        Editor editor(save(), player, options);
        return editor.roll_back(progress).text;
    }

    const std::shared_ptr<store::Save>& save() const { return open ? open : open = store::Save::open_to_write(file); }

    testing::TemporaryFolder folder;
    std::string file = folder / "a.fsw";
    EditorOptions options{.threads = 1};
    mutable std::shared_ptr<store::Save> open;
};

TEST_F(Rollback, OverlappingCommandsUndosAndRollbacksInAnyOrderEqualAPlainReplay) {
    for (int seed = 0; seed < testing::rounds(6); ++seed) {
        testing::Random random(seed);
        options.undo_steps = 1 + 2 * (seed % 3);
        PlainReplay replay(options.undo_steps);
        for (int turn = 0; turn < 150 && !HasFailure(); ++turn) {
            const std::string player = random.pick(std::array{"ann", "bob", "cat"});
            const std::string line = random.chance(0.05) ? "rollback" : random_line(random, true);
            SCOPED_TRACE(fmt::format("seed {}, turn {}: {} {}", seed, turn, player, line));
            if (line == "rollback") {
                EXPECT_THAT(roll_back(player),
                            ::testing::StartsWith(fmt::format("rollback: {} ", replay.roll_back(player))));
            } else {
                const std::string fault = testing::error_of([&] { return as(player, {line}); });
                EXPECT_EQ(fault == "no error", replay.apply(player, parse_operation(line))) << fault;
            }
            replay.expect_same_as(*save());
            if (random.chance(0.05)) {
                open.reset();
            }
        }
        for (const char* const player : {"bob", "cat", "ann"}) {
            std::ignore = roll_back(player);
            replay.roll_back(player);
            replay.expect_same_as(*save());
        }
        EXPECT_TRUE(save()->stored_in({}).empty());
    }
}

TEST_F(Rollback, BlocksThatAreSetAndSettledTogetherEqualAPlainReplay) {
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

TEST_F(Rollback, BlocksAreNotSetTogetherWhereTheyMayJoinOrHaveToWait) {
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

TEST_F(Rollback, BlocksAreNotSetTogetherIfALargeStepWouldSettle) {
    options.undo_steps = 3;
    Editor editor(save(), "ann", options);
    testing::run(editor, {"fill 0,0,0:2047,0,2047 bricks"});
    const std::vector<PlacedBlock> cells(2, {{5, 5, 5}, blocks::stone});
    EXPECT_EQ(editor.set_each(cells).size(), 2);
    EXPECT_TRUE(editor.set_each(cells).empty());
    testing::run(editor, {"set 5,5,5 sand"});
    EXPECT_EQ(editor.set_each(cells).size(), 2);
}

TEST_F(Rollback, BlocksInSeveralChunksDoNotOvertakeACommandThatWaits) {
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

TEST_F(Rollback, OnlyGatheredBlocksAtTheFrontOfAQueueWaitUntilTheyAreSet) {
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

TEST_F(Rollback, TheBlocksAroundAFenceInARunAreStillSetTogether) {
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

TEST_F(Rollback, PlayersWhoWorkAtOnceEndAsAReplayInTheOrderOfTheirAnswers) {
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

TEST_F(Rollback, ASlowCommandHoldsUpOnlyWhatTouchesItsChunks) {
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

TEST_F(Rollback, NoCrowdThatWaitsForACommandHoldsUpAnEditElsewhere) {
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

TEST_F(Rollback, NoNumberOfSmallEditsHidesAnEarlierOneAndTheyTakeNoRoom) {
    as("ann", {"fill 0,5,0:9,5,9 bricks"});
    options.undo_steps = 10;
    as("vandal", {"fill 0,0,0:9,9,9 air", "seed 5"});
    for (int i = 0; i < 200; ++i) {
        as("vandal", {fmt::format("set {},20,0 sand", i % 30)});
    }
    EXPECT_EQ(save()->layers(store::subject_of({})).size(), 12);
    EXPECT_EQ(roll_back("vandal"), "rollback: 202 steps of vandal");
    EXPECT_EQ(testing::census_of(*save(), {{0, 2, 0}, {31, 31, 31}}).solid, 100);
    EXPECT_EQ(save()->recipe().seed(), layered_recipe().seed());
}

TEST_F(Rollback, UndoLeavesWhatAnotherHasSetToTheSame) {
    as("ann", {"fill 0,5,0:1,5,0 bricks", "seed 5"});
    as("bob", {"set 1,5,0 bricks", "param level 4"});
    as("ann", {"undo", "undo"});
    EXPECT_EQ(testing::block_in(*save(), {0, 5, 0}), "air");
    EXPECT_EQ(testing::block_in(*save(), {1, 5, 0}), "bricks");
    EXPECT_EQ(save()->recipe().seed(), layered_recipe().seed());
    EXPECT_EQ(save()->recipe().parameters()[0].value, 4);
}

TEST_F(Rollback, ARecipeComesBackWithItsFilesWhicheverTextGoesFirst) {
    Image({4, 4}).save_png(folder / "h.png");
    as("owner", {"recipe " + folder / "h.png", "param scale 2"});
    const store::RecipeRecord before = save()->recipe_record();
    as("ann", {"recipe flat"});
    as("bob", {"recipe island"});
    EXPECT_EQ(roll_back("ann"), "rollback: 1 step of ann");
    EXPECT_EQ(save()->recipe().text(), Recipe::built_in("island").text());
    as("bob", {"undo"});
    EXPECT_TRUE(save()->recipe_record() == before);
}

TEST_F(Rollback, ARecipeStaysWithItsFilesAndDefaultsWhenAnothersEqualOneGoes) {
    Image({4, 4}).save_png(folder / "h.png");
    write_file(folder / "b.toml",
               "version = 1\nseed = 9\nparams.level = 3\nterrain.solid = \"y < image('h.png', x, z)\"");
    as("owner", {"param level 1"});
    as("ann", {"recipe " + folder / "b.toml"});
    as("bob", {"recipe " + folder / "b.toml"});
    const store::RecipeRecord bobs = save()->recipe_record();
    std::ignore = roll_back("ann");
    EXPECT_TRUE(save()->recipe_record() == bobs);
    as("vandal", {"recipe flat"});
    EXPECT_EQ(roll_back("vandal"), "rollback: 1 step of vandal");
    EXPECT_TRUE(save()->recipe_record() == bobs);
    as("bob", {"undo"});
    EXPECT_EQ(save()->recipe().parameters()[0].value, 1);
    EXPECT_EQ(save()->recipe().seed(), layered_recipe().seed());
    as("bob", {"redo"});
    EXPECT_TRUE(save()->recipe_record() == bobs);
}

TEST_F(Rollback, AValueIsUndoneAndRedoneUnderAnothersTextWithTheSameDefault) {
    write_file(folder / "b.toml", layered_recipe().text() + "\n# again");
    as("owner", {"param level 4"});
    as("ann", {"param level 2", "seed 5", "undo"});
    as("bob", {"recipe " + folder / "b.toml"});
    as("ann", {"redo"});
    EXPECT_EQ(save()->recipe().seed(), 5);
    as("ann", {"undo", "undo"});
    EXPECT_EQ(save()->recipe().parameters()[0].value, 4);
    EXPECT_THAT(save()->recipe().text(), ::testing::EndsWith("again"));
}

TEST_F(Rollback, ReplacementsBesideOthersWorkDoNotCountTowardsTheLimit) {
    options.undo_steps = 1;
    as("ann", {"fill 0,5,0:3,8,3 bricks"});
    as("vandal", {"fill 0,5,0:3,8,3 gold"});
    for (int i = 0; i <= LayerStack::most_settled_replacements; ++i) {
        as("bob", {"replace 20,5,20:21,8,21 sand glass"});
    }
    as("bob", {"replace 0,5,0:3,8,3 gold air", "set 99,0,0 sand"});
    std::ignore = roll_back("vandal");
    EXPECT_EQ(testing::block_in(*save(), {0, 5, 0}), "bricks");
}

TEST_F(Rollback, ADamagedLayerIsReportedAndSparesTheOtherChunks) {
    as("ann", {"fill -1,5,0:0,5,0 sand", "set 1,5,0 clay"});
    open.reset();
    testing::tamper_with(file, "UPDATE layers SET first_cell = 0 WHERE step = 2");
    EXPECT_THAT(store::verify_save(file).faults, ::testing::ElementsAre(::testing::HasSubstr("chunk 0,0,0")));
    EXPECT_THAT(roll_back("ann"), ::testing::HasSubstr("left 1 damaged chunk"));
    EXPECT_EQ(testing::block_in(*save(), {-1, 5, 0}), "air");
    EXPECT_THAT(as("bob", {"restore 0,0,0:31,31,31"}), ::testing::HasSubstr("gave up 1 damaged chunk"));
    open.reset();
    EXPECT_THAT(store::verify_save(file).faults, ::testing::IsEmpty());
}

}  // namespace
}  // namespace fieldstone::edit
