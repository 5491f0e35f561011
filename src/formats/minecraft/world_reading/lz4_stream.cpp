// The formats are those of "LZ4 Block Format Description" and "xxHash fast digest algorithm", by Yann Collet.

#include "formats/minecraft/world_reading/lz4_stream.h"

#include <optional>

#include "base/bytes.h"
#include "formats/gzip.h"

namespace fieldstone::formats::world_reading {
namespace {

[[noreturn]] void refuse_lz4() {
    throw Error("its compressed data is damaged");
}

std::uint32_t xxhash32(std::string_view bytes, std::uint32_t seed) {
    constexpr std::array<std::uint32_t, 5> primes{0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f, 0x165667b1};
    constexpr std::size_t stripe = 16;
    ByteReader reader(bytes);
    std::uint32_t hash = seed + primes[4];
    if (bytes.size() >= stripe) {
        std::array<std::uint32_t, 4> lanes{seed + primes[0] + primes[1], seed + primes[1], seed, seed - primes[0]};
        while (reader.rest().size() >= stripe) {
            for (std::uint32_t& lane : lanes) {
                lane = std::rotl(lane + reader.get_little<std::uint32_t>() * primes[1], 13) * primes[0];
            }
        }
        hash = std::rotl(lanes[0], 1) + std::rotl(lanes[1], 7) + std::rotl(lanes[2], 12) + std::rotl(lanes[3], 18);
    }
    hash += static_cast<std::uint32_t>(bytes.size());
    while (reader.rest().size() >= sizeof(std::uint32_t)) {
        hash = std::rotl(hash + reader.get_little<std::uint32_t>() * primes[2], 17) * primes[3];
    }
    while (!reader.is_at_end()) {
        hash = std::rotl(hash + reader.get<std::uint8_t>() * primes[4], 11) * primes[0];
    }
    hash = (hash ^ hash >> 15) * primes[1];
    hash = (hash ^ hash >> 13) * primes[2];
    return hash ^ hash >> 16;
}

struct Lz4Block {
    std::string_view data;
    bool is_compressed;
    std::uint32_t size;
    std::uint32_t checksum;
};

/// The next block of a stream; nothing for the empty one that ends it.
std::optional<Lz4Block> take_lz4_block(ByteReader& stream) {
    constexpr int stored = 1;
    constexpr int compressed = 2;
    const std::string_view signature = stream.take(lz4_signature.size());
    const int method = stream.get<std::uint8_t>() >> 4;
    const auto length = stream.get_little<std::uint32_t>();
    const auto size = stream.get_little<std::uint32_t>();
    const auto checksum = stream.get_little<std::uint32_t>();
    if (signature != lz4_signature || (method != compressed && (method != stored || length != size))) {
        refuse_lz4();
    }
    return size == 0 ? std::nullopt
                     : std::optional(Lz4Block{stream.take(length), method == compressed, size, checksum});
}

/// A length that starts in half a byte, and goes on in whole ones if that is full.
std::uint64_t take_lz4_length(unsigned half_byte, ByteReader& data) {
    std::uint64_t length = half_byte;
    for (unsigned more = half_byte == 15 ? 255 : 0; more == 255; length += more) {
        more = data.get<std::uint8_t>();
    }
    return length;
}

void append_decompressed(const Lz4Block& block, std::string& bytes) {
    constexpr std::uint64_t shortest_match = 4;
    const std::size_t start = bytes.size();
    for (ByteReader data(block.data); !data.is_at_end();) {
        const unsigned token = data.get<std::uint8_t>();
        bytes += data.take(take_lz4_length(token >> 4, data));
        if (data.is_at_end()) {
            break;
        }
        const std::size_t distance = data.get_little<std::uint16_t>();
        const std::uint64_t length = shortest_match + take_lz4_length(token & 15, data);
        if (distance == 0 || distance > bytes.size() - start || bytes.size() - start + length > block.size) {
            refuse_lz4();
        }
        // A match may overlap what it writes, so it is copied in pieces of what is there.
        const std::size_t from = bytes.size() - distance;
        for (const std::size_t end = bytes.size() + static_cast<std::size_t>(length); bytes.size() < end;) {
            bytes.append(bytes, from, end - bytes.size());
        }
    }
}

}  // namespace

std::string lz4_stream_content(std::string_view stream, std::size_t most) {
    constexpr std::uint32_t seed = 0x9747b28c;
    constexpr std::uint32_t checked_bits = 0x0fffffff;
    std::uint64_t size = 0;
    for (ByteReader blocks(stream); const std::optional<Lz4Block> block = take_lz4_block(blocks);) {
        require_inflated_within(size += block->size, most);
    }
    std::string bytes;
    for (ByteReader blocks(stream); const std::optional<Lz4Block> block = take_lz4_block(blocks);) {
        const std::size_t start = bytes.size();
        if (block->is_compressed) {
            append_decompressed(*block, bytes);
        } else {
            bytes += block->data;
        }
        const std::string_view content = std::string_view(bytes).substr(start);
        if (content.size() != block->size || (xxhash32(content, seed) & checked_bits) != block->checksum) {
            refuse_lz4();
        }
    }
    return bytes;
}

}  // namespace fieldstone::formats::world_reading
