// The patterns of banners and the owners of heads, which blocks and items share.

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

#include "formats/minecraft/contents/upgrade.h"
#include "formats/minecraft/name_patterns.h"
#include "formats/minecraft/numeric/numeric_table.h"

namespace fieldstone::formats {
namespace {

constexpr std::string_view banner_pattern_names =
    "b=base bo=border cbo=curly_border bri=bricks gra=gradient gru=gradient_up mc=circle mr=rhombus cr=cross "
    "sc=straight_cross cre=creeper sku=skull flo=flower moj=mojang glb=globe pig=piglin ss=small_stripes "
    "ts=stripe_top ms=stripe_middle bs=stripe_bottom ls=stripe_left cs=stripe_center rs=stripe_right "
    "dls=stripe_downleft drs=stripe_downright tl=square_top_left tr=square_top_right bl=square_bottom_left "
    "br=square_bottom_right tt=triangle_top bt=triangle_bottom tts=triangles_top bts=triangles_bottom "
    "ld=diagonal_left rud=diagonal_right lud=diagonal_up_left rd=diagonal_up_right vh=half_vertical "
    "vhr=half_vertical_right hh=half_horizontal hhb=half_horizontal_bottom";

void name_banner_layer(TagTree& layer) {
    if (const std::optional<TagTree> code = layer.take("Pattern", NbtType::string)) {
        const std::string_view name = paired_with(code->bytes, banner_pattern_names);
        layer.set("pattern", TagTree::of_text(name.empty() ? code->bytes : fmt::format("minecraft:{}", name)));
        layer.set("color", TagTree::of_text(numeric_colour(layer.take_integer("Color").value_or(0))));
    }
}

std::optional<TagTree> uuid_as_ints(std::string digits) {
    std::erase(digits, '-');
    std::array<std::int32_t, 4> parts{};
    if (digits.size() != 8 * parts.size()) {
        return std::nullopt;
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const char* const first = digits.data() + 8 * index;
        std::uint32_t part = 0;
        if (std::from_chars(first, first + 8, part, 16).ptr != first + 8) {
            return std::nullopt;
        }
        parts[index] = static_cast<std::int32_t>(part);
    }
    return TagTree::of_ints(parts);
}

/// Minecraft refuses a whole profile for another name.
bool is_player_name(std::string_view name) {
    return !name.empty() && name.size() <= 16 &&
           std::ranges::all_of(name, [](char it) { return it > ' ' && it <= '~'; });
}

}  // namespace

void upgrade_banner_patterns(TagTree& banner, const Upgrade& upgrade) {
    for (TagTree& layer : banner.elements("Patterns")) {
        if (const std::optional<std::int64_t> colour = layer.integer("Color");
            colour && upgrade.passes(data_versions::flattening)) {
            layer.set("Color", TagTree::of_integer(~*colour & 15));  // the colours were counted from black
        }
        if (upgrade.passes(data_versions::item_components)) {
            name_banner_layer(layer);
        }
    }
    if (upgrade.passes(data_versions::item_components) && banner.find("Patterns", NbtType::list) != nullptr) {
        banner.rename("Patterns", "patterns");
    }
}

void upgrade_head_owner(TagTree& owner, const Upgrade& upgrade) {
    if (std::optional<TagTree> id = uuid_as_ints(owner.text("Id"));
        id && upgrade.passes(data_versions::uuids_as_ints)) {
        owner.set("Id", std::move(*id));
    }
}

TagTree profile_of(TagTree owner) {
    TagTree profile;
    if (const std::string name = owner.type == NbtType::string ? owner.bytes : owner.text("Name");
        is_player_name(name)) {
        profile.set("name", TagTree::of_text(name));
    }
    if (std::optional<TagTree> id = owner.take("Id", NbtType::int32s)) {
        profile.set("id", std::move(*id));
    }
    TagTree properties = TagTree::of_list();
    TagTree old = owner.take("Properties").value_or(TagTree());
    for (TagTree& texture : old.elements("textures")) {
        TagTree& property = properties.children.emplace_back(TagTree::of_text("textures").wrapped_as("name"));
        texture.move_to(property, "Value", "value");
        texture.move_to(property, "Signature", "signature");
    }
    if (!properties.children.empty()) {
        profile.set("properties", std::move(properties));
    }
    return profile;
}

}  // namespace fieldstone::formats
