#include <atomic>

#include <dlfcn.h>
#include <netdb.h>

#include "players.h"

namespace {

constexpr std::string_view stuck_host = "stuck.invalid";

enum class Lookup : std::uint8_t { not_begun, stuck, let_go };
std::atomic<Lookup> stuck_lookup = Lookup::not_begun;

}  // namespace

/// Takes the place of the C library's in this program, to have a name whose lookup lasts as long as a test wants.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int getaddrinfo(const char* host, const char* service, const addrinfo* hints, addrinfo** found) {
    if (host != nullptr && host == stuck_host) {
        stuck_lookup = Lookup::stuck;
        fieldstone::testing::eventually([] { return stuck_lookup == Lookup::let_go; });
        stuck_lookup = Lookup::not_begun;
        return EAI_NONAME;
    }
    return reinterpret_cast<decltype(&getaddrinfo)>(dlsym(RTLD_NEXT, "getaddrinfo"))(host, service, hints, found);
}

namespace fieldstone::net {
namespace {

TEST(Joining, IsCancelledWhileTheNameIsStillBeingLookedUp) {
    const testing::TemporaryFolder folder;
    std::jthread joining([&](const std::stop_token& stop) {
        const JoinOptions options{
            .address = {std::string(stuck_host), 7373}, .name = "ann", .keys_folder = folder.path()};
        EXPECT_NE(testing::error_of([&] { return Client::join(options, stop); }), "no error");
    });
    EXPECT_TRUE(testing::eventually([] { return stuck_lookup == Lookup::stuck; }));
    joining.request_stop();
    joining.join();
    EXPECT_EQ(stuck_lookup.exchange(Lookup::let_go), Lookup::stuck);
}

}  // namespace
}  // namespace fieldstone::net
