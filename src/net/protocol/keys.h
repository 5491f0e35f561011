#pragma once

// Keys, fingerprints and passwords. Each function throws `Error` with the cause.

#include <array>
#include <filesystem>
#include <memory>
#include <string>

#include <openssl/types.h>

#include "net/protocol/address.h"
#include "net/protocol/credentials.h"

namespace fieldstone::net {

inline constexpr std::string_view client_key_file = "player.pem";

/// An Ed25519 key, with a certificate that does nothing but carry it.
class Identity {
public:
    /// Makes the file, which only its user can read, unless it exists.
    explicit Identity(const std::filesystem::path& file);

    [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }

    void lend_to(SSL_CTX* context) const;

private:
    std::shared_ptr<EVP_PKEY> key_;
    std::shared_ptr<X509> certificate_;
    std::string fingerprint_;
};

/// The SHA-256 of a certificate's public key, in hexadecimal; empty for no certificate.
[[nodiscard]] std::string fingerprint_of(const X509* certificate);

/// Notes a server's fingerprint at first contact, and refuses another from then on.
void require_known_server(const std::filesystem::path& folder, const Address& address, const std::string& fingerprint);

/// A password, salted and hashed with scrypt.
class PasswordHash {
public:
    explicit PasswordHash(std::string_view password);

    /// Takes some tens of milliseconds, whatever the guess.
    [[nodiscard]] bool matches(std::string_view guess) const;

private:
    using Digest = std::array<unsigned char, 32>;

    [[nodiscard]] Digest digest_of(std::string_view password) const;

    std::array<unsigned char, 16> salt_{};
    Digest digest_{};
};

}  // namespace fieldstone::net
