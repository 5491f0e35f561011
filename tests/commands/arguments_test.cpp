#include <gmock/gmock.h>

#include "base/boxes.h"
#include "commands/parsing.h"
#include "support/errors.h"

namespace fieldstone {
namespace {

using ::testing::HasSubstr;

CommandArguments with_comments(std::string_view text) {
    CommandArguments words(text);
    words.allow_comment();
    return words;
}

TEST(TypedArguments, CornersMayHaveSpacesOrCommas) {
    for (const char* const text :
         {"0 1 -2 3 4 5 sand", "0 1 -2:3 4 5 sand", "0 1 -2 : 3\t4  5 sand", "0,1,-2:3 4 5 sand", "0 1 -2:3,4,5 sand",
          "0 1 -2 3, 4, 5 sand", "0,1,-2 3 4 5 sand", "~ ~1 ~-2 ~3 4 5 sand"}) {
        CommandArguments words(text, {.here = BlockPos{}});
        EXPECT_EQ(to_text(words.box()), "0,1,-2:3,4,5") << text;
        EXPECT_EQ(words.block().name(), "sand") << text;
    }
    EXPECT_THAT(testing::error_of([] { return CommandArguments("1 2 3 4 5 sand").box(); }), HasSubstr("second corner"));
    EXPECT_THAT(testing::error_of([] { return CommandArguments("1 2 sand").position(); }), HasSubstr("not a position"));
    EXPECT_THAT(testing::error_of([] { return CommandArguments("1 2 1e10").position(); }),
                HasSubstr("outside the world"));
}

TEST(TypedArguments, OnlyAPositionCountsAsOne) {
    for (const char* const text : {"1 2 3", "1 2 3 90", "~ ~ ~", "1,2,3", "~,~,~ 5", "1 2 3:4 5 6"}) {
        EXPECT_TRUE(CommandArguments(text).has_position_next()) << text;
    }
    for (const char* const text : {"", "90", "5 stone", "5 2", "5 2 0.5", "5 2 70%sand,30%dirt", "70%sand,30%dirt",
                                   "sand,dirt", "gradient:#000,#fff", "5 2 1,2,3", "5 2 1 ,2,3", "5 2 # 3"}) {
        EXPECT_FALSE(CommandArguments(text).has_position_next()) << text;
    }
}

TEST(TypedArguments, APatternIsOneWord) {
    for (const std::string word : {"70%marble, 30%slate", "gradient:a,b", "gradient: #000, #fff", "70%#fff,30%#000",
                                   "a_slab[ type = top ], b_slab[ type = top ]"}) {
        EXPECT_EQ(with_comments(word + " #note").peek(), word);
    }
}

TEST(TypedArguments, ACommentEndsThemButAColourIsNone) {
    for (const char* const text : {"# one block", "#note", "#", "#1"}) {
        EXPECT_TRUE(with_comments(text).is_at_end()) << text;
    }
    for (const char* const text : {"#fff", "#FF8800 # orange", "#f00_slab", "#000,#fff"}) {
        EXPECT_FALSE(with_comments(text).is_at_end()) << text;
    }
    EXPECT_THAT(testing::error_of([] { return with_comments("#ffg").block(); }), HasSubstr("'#ffg' is not a colour"));
    EXPECT_THAT(testing::error_of([] { return with_comments("# stone").block(); }), HasSubstr("a block is missing"));
    EXPECT_EQ(with_comments("tint #fff  # white").rest("text"), "tint #fff");
    EXPECT_EQ(with_comments("'a # b.toml' # mine").rest("text"), "a # b.toml");
}

TEST(TypedArguments, AProgramsOwnCommandKeepsEveryHashThatItAsksFor) {
    CommandArguments words("#general we are # 1");
    EXPECT_FALSE(words.is_at_end());
    EXPECT_EQ(words.word("a channel"), "#general");
    EXPECT_EQ(words.rest("text"), "we are # 1");
    EXPECT_NO_THROW(CommandArguments("# not asked for").finish());
}

TEST(TypedBlocks, AShortColourDoublesItsDigits) {
    EXPECT_EQ(commands::parse_block("#F80"), Block::coloured(0xff8800));
    EXPECT_EQ(commands::parse_block("#f00_slab[type=top]"), Block::named("#ff0000_slab[type=top]"));
    EXPECT_THAT(testing::error_of([] { return commands::parse_block("#ffff"); }), HasSubstr("three or six"));
}

TEST(TypedBlocks, MinecraftsNamesGiveOurBlocks) {
    const Block east = Block::named("planks_stairs[facing=east]");
    EXPECT_EQ(commands::parse_block("Minecraft:Stone"), blocks::stone);
    EXPECT_EQ(commands::parse_block("minecraft:air"), blocks::air);
    EXPECT_EQ(commands::parse_block("minecraft:oak_stairs[ facing=east ]"), east);
    EXPECT_EQ(commands::parse_block("minecraft:oak_log[axis=x]"), Block::named("log[axis=x]"));
    EXPECT_TRUE(commands::parse_block_filter("minecraft:oak_stairs").matches(east));
    EXPECT_TRUE(commands::parse_block_filter("minecraft:oak_stairs[facing=east]").matches(east.with("half", "top")));
    EXPECT_FALSE(commands::parse_block_filter("minecraft:oak_stairs[facing=west]").matches(east));
    for (const char* const name : {"minecraft:stoen", "minecraft:", "minecraft:cheese_stairs"}) {
        EXPECT_THAT(testing::error_of([&] { return commands::parse_block(name); }), HasSubstr("unknown block")) << name;
    }
    EXPECT_THAT(testing::error_of([] { return commands::parse_block("minecraft:oak_stairs[facing=est]"); }),
                HasSubstr("'est'"));
}

}  // namespace
}  // namespace fieldstone
