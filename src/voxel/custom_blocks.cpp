#include "voxel/custom_blocks.h"

#include <map>
#include <mutex>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "base/text.h"
#include "fieldstone/custom_block.h"
#include "fieldstone/error.h"
#include "voxel/block_types.h"

namespace fieldstone {
namespace {

constexpr std::size_t longest_name = 48;

struct Textures {
    std::mutex mutex;
    std::map<std::string, Image, std::less<>> by_name;  ///< a side has its block's name
};

/// It is never destroyed, because block types point into it and workers may outlive `main`.
Textures& textures() {
    static auto* const all = new Textures;
    return *all;
}

bool is_word(std::string_view text) {
    return !text.empty() && text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

bool is_texture(const Image& image) {
    return image.size == glm::ivec2(CustomBlock::texture_size) &&
           std::ssize(image.pixels) == image.size.x * image.size.y;
}

/// Empty if it has none.
std::string fault_of(const CustomBlock& custom) {
    const std::string_view name = custom.name;
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos || name.size() > longest_name || !is_word(name.substr(0, dot)) ||
        !is_word(name.substr(dot + 1))) {
        return fmt::format("its name must be like 'mygame.ruby', in up to {} of a to z, 0 to 9, _ and one dot",
                           longest_name);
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
    if (textures().by_name.contains(name)) {
        return "it is registered already";
    }
    if (block_types().size() == most_block_types()) {
        return fmt::format("the limit is {} blocks", CustomBlock::most);
    }
    return "";
}

/// Returns the name, where it lasts.
std::string_view keep_texture(std::string name, Image image, Block::Kind kind) {
    for (glm::u8vec4& texel : image.pixels) {
        texel.a = texel.a >= 128 || Block(kind, 0).is_opaque() ? 255 : 0;
    }
    return textures().by_name.emplace(std::move(name), std::move(image)).first->first;
}

}  // namespace

Block register_block(const CustomBlock& custom) {
    const std::lock_guard lock(textures().mutex);
    if (const std::string fault = fault_of(custom); !fault.empty()) {
        throw Error(fmt::format("cannot register the block {}: {}", in_quotes(custom.name), fault));
    }
    BlockType type{.name = keep_texture(custom.name, custom.side, custom.kind),
                   .kind = custom.kind,
                   .nature = custom.kind == Block::Kind::textured ? Nature::inert : Nature::bare};
    if (!custom.top.pixels.empty()) {
        type.top = type.bottom = keep_texture(custom.name + ".top", custom.top, custom.kind);
    }
    if (!custom.bottom.pixels.empty()) {
        type.bottom = keep_texture(custom.name + ".bottom", custom.bottom, custom.kind);
    }
    if (custom.kind == Block::Kind::lamp) {
        type.glow = {custom.glow.r, custom.glow.g, custom.glow.b};
    }
    return add_block_type(type);
}

const Image* custom_texture(std::string_view name) {
    const std::lock_guard lock(textures().mutex);
    const auto found = textures().by_name.find(name);
    return found == textures().by_name.end() ? nullptr : &found->second;
}

}  // namespace fieldstone
