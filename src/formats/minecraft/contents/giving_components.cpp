// The step to Minecraft 1.20.5, where an item's `tag` is split into `components`.

#include <algorithm>
#include <array>
#include <map>

#include "formats/minecraft/contents/upgrade.h"
#include "formats/minecraft/name_patterns.h"
#include "formats/minecraft/numeric/numeric_table.h"

namespace fieldstone::formats {
namespace {

void move_plain_tags(TagTree& tag, TagTree& components) {
    constexpr auto moves = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"CustomModelData", "minecraft:custom_model_data"},
        {"Trim", "minecraft:trim"},
        {"map", "minecraft:map_id"},
        {"instrument", "minecraft:instrument"},
        {"Recipes", "minecraft:recipes"},
        {"effects", "minecraft:suspicious_stew_effects"},
    });
    for (const auto& [key, component] : moves) {
        tag.move_to(components, key, component);
    }
    for (const std::string_view key : {"Damage", "RepairCost"}) {
        if (const std::int64_t number = tag.take_integer(key).value_or(0); number > 0) {
            components.set("minecraft:" + in_snake_case(key), TagTree::of_integer(number));
        }
    }
    if (tag.take_integer("Unbreakable").value_or(0) != 0) {
        components.set("minecraft:unbreakable", {});
    }
    if (std::optional<TagTree> owner = tag.take("SkullOwner")) {
        components.set("minecraft:profile", profile_of(std::move(*owner)));
    }
    TagTree potion;
    tag.move_to(potion, "Potion", "potion");
    tag.move_to(potion, "CustomPotionColor", "custom_color");
    tag.move_to(potion, "custom_potion_effects", "custom_effects");
    if (!potion.children.empty()) {
        components.set("minecraft:potion_contents", std::move(potion));
    }
}

void move_display(TagTree& tag, TagTree& components, Upgrade& upgrade) {
    TagTree* const display = tag.find("display", NbtType::compound);
    if (display == nullptr) {
        return;
    }
    display->move_to(components, "Name", "minecraft:custom_name");
    display->move_to(components, "Lore", "minecraft:lore");
    display->move_to(components, "MapColor", "minecraft:map_color");
    if (const std::optional<std::int64_t> colour = display->take_integer("color")) {
        components.set("minecraft:dyed_color", TagTree::of_integer(*colour).wrapped_as("rgb"));
    }
    upgrade.cannot_change(*display, data_versions::item_components, "LocName");
    if (display->children.empty()) {
        tag.take("display");
    }
}

void move_enchantments(TagTree& tag, std::string_view key, TagTree& components) {
    constexpr std::int64_t highest_level = 255;
    std::map<std::string, std::int64_t> levels;
    for (TagTree& enchantment : tag.elements(key)) {
        if (const std::int64_t level = enchantment.integer("lvl").value_or(0);
            level > 0 && !enchantment.text("id").empty()) {
            levels[enchantment.text("id")] = std::min(level, highest_level);
        }
    }
    if (levels.empty()) {
        return;
    }
    tag.take(key);
    TagTree& compound = components.compound("minecraft:" + in_snake_case(key)).compound("levels");
    for (const auto& [name, level] : levels) {
        compound.children.emplace_back(TagTree::of_integer(level)).name = name;
    }
}

/// A book with an author has been signed.
void move_book(TagTree& tag, TagTree& components) {
    const bool is_signed = tag.find("author") != nullptr;
    if (!is_signed && tag.find("pages", NbtType::list) == nullptr) {
        return;
    }
    TagTree& book =
        components.compound(is_signed ? "minecraft:written_book_content" : "minecraft:writable_book_content");
    for (TagTree& page : tag.elements("pages")) {
        page = std::move(page).wrapped_as("raw");
    }
    tag.move_to(book, "pages", "pages");
    if (is_signed) {
        book.set("title", tag.take("title").value_or(TagTree::of_text("")).wrapped_as("raw"));
        for (const std::string_view key : {"author", "generation", "resolved"}) {
            tag.move_to(book, key, key);
        }
    }
}

void rename_explosion(TagTree& explosion) {
    if (explosion.type != NbtType::compound) {
        return;
    }
    const std::string_view shape = paired_with(std::to_string(explosion.take_integer("Type").value_or(0)),
                                               "1=large_ball 2=star 3=creeper 4=burst");
    explosion.set("shape", TagTree::of_text(shape.empty() ? "small_ball" : shape));
    explosion.rename("Colors", "colors");
    explosion.rename("FadeColors", "fade_colors");
    explosion.rename("Trail", "has_trail");
    explosion.rename("Flicker", "has_twinkle");
}

void move_fireworks(TagTree& tag, TagTree& components) {
    if (std::optional<TagTree> rocket = tag.take("Fireworks", NbtType::compound)) {
        std::ranges::for_each(rocket->elements("Explosions"), rename_explosion);
        rocket->rename("Explosions", "explosions");
        rocket->rename("Flight", "flight_duration");
        components.set("minecraft:fireworks", std::move(*rocket));
    }
    if (std::optional<TagTree> star = tag.take("Explosion", NbtType::compound)) {
        rename_explosion(*star);
        components.set("minecraft:firework_explosion", std::move(*star));
    }
}

void move_held_items(TagTree& tag, std::string_view key, TagTree& components, Upgrade& upgrade) {
    std::ranges::for_each(tag.elements(key), [&](TagTree& it) { upgrade_item(it, upgrade); });
    tag.move_to(components, key, key == "Items" ? "minecraft:bundle_contents" : "minecraft:charged_projectiles");
}

/// What remains of a block entity needs an id, and otherwise stays in the `tag`.
void move_block_entity(TagTree& tag, TagTree& components, Upgrade& upgrade) {
    TagTree* const entity = tag.find("BlockEntityTag", NbtType::compound);
    if (entity == nullptr) {
        return;
    }
    upgrade_block_entity(*entity, upgrade);
    for (TagTree& item : entity->elements("Items")) {
        const std::int64_t slot = item.take_integer("Slot").value_or(0) & 255;
        item = std::move(item).wrapped_as("item");
        item.set("slot", TagTree::of_integer(slot));
    }
    entity->move_to(components, "Items", "minecraft:container");
    entity->move_to(components, "CustomName", "minecraft:custom_name");
    entity->move_to(components, "patterns", "minecraft:banner_patterns");
    entity->move_to(components, "sherds", "minecraft:pot_decorations");
    entity->move_to(components, "bees", "minecraft:bees");
    if (const std::optional<std::int64_t> colour = entity->take_integer("Base")) {
        components.set("minecraft:base_color", TagTree::of_text(numeric_colour(*colour)));
    }
    if (entity->text("Lock").empty()) {
        entity->take("Lock");
    }
    if (const bool has_id = entity->find("id") != nullptr; entity->children.size() == (has_id ? 1U : 0U)) {
        tag.take("BlockEntityTag");
    } else if (has_id) {
        tag.move_to(components, "BlockEntityTag", "minecraft:block_entity_data");
    }
}

}  // namespace

void give_item_components(TagTree& item, Upgrade& upgrade) {
    if (const std::optional<std::int64_t> count = item.take_integer("Count")) {
        item.set("count", TagTree::of_integer(*count));
    }
    TagTree tag = item.take("tag", NbtType::compound).value_or(TagTree());
    TagTree components;
    move_plain_tags(tag, components);
    move_block_entity(tag, components, upgrade);
    move_display(tag, components, upgrade);
    move_enchantments(tag, "Enchantments", components);
    move_enchantments(tag, "StoredEnchantments", components);
    move_book(tag, components);
    move_fireworks(tag, components);
    move_held_items(tag, "Items", components, upgrade);
    move_held_items(tag, "ChargedProjectiles", components, upgrade);
    tag.take("Charged");
    upgrade.cannot_change(tag, data_versions::item_components,
                          "AttributeModifiers BlockEntityTag BlockStateTag BucketVariantTag CanDestroy CanPlaceOn "
                          "DebugProperty Decorations EntityTag HideFlags Lodestone* Variant");
    if (!tag.children.empty()) {
        components.set("minecraft:custom_data", std::move(tag));
    }
    if (!components.children.empty()) {
        item.set("components", std::move(components));
    }
}

}  // namespace fieldstone::formats
