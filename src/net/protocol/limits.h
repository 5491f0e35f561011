#pragma once

// What either side may ask of the other. docs/limits.md lists these.

#include <array>
#include <chrono>
#include <cstddef>

#include "net/protocol/people.h"

namespace fieldstone::net::limits {

// Bytes in one message, compressed or not.
inline constexpr std::size_t hello_bytes = 2048;
inline constexpr std::size_t visitor_bytes = 32 << 10;
inline constexpr std::size_t builder_bytes = 1 << 20;
inline constexpr std::size_t admin_bytes = 40 << 20;
inline constexpr std::size_t server_bytes = 40 << 20;

[[nodiscard]] constexpr std::size_t bytes_from(PlayerRole role) {
    return std::array{visitor_bytes, builder_bytes, admin_bytes}[static_cast<std::size_t>(role)];
}

// A client that sends more than this is read more slowly.
inline constexpr double messages_per_second = 1000;
inline constexpr double bytes_per_second = 1 << 20;
inline constexpr int open_commands = 64;
inline constexpr int open_reads = 16;

/// A builder's single block counts as this much of a message and of a command, since it costs the server far less.
inline constexpr double single_block_weight = 1.0 / 16;

inline constexpr std::size_t unsent_bytes = 48 << 20;
inline constexpr std::size_t unsent_bytes_before_pause = 512 << 10;
inline constexpr std::size_t page_bytes = 256 << 10;
inline constexpr std::size_t clipboard_bytes = 16 << 20;
inline constexpr std::size_t stacks_per_message = 16'384;
inline constexpr std::size_t columns_per_request = 256;
inline constexpr std::size_t cells_per_command = 64;
inline constexpr std::size_t server_commands = 256;  ///< with those that every server has
inline constexpr std::size_t longest_password = 256;

inline constexpr int strangers = 64;  ///< connections that have not been let in yet
inline constexpr int connections_per_address = 16;
inline constexpr int names_per_key = 8;
inline constexpr int wrong_passwords_per_minute = 5;
inline constexpr double chat_lines_per_second = 1;
inline constexpr double chat_burst = 8;

inline constexpr int builder_chunks = 512;
inline constexpr double builder_seconds = 3;

/// Players within this many blocks see each other, and get single blocks as they are set.
inline constexpr double sight = 256;

/// A client gets at most this many poses a tick, on average, however many players it sees.
inline constexpr std::size_t poses_per_tick = 50;

inline constexpr std::chrono::milliseconds tick{50};
inline constexpr std::uint64_t ticks_per_second = std::chrono::seconds(1) / tick;

// For clients.
inline constexpr std::chrono::seconds server_silence{30};
inline constexpr std::size_t edited_columns = 1 << 22;
inline constexpr std::size_t column_bytes = 256 << 20;
inline constexpr std::size_t inflated_clipboard_bytes = 128 << 20;

}  // namespace fieldstone::net::limits
