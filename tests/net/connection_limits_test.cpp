#include <gmock/gmock.h>

#include "net/server/connections.h"
#include "support/temporary_folder.h"

namespace fieldstone::net {
namespace {

/// A link with no socket, whose peer and backlog a test chooses.
struct StandInLink final : Link {
    void send(std::string_view /*bytes*/) override {}
    void queue(std::string_view /*bytes*/) override {}
    void close() override { is_closed = true; }
    void set_paused(bool /*is_paused*/) override {}
    [[nodiscard]] std::size_t unsent_bytes() const override { return unsent; }
    [[nodiscard]] const std::string& peer_network() const override { return network; }
    [[nodiscard]] bool is_peer_local() const override { return network == "loopback"; }
    [[nodiscard]] const std::string& peer_fingerprint() const override { return network; }

    std::string network;
    std::size_t unsent = 0;
    bool is_closed = false;
};

class ConnectionLimits : public ::testing::Test {
protected:
    std::shared_ptr<StandInLink> accept(const std::string& network, std::size_t unsent = 0) {
        auto link = std::make_shared<StandInLink>();
        link->network = network;
        link->unsent = unsent;
        connections.accept(link);
        return link;
    }

    testing::TemporaryFolder folder;
    Identity identity{folder.path() / "keys/key.pem"};
    Loop loop{identity};
    ServerOptions options{.keys_folder = folder.path(), .handshake_time = std::chrono::hours(1)};
    Connections connections{loop, options, {[](ClientConnection&, const ToServer&) {}, [](ConnectionId) {}}};
};

TEST_F(ConnectionLimits, OneAddressHasSixteenUnlessItIsLoopback) {
    for (int count = 1; count <= 17; ++count) {
        EXPECT_EQ(accept("crowded")->is_closed, count == 17);
        EXPECT_FALSE(accept("loopback")->is_closed);
    }
    EXPECT_FALSE(accept("elsewhere")->is_closed);
    connections.part(connections.begin()->second, "it has left");
    EXPECT_FALSE(accept("crowded")->is_closed);
}

TEST_F(ConnectionLimits, ABacklogPastTheLimitEndsAConnectionAtOnce) {
    const std::array links{accept("a", 48 << 20), accept("b", (48 << 20) + 1)};
    connections.tick(connections.begin()->second.drained_at);
    EXPECT_FALSE(links[0]->is_closed);
    EXPECT_TRUE(links[1]->is_closed);
}

TEST_F(ConnectionLimits, ASmallerBacklogEndsItOnlyIfNoneIsTakenForThirtySeconds) {
    const std::array links{accept("a", (512 << 10) - 1), accept("b", 512 << 10), accept("c", 1 << 20)};
    for (auto& entry : connections) {
        entry.second.drained_at = 0;
    }
    connections.tick(30);
    EXPECT_FALSE(links[1]->is_closed);
    --links[2]->unsent;
    connections.tick(30.1);
    EXPECT_FALSE(links[0]->is_closed);
    EXPECT_TRUE(links[1]->is_closed);
    EXPECT_FALSE(links[2]->is_closed);
}

}  // namespace
}  // namespace fieldstone::net
