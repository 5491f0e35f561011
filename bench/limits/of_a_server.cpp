// The limits of docs/limits.md that only the protocol reaches, each at its value and just past it.

#include <deque>

#include <fmt/format.h>

#include "base/hash.h"
#include "base/process.h"
#include "edit/clipboard.h"
#include "net/protocol/probes.h"
#include "net/raw_peer.h"
#include "store/compression.h"

namespace fieldstone::net {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

/// A message that ends in an empty text, with that filled up until it has `size` bytes.
std::string padded(const ToServer& message, std::size_t size) {
    const std::string bytes = encode(message);
    return framed(bytes.substr(4, bytes.size() - 8) + framed(std::string(size + 4 - bytes.size(), ' ')));
}

class LimitOfAServer : public testing::OnAServer {
protected:
    /// A connection that has sent nothing. All such connections have the same key.
    RawPeer& stranger() {
        RawPeer& peer = peers.emplace_back(served.folder.path() / "raw/key.pem");
        peer.connect(served.address);
        EXPECT_TRUE(testing::eventually([&] { return peer.is_open.load(); }));
        return peer;
    }

    RawPeer& player(const std::string& name = "ann") {
        RawPeer& peer = stranger();
        peer.send(encode(ToServer(Hello{.purpose = Purpose::play, .name = name})));
        return peer;
    }

    /// Expects that one connection is answered for the message `at` a limit, and is ended for the message `past` it.
    template <typename Reply>
    void expect_limit(const std::string& at, const std::string& past, const std::string& refusal) {
        RawPeer& peer = player();
        peer.send(at);
        std::ignore = peer.await<Reply>();
        peer.send(past);
        EXPECT_THAT(peer.await<Goodbye>().reason, HasSubstr(refusal));
    }

    std::deque<RawPeer> peers;
};

TEST_F(LimitOfAServer, Password) {
    const std::string longest(256, 'p');
    EXPECT_THAT(testing::error_of([&] { served.start({}, longest + 'p'); }), HasSubstr("256"));
    served.start({}, longest);
    EXPECT_FALSE(join("ann", longest)->loss());
    EXPECT_THAT(refusal_of(served.options_for("ann", longest + 'p')), HasSubstr("256"));
}

TEST_F(LimitOfAServer, BytesOfHello) {
    served.start();
    RawPeer& at = stranger();
    at.send(padded(Hello(), 2048));
    EXPECT_FALSE(at.await<Ready>().probe_hashes.empty());
    RawPeer& past = stranger();
    past.send(padded(Hello(), 2049));
    EXPECT_THAT(past.await<Goodbye>().reason, HasSubstr("2048"));
}

TEST_F(LimitOfAServer, BytesOfAMessageForEachRole) {
    served.start();
    std::ignore = player().await<Ready>();
    for (const auto& [role, size] : {std::pair("visitor", 32 << 10), {"builder", 1 << 20}, {"admin", 40 << 20}}) {
        EXPECT_THAT(served.console(fmt::format("role ann {}", role)), HasSubstr(role));
        expect_limit<Answer>(padded(RunCommand{1}, size), padded(RunCommand{2}, size + 1).substr(0, 100),
                             std::to_string(size));
    }
}

TEST_F(LimitOfAServer, BlocksInOneSet) {
    served.start();
    const auto set = [](std::size_t count) {
        return encode(ToServer(Build{1, edit::SetBlocks{std::vector(count, PlacedBlock{{}, blocks::stone})}}));
    };
    expect_limit<Answer>(set(64), set(65), "64 single blocks");
}

TEST_F(LimitOfAServer, ColumnsInOneFetch) {
    served.start();
    const auto fetch = [](std::size_t count) {
        return encode(ToServer(FetchSummaries{1, 1, std::vector<ChunkPos>(count)}));
    };
    expect_limit<Summaries>(fetch(256), fetch(257), "no request for summaries");
}

TEST_F(LimitOfAServer, TimeToBeAdmittedAndSilence) {
    served.start();
    const double start = seconds_since_start();
    RawPeer& unknown = stranger();
    RawPeer& admitted = player();
    EXPECT_THAT(unknown.await<Goodbye>().reason, HasSubstr("nothing was heard"));
    EXPECT_NEAR(seconds_since_start() - start, 11, 1);
    EXPECT_THAT(admitted.await<Goodbye>().reason, HasSubstr("nothing was heard"));
    EXPECT_NEAR(seconds_since_start() - start, 31, 1);
}

TEST_F(LimitOfAServer, TimeOfABuildersCommand) {
    served.start();
    const auto ann = join("ann");
    std::string formula = "0";
    for (int term = 1; term <= 200; ++term) {
        formula += fmt::format(" + fbm3({} * x, y, z, 16)", term);
    }
    const double start = seconds_since_start();
    EXPECT_THAT(build(*ann, "sculpt 0,0,0:255,255,255 stone 0 < " + formula).text, HasSubstr("3 seconds"));
    EXPECT_NEAR(seconds_since_start() - start, 3.5, 0.5);
    EXPECT_FALSE(build(*ann, "set 0,0,0 stone").has_failed());
}

TEST_F(LimitOfAServer, RateOfMessages) {
    served.start();
    RawPeer& peer = player();
    std::ignore = peer.await<Ready>();
    const double start = seconds_since_start();
    peer.send(testing::repeated(encode(ToServer(Ping{})), 5000) + encode(ToServer(RunCommand{1, "players"})));
    EXPECT_FALSE(peer.await<Answer>().result.has_failed());
    EXPECT_NEAR(seconds_since_start() - start, 4, 1.5);
}

TEST_F(LimitOfAServer, NameOfARecipesFile) {
    served.start();
    const auto offer = [](std::size_t length) {
        RecipeFiles files;
        files.assets[std::string(length, 'a')] = recipe::Asset::of("");
        return encode(ToServer(files)) + encode(ToServer(RunCommand{1, "players"}));
    };
    expect_limit<Answer>(offer(1024), offer(1025), "not understood");
}

TEST_F(LimitOfAServer, LengthAndRateOfChat) {
    served.start();
    RawPeer& peer = player();
    std::ignore = peer.await<Ready>();
    const std::string longest(500, 'a');
    peer.send(testing::repeated(encode(ToServer(Say{longest})), 9));
    int heard = 0;
    for (std::string line = "?"; !line.empty() && line.find("too fast") == std::string::npos;) {
        line = peer.await<Chat>().text;
        heard += line == longest ? 1 : 0;
    }
    EXPECT_EQ(heard, 8);
    peer.send(encode(ToServer(Say{longest + 'a'})));
    EXPECT_THAT(peer.await<Goodbye>().reason, HasSubstr("500"));
}

TEST_F(LimitOfAServer, ChunksInABuildersCommand) {
    served.start();
    const auto ann = join("ann");
    EXPECT_THAT(build(*ann, "fill 0,0,0:16383,0,0 sand").text, StartsWith("fill: 16,384"));
    EXPECT_THAT(build(*ann, "fill 0,0,0:16384,0,0 clay").text, HasSubstr("512"));
}

TEST_F(LimitOfAServer, NamesOfOneKey) {
    served.start();
    for (char name = 'a'; name < 'a' + 8; ++name) {
        EXPECT_EQ(player({name}).await<Welcome>().you.name, std::string{name});
    }
    EXPECT_THAT(player("z").await<Goodbye>().reason, HasSubstr("8 names"));
}

TEST_F(LimitOfAServer, Strangers) {
    served.start();
    for (int count = 0; count < 64; ++count) {
        stranger();
    }
    EXPECT_TRUE(peers.front().is_open);
    stranger();
    EXPECT_THAT(peers.front().await<Goodbye>().reason, HasSubstr("too many are connecting"));
    EXPECT_TRUE(peers[1].is_open);
}

TEST_F(LimitOfAServer, BytesOfAClipboardThatAGuestFetches) {
    // Fetching does not unpack the chunks, so any bytes will do for one.
    const auto record_of = [](const std::string& chunk) { return edit::Clipboard{{}, {{{}, chunk}}}.stored(); };
    std::string noise(16 << 20, ' ');
    std::ranges::generate(noise, [count = 0U]() mutable { return static_cast<char>(scramble(++count)); });
    for (int round = 0; round < 2; ++round) {
        noise.resize(noise.size() + (16 << 20) - record_of(noise).size());
    }
    const std::size_t inflated = (128 << 20) - store::decompressed_size(record_of(""));
    store::Batch batch;
    batch.clipboards = {{"stored_at", record_of(noise)},
                        {"stored_past", record_of(noise + 'a')},
                        {"packed_at", record_of(std::string(inflated, ' '))},
                        {"packed_past", record_of(std::string(inflated + 1, ' '))}};
    ASSERT_EQ(batch.clipboards["stored_at"].size(), 16 << 20);
    store::Save::open_to_write(served.save())->write(std::move(batch));
    served.start();
    const auto refusal = [&](const char* name) {
        return testing::error_of([&] { return join(name)->clipboard_reader()(); });
    };
    EXPECT_EQ(refusal("stored_at"), "no error");
    EXPECT_THAT(refusal("stored_past"), HasSubstr("16 MiB"));
    EXPECT_EQ(refusal("packed_at"), "no error");
    EXPECT_THAT(refusal("packed_past"), HasSubstr("128 MiB"));
}

TEST_F(LimitOfAServer, BytesOfChunksThatAClientHolds) {
    served.start();
    const auto ann = join("ann");
    EXPECT_THAT(served.console("role ann admin"), HasSubstr("admin"));
    const auto pole_of = [&](std::size_t chunks) {
        EXPECT_FALSE(build(*ann, fmt::format("fill 0,0,0:0,{},0 gold", 32 * chunks - 1)).has_failed());
        return ann->edits()->edits_in(whole_column({}));
    };
    const std::size_t most = (256 << 20) / (512 + pole_of(1).at(0).edits->memory_bytes());
    EXPECT_EQ(pole_of(most).size(), most);
    EXPECT_FALSE(ann->loss());
    EXPECT_THAT(pole_of(most + 1).at(0).damage, HasSubstr("256 MiB"));
    EXPECT_THAT(loss_of(*ann), HasSubstr("256 MiB"));
}

TEST_F(LimitOfAServer, EditedColumnsThatAClientHolds) {
    const Recipe recipe = Recipe::from_formula("y < 0");
    const auto serve = [&](int columns) {
        std::vector<Stack> stacks(columns);
        for (int i = 0; i < columns; ++i) {
            stacks[i] = {{i % 2048, 0, i / 2048}};
        }
        served.address = peers.emplace_back(served.folder.path() / "raw/key.pem")
                             .listen(welcome_to(store::RecipeRecord::of(recipe)) + encode_stacks(stacks) +
                                     encode(ToClient(Ready{probe_hashes(Terrain(recipe))})));
    };
    serve(1 << 22);
    EXPECT_FALSE(join("ann")->loss());
    serve((1 << 22) + 1);
    EXPECT_THAT(refusal_of(served.options_for("ann")), HasSubstr("more edited columns"));
}

}  // namespace
}  // namespace fieldstone::net
