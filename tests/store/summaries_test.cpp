#include "edit/preview.h"
#include "saves_fixture.h"
#include "store/backup.h"
#include "store/compression.h"
#include "store/summary_codec.h"
#include "support/eventually.h"
#include "support/random.h"

namespace fieldstone::store {
namespace {

constexpr auto no_deadline = std::chrono::steady_clock::time_point::max();

/// Shows only the chunks of a save, so that its summaries are made afresh.
class ChunksAlone final : public EditSource {
public:
    explicit ChunksAlone(const EditSource& save) : save_(save) {}

    [[nodiscard]] std::vector<EditedChunk> edits_in(Stack stack) const override { return save_.edits_in(stack); }
    [[nodiscard]] std::vector<ChunkPos> edited_columns(ChunkPos low, ChunkPos high) const override {
        return save_.edited_columns(low, high);
    }

private:
    const EditSource& save_;
};

class StoredSummaries : public Saves {
protected:
    /// The smallest town whose summaries are stored when the save is closed.
    StoredSummaries() { build({"fill -512,0,0:511,2,1023 bricks", "set 5,3,5 lamp", "fill 0,3,0:40,20,40 gold"}); }

    [[nodiscard]] std::int64_t number(const char* sql) const {
        Database database = connect_to_read(file);
        return count_from(database.query(sql));
    }

    [[nodiscard]] std::int64_t rows() const { return number("SELECT count(*) FROM summaries"); }

    static void expect_true_to_the_chunks(const EditSource& save) {
        for (const int level : {first_wide_summary, 6, coarsest_summary}) {
            const auto square = SummarySquare::around({}, level);
            EXPECT_TRUE(*save.summaries({&square, 1}, no_deadline).at(0) ==
                        *ChunksAlone(save).summaries({&square, 1}, no_deadline).at(0))
                << level;
        }
    }

    void expect_true_to_the_chunks() const { expect_true_to_the_chunks(*Save::open_to_read(file)); }

    /// Has the rows that are missing stored, however slow the machine is.
    void fill_in_rows() const {
        const auto save = Save::open_to_write(file);
        save->require_writable();
        EXPECT_TRUE(testing::eventually([&] {
            return number("SELECT count(*) FROM world WHERE key IN ('summarised', 'revision') GROUP BY value") == 2 &&
                   rows() == all_rows;
        }));
    }

    static constexpr int all_rows = 64 + 16 + 4 + 6 * 2;
};

TEST_F(StoredSummaries, AReaderTakesThemInPlaceOfTheChunks) {
    EXPECT_GT(rows(), 0);
    fill_in_rows();
    const SummarySquare top{coarsest_summary};
    const SummaryRef before = Save::open_to_read(file)->summaries({&top, 1}, {}).at(0);
    EXPECT_FALSE(before->cells.empty());
    testing::tamper_with(file, "UPDATE chunks SET data = x'00'");
    EXPECT_TRUE(*Save::open_to_read(file)->summaries({&top, 1}, {}).at(0) == *before);
}

TEST_F(StoredSummaries, FollowEveryKindOfChangeAtOnceAndAfterReopening) {
    for (const char* const line : {"undo", "redo", "set 9,30,9 torch", "restore 0,0,0:99,9,99", "seed 5"}) {
        {
            const auto save = Save::open_to_write(file);
            edit::Editor editor(save, "player");
            expect_true_to_the_chunks(*save);
            run(editor, {line});
            expect_true_to_the_chunks(*save);
        }
        expect_true_to_the_chunks();
    }
}

TEST_F(StoredSummaries, APreviewJoinsThemWithThoseOfItsStroke) {
    edit::Preview preview(Save::open_to_read(file));
    const auto changes = std::make_shared<edit::ChunkChanges>();
    changes->emplace(ChunkPos{5, 1, 2}, std::make_shared<const Chunk>(blocks::stone));
    std::ignore = preview.show_changes(changes);
    expect_true_to_the_chunks(preview);
}

TEST_F(StoredSummaries, ABackupHasItsOwn) {
    const fs::path backup = folder / "backup.fsw";
    back_up_save(file, backup);
    build({"fill -512,0,0:511,5,1023 stone"});
    expect_true_to_the_chunks();
    copy_over(backup, file);
    EXPECT_EQ(stored_block(file), "bricks");
    expect_true_to_the_chunks();
}

TEST_F(StoredSummaries, NoneCountsOnceAnotherProgramHasWrittenUntilAllAreRemade) {
    testing::tamper_with(file,
                         "DELETE FROM chunks WHERE x = 0 AND z = 0; "
                         "UPDATE world SET value = value + 1 WHERE key = 'revision'");
    expect_true_to_the_chunks();
    build({"set -400,9,900 stone"});
    expect_true_to_the_chunks();
    fill_in_rows();
    expect_true_to_the_chunks();
}

TEST_F(StoredSummaries, DamageToThemShowsNothingWrongAndStopsNoEdit) {
    fill_in_rows();
    for (const char* const damage :
         {"UPDATE summaries SET data = (SELECT data FROM summaries WHERE x = -1)", "DROP TABLE summaries"}) {
        testing::tamper_with(file, damage);
        expect_true_to_the_chunks();
    }
    build({"set 0,0,0 glass"});
    EXPECT_EQ(stored_block(file), "glass");
    expect_true_to_the_chunks();
}

TEST_F(StoredSummaries, NoneIsStoredOverADamagedChunk) {
    testing::tamper_with(file, "UPDATE chunks SET checksum = 0 WHERE x = 1 AND z = 1");
    build({"fill -512,40,0:511,40,1023 stone"});
    EXPECT_EQ(number("SELECT count(*) FROM summaries WHERE x = 0 AND z = 0"), 0);
    EXPECT_GT(rows(), 0);
}

TEST_F(StoredSummaries, ABlockThatThisProgramDoesNotKnowHidesOnlyItsOwnChunks) {
    testing::tamper_with(file, "UPDATE blocks SET name = 'later_block' WHERE name = 'gold'");
    expect_true_to_the_chunks();
}

TEST_F(StoredSummaries, AReaderWithoutThemGetsFurtherWithEachCallAndWritesNothing) {
    testing::tamper_with(file, "DELETE FROM summaries");
    const std::string bytes = read_file(file, 1 << 24);
    const SummarySquare top{coarsest_summary};
    constexpr int edited_squares = 32 + 8 + 2 + 6;  // of the levels 4, 5 and 6, and one of each level above
    int calls = 1;
    for (const auto save = Save::open_to_read(file); save->summaries({&top, 1}, {}).empty();) {
        ASSERT_LE(++calls, edited_squares);
    }
    EXPECT_EQ(calls, edited_squares);
    EXPECT_TRUE(read_file(file, 1 << 24) == bytes);
}

TEST_F(Saves, SmallEditsStoreNoSummaries) {
    build({"fill 1,1,1:256,256,256 bricks", "set 9000,0,0 stone"});
    EXPECT_FALSE(connect_to_read(file).query("SELECT 1 FROM sqlite_master WHERE name = 'summaries'").next());
}

TEST_F(Saves, FindTheEditedColumnsOfAnyRectangle) {
    testing::Random random(1);
    const auto any_column = [&] { return ChunkPos{random.integer(-12, 12), 0, random.integer(-12, 12)}; };
    const auto save = Save::open_to_write(file);
    std::set<ChunkPos, ColumnOrder> all;
    for (int count = 0; count < 60; ++count) {
        save->write({.chunks = {{*all.insert(any_column()).first, save->codec().pack(Chunk(blocks::stone))}}});
    }
    for (int trial = 0; trial < 400; ++trial) {
        if (trial == 200) {
            save->flush();
        }
        const ChunkPos low = any_column();
        const ChunkPos high = low + glm::ivec3(random.integer(0, 6), 0, random.integer(0, 6));
        std::vector<ChunkPos> inside;
        std::ranges::copy_if(all, std::back_inserter(inside), [&](ChunkPos at) {
            return low.x <= at.x && at.x <= high.x && low.z <= at.z && at.z <= high.z;
        });
        ASSERT_EQ(save->edited_columns(low, high), inside) << trial;
        ASSERT_EQ(save->has_edits(low, high), !inside.empty()) << trial;
    }
}

TEST(SummaryCodec, KeepsTheEdgesOfTheWorldAndRefusesWhatCannotBe) {
    const ChunkCodec codec;
    const SummarySquare square{coarsest_summary};
    EditSummary summary{std::vector<Tallies>(64), {{{32'767, world_limit, 0}, {15, 0, 7}, 15, 1023, true}}};
    summary.cells[63] = {{{-world_limit, 1 - world_limit}, blocks::air, 1},
                         {{world_limit, world_limit + 1}, Block::coloured(0xabcdef), 1 << 24}};
    const std::string packed = pack_summary(summary, codec);
    EXPECT_TRUE(*unpack_summary(packed, square, codec) == summary);
    EXPECT_THAT(error_of([&] { return unpack_summary(packed, {coarsest_summary - 1}, codec); }),
                HasSubstr("impossible"));
    const std::string bytes = decompress(packed, 1 << 20);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_NE(error_of([&] { return unpack_summary(compress(bytes.substr(0, size)), square, codec); }), "no error");
    }
}

TEST(SummaryCodec, KeepsTheLowestOfTooManyTalliesAndDropsTooManyLamps) {
    EditSummary summary{std::vector<Tallies>(64), std::vector<FarLamp>((1 << 20) + 1)};
    for (int y = 0; y <= 4096; ++y) {
        summary.cells[0].push_back({{2 * y, 2 * y + 1}, blocks::stone, 1});
    }
    const SummaryRef read = unpack_summary(pack_summary(summary, ChunkCodec()), {first_wide_summary}, ChunkCodec());
    summary.cells[0].pop_back();
    summary.lamps.pop_back();
    EXPECT_TRUE(*read == summary);
}

}  // namespace
}  // namespace fieldstone::store
