#include <gmock/gmock.h>

#include "fieldstone/terrain.h"
#include "support/errors.h"

namespace fieldstone {
namespace {

using testing::error_of;
using ::testing::HasSubstr;
using testing::repeated;
using ::testing::StartsWith;

const std::string plain = "version = 1\n[terrain]\nsolid = 'y < 0'\n";

const std::string with_parameters = R"toml(version = 1
[params]
sea = { value = 32, min = 0, max = 96, step = 1, keys = ["-", "="] }
invert = false
shape = { value = "slab", choices = ["slab", "half-slab"] }
[terrain]
solid = "(y < if(shape == 'slab', sea, sea / 2)) != invert"
)toml";

std::string fault_in(const std::string& text) {
    return error_of([&] { return Terrain(Recipe::parse(text, "w.toml")); });
}

std::uint64_t solid_in_column(const Recipe& recipe) {
    return Terrain(recipe).census({{0, 0, 0}, {0, 99, 0}}).solid;
}

TEST(Recipe, AFaultShowsFileLineColumnCaretAndSuggestion) {
    EXPECT_EQ(fault_in("version = 1\n[params]\noctaves = 3\n[terrain]\nsolid = \"y < fbm2(x, z, ocatves)\"\n"),
              "w.toml:5:25: unknown name 'ocatves'; did you mean 'octaves'?\n"
              "  solid = \"y < fbm2(x, z, ocatves)\"\n"
              "                          ^");
    EXPECT_EQ(error_of([] { return Terrain(Recipe::from_formula("y < π × q")); }),
              "formula:1:9: unknown name 'q'; give it a value first, as in: q = 2; ...\n  y < π × q\n          ^");
}

TEST(Recipe, PlacesAreRightInEveryKindOfString) {
    const std::string start = "version = 1\n[terrain]\nsolid = ";
    EXPECT_THAT(fault_in(start + "'π² < oops'"), StartsWith("w.toml:3:15:"));
    EXPECT_THAT(fault_in(start + R"("\u03c0\t< oops")"), StartsWith("w.toml:3:20:"));
    EXPECT_THAT(fault_in(start + "'''\r\ny <\r\n  oops'''"), StartsWith("w.toml:5:3:"));
    EXPECT_THAT(fault_in(start + "\"\"\"y < \\\n     oops\"\"\""), StartsWith("w.toml:4:6:"));
    EXPECT_THAT(fault_in("\xef\xbb\xbfterrain = { solid = 'oops' }\nversion = 1"), StartsWith("w.toml:1:22:"));
    EXPECT_LT(fault_in(start + "'" + repeated("y + ", 5000) + "oops" + repeated(" + y", 5000) + "'").size(), 400);
}

TEST(Recipe, WritesItsValuesIntoItsTextAndChangesNothingElse) {
    Recipe recipe = Recipe::parse(
        "version = 1 # é\r\nparams = { a = 1_0, b = true, c = { value = 'p', choices = ['p', 'q\"é'] } "
        "}\r\nterrain.solid = 'b'");
    EXPECT_EQ(recipe.text_with_values(), recipe.text());
    recipe.set("a", "-2.5");
    recipe.set("b", "false");
    recipe.set("c", "q\"é");
    recipe.set_seed(-4);
    EXPECT_EQ(recipe.text_with_values(),
              "version = 1 # é\r\nseed = -4\r\nparams = { a = -2.5, b = false, c = { value = \"q\\\"é\", choices = "
              "['p', 'q\"é'] } }\r\nterrain.solid = 'b'");

    Recipe again = Recipe::parse(recipe.text_with_values());
    again.set_seed(9);
    again.set("a", "1e30");
    EXPECT_EQ(Recipe::parse(again.text_with_values()).seed(), 9);
    EXPECT_EQ(Recipe::parse(again.text_with_values()).parameters()[0].value, 1e30);
}

TEST(Recipe, AnEditKeepsTheValuesThatItDoesNotTouch) {
    const auto text = [](const std::string& parameters) { return plain + "[params]\n" + parameters; };
    Recipe recipe = Recipe::parse(text("kept = 1\nedited = 1\nnarrowed = 1"));
    for (const char* name : {"kept", "edited", "narrowed"}) {
        recipe.set(name, "5");
    }
    recipe.set_seed(8);
    const Recipe edited = recipe.with_text(text("added = 7\nkept = 1\nedited = 2\nnarrowed = { value = 1, max = 3 }"));
    std::vector<double> values;
    std::ranges::transform(edited.parameters(), std::back_inserter(values), &Parameter::value);
    EXPECT_THAT(values, ::testing::ElementsAre(7, 5, 2, 1));
    EXPECT_EQ(edited.seed(), 8);
    EXPECT_EQ(recipe.with_text("seed = 3\n" + plain).seed(), 3);
}

TEST(Recipe, APeriodRepeatsNoiseLatticesAndTreesExactly) {
    for (const int period : {21, 50, 64}) {
        const Terrain terrain(
            Recipe::parse("version = 1\nterrain.solid = 'y < 6 + 4 * lattice(perlin3(x / 9, y / 9, z / 9), 4)'\n"
                          "trees = [{ spacing = 2 }, { spacing = 3, leaves = 'blossom' }, { spacing = 90, trunk = "
                          "'ice' }, { spacing = 2, leaves = 'snow' }]\n"
                          "terrain.period = " +
                          std::to_string(period)));
        const Box near{{-40, -40, -40}, {39, 39, 39}};
        const glm::ivec3 far = glm::ivec3(1'000'000'000, -1'000'000'000, 1000) / period * period;
        EXPECT_EQ(terrain.census(near).hash, terrain.census({near.min + far, near.max + far}).hash) << period;
        EXPECT_GT(terrain.census(near).blocks["blossom"], 0);
    }
}

TEST(Recipe, FaultsInTheStructureAreNamed) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {plain + "period = 2.5", "4:10: the period must be a whole number"},
        {plain + "period = 'x'", "must be the same everywhere"},
        {plain + "[sky]\nhorizon = 'blue'", "'horizon' must be a colour"},
        {plain + "[spawn]\nat = [1, 2]", "'at' must be [x, y, z]"},
        {plain + "[spawn]\nlook = [0, 91]", "from -90 to 90"},
        {plain + "[[paint]]\nblock = 'sand'\ncolour = '#ffffff'", "either a 'block' or a 'colour'"},
        {"", "1:1: a recipe needs 'version'"},
        {"version = 3\nsky = 1", "1:11: this recipe is for a newer Fieldstone"},
        {"version = 1", "a recipe needs 'terrain'"},
        {"version = 1\n[terrain]\n", "'terrain' needs 'solid'"},
        {"version = 1\n[terrain]\nsolid = y < 0", "3:9: this is not valid TOML"},
        {"version = 1\n[terrain]\nsolid = “y < 0”", "3:9: this is a curly quote"},
        {plain + "watre = 'y < 1'", "4:1: unknown key 'watre'; did you mean 'water'?"},
        {plain + "[parms]", "4:2: unknown key 'parms'; did you mean 'params'?"},
        {plain + "[[paint]]\nblock = 'snad'", "5:9: unknown block 'snad'; did you mean 'sand'?"},
        {plain + "[[paint]]\nblock = 3", "5:9: 'block' must be a text in quotes"},
        {plain + "[[trees]]\nshape = 'con'", "did you mean 'cone'?"},
        {plain + "[[trees]]\nradius = [4, 9]", "'radius' must be a whole number from 4 to 8"},
        {plain + "[params]\na = { value = 5, max = 3 }", "5 is outside the range of 'a'"},
        {plain + "[params]\na = { value = 5, mx = 3 }", "did you mean 'max'?"},
        {plain + "[params]\na = '5'", "'a' must be a number, without quotes"},
        {plain + "[params]\na = nan", "'a' must be a number"},
        {plain + "[params]\nx = 1", "'x' already has a meaning"},
        {plain + "[params]\nsea-level = 1", "'sea-level' cannot be used in a formula"},
        {plain + "[params]\na = 1\n[terms]\na = '2'", "7:1: 'a' is the name of another parameter or term"},
        {plain + "[terms]\na = 'b'\nb = 'a'", "6:6: these terms form a cycle: a -> b -> a"},
        {std::string("\xff\xfev\0", 4), "UTF-16"}};
    for (const auto& [text, expected] : cases) {
        EXPECT_THAT(fault_in(text), HasSubstr(expected));
    }
}

TEST(Recipe, WhatEditorsDoToATextIsNamed) {
    using namespace std::string_literals;
    for (const auto& [text, cause] : {std::pair("v\0e\0r\0"s, "UTF-16"),
                                      {"\0v\0e\0r"s, "UTF-16"},
                                      {"name = '\xcele'", "save the file as UTF-8"},
                                      {"version\xc2\xa0= 1", "no-break space"},
                                      {"```toml\n" + plain, "Markdown"},
                                      {"params.a = True", "lower case"},
                                      {"# a\rversion = 1\r", "CR alone"}}) {
        EXPECT_THAT(fault_in(text), HasSubstr(cause));
    }
}

TEST(Recipe, LimitsAreRefusedByName) {
    const std::string full = plain + "#" + std::string((1 << 20) - plain.size() - 1, '.');
    EXPECT_EQ(fault_in(full), "no error");
    EXPECT_THAT(fault_in(full + "."), HasSubstr("limited to 1 MiB"));
    EXPECT_THAT(fault_in(repeated("a.", 400'000) + "a = 1"), HasSubstr("nesting is limited to 200"));
    EXPECT_THAT(fault_in("a = " + repeated("[", 100'000)), HasSubstr("nested"));
    EXPECT_EQ(fault_in(plain + repeated("[[paint]]\nblock = 'sand'\n", 256)), "no error");
    EXPECT_THAT(fault_in(plain + repeated("[[paint]]\nblock = 'sand'\n", 257)), HasSubstr("limited to 256 [[paint]]"));
    EXPECT_THAT(fault_in(plain + "[terms]\nf = 'y" + repeated("+y", 15'000) + "'\n" +
                         repeated("[[paint]]\nblock = 'sand'\nwhere = 'f'\n", 20)),
                HasSubstr("limited to 200000 steps"));
}

/// On a grid these rules take more steps than the limit, but only distant terrain puts them on one.
TEST(Recipe, TreeRulesNearTheLimitOnStepsAreAccepted) {
    std::string sum = "0";
    for (int wave = 2; wave < 1102; ++wave) {
        sum += "+x*sin(y*" + std::to_string(wave) + "+z)";
    }
    std::string rules;
    for (int rule = 0; rule < 32; ++rule) {
        rules += "[[trees]]\nspacing = 64\nwhere = 't > " + std::to_string(rule) + "'\n";
    }
    EXPECT_EQ(fault_in(plain + "[terms]\nt = '" + sum + "'\n" + rules), "no error");
}

TEST(Recipe, ParametersOfEachTypeCanBeSet) {
    Recipe recipe = Recipe::parse(with_parameters);
    const Recipe untouched = recipe;
    EXPECT_EQ(recipe.parameters()[0].keys, (std::vector<std::string>{"-", "="}));
    recipe.set("sea", "40");
    EXPECT_EQ(solid_in_column(recipe), 40);
    recipe.set("shape", "half-slab");
    EXPECT_EQ(solid_in_column(recipe), 20);
    recipe.set("invert", "true");
    EXPECT_EQ(solid_in_column(recipe), 80);
    EXPECT_EQ(solid_in_column(untouched), 32);
}

TEST(Recipe, ARefusedValueSaysWhatIsAllowedAndChangesNothing) {
    Recipe recipe = Recipe::parse(with_parameters);
    const auto refusal = [&](const char* name, const char* value) {
        return error_of([&] { recipe.set(name, value); });
    };
    EXPECT_EQ(refusal("sea", "97"), "'sea' must be from 0 to 96, not 97");
    EXPECT_EQ(refusal("sea", "nan"), "'sea' must be a number, not 'nan'");
    EXPECT_EQ(refusal("see", "1"), "unknown parameter 'see'; did you mean 'sea'?");
    EXPECT_THAT(refusal("invert", "maybe"), HasSubstr("one of false, true"));
    EXPECT_THAT(refusal("shape", "ball"), HasSubstr("one of slab, half-slab"));
    EXPECT_EQ(solid_in_column(recipe), 32);
}

TEST(Recipe, ItsOwnNamesWinOverDepthAndFunctions) {
    EXPECT_EQ(solid_in_column(Recipe::parse(
                  "version = 1\nparams = { depth = 5, min = 2 }\nterrain.solid = 'y < min(depth, 9) + min'")),
              7);
}

TEST(Recipe, AFormulaBecomesARecipeThatReadsBack) {
    EXPECT_EQ(solid_in_column(Recipe::parse(Recipe::from_formula("y <\n 3²").text())), 9);
}

}  // namespace
}  // namespace fieldstone
