// The tags of block entities themselves.

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "formats/minecraft/contents/upgrade.h"
#include "formats/minecraft/name_patterns.h"

namespace fieldstone::formats {
namespace {

constexpr std::int32_t signs_have_backs = 3439;
constexpr std::int32_t places_are_ints = 3813;
constexpr std::int32_t heads_have_profiles = 3820;
constexpr std::int32_t furnace_times_are_renamed = 4181;

/// Before Minecraft 1.11, ids had capitals and no namespace. One that is not listed here is a mod's.
void rename_old_block_entity(TagTree& id) {
    const std::string_view renamed =
        paired_with(id.bytes,
                    "Airportal=end_portal Cauldron=brewing_stand Control=command_block DLDetector=daylight_detector "
                    "EnchantTable=enchanting_table Music=noteblock RecordPlayer=jukebox Structure=structure_block "
                    "Trap=dispenser");
    if (!renamed.empty()) {
        id.bytes = fmt::format("minecraft:{}", renamed);
    } else if (fits_any(id.bytes,
                        "Banner Beacon Bed Chest Comparator Dropper EndGateway EnderChest FlowerPot Furnace Hopper "
                        "MobSpawner Piston Sign Skull")) {
        id.bytes = "minecraft:" + in_snake_case(id.bytes);
    }
}

/// Drops what has become part of the block's state, and rewords the rest.
void flatten_block_entity(TagTree& entity, std::string_view kind) {
    if (kind == "skull") {
        entity.take("SkullType");
        entity.take("Rot");
        if (std::optional<TagTree> name = entity.take("ExtraType", NbtType::string); name && !name->bytes.empty()) {
            entity.compound("Owner").set("Name", std::move(*name));
        }
    } else if (kind == "bed" || kind == "banner") {
        entity.take(kind == "bed" ? "color" : "Base");
    } else if (const std::int64_t disc = entity.take_integer("Record").value_or(0);
               disc > 0 && entity.find("RecordItem") == nullptr) {
        TagTree& item = entity.set("RecordItem", TagTree::of_integer(disc).wrapped_as("id"));
        item.set("Count", TagTree::of_integer(1, NbtType::int8));
    }
    if (TagTree* const name = entity.find("CustomName", NbtType::string); name != nullptr && name->bytes.empty()) {
        entity.take("CustomName");
    } else if (name != nullptr) {
        plain_text_to_json(*name);
    }
}

void give_sign_a_back(TagTree& sign) {
    TagTree lines = TagTree::of_list();
    TagTree blanks = TagTree::of_list();
    for (int line = 1; line <= 4; ++line) {
        lines.children.push_back(
            sign.take(fmt::format("Text{}", line), NbtType::string).value_or(TagTree::of_text("")));
        plain_text_to_json_unless_it_is(lines.children.back());
        plain_text_to_json(blanks.children.emplace_back(TagTree::of_text("")));
    }
    TagTree back = std::move(blanks).wrapped_as("messages");
    back.set("color", TagTree::of_text("black"));
    back.set("has_glowing_text", TagTree::of_integer(0, NbtType::int8));
    TagTree front = back;
    front.set("messages", std::move(lines));
    sign.move_to(front, "Color", "color");
    sign.move_to(front, "GlowingText", "has_glowing_text");
    sign.set("front_text", std::move(front));
    sign.set("back_text", std::move(back));
    sign.set("is_waxed", TagTree::of_integer(0, NbtType::int8));
}

void upgrade_sign(TagTree& sign, Upgrade& upgrade) {
    if (upgrade.passes(signs_have_backs) && sign.find("front_text") == nullptr) {
        give_sign_a_back(sign);
    }
    for (TagTree& side : sign.children) {
        for (const std::string_view list : {"messages", "filtered_messages"}) {
            std::ranges::for_each(side.elements(list), [&](TagTree& line) { upgrade_json_text(line, upgrade); });
        }
    }
}

void upgrade_head(TagTree& head, Upgrade& upgrade) {
    if (upgrade.passes(data_versions::uuids_as_ints)) {
        head.rename("Owner", "SkullOwner");
    }
    if (TagTree* const owner = head.find("SkullOwner")) {
        upgrade_head_owner(*owner, upgrade);
    }
    for (const std::string_view key : {"ExtraType", "SkullOwner"}) {
        if (std::optional<TagTree> owner = upgrade.passes(heads_have_profiles) ? head.take(key) : std::nullopt) {
            head.set("profile", profile_of(std::move(*owner)));
        }
    }
}

void upgrade_beacon(TagTree& beacon, Upgrade& upgrade) {
    for (const std::string_view key : {"Primary", "Secondary"}) {
        const std::int64_t number =
            upgrade.passes(data_versions::named_effects) ? beacon.take_integer(key).value_or(0) : 0;
        const std::string_view effect = paired_with(
            std::to_string(number), "1=speed 3=haste 5=strength 8=jump_boost 10=regeneration 11=resistance");
        if (!effect.empty()) {
            beacon.set(in_snake_case(key) + "_effect", TagTree::of_text(fmt::format("minecraft:{}", effect)));
        }
    }
}

void upgrade_furnace(TagTree& furnace, Upgrade& upgrade) {
    if (upgrade.passes(furnace_times_are_renamed)) {
        furnace.rename("CookTime", "cooking_time_spent");
        furnace.rename("CookTimeTotal", "cooking_total_time");
        if (const std::optional<TagTree> time = furnace.take("BurnTime")) {
            furnace.set("lit_time_remaining", *time);
            furnace.set("lit_total_time", *time);
        }
    }
    upgrade.cannot_change(furnace, 2501, "RecipeLocation*");
}

void upgrade_place(TagTree& entity, std::string_view key) {
    if (std::optional<TagTree> place = entity.take(key, NbtType::compound)) {
        const auto along = [&](std::string_view axis) {
            return static_cast<std::int32_t>(place->integer(axis).value_or(0));
        };
        entity.set(in_snake_case(key), TagTree::of_ints(std::array{along("X"), along("Y"), along("Z")}));
    }
}

/// A lock was the name of its key, and becomes a test of the key's components.
void upgrade_lock(TagTree& entity, Upgrade& upgrade) {
    if (std::optional<TagTree> key =
            upgrade.passes(data_versions::locks_as_tests) ? entity.take("Lock", NbtType::string) : std::nullopt;
        key && !key->bytes.empty()) {
        plain_text_to_json(*key);
        entity.set("lock", std::move(*key).wrapped_as("minecraft:custom_name").wrapped_as("components"));
    }
}

/// The tags that mean the same in every kind of block entity that has them.
void upgrade_common_tags(TagTree& entity, Upgrade& upgrade) {
    if (upgrade.passes(places_are_ints)) {
        upgrade_place(entity, "FlowerPos");
        upgrade_place(entity, "ExitPortal");
    }
    upgrade_lock(entity, upgrade);
    upgrade_banner_patterns(entity, upgrade);
    upgrade_spawner(entity, upgrade);
    upgrade_bees(entity, upgrade);
    std::ranges::for_each(entity.elements("Items"), [&](TagTree& item) { upgrade_item(item, upgrade); });
    for (TagTree& tag : entity.children) {
        if (fits_any(tag.name, "CustomName custom_name LastOutput")) {
            upgrade_json_text(tag, upgrade);
        } else if (fits_any(tag.name, "RecordItem Book item")) {
            upgrade_item(tag, upgrade);
        } else if (TagTree* const key = tag.name == "config" ? tag.find("key_item") : nullptr) {
            upgrade_item(*key, upgrade);
        } else if (TagTree* const components = tag.name == "lock" ? tag.find("components") : &tag;
                   components != nullptr && components->name == "components" && components->type == NbtType::compound) {
            upgrade_components(*components, upgrade);
        }
    }
    upgrade.cannot_change(entity, data_versions::flattening, "Command blockId");
    upgrade.cannot_change(entity, data_versions::uuids_as_ints, "target_uuid");
    upgrade.cannot_change(entity, 2518, "attachement_type target_pool");
    upgrade.cannot_change(entity, 3825, "spawn_potentials loot_tables_to_eject");
}

}  // namespace

void upgrade_block_entity(TagTree& entity, Upgrade& upgrade) {
    if (entity.type != NbtType::compound) {
        return;
    }
    if (TagTree* const id = entity.find("id", NbtType::string)) {
        rename_old_block_entity(*id);
    }
    const MinecraftState id{entity.text("id")};
    if (id.is_of_mod() || id.name != in_snake_case(id.name)) {  // only the mod knows what its tags mean
        upgrade.is_whole = upgrade.is_whole && (!upgrade.is_far() || entity.children.size() == 1);
        return;
    }
    if (upgrade.passes(data_versions::flattening)) {
        flatten_block_entity(entity, id.stem());
    }
    if (id.stem().ends_with("sign") || entity.find("Text1") != nullptr) {
        upgrade_sign(entity, upgrade);
    } else if (id.stem() == "skull") {
        upgrade_head(entity, upgrade);
    } else if (id.stem() == "beacon") {
        upgrade_beacon(entity, upgrade);
    } else if (fits_any(id.stem(), "*furnace smoker")) {
        upgrade_furnace(entity, upgrade);
    }
    upgrade_common_tags(entity, upgrade);
}

}  // namespace fieldstone::formats
