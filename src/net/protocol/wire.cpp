#include "net/protocol/wire.h"

#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "base/bytes.h"
#include "net/protocol/fields.h"
#include "net/protocol/limits.h"
#include "store/compression.h"
#include "store/database/asset_records.h"

namespace fieldstone::net {
namespace {

constexpr std::uint8_t compressed_bit = 0x80;
constexpr std::size_t shortest_compressed = 1024;
constexpr double angle_steps = 65'536.0 / 360;

class Writer {
public:
    void operator()(auto&... values) { (put(values), ...); }

    ByteWriter bytes;
    std::vector<Block> blocks;  ///< every block that has been written

private:
    template <typename Value>
    void put(Value& value) {
        if constexpr (std::is_enum_v<Value> || std::is_same_v<Value, bool>) {
            bytes.put(static_cast<std::uint8_t>(value));
        } else if constexpr (std::is_integral_v<Value>) {
            bytes.put(value);
        } else if constexpr (!std::is_empty_v<Value>) {
            fields(*this, value);
        }
    }

    void put(float& value) { bytes.put(std::bit_cast<std::uint32_t>(value)); }
    void put(double& value) { bytes.put(std::bit_cast<std::uint64_t>(value)); }
    void put(std::string& text) { bytes.put_string(text); }
    void put(Block& block) { bytes.put_string(blocks.emplace_back(block).name()); }

    void put(BlockFilter& filter) {
        blocks.push_back(filter.block());
        bytes.put_string(filter.name());
    }

    void put(recipe::Assets& assets) { store::put_assets(assets, bytes); }

    void put(edit::SetRecipe& change) {
        auto record = store::RecipeRecord::of(change.recipe);
        put(record);
        put(change.keeps_values);
    }

    void put(Pose& pose) {
        PackedPose packed{.block = block_containing(pose.feet), .is_flying = pose.is_flying};
        const glm::ivec3 within = glm::clamp(256.0 * (pose.feet - corner_of(packed.block)), 0.0, 255.0);
        for (int axis = 0; axis < 3; ++axis) {
            packed.within[axis] = static_cast<std::uint8_t>(within[axis]);
        }
        packed.yaw = static_cast<std::uint16_t>(std::lround(std::fmod(pose.look.yaw, 360) * angle_steps));
        packed.pitch = static_cast<std::int16_t>(std::lround(pose.look.pitch * angle_steps));
        put(packed);
    }

    template <typename Item>
    void put(std::vector<Item>& items) {
        bytes.put(static_cast<std::uint32_t>(items.size()));
        std::ranges::for_each(items, [&](Item& item) { put(item); });
    }

    void put(std::shared_ptr<const edit::Import::Chunks>& chunks) {
        bytes.put(static_cast<std::uint32_t>(chunks->size()));
        for (const auto& [position, packed] : *chunks) {
            bytes.put_position(position);
            bytes.put_string(packed);
        }
    }

    void put(std::map<std::string, std::string>& map) {
        bytes.put(static_cast<std::uint32_t>(map.size()));
        for (const auto& [key, value] : map) {
            bytes.put_string(key);
            bytes.put_string(value);
        }
    }

    template <typename Item>
    void put(std::optional<Item>& item) {
        bytes.put<std::uint8_t>(item ? 1 : 0);
        if (item) {
            put(*item);
        }
    }

    template <typename... Kinds>
    void put(std::variant<Kinds...>& any) {
        bytes.put(static_cast<std::uint8_t>(any.index()));
        std::visit([&](auto& which) { this->put(which); }, any);
    }
};

/// Nothing is reserved on the word of a count, so memory grows only with the bytes that are there.
class Reader {
public:
    explicit Reader(std::string_view source) : bytes(source) {}

    void operator()(auto&... values) { (get(values), ...); }

    template <typename Variant, std::size_t Index = 0>
    Variant get_kind(std::size_t index) {
        if constexpr (Index == std::variant_size_v<Variant>) {
            throw Error(fmt::format("there is no type {}", index));
        } else if (index != Index) {
            return get_kind<Variant, Index + 1>(index);
        } else if constexpr (std::is_same_v<std::variant_alternative_t<Index, Variant>, edit::SetRecipe>) {
            return edit::SetRecipe{make<store::RecipeRecord>().read("recipe"), make<bool>()};
        } else {
            return make<std::variant_alternative_t<Index, Variant>>();
        }
    }

    ByteReader bytes;

private:
    template <typename Value>
    Value make() {
        Value value{};
        get(value);
        return value;
    }

    template <typename Value>
    void get(Value& value) {
        if constexpr (std::is_enum_v<Value> || std::is_same_v<Value, bool>) {
            value = static_cast<Value>(bytes.get<std::uint8_t>());
        } else if constexpr (std::is_integral_v<Value>) {
            value = bytes.get<Value>();
        } else if constexpr (!std::is_empty_v<Value>) {
            fields(*this, value);
        }
        if (!is_valid(value)) {
            throw Error("a value is out of its range");
        }
    }

    void get(double& value) {
        value = std::bit_cast<double>(bytes.get<std::uint64_t>());
        if (!std::isfinite(value)) {
            throw Error("a number is not finite");
        }
    }

    void get(float& value) { value = std::bit_cast<float>(bytes.get<std::uint32_t>()); }
    void get(std::string& text) { text = bytes.get_string(); }
    void get(Block& block) { block = Block::named(bytes.get_string()); }
    void get(BlockFilter& filter) { filter = BlockFilter(bytes.get_string()); }
    void get(recipe::Assets& assets) { assets = store::get_assets(bytes); }
    void get(edit::Operation& operation) { operation = get_kind<edit::Operation>(bytes.get<std::uint8_t>()); }

    void get(Pose& pose) {
        const auto packed = make<PackedPose>();
        pose = {corner_of(packed.block) + glm::dvec3(packed.within[0], packed.within[1], packed.within[2]) / 256.0,
                {packed.yaw / angle_steps, std::clamp(packed.pitch / angle_steps, -90.0, 90.0)},
                packed.is_flying};
    }

    template <typename Item>
    void get(std::vector<Item>& items) {
        items.clear();
        for (auto left = bytes.get<std::uint32_t>(); left > 0; --left) {
            items.push_back(make<Item>());
        }
    }

    void get(std::shared_ptr<const edit::Import::Chunks>& shared) {
        edit::Import::Chunks chunks;
        for (auto left = bytes.get<std::uint32_t>(); left > 0; --left) {
            get(chunks[make<ChunkPos>()]);
        }
        shared = std::make_shared<const edit::Import::Chunks>(std::move(chunks));
    }

    void get(std::map<std::string, std::string>& map) {
        for (auto left = bytes.get<std::uint32_t>(); left > 0; --left) {
            get(map[make<std::string>()]);
        }
    }

    template <typename Item>
    void get(std::optional<Item>& item) {
        item = make<bool>() ? std::optional(make<Item>()) : std::nullopt;
    }
};

/// Poses are not worth compressing, and the time of that would count 20 times a second for each player.
/// Nor are a recipe's files, whose bulk is pictures, or a clipboard, which is compressed already.
template <typename Message>
std::string encode_any(Message& message, bool may_compress) {
    Writer writer;
    writer(message);
    std::string frame = writer.bytes.bytes();
    if (may_compress && frame.size() >= shortest_compressed) {
        if (const std::string body = store::compress(std::string_view(frame).substr(1));
            body.size() + 1 < frame.size()) {
            frame = static_cast<char>(frame[0] | compressed_bit) + body;
        }
    }
    ByteWriter whole;
    whole.put_string(frame);
    return whole.bytes();
}

}  // namespace

std::string encode(ToServer message) {
    return encode_any(message, /*may_compress=*/false);
}

std::string encode(ToClient message) {
    return encode_any(message, !std::holds_alternative<Sightings>(message) &&
                                   !std::holds_alternative<RecipeFiles>(message) &&
                                   !std::holds_alternative<ClipboardRecord>(message));
}

std::string encode_entry(Sighting sighting) {
    Writer writer;
    writer(sighting);
    return writer.bytes.bytes();
}

std::string encode_sightings(std::span<const std::string_view> entries, bool is_whole) {
    const std::size_t size = 1 + sizeof(std::uint32_t) + (entries.empty() ? 0 : entries.size() * entries[0].size()) + 1;
    ByteWriter head;
    head.put(static_cast<std::uint32_t>(size));
    head.put(static_cast<std::uint8_t>(ToClient(Sightings()).index()));
    head.put(static_cast<std::uint32_t>(entries.size()));
    std::string bytes = head.bytes();
    bytes.reserve(sizeof(std::uint32_t) + size);
    std::ranges::for_each(entries, [&](std::string_view entry) { bytes += entry; });
    bytes += is_whole ? '\1' : '\0';
    return bytes;
}

double weight_of(const edit::Operation& operation, PlayerRole role) {
    return role >= PlayerRole::builder && edit::single_block_of(operation) ? limits::single_block_weight : 1;
}

std::vector<Block> blocks_named_in(edit::Operation& operation) {
    Writer writer;
    if (!std::holds_alternative<edit::Import>(operation)) {
        writer(operation);
    }
    return writer.blocks;
}

std::string encode_stacks(std::span<const Stack> stacks) {
    std::string bytes;
    while (!stacks.empty()) {
        const auto some = stacks.first(std::min(stacks.size(), limits::stacks_per_message));
        bytes += encode(ToClient(Changed{{some.begin(), some.end()}}));
        stacks = stacks.subspan(some.size());
    }
    return bytes;
}

void MessageReader::add(std::string_view bytes) {
    buffer_.erase(0, std::exchange(start_, 0));
    buffer_ += bytes;
}

template <typename Message>
std::optional<Message> MessageReader::next(std::size_t most_bytes) {
    const std::string_view rest = std::string_view(buffer_).substr(start_);
    if (rest.size() < sizeof(std::uint32_t)) {
        return std::nullopt;
    }
    const std::size_t size = ByteReader(rest).get<std::uint32_t>();
    if (size == 0 || size > most_bytes) {
        throw Error(fmt::format("a message has {} bytes, where 1 to {} are allowed", size, most_bytes));
    }
    if (rest.size() < sizeof(std::uint32_t) + size) {
        return std::nullopt;
    }
    start_ += sizeof(std::uint32_t) + size;
    const auto type = static_cast<std::uint8_t>(rest[sizeof(std::uint32_t)]);
    const std::string_view sent = rest.substr(sizeof(std::uint32_t) + 1, size - 1);
    const std::string inflated = (type & compressed_bit) != 0 ? store::decompress(sent, most_bytes) : "";
    const std::string_view body = (type & compressed_bit) != 0 ? inflated : sent;
    last_size_ = body.size();
    return Reader(body).get_kind<Message>(type & ~compressed_bit);
}

template std::optional<ToServer> MessageReader::next(std::size_t most_bytes);
template std::optional<ToClient> MessageReader::next(std::size_t most_bytes);

}  // namespace fieldstone::net
