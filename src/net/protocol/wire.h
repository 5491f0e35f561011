#pragma once

// Messages as bytes.

#include "net/protocol/messages.h"

namespace fieldstone::net {

/// The bytes of a message, with its length in front.
[[nodiscard]] std::string encode(ToServer message);
[[nodiscard]] std::string encode(ToClient message);

/// The bytes of one entry of `Sightings`, which are the same for every client.
[[nodiscard]] std::string encode_entry(Sighting sighting);

/// What `encode` gives for the `Sightings` that has these entries.
[[nodiscard]] std::string encode_sightings(std::span<const std::string_view> entries, bool is_whole);

/// What an operation counts for in its sender's limits on messages and on open commands.
[[nodiscard]] double weight_of(const edit::Operation& operation, PlayerRole role);

/// The blocks that the other side must know in order to read an operation, which is left as it is.
[[nodiscard]] std::vector<Block> blocks_named_in(edit::Operation& operation);

/// The stacks, in as many `Changed` messages as they need.
[[nodiscard]] std::string encode_stacks(std::span<const Stack> stacks);

/// Takes bytes in whatever pieces they come, and gives whole messages.
class MessageReader {
public:
    void add(std::string_view bytes);

    /// `Message` is `ToServer` or `ToClient`. Throws `Error` for a message that is garbled, or over `most_bytes` before
    /// or after decompression; the former as soon as its length is known.
    template <typename Message>
    [[nodiscard]] std::optional<Message> next(std::size_t most_bytes);

    /// The size of the last message, decompressed.
    [[nodiscard]] std::size_t last_size() const { return last_size_; }

private:
    std::string buffer_;
    std::size_t start_ = 0;
    std::size_t last_size_ = 0;
};

}  // namespace fieldstone::net
