#include "support/delay_relay.h"

#include <array>
#include <deque>
#include <string>
#include <system_error>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace fieldstone::testing {
namespace {

sockaddr_in loopback_at(std::uint16_t port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return address;
}

/// Waits for a millisecond at most.
bool has_input(int socket) {
    pollfd input{.fd = socket, .events = POLLIN};
    return poll(&input, 1, 1) > 0;
}

}  // namespace

DelayRelay::DelayRelay(std::uint16_t server_port, std::chrono::milliseconds round_trip)
    : delay_(std::chrono::microseconds(round_trip) / 2) {
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    sockaddr_in address = loopback_at(0);
    socklen_t size = sizeof address;
    auto* const any = reinterpret_cast<sockaddr*>(&address);
    if (bind(listener, any, size) != 0 || listen(listener, 1) != 0 || getsockname(listener, any, &size) != 0) {
        const int error = errno;
        close(listener);
        throw std::system_error(error, std::generic_category(), "cannot listen for a relay");
    }
    port_ = ntohs(address.sin_port);
    thread_ = std::thread([this, listener, server_port] {
        relay(listener, server_port);
        close(listener);
    });
}

void DelayRelay::cut() {
    if (!is_cut_.exchange(true)) {
        thread_.join();
    }
}

void DelayRelay::relay(int listener, std::uint16_t server_port) const {
    while (!has_input(listener)) {
        if (is_cut_) {
            return;
        }
    }
    const int client = accept4(listener, nullptr, nullptr, SOCK_CLOEXEC);
    const int server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const sockaddr_in address = loopback_at(server_port);
    if (connect(server, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
        const std::jthread answers([&] { carry(server, client, /*carries_answers=*/true); });
        carry(client, server, /*carries_answers=*/false);
    }
    close(server);
    close(client);
}

void DelayRelay::carry(int from, int to, bool carries_answers) const {
    using Clock = std::chrono::steady_clock;
    const int yes = 1;
    setsockopt(to, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    std::deque<std::pair<Clock::time_point, std::string>> on_the_way;
    std::array<char, 65536> bytes{};
    for (bool is_open = true; !is_cut_ && (is_open || !on_the_way.empty());) {
        if (has_input(is_open ? from : -1)) {
            const ssize_t count = recv(from, bytes.data(), bytes.size(), 0);
            is_open = count > 0;
            if (is_open && (!carries_answers || !loses_answers_)) {
                on_the_way.emplace_back(Clock::now() + delay_, std::string(bytes.data(), count));
            }
        }
        for (; !on_the_way.empty() && on_the_way.front().first <= Clock::now(); on_the_way.pop_front()) {
            send(to, on_the_way.front().second.data(), on_the_way.front().second.size(), MSG_NOSIGNAL);
        }
    }
    shutdown(to, SHUT_WR);
}

}  // namespace fieldstone::testing
