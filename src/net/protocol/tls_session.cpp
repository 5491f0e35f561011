#include "net/protocol/tls_session.h"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include "fieldstone/error.h"

namespace fieldstone::net {
namespace {

TlsSession& session_of(BIO* wire) {
    return *static_cast<TlsSession*>(BIO_get_data(wire));
}

int read_incoming(BIO* wire, char* bytes, int most) {
    std::string_view& incoming = session_of(wire).incoming;
    BIO_clear_retry_flags(wire);
    if (incoming.empty()) {
        BIO_set_retry_read(wire);
        return -1;
    }
    const std::size_t count = incoming.copy(bytes, most);
    incoming.remove_prefix(count);
    return static_cast<int>(count);
}

int write_outgoing(BIO* wire, const char* bytes, int count) {
    try {
        session_of(wire).outgoing.append(bytes, count);
        return count;
    } catch (const std::bad_alloc&) {
        return -1;
    }
}

/// How OpenSSL reaches a session's two strings. It is never freed, since a connection may outlast `main`.
const BIO_METHOD* wire_method() {
    static const BIO_METHOD* const method = [] {
        BIO_METHOD* const made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "wire");
        if (made == nullptr) {
            throw std::bad_alloc();
        }
        BIO_meth_set_read(made, read_incoming);
        BIO_meth_set_write(made, write_outgoing);
        BIO_meth_set_ctrl(made, [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
        return made;
    }();
    return method;
}

}  // namespace

TlsSession::TlsSession(SSL_CTX* context, Side side) : ssl_(SSL_new(context), SSL_free) {
    BIO* const wire = ssl_ ? BIO_new(wire_method()) : nullptr;
    if (wire == nullptr) {
        throw std::bad_alloc();
    }
    BIO_set_data(wire, this);
    BIO_set_init(wire, 1);
    SSL_set_bio(ssl_.get(), wire, wire);
    SSL_set_mode(ssl_.get(), SSL_MODE_RELEASE_BUFFERS);  // so all sessions use the same memory in turn
    side == Side::server ? SSL_set_accept_state(ssl_.get()) : SSL_set_connect_state(ssl_.get());
}

bool TlsSession::shake_hands() {
    const int result = SSL_do_handshake(ssl_.get());
    if (result != 1) {
        require_want_of_bytes(result);
    }
    return result == 1;
}

std::string TlsSession::peer_fingerprint() const {
    return fingerprint_of(SSL_get0_peer_certificate(ssl_.get()));
}

std::string_view TlsSession::decrypt(std::span<char> plain) {
    const int result = SSL_read(ssl_.get(), plain.data(), static_cast<int>(plain.size()));
    if (result <= 0) {
        require_want_of_bytes(result);
        return {};
    }
    return {plain.data(), static_cast<std::size_t>(result)};
}

void TlsSession::encrypt(std::string_view plain) {
    if (SSL_write(ssl_.get(), plain.data(), static_cast<int>(plain.size())) <= 0) {
        ERR_clear_error();
        throw Error("TLS cannot send any more");
    }
}

/// Clearing OpenSSL's errors before every call would be slow. So a wait is told by the session's own state, which
/// another session's errors do not touch.
void TlsSession::require_want_of_bytes(int result) const {
    if (result < 0 && incoming.empty() && SSL_want_read(ssl_.get())) {
        return;
    }
    const char* const cause = ERR_reason_error_string(ERR_peek_last_error());
    ERR_clear_error();
    throw Error(cause != nullptr ? cause : "the other side closed the connection");
}

}  // namespace fieldstone::net
