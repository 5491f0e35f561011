#include "net/protocol/transport.h"

#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include <asio/connect.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/v6_only.hpp>
#include <asio/post.hpp>
#include <asio/ssl/context.hpp>
#include <asio/steady_timer.hpp>
#include <fmt/format.h>

#include "fieldstone/error.h"
#include "net/protocol/tls_session.h"

namespace fieldstone::net {
namespace {

using asio::ip::tcp;
using std::error_code;

constexpr std::chrono::seconds time_to_close{1};
constexpr std::size_t largest_write = 64 << 10;

asio::ip::address unmapped(const asio::ip::address& address) {
    const bool is_mapped = address.is_v6() && address.to_v6().is_v4_mapped();
    return is_mapped ? asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()) : address;
}

std::string network_of(const asio::ip::address& address) {
    if (address.is_v4() || address.is_loopback()) {
        return address.to_string();
    }
    auto bytes = address.to_v6().to_bytes();
    std::fill(bytes.begin() + 8, bytes.end(), 0);
    return asio::ip::address_v6(bytes).to_string() + "/64";
}

using Endpoints = tcp::resolver::results_type;

/// The system cannot cancel a lookup, and Asio would wait for its own. So this one has a thread that nobody joins.
class NameLookup {
public:
    using Listener = std::function<void(error_code, const Endpoints&)>;

    /// The listener is called on that thread, but not once this is destroyed.
    NameLookup(const Address& address, Listener listener) {
        shared_->listener = std::move(listener);
        std::thread([shared = shared_, address] {
            asio::io_context io;
            error_code error;
            const Endpoints found = tcp::resolver(io).resolve(address.host, std::to_string(address.port), error);
            const std::lock_guard lock(shared->mutex);
            if (shared->listener) {
                shared->listener(error, found);
            }
        }).detach();
    }

    ~NameLookup() {
        const std::lock_guard lock(shared_->mutex);
        shared_->listener = nullptr;
    }

    NameLookup(const NameLookup&) = delete;
    NameLookup& operator=(const NameLookup&) = delete;

private:
    struct Shared {
        std::mutex mutex;
        Listener listener;
    };

    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

class TlsLink final : public Link, public std::enable_shared_from_this<TlsLink> {
public:
    TlsLink(tcp::socket socket, SSL_CTX* context, TlsSession::Side side)
        : socket_(std::move(socket)), tls_(context, side), deadline_(socket_.get_executor()) {}

    void connect(const Address& address) {
        const auto go_on = [link = weak_from_this()](error_code error, const Endpoints& found) {
            if (const auto self = link.lock(); self && !self->is_closed_) {
                error ? self->fail(error) : self->connect_to(found);
            }
        };
        lookup_.emplace(address, [executor = socket_.get_executor(), go_on](error_code error, const Endpoints& found) {
            asio::post(executor, [=] { go_on(error, found); });
        });
    }

    /// Begins the handshake, once the socket is connected.
    void start() {
        error_code ignored;
        socket_.set_option(tcp::no_delay(true), ignored);
        socket_.non_blocking(true, ignored);
        const asio::ip::address peer = unmapped(socket_.remote_endpoint(ignored).address());
        network_ = network_of(peer);
        is_local_ = peer.is_loopback();
        is_reading_ = true;
        asio::post(socket_.get_executor(), [self = shared_from_this()] { self->take_in({}); });
    }

    void send(std::string_view bytes) override {
        if (!is_closed_) {
            queued_ += bytes;
            start_writing();
        }
    }

    void queue(std::string_view bytes) override {
        if (!is_closed_) {
            queued_ += bytes;
        }
    }

    void close() override {
        if (!queued_.empty()) {
            send({});
        }
        if (std::exchange(is_closed_, true)) {
            return;
        }
        deadline_.expires_after(is_open_ ? time_to_close : std::chrono::seconds());
        deadline_.async_wait([self = shared_from_this()](error_code) { self->drop(); });
        if (is_open_ && !is_writing_) {
            end_sending();
        }
        set_paused(false);  // unread bytes would make the system reset the connection, and lose what was sent
    }

    void set_paused(bool is_paused) override {
        if (std::exchange(is_paused_, is_paused) && is_open_) {
            read();
        }
    }

    [[nodiscard]] std::size_t unsent_bytes() const override {
        return queued_.size() + writing_.size() - written_ + tls_.outgoing.size();
    }

    [[nodiscard]] const std::string& peer_network() const override { return network_; }
    [[nodiscard]] bool is_peer_local() const override { return is_local_; }
    [[nodiscard]] const std::string& peer_fingerprint() const override { return fingerprint_; }

private:
    void connect_to(const Endpoints& endpoints) {
        asio::async_connect(socket_, endpoints, [self = shared_from_this()](error_code error, const tcp::endpoint&) {
            error ? self->fail(error) : self->start();
        });
    }

    void read() {
        if ((is_paused_ && is_open_) || std::exchange(is_reading_, true)) {
            return;
        }
        socket_.async_read_some(asio::buffer(received_),
                                [self = shared_from_this()](error_code error, std::size_t size) {
                                    error ? self->fail(error) : self->take_in({self->received_.data(), size});
                                });
    }

    void take_in(std::string_view bytes) {
        tls_.incoming = bytes;
        if (!is_open_ && !is_closed_ && use_tls([&] { is_open_ = tls_.shake_hands(); }) && is_open_) {
            fingerprint_ = tls_.peer_fingerprint();
            on.opened();
            send({});
        }
        std::array<char, TlsSession::record_bytes> room;
        while (is_open_ && !is_closed_ && !tls_.incoming.empty()) {
            if (std::string_view plain; use_tls([&] { plain = tls_.decrypt(room); }) && !plain.empty()) {
                on.received(plain);
            }
        }
        if (!tls_.outgoing.empty() && !is_closed_) {
            start_writing();
        }
        is_reading_ = false;
        read();
    }

    /// Returns false if the session has failed, and the link with it.
    template <typename Use>
    bool use_tls(Use use) {
        try {
            use();
            return true;
        } catch (const Error& error) {
            error_code ignored;
            socket_.write_some(asio::buffer(tls_.outgoing), ignored);  // the alert that tells the other side why
            fail(error.what());
            return false;
        }
    }

    void start_writing() {
        if ((is_open_ || !tls_.outgoing.empty()) && !std::exchange(is_writing_, true)) {
            asio::post(socket_.get_executor(), [self = shared_from_this()] { self->write(); });
        }
    }

    /// Writes one piece, so that a large message holds up no other link.
    void write() {
        if (is_open_ && tls_.outgoing.size() < largest_write && !use_tls([&] { encrypt_piece(); })) {
            return;
        }
        error_code error;
        tls_.outgoing.erase(0, socket_.write_some(asio::buffer(tls_.outgoing), error));
        if (error == asio::error::would_block) {
            return socket_.async_wait(tcp::socket::wait_write, [self = shared_from_this()](error_code fault) {
                fault ? self->fail(fault) : self->write();
            });
        }
        if (error) {
            return fail(error);
        }
        is_writing_ = false;
        if (unsent_bytes() > 0) {
            start_writing();
        } else if (is_closed_) {
            end_sending();
        }
    }

    void encrypt_piece() {
        if (writing_.empty()) {
            writing_.swap(queued_);
        }
        const std::string_view piece = std::string_view(writing_).substr(written_, largest_write);
        if (!piece.empty()) {
            tls_.encrypt(piece);
        }
        written_ += piece.size();
        if (written_ == writing_.size()) {
            writing_.clear();
            written_ = 0;
            if (writing_.capacity() > largest_write) {
                writing_.shrink_to_fit();
            }
        }
    }

    void end_sending() {
        error_code ignored;
        socket_.shutdown(tcp::socket::shutdown_send, ignored);
    }

    void fail(error_code error) {
        fail(error == asio::error::eof ? "the other side closed the connection" : error.message());
    }

    void fail(const std::string& reason) {
        if (!std::exchange(is_closed_, true)) {
            on.closed(reason);
        }
        drop();
    }

    void drop() {
        error_code ignored;
        socket_.close(ignored);
        lookup_.reset();
        deadline_.cancel();
    }

    tcp::socket socket_;
    TlsSession tls_;
    std::string queued_;
    std::string writing_;  ///< older than `queued_`, and encrypted up to `written_`
    std::size_t written_ = 0;
    bool is_local_ = false;
    bool is_open_ = false;
    bool is_closed_ = false;
    bool is_paused_ = false;
    bool is_reading_ = false;
    bool is_writing_ = false;
    std::array<char, 16 << 10> received_{};
    std::optional<NameLookup> lookup_;
    asio::steady_timer deadline_;
    std::string network_;
    std::string fingerprint_;
};

tcp::endpoint endpoint_to_listen_on(asio::io_context& io, const Address& address) {
    const auto found = tcp::resolver(io).resolve(address.host, std::to_string(address.port), tcp::resolver::passive);
    error_code error;
    tcp::socket(io).open(tcp::v6(), error);
    const bool lacks_ipv6 = error && address.host == "::";
    return lacks_ipv6 ? tcp::endpoint(tcp::v4(), address.port) : found.begin()->endpoint();
}

}  // namespace

struct Loop::Parts {
    void accept() {
        acceptor.async_accept([this](error_code error, tcp::socket socket) {
            if (!acceptor.is_open()) {
                return;
            }
            if (error) {  // most likely no file is left to open, so trying again at once would spin
                pause.expires_after(std::chrono::milliseconds(100));
                return pause.async_wait([this](error_code) { accept(); });
            }
            const auto link =
                std::make_shared<TlsLink>(std::move(socket), tls.native_handle(), TlsSession::Side::server);
            link->start();
            accepted(link);
            accept();
        });
    }

    /// The ticks whose time has passed are skipped, since making up for them would add to a load that is too high.
    void wait_for_tick() {
        const auto missed = (asio::steady_timer::clock_type::now() - ticker.expiry()) / interval;
        ticker.expires_at(ticker.expiry() + (missed + 1) * interval);
        ticker.async_wait([this](error_code error) {
            if (!error && !is_stopping) {
                tick(std::chrono::duration<double>(asio::steady_timer::clock_type::now() - ticker.expiry()).count());
                wait_for_tick();
            }
        });
    }

    asio::ssl::context tls{asio::ssl::context::tls};
    asio::io_context io{1};
    asio::executor_work_guard<asio::io_context::executor_type> keep_running = asio::make_work_guard(io);
    tcp::acceptor acceptor{io};
    asio::steady_timer pause{io};
    asio::steady_timer ticker{io};
    std::chrono::milliseconds interval{};
    std::function<void(const std::shared_ptr<Link>&)> accepted;
    std::function<void(double)> tick;
    bool is_stopping = false;
    std::thread thread;
};

/// Any certificate is taken, since it only carries a key: who that is, is for the caller to decide.
Loop::Loop(const Identity& identity) : parts_(std::make_unique<Parts>()) {
    SSL_CTX* const tls = parts_->tls.native_handle();
    SSL_CTX_set_min_proto_version(tls, TLS1_3_VERSION);
    SSL_CTX_set_num_tickets(tls, 0);
    SSL_CTX_set_max_cert_list(tls, 8 << 10);
    SSL_CTX_set_verify(tls, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, [](int, X509_STORE_CTX*) { return 1; });
    identity.lend_to(tls);
}

Loop::~Loop() {
    parts_->io.stop();
    if (parts_->thread.joinable()) {
        parts_->thread.join();
    }
}

Address Loop::listen(const Address& address, bool may_be_public,
                     std::function<void(const std::shared_ptr<Link>&)> accepted) {
    tcp::acceptor& acceptor = parts_->acceptor;
    try {
        const tcp::endpoint endpoint = endpoint_to_listen_on(parts_->io, address);
        if (!may_be_public && !unmapped(endpoint.address()).is_loopback()) {
            throw Error(fmt::format(
                "anyone could reach {} and build; set FIELDSTONE_PASSWORD, or give --no-password if you mean that",
                address.text()));
        }
        acceptor.open(endpoint.protocol());
#ifndef _WIN32  // which allows a quick restart anyway, and with this would let two servers share a port
        acceptor.set_option(tcp::acceptor::reuse_address(true));
#endif
        if (endpoint.address().is_v6()) {
            acceptor.set_option(asio::ip::v6_only(false));
        }
        acceptor.bind(endpoint);
        acceptor.listen();
    } catch (const std::system_error& error) {
        throw Error(fmt::format("cannot listen on {}: {}", address.text(), error.code().message()));
    }
    parts_->accepted = std::move(accepted);
    parts_->accept();
    return {acceptor.local_endpoint().address().to_string(), acceptor.local_endpoint().port()};
}

std::shared_ptr<Link> Loop::connect(const Address& address) {
    const auto link =
        std::make_shared<TlsLink>(tcp::socket(parts_->io), parts_->tls.native_handle(), TlsSession::Side::client);
    link->connect(address);
    return link;
}

void Loop::repeat(std::chrono::milliseconds interval, std::function<void(double)> task) {
    parts_->interval = interval;
    parts_->tick = std::move(task);
    parts_->ticker.expires_after({});
    parts_->wait_for_tick();
}

void Loop::start() {
    parts_->thread = std::thread([this] { parts_->io.run(); });
}

void Loop::post(std::function<void()> task) {
    asio::post(parts_->io, [this, task = std::move(task)] {
        if (!parts_->is_stopping) {
            task();
        }
    });
}

void Loop::stop(const std::function<void()>& last) {
    if (!parts_->thread.joinable()) {
        return;
    }
    post([&] {
        last();
        error_code ignored;
        parts_->is_stopping = true;
        parts_->acceptor.close(ignored);
        parts_->pause.cancel();
        parts_->ticker.cancel();
        parts_->keep_running.reset();
    });
    parts_->thread.join();
}

}  // namespace fieldstone::net
