#include "formats/minecraft/contents_upgrade.h"

#include <random>

#include <gmock/gmock.h>

#include "formats/minecraft/versions.h"
#include "support/errors.h"
#include "support/model_files.h"
#include "support/nbt_text.h"

namespace fieldstone::formats {
namespace {

constexpr std::int32_t in_numbers = data_versions::numeric;
constexpr std::int32_t in_1_15 = 2225;
constexpr std::int32_t in_1_20_4 = 3700;
constexpr std::int32_t in_1_21 = 3953;
constexpr std::int32_t in_1_21_5 = 4325;

UpgradedContents upgrade_of(std::string_view text, std::int32_t from, std::int32_t to) {
    return upgraded_contents(Nbt::compound_of(testing::nbt::payload_from(text)), from, to);
}

void expect_upgrade(std::string_view before, std::int32_t from, std::int32_t to, std::string_view after,
                    bool is_whole = true) {
    const UpgradedContents result = upgrade_of(before, from, to);
    EXPECT_EQ(testing::nbt::text_of_payload(result.payload), testing::nbt::normalised(after));
    EXPECT_EQ(result.is_whole, is_whole) << before;
}

void expect_item_upgrade(std::string_view before, std::int32_t from, std::int32_t to, std::string_view after,
                         bool is_whole = true) {
    expect_upgrade(fmt::format("{{id:minecraft:chest,Items:[{}]}}", before), from, to,
                   fmt::format("{{id:minecraft:chest,Items:[{}]}}", after), is_whole);
}

std::string front_of_sign(std::string_view sign, std::int32_t from, std::int32_t to) {
    const std::string payload = upgrade_of(sign, from, to).payload;
    return testing::nbt::text_of(Nbt::compound_of(payload).at("front_text").at("messages"));
}

TEST(ContentsUpgrade, GivesOldBlockEntitiesTheirNames) {
    expect_upgrade("{id:Trap,CustomName:'A \"B\"'}", in_numbers, in_1_20_4,
                   R"({id:minecraft:dispenser,CustomName:'{"text":"A \"B\""}'})");
    expect_upgrade("{id:EnderChest}", in_numbers, in_1_20_4, "{id:minecraft:ender_chest}");
    expect_upgrade("{id:RecordPlayer,Record:2257}", in_numbers, in_1_21,
                   "{id:minecraft:jukebox,RecordItem:{id:minecraft:music_disc_cat,count:1}}");
    expect_upgrade("{id:Beacon,Primary:3,Secondary:-1}", in_numbers, in_1_20_4,
                   "{id:minecraft:beacon,primary_effect:minecraft:haste}");
}

TEST(ContentsUpgrade, GivesASignTwoSides) {
    expect_upgrade(R"({id:minecraft:sign,Text1:'"a"',Text2:'""',Text3:'""',Text4:'{"text":"d"}',Color:red})", in_1_15,
                   in_1_20_4,
                   R"({id:minecraft:sign,is_waxed:0b,)"
                   R"(front_text:{messages:['"a"','""','""','{"text":"d"}'],color:red,has_glowing_text:0b},)"
                   R"(back_text:{messages:['{"text":""}','{"text":""}','{"text":""}','{"text":""}'],)"
                   R"(color:black,has_glowing_text:0b}})");
}

TEST(ContentsUpgrade, TellsPlainLinesOfOldSignsFromJson) {
    EXPECT_EQ(front_of_sign(R"({id:Sign,Text1:'[1]',Text2:'{ a\b',Text3:'"json"',Text4:null})", in_numbers, in_1_20_4),
              R"([:'{"text":"[1]"}',:'{"text":"{ a\\b"}',:'"json"',:'{"text":""}'])");
}

TEST(ContentsUpgrade, KeepsTheBytesOfTexts) {
    // These are an accent, a pair of surrogates, Java's zero and a byte that is no text.
    const std::string bytes = "\xc3\xa9\xed\xa0\xbd\xed\xb8\x80\xc0\x80\xff";
    const std::string sign = fmt::format(
        R"({{id:Sign,Text1:'{0}',Text2:'{{"text":"{0}"}}',Text3:'{{"text":"\u00e9\ud83d\ude00\u0000"}}',Text4:'\u00e9'}})",
        bytes);
    EXPECT_EQ(front_of_sign(sign, in_numbers, in_1_21_5),
              fmt::format(R"([:{{text:'{0}'}},:{{text:'{0}'}},:{{text:'{1}'}},:{{text:'\u00e9'}}])", bytes,
                          bytes.substr(0, bytes.size() - 1)));
}

TEST(ContentsUpgrade, TurnsJsonIntoTags) {
    expect_upgrade(R"({id:minecraft:sign,front_text:{messages:['"a"','not json','{"text":"b","bold":true,)"
                   R"("extra":["c",{"text":"d"}],"clickEvent":{"action":"run_command","value":"/e"}}']}})",
                   in_1_21, in_1_21_5,
                   R"({id:minecraft:sign,front_text:{messages:[{"":a},{"":not json},{text:b,bold:1b,)"
                   R"(extra:[{"":c},{text:d}],click_event:{action:run_command,command:/e}}]}})");
}

TEST(ContentsUpgrade, MovesAnOldItemsDamageIntoItsNameOrItsTag) {
    for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
             {"{id:35s,Damage:14s}", "{id:minecraft:red_wool}"},
             {"{id:minecraft:dye,Damage:4s}", "{id:minecraft:lapis_lazuli}"},
             {"{id:minecraft:anvil,Damage:2s}", "{id:minecraft:damaged_anvil}"},
             {"{id:minecraft:grass,Damage:0s}", "{id:minecraft:grass_block}"},
             {"{id:minecraft:wooden_door}", "{id:minecraft:oak_door}"},
             {"{id:358s,Damage:20s}", "{id:minecraft:filled_map,tag:{map:20}}"},
             {"{id:373s,Damage:16421s}", "{id:minecraft:splash_potion,tag:{Potion:minecraft:strong_healing}}"},
             {"{id:minecraft:spawn_egg,tag:{EntityTag:{id:LavaSlime}}}", "{id:minecraft:magma_cube_spawn_egg}"},
             {"{id:276s,Damage:30s,tag:{ench:[{id:16s,lvl:5s}],display:{Name:A,Lore:[B]}}}",
              "{id:minecraft:diamond_sword,tag:{Damage:30,Enchantments:[{id:minecraft:sharpness,lvl:5s}],"
              R"(display:{Name:'{"text":"A"}',Lore:['{"text":"B"}']}}})"}}) {
        expect_item_upgrade(before, in_numbers, in_1_20_4, after);
    }
}

constexpr std::string_view box_with_sword =
    R"({Slot:3b,id:minecraft:shulker_box,Count:1b,tag:{BlockEntityTag:{id:minecraft:shulker_box,Items:[)"
    R"({Slot:5b,id:minecraft:iron_sword,Count:1b,tag:{Damage:7,mine:1b,display:{Name:'"A"'},)"
    R"(Enchantments:[{id:minecraft:sweeping,lvl:2s}]}},{Slot:6b,id:minecraft:grass_path,Count:9b}]}}})";

TEST(ContentsUpgrade, GivesItemsComponentsAtEveryDepth) {
    const auto box = [](std::string_view details) {
        return fmt::format(R"({{Slot:3b,id:minecraft:shulker_box,count:1,components:{{"minecraft:container":[)"
                           R"({{slot:5,item:{{id:minecraft:iron_sword,count:1,components:{{"minecraft:damage":7,)"
                           R"("minecraft:custom_data":{{mine:1b}},{}}}}}}},)"
                           R"({{slot:6,item:{{id:minecraft:dirt_path,count:9}}}}]}}}})",
                           details);
    };
    const std::string with_json =
        box(R"("minecraft:custom_name":'"A"',"minecraft:enchantments":{levels:{"minecraft:sweeping_edge":2}})");
    const std::string with_tags =
        box(R"("minecraft:custom_name":A,"minecraft:enchantments":{"minecraft:sweeping_edge":2})");
    expect_item_upgrade(box_with_sword, in_1_15, in_1_21, with_json);
    expect_item_upgrade(box_with_sword, in_1_15, in_1_21_5, with_tags);
    expect_item_upgrade(with_json, in_1_21, in_1_21_5, with_tags);
}

TEST(ContentsUpgrade, KeepsBooksAndRockets) {
    expect_item_upgrade("{id:387s,tag:{title:T,author:A,pages:[one]}}", in_numbers, in_1_21_5,
                        R"({id:minecraft:written_book,components:{"minecraft:written_book_content":)"
                        "{title:{raw:T},author:A,pages:[{raw:{text:one}}]}}}");
    expect_item_upgrade("{id:401s,tag:{Fireworks:{Flight:2b,Explosions:[{Type:2b,Colors:[I;255]}]}}}", in_numbers,
                        in_1_21,
                        R"({id:minecraft:firework_rocket,components:{"minecraft:fireworks":)"
                        "{flight_duration:2b,explosions:[{shape:star,colors:[I;255]}]}}}");
}

TEST(ContentsUpgrade, KeepsPatternsOwnersAndSpawnedMobs) {
    constexpr std::string_view banner = "{id:Banner,Base:4,Patterns:[{Pattern:cre,Color:1}]}";
    expect_upgrade(banner, in_numbers, in_1_20_4, "{id:minecraft:banner,Patterns:[{Pattern:cre,Color:14}]}");
    expect_upgrade(banner, in_numbers, in_1_21,
                   "{id:minecraft:banner,patterns:[{pattern:minecraft:creeper,color:red}]}");
    expect_upgrade(
        "{id:Skull,Rot:1b,Owner:{Name:Ann,Id:00000001-0000-0002-ffff-ffff00000010,Properties:{textures:[{Value:V}]}}}",
        in_numbers, in_1_21,
        "{id:minecraft:skull,profile:{name:Ann,id:[I;1,2,-1,16],properties:[{name:textures,value:V}]}}");
    expect_upgrade("{id:MobSpawner,EntityId:PigZombie,SpawnPotentials:[{Type:CaveSpider,Weight:3}]}", in_numbers,
                   in_1_20_4,
                   "{id:minecraft:mob_spawner,SpawnData:{entity:{id:minecraft:zombified_piglin}},"
                   "SpawnPotentials:[{weight:3,data:{entity:{id:minecraft:cave_spider}}}]}");
}

TEST(ContentsUpgrade, SaysWhatIsLeftInAnOldForm) {
    expect_item_upgrade("{id:5000s,Damage:1s}", in_numbers, in_1_20_4, "{id:5000s,Damage:1s}", false);
    expect_item_upgrade("{id:minecraft:bow,tag:{CanDestroy:[stone]}}", in_1_20_4, in_1_21,
                        R"({id:minecraft:bow,components:{"minecraft:custom_data":{CanDestroy:[stone]}}})", false);
    expect_upgrade("{id:mod:box,Items:[{Count:1b}]}", in_1_20_4, in_1_21, "{id:mod:box,Items:[{Count:1b}]}", false);
    expect_upgrade("{id:mod:box,Items:[{Count:1b}]}", in_1_15, in_1_20_4, "{id:mod:box,Items:[{Count:1b}]}");
}

TEST(ContentsUpgrade, PassesOnTagsOfTheWrongKind) {
    constexpr std::string_view odd =
        "{id:minecraft:chest,CustomName:5,Patterns:x,SpawnData:[1],Lock:2b,Book:3,Items:[{id:[a],Count:x,tag:7}]}";
    EXPECT_EQ(upgrade_of(odd, in_numbers, in_1_21_5).payload, testing::nbt::payload_from(odd));
}

TEST(ContentsUpgrade, PassesOnWhatIsPastItsLimits) {
    const std::string nested = std::string(9000, '[') + std::string(9000, ']');
    for (const auto& [contents, to] : std::vector<std::pair<std::string, std::int32_t>>{
             {fmt::format("{{id:Chest,CustomName:'{}'}}", std::string(65'535, 'a')), in_1_21},
             {fmt::format("{{id:Chest,Items:{}}}", nested.substr(8900, 200)), in_1_21},
             {fmt::format(R"({{id:Sign,Text1:'["",{}]'}})", nested), in_1_21_5}}) {
        const UpgradedContents result = upgrade_of(contents, in_numbers, to);
        EXPECT_TRUE(result.payload == testing::nbt::payload_from(contents));
        EXPECT_FALSE(result.is_whole);
    }
}

TEST(ContentsUpgrade, RewordsContentsUpToEachLimitAndNoFurther) {
    using namespace testing::nbt;
    const std::string id = tag(8, "id", number(5, 2) + "Chest");
    const auto bytes = [&](int count) {
        const auto filler = count - std::ssize(id) - 9;
        return tag(7, "a", number(filler, 4) + std::string(filler, ' '));
    };
    const auto tags = [](int count) { return tag(9, "a", '\1' + number(count - 3, 4) + std::string(count - 3, ' ')); };
    const auto levels = [](int count) { return testing::repeated(tag(10, "a", ""), count) + std::string(count, '\0'); };
    const auto is_reworded = [&](const std::string& more) {
        const std::string payload = id + more + '\0';
        const UpgradedContents result = upgraded_contents(Nbt::compound_of(payload), in_numbers, in_1_21);
        EXPECT_EQ(result.is_whole, result.payload != payload);
        return result.is_whole;
    };
    EXPECT_TRUE(is_reworded(bytes(4 << 20)));
    EXPECT_FALSE(is_reworded(bytes((4 << 20) + 1)));
    EXPECT_TRUE(is_reworded(tags(262'144)));
    EXPECT_FALSE(is_reworded(tags(262'145)));
    EXPECT_TRUE(is_reworded(levels(64)));
    EXPECT_FALSE(is_reworded(levels(65)));
}

/// Tags with names that the upgrade knows, in any place and of any kind.
std::string random_contents(std::mt19937& random, int depth) {
    static const std::vector<std::string_view> names{
        "id",       "Items",     "tag",          "display",    "Name",           "Lore",      "pages",
        "author",   "Base",      "Patterns",     "Text1",      "BlockEntityTag", "EntityTag", "SkullOwner",
        "Damage",   "ench",      "Properties",   "components", "Fireworks",      "Explosion", "SpawnPotentials",
        "Type",     "Bees",      "container",    "item",       "lore",           "Lock",      "enchantments",
        "textures", "FlowerPos", "Enchantments", "Owner"};
    static const std::vector<std::string_view> values{"1b", "383s", "425", "Skull", "Sign", "'{}'", "[I;1]", "[]"};
    const auto kind = depth == 0 ? 2 : depth > 4 ? 0 : random() % 4;
    if (kind == 0) {
        return std::string(values[random() % values.size()]);
    }
    if (kind == 1) {
        return "[" + random_contents(random, depth + 1) + "]";
    }
    std::string text = "{";
    for (int child = 0; child < 5; ++child) {
        text.append(names[random() % names.size()]).append(":");
        text.append(random_contents(random, depth + 1)).append(",");
    }
    return text + "}";
}

TEST(ContentsUpgrade, GivesWellFormedTagsForAnyTags) {
    std::mt19937 random(7);
    for (int round = 0; round < 300; ++round) {
        const std::string contents = random_contents(random, 0);
        const std::string payload = upgrade_of(contents, in_numbers, in_1_21_5).payload;
        ASSERT_EQ(Nbt::compound_of(payload).payload().size(), payload.size()) << contents;
    }
}

TEST(MinecraftVersions, KnowTheFirstReleaseOfAName) {
    for (const auto& [name, version] : std::vector<std::pair<std::string, std::int32_t>>{{"crafting_table", 1519},
                                                                                         {"red_nether_bricks", 1519},
                                                                                         {"soul_sand", 1519},
                                                                                         {"mod:cherry_log", 1519},
                                                                                         {"potted_bamboo", 1952},
                                                                                         {"twisting_vines", 2566},
                                                                                         {"light", 2724},
                                                                                         {"bamboo_planks", 3463},
                                                                                         {"tuff_bricks", 3953},
                                                                                         {"iron_chain", 4554}}) {
        EXPECT_EQ(first_version_with({name}), version) << name;
    }
}

TEST(MinecraftVersions, RewordAStateOnlyAcrossTheVersionThatChangedIt) {
    for (const auto& [before, from, after] : std::vector<std::tuple<std::string, int, std::string>>{
             {"stone_slab[type=top]", 1631, "smooth_stone_slab[type=top]"},
             {"stone_slab[type=top]", 1952, "stone_slab[type=top]"},
             {"chain[waterlogged=true]", 2566, "iron_chain[waterlogged=true,axis=y]"},
             {"cauldron[level=2]", 2566, "water_cauldron[level=2]"},
             {"jigsaw[facing=east]", 2225, "jigsaw[orientation=east_up]"},
             {"redstone_wire[east=up,north=none,south=none,west=none]", 2225,
              "redstone_wire[east=up,north=none,south=none,west=side]"},
             {"oak_leaves", 2225, "oak_leaves"},
             {"creaking_heart[active=true]", 4189, "creaking_heart[creaking_heart_state=awake]"}}) {
        EXPECT_EQ(upgraded(MinecraftState::parse("minecraft:" + before), from, 4554).text(), "minecraft:" + after);
    }
}

}  // namespace
}  // namespace fieldstone::formats
