#include "net/protocol/wire.h"

#include "net/protocol/probes.h"
#include "net/raw_peer.h"
#include "net/server/server.h"
#include "store/compression.h"
#include "support/random.h"

namespace fieldstone::net {
namespace {

using testing::eventually;
using ::testing::HasSubstr;

std::string some_requests() {
    std::string bytes = encode(ToServer(Hello{.purpose = Purpose::play, .name = "ann"}));
    Ticket ticket = 0;
    for (const char* const line : {"fill 0,0,0:3,3,3 #123456", "sphere 1,2,3 2.5 glass", "copy 0,0,0:1,1,1", "undo"}) {
        bytes += encode(ToServer(Build{++ticket, edit::parse_operation(line)}));
    }
    return bytes + encode(ToServer(Move{{{1.5, -2.25, 3}, {90, -45}}})) + encode(ToServer(Say{"hello"}));
}

TEST(Wire, ThisVersionKeepsItsBytes) {
    using namespace std::string_literals;
    EXPECT_EQ(encode(ToServer(Hello{.purpose = Purpose::play, .name = "a"})), "\0\0\0\x0d\0\0\6\2\0\0\0\1a\0\0\0\0"s);
    EXPECT_EQ(encode(ToClient(Sightings{{{7, {{-0.5, 1, 2}, {90, 0}}}}})),
              "\0\0\0\x1c\x08\0\0\0\1\0\7\xff\xff\xff\xff\0\0\0\1\0\0\0\2\x80\0\0\x40\0\0\0\0\1"s);
}

TEST(Wire, SightingsFromSharedEntriesHaveTheSameBytes) {
    testing::Random random(2);
    Sightings sightings;
    std::vector<std::string> entries;
    for (PlayerId id = 0; id < 70; ++id) {
        sightings.is_whole = random.chance(0.5);
        const std::vector<std::string_view> views(entries.begin(), entries.end());
        ASSERT_EQ(encode_sightings(views, sightings.is_whole), encode(ToClient(sightings))) << id;
        sightings.all.push_back({id, {{random.integer(-999, 999) / 7.0, id, 3}, {1.0 * random.integer(0, 359), 5}}});
        entries.push_back(encode_entry(sightings.all.back()));
    }
}

TEST(Wire, OnlyABuildersSingleBlockCountsForLessThanAMessage) {
    const auto weight = [](std::string_view line, PlayerRole role = PlayerRole::builder) {
        return weight_of(edit::parse_operation(line), role);
    };
    EXPECT_EQ(weight("set 0,0,0 stone"), limits::single_block_weight);
    EXPECT_EQ(weight("set 0,0,0 stone", PlayerRole::visitor), 1);
    EXPECT_EQ(weight("set 0,0,0 stone only air"), 1);
    EXPECT_EQ(weight("fill 0,0,0:1,0,0 stone"), 1);
}

TEST(Wire, MessagesSurviveASplitAtEveryByte) {
    const std::string bytes = some_requests();
    for (std::size_t split = 0; split <= bytes.size(); ++split) {
        MessageReader reader;
        std::string again;
        for (const std::string& part : {bytes.substr(0, split), bytes.substr(split)}) {
            reader.add(part);
            while (std::optional<ToServer> message = reader.next<ToServer>(limits::visitor_bytes)) {
                again += encode(std::move(*message));
            }
        }
        ASSERT_EQ(again, bytes) << split;
    }
}

TEST(Wire, WhatIsTooLargeOrOutOfRangeIsRefusedByName) {
    const auto refusal = [](const std::string& bytes) {
        MessageReader reader;
        reader.add(bytes);
        return testing::error_of([&] { std::ignore = reader.next<ToServer>(1000); });
    };
    EXPECT_THAT(refusal("GET "), HasSubstr("1 to 1000 are allowed"));
    EXPECT_THAT(refusal(framed("\x84" + store::compress(std::string(5000, 'a')))), HasSubstr("possible size"));
    EXPECT_THAT(refusal(framed("\x7f")), HasSubstr("no type 127"));
    EXPECT_THAT(refusal(framed("\x04\xff\xff\xff\xff")), HasSubstr("ends too soon"));
    EXPECT_THAT(refusal(encode(ToServer(Build{1, edit::Copy{{{5, 0, 0}, {0, 0, 0}}}}))), HasSubstr("out of its range"));
}

class RawClient : public testing::OnAServer {
protected:
    Server& start_impatient_server() {
        const ServerOptions options{.address = served.address,
                                    .keys_folder = served.folder.path() / "keys",
                                    .handshake_time = std::chrono::seconds(4),
                                    .silent_time = std::chrono::seconds(4)};
        impatient.emplace(Site::open(served.save()), options);
        served.address = impatient->address();
        return *impatient;
    }

    std::optional<Server> impatient;
    RawPeer peer{served.folder.path() / "raw/key.pem"};
};

TEST_F(RawClient, AServerUnderstandsBytesThatComeOneAtATime) {
    served.start();
    peer.connect(served.address);
    ASSERT_TRUE(eventually([&] { return peer.is_open.load(); }));
    for (const char byte : some_requests()) {
        peer.send({byte});
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    EXPECT_EQ(peer.await<Answer>().result.text, "fill: 64 blocks");
    EXPECT_EQ(peer.await<Chat>().text, "hello");
}

TEST_F(RawClient, AServerStopsReadingWhileTooManySingleBlocksWait) {
    served.start();
    const auto bob = join("bob");
    const auto blocks = [](int count) {
        std::string bytes;
        for (int i = 0; i < count; ++i) {
            bytes += encode(ToServer(Build{2, edit::Fill{{}, blocks::stone}}));
        }
        return bytes;
    };
    const edit::Operation slow =
        edit::parse_operation("sculpt 0,0,0:255,255,255 dirt cells3(x + y, y + z, z + x) < 1e-9");
    peer.connect(served.address);
    peer.send(encode(ToServer(Hello{.purpose = Purpose::play, .name = "ann"})) + encode(ToServer(Build{1, slow})) +
              blocks(1000) + encode(ToServer(Say{"read"})) + blocks(8) + encode(ToServer(Say{"unread"})));
    std::vector<ChatLine> said;
    const auto has_heard = [&](const std::string& text) {
        std::ranges::move(bob->take_presence().said, std::back_inserter(said));
        return std::ranges::count(said, text, &ChatLine::text) > 0;
    };
    ASSERT_TRUE(eventually([&] { return has_heard("read"); }));
    EXPECT_FALSE(has_heard("unread"));
    std::ignore = served.console("kick ann");
}

TEST_F(RawClient, AConnectionThatIsNotTlsIsClosedAndHarmsNobody) {
    served.start();
    const std::string device = "/dev/tcp/127.0.0.1/" + std::to_string(served.address.port);
    testing::Process browser(
        {"bash", "-c", R"(exec 3<>"$0" && echo 'GET / HTTP/1.0' >&3 && cat <&3; echo ended)", device});
    browser.wait();
    EXPECT_THAT(browser.output(), ::testing::EndsWith("ended\n"));
    EXPECT_THAT(browser.errors(), ::testing::Not(HasSubstr("refused")));
    EXPECT_FALSE(build(*join("bob"), "set 90,0,0 stone").has_failed());
}

TEST_F(RawClient, AnotherVersionIsToldSo) {
    served.start();
    peer.connect(served.address);
    peer.send(encode(ToServer(Hello{.version = 99})));
    const auto goodbye = peer.await<Goodbye>();
    EXPECT_EQ(goodbye.cause, Cause::version);
    EXPECT_THAT(goodbye.reason, HasSubstr("version 6 of the protocol and this program 99"));
}

TEST_F(RawClient, ACommandBeforeHelloIsRefused) {
    served.start();
    peer.connect(served.address);
    peer.send(encode(ToServer(Build{1, edit::Fill{{}, blocks::stone}})));
    EXPECT_THAT(peer.await<Goodbye>().reason, HasSubstr("hello must come first"));
    EXPECT_EQ(block_at(*join("bob"), {}), "air");
}

TEST_F(RawClient, GarbledClientsAreDroppedAndHarmNobody) {
    start_impatient_server();  // a garbled length makes it wait for more
    const auto bob = join("bob");
    testing::Random random(1);
    for (int trial = 0; trial < 30; ++trial) {
        std::string bytes = some_requests();
        bytes[random.integer(0, static_cast<int>(bytes.size()) - 1)] = static_cast<char>(random.integer(0, 255));
        RawPeer garbled(served.folder.path() / "raw/key.pem");
        garbled.connect(served.address);
        garbled.send(bytes + std::string(limits::visitor_bytes, '\xff'));
        ASSERT_NE(garbled.await<Goodbye>().reason, "") << trial;
    }
    EXPECT_FALSE(build(*bob, "set 90,0,0 stone").has_failed());
}

TEST_F(RawClient, SilentAndSlowClientsAreDroppedWhileOthersBuild) {
    Server& server = start_impatient_server();
    server.console().run("sculpt 0,0,0:31,2047,31 bricks hash(x, y, z) < 0.5");
    const auto bob = join("bob");

    RawPeer silent(served.folder.path() / "raw/key.pem");
    silent.connect(served.address);
    peer.connect(served.address);
    peer.stop_reading();
    peer.send(encode(ToServer(Hello{.purpose = Purpose::play, .name = "slow"})));
    for (int request = 0; request < 400; ++request) {
        peer.send(encode(ToServer(FetchColumn{})));
    }
    EXPECT_FALSE(build(*bob, "set 90,0,0 stone").has_failed());
    EXPECT_EQ(silent.await<Goodbye>().reason, "nothing was heard for too long");
    EXPECT_TRUE(hears(*bob, "slow left: the connection is too slow to keep up"));
}

TEST_F(RawClient, AClientWhoseGeneratorDiffersIsToldSo) {
    const Recipe recipe = Recipe::from_formula("y < 9 * perlin2(x / 20, z / 20)");
    Recipe other = recipe;
    other.set_seed(1);
    served.address = peer.listen(welcome_to(store::RecipeRecord::of(recipe)) +
                                 encode(ToClient(Ready{probe_hashes(Terrain(other))})));
    EXPECT_THAT(refusal_of(served.options_for("ann")), HasSubstr("makes other blocks"));
}

TEST_F(RawClient, AClientTakesAServersRecipeAsTextAndNeverAsAFile) {
    served.address = peer.listen(welcome_to({served.save()}));
    EXPECT_THAT(refusal_of(served.options_for("ann")), HasSubstr("not valid TOML"));
}

}  // namespace
}  // namespace fieldstone::net
