#pragma once

// The parts of keys.h that the layers above need, without OpenSSL's types.

#include <filesystem>
#include <string>

namespace fieldstone::net {

/// Where this user's keys and the fingerprints of known servers are.
[[nodiscard]] std::filesystem::path user_keys_folder();

/// `FIELDSTONE_PASSWORD`; empty if it is not set.
[[nodiscard]] std::string password_from_environment();

/// Twelve letters and digits that are easy to read out, in three groups.
[[nodiscard]] std::string random_password();

}  // namespace fieldstone::net
