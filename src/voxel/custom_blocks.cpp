#include "voxel/custom_blocks.h"

#include <map>
#include <mutex>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "base/bytes.h"
#include "base/text.h"
#include "fieldstone/custom_block.h"
#include "fieldstone/error.h"
#include "voxel/block_types.h"
#include "voxel/shapes/shape_table.h"

namespace fieldstone {
namespace {

struct Registry {
    std::mutex mutex;
    std::map<std::string, Image, std::less<>> textures;
    std::map<std::string, std::string, std::less<>> definitions;  ///< the latest definition of each name
    std::size_t registered = 0;
    std::size_t adopted = 0;
};

/// The registry is never destroyed, because block types point into it and workers may outlive `main`.
Registry& registry() {
    static auto* const all = new Registry;
    return *all;
}

bool is_texture(const Image& image) {
    return image.size == glm::ivec2(CustomBlock::texture_size) &&
           std::ssize(image.pixels) == image.size.x * image.size.y;
}

/// What is wrong with a custom block; empty if nothing is.
std::string fault_of(const CustomBlock& custom) {
    if (std::string fault = fault_of_custom_name(custom.name); !fault.empty()) {
        return fault;
    }
    if (custom.kind < Block::Kind::textured || custom.kind == Block::Kind::coloured ||
        custom.kind > Block::Kind::plant) {
        return "its kind must be textured, lamp, foliage, glass or plant";
    }
    for (const Image* const image : {&custom.side, &custom.top, &custom.bottom}) {
        if ((image == &custom.side || !image->pixels.empty()) && !is_texture(*image)) {
            return fmt::format("a texture must have {0} x {0} pixels, not {1} x {2}", CustomBlock::texture_size,
                               image->size.x, image->size.y);
        }
    }
    if (glm::clamp(custom.glow, 0, 15) != custom.glow) {
        return "its glow must be from 0 to 15";
    }
    return "";
}

std::string definition_of(const CustomBlock& custom) {
    ByteWriter writer;
    for (const int byte : {static_cast<int>(custom.kind), custom.glow.r, custom.glow.g, custom.glow.b}) {
        writer.put(static_cast<std::uint8_t>(byte));
    }
    for (const Image* const image : {&custom.side, &custom.top, &custom.bottom}) {
        writer.put_string({reinterpret_cast<const char*>(image->pixels.data()), 4 * image->pixels.size()});
    }
    return writer.bytes();
}

/// The block that a record defines; nothing if the definition is missing or invalid.
std::optional<CustomBlock> block_defined_by(const BlockRecord& record) {
    try {
        ByteReader reader(record.definition);
        const auto byte = [&] { return reader.get<std::uint8_t>(); };
        CustomBlock custom{record.name, static_cast<Block::Kind>(byte())};
        custom.glow = {byte(), byte(), byte()};
        for (Image* const image : {&custom.side, &custom.top, &custom.bottom}) {
            if (ByteReader texels(reader.get_string()); !texels.is_at_end()) {
                *image = Image(glm::ivec2(CustomBlock::texture_size));
                const auto channel = [&] { return texels.get<std::uint8_t>(); };
                std::ranges::generate(image->pixels, [&] {
                    return glm::u8vec4{channel(), channel(), channel(), channel()};
                });
            }
        }
        return fault_of(custom).empty() ? std::optional(custom) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

CustomBlock placeholder_named(const std::string& name) {
    constexpr int size = CustomBlock::texture_size;
    CustomBlock custom{.name = name, .side = Image(glm::ivec2(size))};
    for (int i = 0; i < size * size; ++i) {
        const bool is_dark = (i % size / 4 + i / size / 4) % 2 == 0;
        custom.side.pixels[i] = is_dark ? glm::u8vec4(48, 40, 52, 255) : glm::u8vec4(214, 64, 200, 255);
    }
    return custom;
}

/// Stores a texture, and returns a lasting view of its name. The name gets a number if an earlier texture has it.
std::string_view keep_texture(std::string name, Image image, Block::Kind kind) {
    for (glm::u8vec4& texel : image.pixels) {
        texel.a = texel.a >= 128 || Block(kind, 0).is_opaque() ? 255 : 0;
    }
    name += registry().textures.contains(name) ? fmt::format(".{}", block_types().size()) : "";
    return registry().textures.emplace(std::move(name), std::move(image)).first->first;
}

Block add_custom_block(const CustomBlock& custom, std::string definition, bool is_adopted) {
    BlockType type{.name = registry().definitions.insert_or_assign(custom.name, std::move(definition)).first->first,
                   .kind = custom.kind,
                   .side = keep_texture(custom.name, custom.side, custom.kind),
                   .nature = custom.kind == Block::Kind::textured ? Nature::inert : Nature::bare,
                   .is_adopted = is_adopted};
    if (!custom.top.pixels.empty()) {
        type.top = type.bottom = keep_texture(custom.name + ".top", custom.top, custom.kind);
    }
    if (!custom.bottom.pixels.empty()) {
        type.bottom = keep_texture(custom.name + ".bottom", custom.bottom, custom.kind);
    }
    if (custom.kind == Block::Kind::lamp) {
        type.glow = {custom.glow.r, custom.glow.g, custom.glow.b};
    }
    ++(is_adopted ? registry().adopted : registry().registered);
    return add_block_type(type);
}

bool is_own_block(std::string_view name) {
    const std::optional<Block> block = find_block(name);
    return block && !block_types()[block->index()].is_adopted;
}

}  // namespace

Block register_block(const CustomBlock& custom) {
    const std::lock_guard lock(registry().mutex);
    std::string fault = fault_of(custom);
    if (fault.empty() && is_own_block(custom.name)) {
        fault = "it is registered already";
    } else if (fault.empty() && registry().registered == CustomBlock::most) {
        fault = fmt::format("the limit is {} blocks", CustomBlock::most);
    }
    if (!fault.empty()) {
        throw Error(fmt::format("cannot register the block {}: {}", in_quotes(custom.name), fault));
    }
    return add_custom_block(custom, definition_of(custom), /*is_adopted=*/false);
}

void adopt_block(const BlockRecord& record) {
    if (record.name.starts_with(shape_mark)) {
        return shapes::adopt_shape(std::string_view(record.name).substr(1), record.definition);
    }
    const std::lock_guard lock(registry().mutex);
    if (is_own_block(record.name) || registry().adopted == most_adopted_blocks) {
        return;
    }
    const std::optional<CustomBlock> defined = block_defined_by(record);
    const auto known = registry().definitions.find(record.name);
    if (known != registry().definitions.end() && (!defined || known->second == record.definition)) {
        return;
    }
    if (const CustomBlock custom = defined ? *defined : placeholder_named(record.name); fault_of(custom).empty()) {
        add_custom_block(custom, defined ? record.definition : "", /*is_adopted=*/true);
    }
}

BlockRecord record_of_block(std::string name) {
    if (name.starts_with(shape_mark)) {
        const shapes::Shape* const shape = shapes::find_shape(std::string_view(name).substr(1));
        return {std::move(name), shape != nullptr ? shape->text : ""};
    }
    const std::lock_guard lock(registry().mutex);
    const auto found = registry().definitions.find(name);
    return {std::move(name), found == registry().definitions.end() ? "" : found->second};
}

const Image* custom_texture(std::string_view name) {
    const std::lock_guard lock(registry().mutex);
    const auto found = registry().textures.find(name);
    return found == registry().textures.end() ? nullptr : &found->second;
}

}  // namespace fieldstone
