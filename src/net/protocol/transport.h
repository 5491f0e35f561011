#pragma once

// Byte streams over TCP and TLS 1.3. Only transport.cpp knows Asio, which is slow to compile.

#include <chrono>
#include <functional>
#include <memory>

#include "net/protocol/address.h"
#include "net/protocol/keys.h"

namespace fieldstone::net {

/// One connection. Use it only on its loop's thread. Its callbacks never come from within one of its own calls.
class Link {
public:
    struct Callbacks {
        std::function<void()> opened;  ///< the handshake is done, and the peer has shown that it has its key
        std::function<void(std::string_view bytes)> received;
        std::function<void(const std::string& reason)> closed;  ///< called once, and not after `close`
    };

    virtual ~Link() = default;

    /// Queues bytes. They go when the loop's present task is over, together with any that follow.
    virtual void send(std::string_view bytes) = 0;

    /// The same, but they wait for the next `send`, which may be of no bytes.
    virtual void queue(std::string_view bytes) = 0;

    /// Sends what is queued, if that takes no more than a moment, and ends. No callback follows.
    virtual void close() = 0;

    virtual void set_paused(bool is_paused) = 0;

    [[nodiscard]] virtual std::size_t unsent_bytes() const = 0;

    /// The network that the peer is in: an IPv4 address, or the first half of an IPv6 one.
    [[nodiscard]] virtual const std::string& peer_network() const = 0;
    [[nodiscard]] virtual bool is_peer_local() const = 0;

    /// The peer's key, which is known once the link is open.
    [[nodiscard]] virtual const std::string& peer_fingerprint() const = 0;

    Callbacks on;
};

/// A thread that runs connections and tasks.
class Loop {
public:
    explicit Loop(const Identity& identity);
    ~Loop();

    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;

    // Call these before `start`. Their callbacks run on the loop's thread.

    /// Returns the address with its true port. Throws `Error`. Unless it `may_be_public`, it must be loopback.
    Address listen(const Address& address, bool may_be_public,
                   std::function<void(const std::shared_ptr<Link>&)> accepted);
    [[nodiscard]] std::shared_ptr<Link> connect(const Address& address);

    /// `task` is told by how many seconds it is late. A turn whose time passes before the last has ended is skipped.
    void repeat(std::chrono::milliseconds interval, std::function<void(double late)> task);

    void start();

    /// Any thread may post. After `stop`, a task is dropped.
    void post(std::function<void()> task);

    /// Runs `last`, which must close all links, and waits until they have sent what they can.
    void stop(const std::function<void()>& last);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace fieldstone::net
