// The mobs in spawners, eggs and hives. Only their ids are upgraded.

#include "base/text.h"
#include "formats/minecraft/contents/upgrade.h"
#include "formats/minecraft/name_patterns.h"

namespace fieldstone::formats {
namespace {

constexpr std::int32_t pigmen_are_piglins = 2509;
constexpr std::int32_t spawners_wrap_mobs = 2831;

/// Before Minecraft 1.9, a mob's id was beside its other tags instead of among them.
void put_ids_into_mobs(TagTree& spawner) {
    if (std::optional<TagTree> id = spawner.take("EntityId", NbtType::string)) {
        spawner.compound("SpawnData").set("id", std::move(*id));
    }
    for (TagTree& choice : spawner.elements("SpawnPotentials")) {
        if (std::optional<TagTree> id = choice.take("Type", NbtType::string)) {
            choice.rename("Properties", "Entity");
            choice.compound("Entity").set("id", std::move(*id));
        }
    }
}

void wrap_spawned_mobs(TagTree& spawner) {
    if (std::optional<TagTree> mob = spawner.take("SpawnData", NbtType::compound)) {
        spawner.set("SpawnData", std::move(*mob).wrapped_as("entity"));
    }
    for (TagTree& choice : spawner.elements("SpawnPotentials")) {
        if (std::optional<TagTree> mob = choice.take("Entity", NbtType::compound)) {
            choice.set("weight", TagTree::of_integer(choice.take_integer("Weight").value_or(1)));
            choice.set("data", std::move(*mob).wrapped_as("entity"));
        }
    }
}

}  // namespace

std::string in_snake_case(std::string_view name) {
    std::string words;
    for (const char letter : name) {
        words.append(letter >= 'A' && letter <= 'Z' && !words.empty() ? "_" : "").push_back(letter);
    }
    return lower_case(words);
}

std::string modern_mob_id(std::string_view id) {
    const MinecraftState mob{std::string(id)};
    if (id.empty() || mob.is_of_mod() || id.find('.') != std::string_view::npos) {  // mods once wrote "Mod.Mob"
        return mob.name;
    }
    const std::string stem = in_snake_case(mob.stem());
    const std::string_view renamed = paired_with(
        stem,
        "pig_zombie=zombified_piglin zombie_pigman=zombified_piglin lava_slime=magma_cube mushroom_cow=mooshroom "
        "snow_man=snow_golem snowman=snow_golem ozelot=ocelot villager_golem=iron_golem entity_horse=horse "
        "wither_boss=wither evocation_illager=evoker vindication_illager=vindicator illusion_illager=illusioner "
        "primed_tnt=tnt falling_sand=falling_block x_p_orb=experience_orb xp_orb=experience_orb "
        "ender_crystal=end_crystal minecart_rideable=minecart fireworks_rocket_entity=firework_rocket "
        "fireworks_rocket=firework_rocket thrown_exp_bottle=experience_bottle xp_bottle=experience_bottle "
        "thrown_potion=potion");
    return "minecraft:" + (renamed.empty() ? stem : std::string(renamed));
}

void upgrade_mob(TagTree& mob, Upgrade& upgrade) {
    if (TagTree* const id = mob.find("id", NbtType::string); id != nullptr && upgrade.passes(pigmen_are_piglins)) {
        id->bytes = modern_mob_id(id->bytes);
    }
    if (upgrade.is_far() && mob.children.size() > 1) {
        upgrade.is_whole = false;
    }
}

void upgrade_spawner(TagTree& spawner, Upgrade& upgrade) {
    if (upgrade.passes(data_versions::flattening)) {
        put_ids_into_mobs(spawner);
    }
    if (upgrade.passes(spawners_wrap_mobs)) {
        wrap_spawned_mobs(spawner);
    }
    const bool are_wrapped = upgrade.to >= spawners_wrap_mobs;
    const auto upgrade_spawned = [&](TagTree* holder) {
        if (TagTree* const mob = holder != nullptr && are_wrapped ? holder->find("entity") : holder) {
            upgrade_mob(*mob, upgrade);
        }
    };
    upgrade_spawned(spawner.find("SpawnData"));
    for (TagTree& choice : spawner.elements("SpawnPotentials")) {
        upgrade_spawned(choice.find(are_wrapped ? "data" : "Entity"));
    }
}

void upgrade_bees(TagTree& hive, Upgrade& upgrade) {
    if (upgrade.passes(data_versions::item_components)) {
        hive.rename("Bees", "bees");
        for (TagTree& bee : hive.elements("bees")) {
            bee.rename("EntityData", "entity_data");
            bee.rename("TicksInHive", "ticks_in_hive");
            bee.rename("MinOccupationTicks", "min_ticks_in_hive");
        }
    }
    for (TagTree& bee : hive.elements("bees")) {
        if (TagTree* const mob = bee.find("entity_data")) {
            upgrade_mob(*mob, upgrade);
        }
    }
}

}  // namespace fieldstone::formats
