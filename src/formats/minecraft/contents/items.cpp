// Items up to Minecraft 1.20.4, which have their details in a `tag`.

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "formats/minecraft/contents/upgrade.h"
#include "formats/minecraft/name_patterns.h"
#include "formats/minecraft/numeric/numeric_table.h"

namespace fieldstone::formats {
namespace {

constexpr std::int32_t lore_is_json = 1803;
constexpr std::int32_t sweeping_has_an_edge = 3803;

constexpr std::string_view items_that_wear =
    "*_sword *_shovel *_pickaxe *_axe *_hoe *_helmet *_chestplate *_leggings *_boots bow shield elytra shears "
    "fishing_rod carrot_on_a_stick flint_and_steel";

constexpr std::string_view enchantment_numbers =
    "0=protection 1=fire_protection 2=feather_falling 3=blast_protection 4=projectile_protection 5=respiration "
    "6=aqua_affinity 7=thorns 8=depth_strider 9=frost_walker 10=binding_curse 16=sharpness 17=smite "
    "18=bane_of_arthropods 19=knockback 20=fire_aspect 21=looting 22=sweeping 32=efficiency 33=silk_touch "
    "34=unbreaking 35=fortune 48=power 49=punch 50=flame 51=infinity 61=luck_of_the_sea 62=lure 70=mending "
    "71=vanishing_curse";

constexpr std::string_view egg_numbers =
    "50=creeper 51=skeleton 52=spider 54=zombie 55=slime 56=ghast 57=zombified_piglin 58=enderman 59=cave_spider "
    "60=silverfish 61=blaze 62=magma_cube 65=bat 66=witch 67=endermite 68=guardian 90=pig 91=sheep 92=cow 93=chicken "
    "94=squid 95=wolf 96=mooshroom 98=ocelot 100=horse 101=rabbit 120=villager";

/// Before Minecraft 1.9, the bits of a potion's damage were its effect, its strength and its length.
std::string potion_in_damage(std::int64_t damage) {
    const std::string_view effect =
        paired_with(std::to_string(damage & 15),
                    "1=regeneration 2=swiftness 3=fire_resistance 4=poison 5=healing 6=night_vision 8=weakness "
                    "9=strength 10=slowness 11=leaping 12=harming 13=water_breathing 14=invisibility");
    if (effect.empty()) {
        const std::string_view base = paired_with(std::to_string(damage & 127), "0=water 16=awkward 32=thick");
        return fmt::format("minecraft:{}", base.empty() ? "mundane" : base);
    }
    const bool is_instant = fits_any(effect, "healing harming");
    const bool is_strong =
        (damage & 32) != 0 && (is_instant || fits_any(effect, "regeneration swiftness poison strength leaping"));
    return fmt::format("minecraft:{}{}",
                       is_strong                           ? "strong_"
                       : (damage & 64) != 0 && !is_instant ? "long_"
                                                           : "",
                       effect);
}

std::string egg_for(TagTree& tag, std::int64_t damage, Upgrade& upgrade) {
    TagTree* const mob = tag.find("EntityTag", NbtType::compound);
    const std::string id =
        modern_mob_id(mob != nullptr ? mob->text("id") : paired_with(std::to_string(damage), egg_numbers));
    if (mob != nullptr && mob->children.size() == 1 && !id.empty()) {
        tag.take("EntityTag");
    }
    upgrade.is_whole = upgrade.is_whole && !id.empty();
    return (id.empty() ? "minecraft:pig" : id) + "_spawn_egg";
}

/// Moves the meaning of an item's damage into its name or its `tag`, and returns the name.
std::string name_without_damage(std::int64_t id, std::int64_t damage, TagTree& tag, Upgrade& upgrade) {
    constexpr std::int64_t splash_bit = 1 << 14;
    const MinecraftState item{numeric_item_name(id, damage)};
    TagTree* const banner = tag.find("BlockEntityTag");
    const std::optional<std::int64_t> base = banner == nullptr ? std::nullopt : banner->integer("Base");
    if (base && item.name.ends_with("_banner")) {
        banner->take("Base");
        return numeric_item_name(id, *base);
    }
    if (base) {  // a shield's colour, counted from black
        banner->set("Base", TagTree::of_integer(~*base & 15));
    }
    if (item.name.ends_with("_spawn_egg")) {
        return egg_for(tag, damage, upgrade);
    }
    if (item.stem() == "potion" && tag.find("Potion") == nullptr) {
        tag.set("Potion", TagTree::of_text(potion_in_damage(damage)));
        return (damage & splash_bit) != 0 ? "minecraft:splash_potion" : item.name;
    }
    if (item.stem() == "filled_map") {
        tag.set("map", TagTree::of_integer(damage));
    } else if (damage != 0 && fits_any(item.stem(), items_that_wear)) {
        tag.set("Damage", TagTree::of_integer(damage));
    }
    return item.name;
}

/// An item's id was a number up to Minecraft 1.7, and then a name that many kinds of item shared.
void flatten_item(TagTree& item, Upgrade& upgrade) {
    const std::optional<std::uint16_t> named = numeric_item_id(item.text("id"));
    const std::int64_t id = named ? *named : item.integer("id").value_or(-1);
    if (numeric_item_name(id, 0).empty()) {
        upgrade.is_whole = upgrade.is_whole && !item.integer("id") && item.integer("Damage").value_or(0) == 0;
        return;
    }
    TagTree tag = item.take("tag", NbtType::compound).value_or(TagTree());
    item.set("id", TagTree::of_text(name_without_damage(id, item.take_integer("Damage").value_or(0), tag, upgrade)));
    if (!tag.children.empty()) {
        item.set("tag", std::move(tag));
    }
}

void rename_item(TagTree& id, const Upgrade& upgrade) {
    constexpr auto renamings_of_items = std::to_array<std::pair<std::int32_t, std::string_view>>({
        {1800, "rose_red=red_dye cactus_green=green_dye dandelion_yellow=yellow_dye"},
        {2509, "zombie_pigman_spawn_egg=zombified_piglin_spawn_egg"},
        {3800, "scute=turtle_scute"},
    });
    const MinecraftState item = upgraded({id.bytes}, upgrade.from, upgrade.to);
    id.bytes = item.name;
    for (const auto& [version, pairs] : renamings_of_items) {
        if (const std::string_view name = paired_with(item.stem(), pairs);
            upgrade.passes(version) && !name.empty() && !item.is_of_mod()) {
            id.bytes = fmt::format("minecraft:{}", name);
        }
    }
}

void upgrade_enchantment(TagTree& enchantment, Upgrade& upgrade) {
    if (const std::optional<std::int64_t> number = enchantment.integer("id");
        number && upgrade.passes(data_versions::flattening)) {
        if (const std::string_view name = paired_with(std::to_string(*number), enchantment_numbers); name.empty()) {
            upgrade.is_whole = false;
        } else {
            enchantment.set("id", TagTree::of_text(fmt::format("minecraft:{}", name)));
        }
    }
    if (upgrade.passes(sweeping_has_an_edge) && fits_any(enchantment.text("id"), "sweeping minecraft:sweeping")) {
        enchantment.set("id", TagTree::of_text("minecraft:sweeping_edge"));
    }
}

void upgrade_item_texts(TagTree& tag, const Upgrade& upgrade) {
    if (TagTree* const display = tag.find("display")) {
        if (TagTree* const name = display->find("Name"); name != nullptr && upgrade.passes(data_versions::flattening)) {
            plain_text_to_json(*name);
        }
        if (upgrade.passes(lore_is_json)) {
            std::ranges::for_each(display->elements("Lore"), plain_text_to_json);
        }
    }
    if (upgrade.passes(data_versions::flattening) && tag.find("author") != nullptr) {
        std::ranges::for_each(tag.elements("pages"), plain_text_to_json_unless_it_is);
    }
}

void upgrade_item_tag(TagTree& tag, Upgrade& upgrade) {
    if (upgrade.passes(data_versions::flattening)) {
        tag.rename("ench", "Enchantments");
    }
    for (const std::string_view list : {"Enchantments", "StoredEnchantments"}) {
        std::ranges::for_each(tag.elements(list), [&](TagTree& it) { upgrade_enchantment(it, upgrade); });
    }
    for (const std::string_view list : {"Items", "ChargedProjectiles"}) {
        std::ranges::for_each(tag.elements(list), [&](TagTree& it) { upgrade_item(it, upgrade); });
    }
    upgrade_item_texts(tag, upgrade);
    if (TagTree* const owner = tag.find("SkullOwner")) {
        upgrade_head_owner(*owner, upgrade);
    }
    if (TagTree* const entity = tag.find("BlockEntityTag")) {
        upgrade_block_entity(*entity, upgrade);
    }
    if (TagTree* const mob = tag.find("EntityTag")) {
        upgrade_mob(*mob, upgrade);
    }
    upgrade.cannot_change(tag, data_versions::flattening, "CanDestroy CanPlaceOn");
    upgrade.cannot_change(tag, data_versions::uuids_as_ints, "AttributeModifiers");
    upgrade.cannot_change(tag, data_versions::named_effects, "CustomPotionEffects Effects");
}

}  // namespace

void upgrade_item(TagTree& item, Upgrade& upgrade) {
    if (upgrade.passes(data_versions::flattening)) {
        flatten_item(item, upgrade);
    }
    if (TagTree* const id = item.find("id", NbtType::string)) {
        rename_item(*id, upgrade);
    }
    if (upgrade.passes(data_versions::item_components)) {
        give_item_components(item, upgrade);
    } else if (TagTree* const components = item.find("components", NbtType::compound)) {
        upgrade_components(*components, upgrade);
    } else if (TagTree* const tag = item.find("tag", NbtType::compound)) {
        upgrade_item_tag(*tag, upgrade);
    }
}

}  // namespace fieldstone::formats
