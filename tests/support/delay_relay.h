#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>

namespace fieldstone::testing {

/// Passes one connection on to a port of 127.0.0.1, and holds its bytes back as a long way would.
class DelayRelay {
public:
    /// Each direction has half of the `round_trip`. Throws `std::system_error` if it cannot listen.
    DelayRelay(std::uint16_t server_port, std::chrono::milliseconds round_trip);
    ~DelayRelay() { cut(); }

    DelayRelay(const DelayRelay&) = delete;
    DelayRelay& operator=(const DelayRelay&) = delete;

    /// The port of 127.0.0.1 that a client connects to.
    [[nodiscard]] std::uint16_t port() const { return port_; }

    /// From now on, what the server sends is lost.
    void lose_answers() { loses_answers_ = true; }

    /// Ends the connection on both sides. The bytes that are on their way are lost.
    void cut();

private:
    void relay(int listener, std::uint16_t server_port) const;
    void carry(int from, int to, bool carries_answers) const;

    std::chrono::microseconds delay_;
    std::uint16_t port_ = 0;
    std::atomic<bool> loses_answers_ = false;
    std::atomic<bool> is_cut_ = false;
    std::thread thread_;
};

}  // namespace fieldstone::testing
