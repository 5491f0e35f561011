// The components of items and block entities, from Minecraft 1.20.5 on.

#include <algorithm>

#include "formats/minecraft/contents/upgrade.h"
#include "formats/minecraft/name_patterns.h"

namespace fieldstone::formats {
namespace {

constexpr std::int32_t models_have_lists = 4175;
constexpr std::int32_t tooltips_are_apart = 4307;

void upgrade_component_texts(TagTree& component, std::string_view kind, Upgrade& upgrade) {
    if (kind == "custom_name" || kind == "item_name") {
        upgrade_json_text(component, upgrade);
    } else if (kind == "lore") {
        std::ranges::for_each(component.children, [&](TagTree& line) { upgrade_json_text(line, upgrade); });
    } else if (kind == "written_book_content") {
        for (TagTree& page : component.elements("pages")) {
            std::ranges::for_each(page.children, [&](TagTree& text) { upgrade_json_text(text, upgrade); });
        }
    }
}

void upgrade_what_component_holds(TagTree& component, std::string_view kind, Upgrade& upgrade) {
    if (kind == "container") {
        for (TagTree& slot : component.children) {
            if (TagTree* const item = slot.find("item")) {
                upgrade_item(*item, upgrade);
            }
        }
    } else if (kind == "bundle_contents" || kind == "charged_projectiles") {
        std::ranges::for_each(component.children, [&](TagTree& item) { upgrade_item(item, upgrade); });
    } else if (kind == "use_remainder") {
        upgrade_item(component, upgrade);
    } else if (kind == "block_entity_data") {
        upgrade_block_entity(component, upgrade);
    } else if (kind == "entity_data") {
        upgrade_mob(component, upgrade);
    }
}

/// A component that had only a value and `show_in_tooltip` becomes that value.
void take_tooltip_flag(TagTree& component, std::string_view kind, TagTree& hidden) {
    if (component.take_integer("show_in_tooltip") == 0) {
        hidden.children.push_back(TagTree::of_text(component.name));
    }
    const std::string_view key = paired_with(kind,
                                             "enchantments=levels stored_enchantments=levels dyed_color=rgb "
                                             "attribute_modifiers=modifiers can_break=predicates "
                                             "can_place_on=predicates jukebox_playable=song");
    if (std::optional<TagTree> value = key.empty() ? std::nullopt : component.take(key)) {
        value->name = component.name;
        component = std::move(*value);
    }
}

}  // namespace

void upgrade_components(TagTree& components, Upgrade& upgrade) {
    TagTree hidden = TagTree::of_list();
    for (TagTree& component : components.children) {
        const MinecraftState name{component.name};
        if (name.is_of_mod() || name.stem() == "custom_data") {
            continue;
        }
        upgrade_component_texts(component, name.stem(), upgrade);
        upgrade_what_component_holds(component, name.stem(), upgrade);
        if (upgrade.passes(tooltips_are_apart)) {
            take_tooltip_flag(component, name.stem(), hidden);
        }
    }
    if (!hidden.children.empty()) {
        components.compound("minecraft:tooltip_display").set("hidden_components", std::move(hidden));
    }
    constexpr std::string_view model = "minecraft:custom_model_data";
    if (const std::optional<std::int64_t> number = components.integer(model);
        number && upgrade.passes(models_have_lists)) {
        components.set(model, TagTree::of_list({TagTree::of_float(static_cast<float>(*number))}).wrapped_as("floats"));
    }
    upgrade.cannot_change(components, 3945, "*:attribute_modifiers");
    upgrade.cannot_change(components, 4055, "*:attribute_modifiers");
    upgrade.cannot_change(components, 4059, "*:food");
    upgrade.cannot_change(components, 4064, "*:fire_resistant");
    upgrade.cannot_change(components, data_versions::locks_as_tests, "*:lock");
    upgrade.cannot_change(components, models_have_lists, "*:equippable");
    upgrade.cannot_change(components, tooltips_are_apart, "*:hide_tooltip *:hide_additional_tooltip");
}

}  // namespace fieldstone::formats
