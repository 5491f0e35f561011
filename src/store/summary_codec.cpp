#include "store/summary_codec.h"

#include "store/compression.h"

namespace fieldstone::store {
namespace {

constexpr std::size_t most_summary_tallies = 1 << 18;
constexpr std::size_t most_summary_lamps = 1 << 20;
constexpr std::size_t most_summary_bytes = 24 << 20;

/// Each height is stored as its distance from the height before, starting here.
constexpr int below_all_chunks = -world_limit - chunk_size;
constexpr int above_all_chunks = world_limit + chunk_size;

/// A tally and a lamp both take four numbers.
using SummaryEntry = std::array<std::uint32_t, 4>;

std::uint32_t distance_between(int low, int high) {
    return static_cast<std::uint32_t>(high) - static_cast<std::uint32_t>(low);
}

void require_sound(bool is_sound) {
    if (!is_sound) {
        throw Error("a summary has an impossible value");
    }
}

int height_above(int low, std::uint32_t distance) {
    require_sound(distance <= distance_between(low, above_all_chunks));
    return static_cast<int>(std::int64_t{low} + distance);
}

SummaryEntry entry_of(const FarLamp& lamp) {
    const int light = lamp.glow.r | lamp.glow.g << 4 | lamp.glow.b << 8 | lamp.drop << 12 | lamp.headroom << 16 |
                      (lamp.is_roofed ? 1 << 26 : 0);
    return {static_cast<std::uint32_t>(lamp.position.x), distance_between(below_all_chunks, lamp.position.y),
            static_cast<std::uint32_t>(lamp.position.z), static_cast<std::uint32_t>(light)};
}

FarLamp lamp_of(const SummaryEntry& entry, SummarySquare square) {
    const auto [x, height, z, light] = entry;
    require_sound(std::max(x, z) < static_cast<std::uint32_t>(square.side() << square.level));
    const auto bits = static_cast<int>(light % (1U << 27));
    return {.position = {static_cast<int>(x), height_above(below_all_chunks, height), static_cast<int>(z)},
            .glow = {bits & 15, bits >> 4 & 15, bits >> 8 & 15},
            .drop = bits >> 12 & 15,
            .headroom = bits >> 16 & 1023,
            .is_roofed = bits >> 26 != 0};
}

/// Reads how many entries follow. Memory is only reserved for entries that are there.
std::size_t count_entries(ByteReader& reader, std::size_t most) {
    const auto count = reader.get<std::uint32_t>();
    require_sound(count <= std::min(most, reader.rest().size() / sizeof(SummaryEntry)));
    return count;
}

SummaryEntry next_entry(ByteReader& reader) {
    SummaryEntry entry;
    reader.get_all<std::uint32_t>(entry);
    return entry;
}

Tallies read_tallies(ByteReader& reader, SummarySquare square, std::span<const Block> palette) {
    Tallies tallies(count_entries(reader, most_summary_tallies / square.side() / square.side()));
    int height = below_all_chunks;
    for (Tally& tally : tallies) {
        const auto [gap, size, index, area] = next_entry(reader);
        require_sound(size > 0 && size < world_limit && index < palette.size() && area > 0 &&
                      area <= 1U << 2 * square.level);
        const int low = height_above(height, gap);
        height = height_above(low, size);
        tally = {{low, height}, palette[index], area};
    }
    return tallies;
}

}  // namespace

std::string pack_summary(const EditSummary& summary, const ChunkCodec& codec) {
    if (summary.cells.empty()) {
        return "";
    }
    std::map<Block, std::uint32_t> indices;
    ByteWriter palette;
    std::vector<std::uint32_t> numbers;
    for (const Tallies& all : summary.cells) {
        const auto tallies = std::span(all).first(std::min(all.size(), most_summary_tallies / summary.cells.size()));
        numbers.push_back(static_cast<std::uint32_t>(tallies.size()));
        int height = below_all_chunks;
        for (const auto& [heights, block, area] : tallies) {
            const auto [entry, is_new] = indices.try_emplace(block, static_cast<std::uint32_t>(indices.size()));
            if (is_new) {
                codec.put_look(block, palette);
            }
            numbers.insert(numbers.end(), {distance_between(std::exchange(height, heights.high), heights.low),
                                           distance_between(heights.low, heights.high), entry->second,
                                           static_cast<std::uint32_t>(area)});
        }
    }
    const std::uint64_t lamps = std::min(summary.lamps.size(), most_summary_lamps);
    numbers.push_back(static_cast<std::uint32_t>(lamps));
    for (std::uint64_t index = 0; index < lamps; ++index) {
        const SummaryEntry entry =
            entry_of(summary.lamps[static_cast<std::size_t>(index * summary.lamps.size() / lamps)]);
        numbers.insert(numbers.end(), entry.begin(), entry.end());
    }
    ByteWriter writer;
    writer.put_string(palette.bytes());
    writer.put_all<std::uint32_t>(numbers);
    return compress(writer.bytes(), 1);
}

SummaryRef unpack_summary(std::string_view packed, SummarySquare square, const ChunkCodec& codec) {
    const auto summary = std::make_shared<EditSummary>();
    if (packed.empty()) {
        return summary;
    }
    const std::string bytes = decompress(packed, most_summary_bytes);
    ByteReader reader(bytes);
    std::vector<Block> palette;
    for (ByteReader codes(reader.get_string()); !codes.is_at_end();) {
        const Block block = palette.emplace_back(codec.get_look(codes.get<std::uint32_t>(), codes));
        require_sound(!block.is_shaped() && block != as_generated && block != restored);
    }
    summary->cells.resize(square.side() * square.side());
    std::ranges::generate(summary->cells, [&] { return read_tallies(reader, square, palette); });
    summary->lamps.resize(count_entries(reader, most_summary_lamps));
    std::ranges::generate(summary->lamps, [&] { return lamp_of(next_entry(reader), square); });
    require_sound(reader.is_at_end());
    return summary;
}

}  // namespace fieldstone::store
