#include "net/server/crowds.h"

#include <set>

#include <glm/geometric.hpp>

#include "net/players.h"
#include "net/server/block_log.h"
#include "support/random.h"

namespace fieldstone::net {
namespace {

TEST(Crowds, AClientGetsTheNearestPosesInEveryTurnAndABoundedNumberInAll) {
    for (const std::size_t players : {0, 50, 51, 75, 76, 100, 899}) {
        std::size_t poses = 0;
        std::size_t turn = 1;
        for (bool is_whole = false; !is_whole; ++turn) {
            std::vector<Seen> seen;
            while (seen.size() < players) {
                seen.push_back({static_cast<double>(players - seen.size())});
            }
            is_whole = thin_out(seen, turn);
            poses += seen.size();
            const auto is_near = [](const Seen& other) { return other.squared_distance <= 25; };
            ASSERT_EQ(seen.size(), is_whole ? players : 25);
            ASSERT_EQ(std::ranges::count_if(seen, is_near), std::min<std::size_t>(players, 25));
        }
        EXPECT_LE(poses, (turn - 1) * limits::poses_per_tick) << players;
    }
}

/// Keeps its own copy of what it has yet to be told.
struct PlainListener {
    void hear(const PlacedBlock& cell, ConnectionId author) {
        if (author == id || (pose && glm::distance(pose->feet, corner_of(cell.position)) <= limits::sight)) {
            cells.push_back(cell.position);
        } else {
            chunks.insert(chunk_of(cell.position));
        }
    }

    void expect_same_from(BlockLog& log, bool takes_missed) {
        std::vector<BlockPos> taken;
        std::ranges::transform(log.take_near(cursor, id, pose), std::back_inserter(taken), &PlacedBlock::position);
        EXPECT_EQ(taken, std::exchange(cells, {}));
        if (takes_missed) {
            EXPECT_EQ(log.take_missed(cursor), std::vector(chunks.begin(), chunks.end()));
            chunks.clear();
        }
    }

    ConnectionId id = 0;
    std::optional<Pose> pose;
    BlockLog::Cursor cursor;
    std::vector<BlockPos> cells;
    std::set<ChunkPos, ColumnOrder> chunks;
};

TEST(Crowds, TheSharedLogOfBlocksTellsEachClientWhatItsOwnCopyWould) {
    testing::Random random(3);
    BlockLog log;
    std::array<PlainListener, 3> listeners{{{1}, {2, Pose{{0, 0, 0}}}, {3, Pose{{300, 9, 0}}}}};
    for (int turn = 0; turn < 3000 && !HasFailure(); ++turn) {
        const PlacedBlock cell{{random.integer(-400, 400), random.integer(0, 40), 0}, blocks::stone};
        const auto author = static_cast<ConnectionId>(random.integer(0, 6));
        log.add(cell, author);
        std::uint64_t oldest = log.end().first;
        for (PlainListener& listener : listeners) {
            listener.hear(cell, author);
            if (random.chance(0.2)) {
                listener.expect_same_from(log, random.chance(0.2));
            }
            oldest = std::min(oldest, listener.cursor.first);
        }
        if (random.chance(0.1)) {
            log.forget_before(oldest);
        }
    }
}

using InACrowd = testing::OnAServer;

TEST_F(InACrowd, APlayerSeesEveryoneAndHearsChat) {
    constexpr int others = limits::poses_per_tick + 2;
    served.start();
    std::vector<std::shared_ptr<Client>> all;
    for (int i = 0; i <= others; ++i) {
        JoinOptions options = served.options_for("key" + std::to_string(i / limits::names_per_key));
        options.name = "player" + std::to_string(i);
        all.emplace_back(Client::join(options))->move({{i, 0, 0}});
    }
    const auto sees_someone_at = [&](double x) {
        const std::vector<Sighting> seen = all[0]->take_presence().sightings.value_or(std::vector<Sighting>());
        return seen.size() == others &&
               std::ranges::any_of(seen, [&](const Sighting& other) { return other.pose.feet.x == x; });
    };
    ASSERT_TRUE(testing::eventually([&] { return sees_someone_at(others); }));
    all.back()->move({{200, 0, 0}});
    all[1]->move({{-1, 0, 0}});
    EXPECT_TRUE(testing::eventually([&] { return sees_someone_at(200); }));
    EXPECT_TRUE(testing::eventually([&] { return sees_someone_at(-1); }));

    const auto aside = join("aside");
    all[0]->say("hello");
    EXPECT_TRUE(hears(*aside, "hello"));
    EXPECT_THAT(served.console("status 5"), ::testing::HasSubstr("54 connections; ticks of the last 5 s: median"));
}

}  // namespace
}  // namespace fieldstone::net
