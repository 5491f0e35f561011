#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "net/protocol/keys.h"

namespace fieldstone::net {

/// One side of a TLS connection, which turns plain bytes into those of the wire and back, and touches no socket.
/// Asio's own stream gives each connection four large buffers and two timers, which a crowd's connections push out of
/// the cache. All of it throws `Error`, after which the session is of no more use.
class TlsSession {
public:
    enum class Side : std::uint8_t { client, server };

    TlsSession(SSL_CTX* context, Side side);

    TlsSession(const TlsSession&) = delete;
    TlsSession& operator=(const TlsSession&) = delete;

    /// Goes on with the handshake, and returns whether that is over.
    [[nodiscard]] bool shake_hands();
    [[nodiscard]] std::string peer_fingerprint() const;

    /// Decrypts the next record into `plain`, which has `record_bytes`. The result is empty if `incoming` has run out.
    [[nodiscard]] std::string_view decrypt(std::span<char> plain);
    void encrypt(std::string_view plain);

    static constexpr std::size_t record_bytes = 16 << 10;

    std::string_view incoming;  ///< what has come over the wire; the calls take from its front
    std::string outgoing;       ///< what must go over the wire; the calls add to its end

private:
    /// Throws unless a call has failed only for want of `incoming` bytes.
    void require_want_of_bytes(int result) const;

    std::unique_ptr<SSL, void (*)(SSL*)> ssl_;
};

}  // namespace fieldstone::net
