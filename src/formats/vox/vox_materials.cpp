#include "formats/vox/vox_materials.h"

#include <algorithm>
#include <map>

#include "base/little_endian.h"
#include "base/text.h"
#include "fieldstone/error.h"
#include "texture/block_colours.h"

namespace fieldstone::formats {
namespace {

struct VoxTwin {
    std::string_view name;
    VoxColour colour;
};

constexpr VoxColour vox_water{VoxMaterial::glass, 0x1c72bc};

/// A lamp has the colour of its light. Recipes scatter models by these colours, so they must never change.
constexpr auto vox_twins = std::to_array<VoxTwin>({
    {"glass", {VoxMaterial::glass, 0xe4f3f7}},
    {"red_glass", {VoxMaterial::glass, 0xe8403a}},
    {"orange_glass", {VoxMaterial::glass, 0xf59a38}},
    {"yellow_glass", {VoxMaterial::glass, 0xf7e04a}},
    {"green_glass", {VoxMaterial::glass, 0x4fd05a}},
    {"cyan_glass", {VoxMaterial::glass, 0x48d6e0}},
    {"blue_glass", {VoxMaterial::glass, 0x4468f0}},
    {"purple_glass", {VoxMaterial::glass, 0xb055e8}},
    {"lamp", {VoxMaterial::lamp, 0xffdd99}},
    {"white_lamp", {VoxMaterial::lamp, 0xffffff}},
    {"red_lamp", {VoxMaterial::lamp, 0xff3322}},
    {"orange_lamp", {VoxMaterial::lamp, 0xffaa33}},
    {"yellow_lamp", {VoxMaterial::lamp, 0xffee33}},
    {"green_lamp", {VoxMaterial::lamp, 0x33ff44}},
    {"cyan_lamp", {VoxMaterial::lamp, 0x22eeff}},
    {"blue_lamp", {VoxMaterial::lamp, 0x3366ff}},
    {"purple_lamp", {VoxMaterial::lamp, 0xdd33ff}},
});

/// A colour at full brightness, so that a dark red is near red. What is nearly black becomes nearly white.
std::uint32_t at_full_brightness(std::uint32_t rgb) {
    const glm::ivec3 lifted = texture::channels_of(rgb) + 16;
    return texture::rgb_of(lifted * 255 / std::max({lifted.r, lifted.g, lifted.b}));
}

const VoxTwin& nearest_vox_twin(VoxColour colour) {
    return *std::ranges::min_element(vox_twins, {}, [&](const VoxTwin& twin) {
        return std::pair(twin.colour.material != colour.material,
                         texture::colour_distance(at_full_brightness(twin.colour.rgb), at_full_brightness(colour.rgb)));
    });
}

VoxMaterial material_in_dictionary(ByteReader& content) {
    std::string_view type;
    std::optional<double> weight;  // older files have this in place of the next two
    std::optional<double> emission;
    std::optional<double> transparency;
    for (auto left = content.get_little<std::uint32_t>(); left > 0; --left) {
        const std::string_view key = content.take(content.get_little<std::uint32_t>());
        const std::string_view value = content.take(content.get_little<std::uint32_t>());
        if (key == "_type") {
            type = value;
        } else if (key == "_weight") {
            weight = parse_number(value);
        } else if (key == "_emit") {
            emission = parse_number(value);
        } else if (key == "_alpha" || key == "_trans") {
            transparency = std::max(transparency, parse_number(value));
        }
    }
    if (type == "_emit") {
        return emission.value_or(weight.value_or(1)) > 0 ? VoxMaterial::lamp : VoxMaterial::plain;
    }
    const bool is_clear = (type == "_glass" && transparency.value_or(weight.value_or(1)) > 0) ||
                          (type == "_blend" && transparency.value_or(0) > 0) || type == "_media";
    return is_clear ? VoxMaterial::glass : VoxMaterial::plain;
}

VoxMaterial material_by_number(std::uint32_t type) {
    constexpr std::array types{VoxMaterial::plain, VoxMaterial::plain, VoxMaterial::glass, VoxMaterial::lamp};
    return type < types.size() ? types[type] : VoxMaterial::plain;
}

}  // namespace

Block block_for(VoxColour colour) {
    if (colour.material == VoxMaterial::plain) {
        return Block::coloured(colour.rgb);
    }
    return colour == vox_water ? blocks::water : Block::named(nearest_vox_twin(colour).name);
}

VoxColour vox_colour_of(Block cube) {
    if (cube.is_liquid()) {
        return vox_water;
    }
    if (cube.kind() != Block::Kind::glass && cube.kind() != Block::Kind::lamp) {
        return {VoxMaterial::plain, cube == blocks::air ? 0 : texture::colour_of(cube)};
    }
    const std::string name = cube.name();
    for (const VoxTwin& twin : vox_twins) {
        if (twin.name == name) {
            return twin.colour;
        }
    }
    return nearest_vox_twin({cube.is_opaque() ? VoxMaterial::lamp : VoxMaterial::glass, texture::colour_of(cube)})
        .colour;
}

void read_vox_material(std::string_view kind, ByteReader content, VoxMaterials& materials) {
    try {
        if (const auto index = content.get_little<std::uint32_t>(); index < materials.size()) {
            materials[index] = kind == "MATL" ? material_in_dictionary(content)
                                              : material_by_number(content.get_little<std::uint32_t>());
        }
    } catch (const Error&) {
        return;
    }
}

std::string vox_dictionary_for(VoxMaterial material) {
    using Entries = std::map<std::string_view, std::string_view>;
    const Entries entries =
        material == VoxMaterial::lamp
            ? Entries{{"_type", "_emit"}, {"_emit", "0.5"}, {"_flux", "1"}}
            : Entries{{"_type", "_glass"}, {"_alpha", "0.7"}, {"_trans", "0.7"}, {"_ior", "0.3"}, {"_rough", "0.1"}};
    std::string bytes;
    put_little(bytes, static_cast<std::uint32_t>(entries.size()));
    for (const auto& [key, value] : entries) {
        for (const std::string_view text : {key, value}) {
            put_little(bytes, static_cast<std::uint32_t>(text.size()));
            bytes += text;
        }
    }
    return bytes;
}

}  // namespace fieldstone::formats
