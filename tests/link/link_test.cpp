#include "link/link.h"

#include <random>

#include <gmock/gmock.h>

#include "base/weather_changes.h"
#include "fieldstone/image.h"
#include "fieldstone/region.h"
#include "link/link_data.h"
#include "link/url_text.h"
#include "recipe/climate.h"
#include "store/compression.h"
#include "support/process.h"
#include "support/temporary_folder.h"

namespace fieldstone::link {
namespace {

using ::testing::HasSubstr;

constexpr Box yard{{-40, -8, -40}, {39, 39, 39}};

Site site_of_link(std::string_view link) {
    return open_link(link, {}).site;
}

std::string fault_of_link(std::string_view link) {
    try {
        std::ignore = site_of_link(link).terrain();
        return "no fault";
    } catch (const Error& error) {
        return error.what();
    }
}

std::uint64_t hash_in(const Site& site, const Box& box = yard) {
    return census_of(site.region(box)).hash;
}

MadeLink link_to(const Site& site) {
    return make_link({site.recipe(), site.region({}).edits, site.remembered_player(), site.clock().moment});
}

class Links : public ::testing::Test {
protected:
    Site begin(const Recipe& recipe) { return Site::begin(recipe, folder.path()); }

    testing::TemporaryFolder folder;
};

TEST_F(Links, CarryTheRecipeItsValuesTheBuildingsTheViewAndTheTime) {
    Recipe recipe = Recipe::built_in("island");
    recipe.set_seed(-9'007'199'254'740'993);
    recipe.set("sea", "20");
    Site site = begin(recipe);
    site.run("sphere 0,20,0 9 #12ab34");
    site.run("fill -3,0,-3:3,30,3 air");
    site.run("set 1000000000,-1000000000,5 gold");
    site.remember_player({.feet = {-3.25, 70, 1e9}, .yaw = -120.5, .pitch = 12, .is_flying = false});
    site.set_clock({{.hours = 17.5, .season = Season::winter}});

    const MadeLink made = link_to(site);
    EXPECT_FALSE(made.lacks_buildings);
    const Site opened = site_of_link("https://example.org/play/" + made.fragment);
    EXPECT_EQ(opened.recipe().text_with_values(), recipe.text_with_values());
    EXPECT_EQ(hash_in(opened), hash_in(site));
    constexpr BlockPos far{1'000'000'000, -1'000'000'000, 5};
    EXPECT_EQ(census_of(opened.region({far, far})).blocks.count("gold"), 1);
    EXPECT_EQ(opened.remembered_player(), site.remembered_player());
    EXPECT_EQ(opened.clock().moment, site.clock().moment);
}

TEST_F(Links, CarryTheWeatherTheMoonAndTheLensUnlessThoseAreTheDefaults) {
    Sight sight{.recipe = Recipe::built_in("flat"), .moment = Moment()};
    EXPECT_THAT(make_link(sight).fragment, HasSubstr("&time=10:00&season=summer&data="));
    EXPECT_FALSE(open_link(make_link(sight).fragment, {}).lens);

    sight.moment = Moment{.day = 6, .weather = WeatherLevels::of(WeatherKind::snow)};
    sight.lens = {.field_of_view = 32.5, .roll = -12, .exposure = 0.75};
    const LinkedWorld opened = open_link(make_link(sight).fragment, {});
    EXPECT_EQ(opened.site.clock(), (WorldClock{.moment = {.day = 6, .weather = WeatherLevels::of(WeatherKind::snow)},
                                               .weather = WeatherKind::snow}));
    EXPECT_EQ(opened.lens, sight.lens);

    EXPECT_THAT(fault_of_link("#world=flat&weather=rainy"), HasSubstr("did you mean 'rain'?"));
    EXPECT_THAT(fault_of_link("#world=flat&moon=ful"), HasSubstr("did you mean 'full'?"));
    EXPECT_THAT(fault_of_link("#world=flat&fov=180"), HasSubstr("fov must be a number from 1 to 150"));
    EXPECT_THAT(fault_of_link("#world=flat&exposure=nan"), HasSubstr("exposure must be a number"));
}

TEST_F(Links, ShowTheWeatherThatWasSeenWhateverTheClimateGives) {
    const Recipe recipe = Recipe::parse("version = 2\nterrain.solid = 'y < 0'\nsky.climate = { clear = 1, rain = 1 }");
    const WeatherLevels rain = WeatherLevels::of(WeatherKind::rain);
    int left_to_climate = 0;
    for (int day = 0; day < 12; ++day) {
        const Moment seen{.day = day / 2, .weather = day % 2 == 0 ? rain : WeatherLevels()};
        const WorldClock opened = site_of_link(make_link({.recipe = recipe, .moment = seen}).fragment).clock();
        EXPECT_EQ(opened.moment, seen);
        left_to_climate += opened.weather ? 0 : 1;
    }
    EXPECT_EQ(left_to_climate, 6);
}

TEST_F(Links, KeepAChosenWeatherThatTheClimateHasToo) {
    const Sight sight{.recipe = Recipe::built_in("flat"), .moment = Moment(), .is_weather_chosen = true};
    EXPECT_EQ(site_of_link(make_link(sight).fragment).clock().weather, WeatherKind::clear);
}

TEST_F(Links, LeaveTheWeatherToTheClimateOnAnyDayAndAtTheEndOfASpell) {
    const Recipe recipe = Recipe::parse("version = 2\nterrain.solid = 'y < 0'\nsky.climate = { clear = 1, rain = 1 }");
    for (int day = 5; day < 25; ++day) {
        const Moment seen = with_weather_settled({{.hours = 23.999, .day = day}}, recipe::climate_of(recipe)).moment;
        const WorldClock opened = site_of_link(make_link({.recipe = recipe, .moment = seen}).fragment).clock();
        EXPECT_EQ(opened.weather, std::nullopt) << day;
        EXPECT_EQ(opened.moment.day, day);
        EXPECT_EQ(opened.moment.weather, seen.weather) << day;
    }
    EXPECT_EQ(site_of_link("#world=flat&day=17&moon=new").clock().moment.day, 20);
    EXPECT_THAT(fault_of_link("#world=flat&day=-1"), HasSubstr("day must be a whole number from 0"));
}

/// Whatever else changes, this text must give these blocks.
TEST_F(Links, OfVersion1OpenForGood) {
    const Site site = site_of_link(
        "#v=1&seed=7&set=floor=0&time=10:00&season=summer&data=KLUv_WSKH-0DAKLGFhlQtQ7jDNxfzET6Q8bMriuMdtCQYC"
        "bVuEEyBAdvecpLjIGZoVklgQMG2BV3nhXvQ3LWi0wSWhsrt715H4P0x5P0B_N-tCa8rr1va50Rcim0kHLK-1OV18brYeYKAG2GgO"
        "NLAkAPAAOjAuomzKdbAMNA4odDAO7ns6oyc0SBKQ");
    EXPECT_EQ(census_of(site.region({{0, -1, 0}, {3, 3, 3}})).blocks,
              (decltype(Census::blocks){{"#102030", 1}, {"air", 51}, {"gold", 12}, {"stone", 16}}));
    EXPECT_EQ(site.recipe().seed(), 7);
    EXPECT_EQ(site.recipe().parameter("floor").value, 0);
}

TEST_F(Links, CarryShapedBlocksAndTurnedCubes) {
    Site site = begin(Recipe::built_in("flat"));
    site.run("fill 0,0,0:3,0,3 #12ab34_fence[waterlogged=true]");
    site.run("set 0,5,0 log[axis=z]");
    EXPECT_EQ(hash_in(site_of_link(link_to(site).fragment)), hash_in(site));
}

TEST_F(Links, CarryARecipesPicture) {
    Image picture({4, 4});
    picture.at(1, 2) = {200, 200, 200, 255};
    picture.save_png(folder / "hill.png");
    const Site site = begin(Recipe::load(folder / "hill.png"));
    std::filesystem::remove(folder / "hill.png");
    EXPECT_EQ(hash_in(site_of_link(link_to(site).fragment)), hash_in(site));
}

TEST_F(Links, LeaveOutAllTheBuildingsIfTheyDoNotFitAndSaySo) {
    for (const char* command : {"sculpt 0,0,0:95,63,95 stone hash(x, y, z) < 0.5", "fill 0,0,0:639,383,639 stone"}) {
        Site site = begin(Recipe::built_in("flat"));
        site.run(command);
        const MadeLink made = link_to(site);
        EXPECT_TRUE(made.lacks_buildings) << command;
        EXPECT_FALSE(site_of_link(made.fragment).has_edits()) << command;
    }
}

TEST_F(Links, AreNotMadeOfARecipeThatDoesNotFit) {
    std::mt19937 random(1);
    std::string text = Recipe::built_in("flat").text() + "\n# ";
    std::generate_n(std::back_inserter(text), 60'000, [&] { return static_cast<char>('a' + random() % 26); });
    EXPECT_THAT([&] { std::ignore = make_link({Recipe::parse(text)}); },
                ::testing::ThrowsMessage<Error>(HasSubstr("send the save")));
}

TEST_F(Links, TakeAFormulaAsItIsEncodedOrAsItIsTyped) {
    const std::uint64_t expected =
        hash_in(site_of_link("#formula=y%20%3C%202%20%2B%20x%20%25%205%20%26%26%20z%20%3E%200&seed=3"));
    for (const char* link :
         {"#seed=3&formula=y < 2 + x % 5 && z > 0", " index.html#v=1&seed=3&formula=y%3c2+x%%205&&z%3e0\n"}) {
        EXPECT_TRUE(is_link(link)) << link;
        EXPECT_EQ(hash_in(site_of_link(link)), expected) << link;
    }
    EXPECT_NE(hash_in(site_of_link("#formula=z<0&up=z")), hash_in(site_of_link("#formula=z<0")));
}

TEST_F(Links, AreToldFromFormulasAndPaths) {
    for (const char* text : {"y < 0", "# a comment\ny < 0", "my#1.fsw", "#ff0000", "fieldstone://host", "island"}) {
        EXPECT_FALSE(is_link(text)) << text;
    }
}

TEST_F(Links, ReadNoFile) {
    const std::string file = folder / "private.png";
    Image({4, 4}).save_png(file);
    const std::string formula = "y < image(\"" + file + "\", x, z)";
    EXPECT_NO_THROW(std::ignore = Terrain(Recipe::from_formula(formula, "")));
    EXPECT_THAT(fault_of_link("#formula=" + percent_encoded(formula)), HasSubstr("private.png"));
    const std::string text = Recipe::from_formula(formula).text();
    EXPECT_THAT(fault_of_link("#v=1&data=" + encode_data({text}).value_or("")), HasSubstr("private.png"));
}

TEST_F(Links, WithAFaultGetItsCause) {
    const std::string whole = make_link({Recipe::built_in("flat")}).fragment;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"https://example.org/", "no world in it"},
        {"#v=1&seed=4", "exactly one of"},
        {"#world=flat&formula=y<0", "exactly one of"},
        {"#world=flat&seed=1&seed=2", "'seed' twice"},
        {"#v=2&colour=red&data=AA", "newer Fieldstone"},
        {"#world=flta", "did you mean 'flat'"},
        {"#world=flat&seed=1.5", "seed must be a whole number"},
        {"#world=flat&at=0,1e99,0", "at must be a position"},
        {"#world=flat&at=0,nan,0", "at must be a position"},
        {"#world=flat&look=0,91", "look must be"},
        {"#world=island&set=sea", "NAME=VALUE"},
        {"#world=island&set=sea=9000", "sea"},
        {whole.substr(0, whole.size() - 5), "cut off"},
        {whole + ").", "does not belong"},
        {"#v=1&data=" + to_base64(store::compress(std::string(most_data_bytes + 1, 'a'))), "damaged"},
        {"#formula=" + std::string(longest_link, 'x'), "32,000 characters"},
    };
    for (const auto& [link, cause] : cases) {
        EXPECT_THAT(fault_of_link(link), HasSubstr(cause)) << link.substr(0, 80);
    }
}

TEST_F(Links, WithChangedDataOpenOrAreRefusedAndNothingElse) {
    Site site = begin(Recipe::parse("version = 2\nterrain.solid = 'y < 0'"));
    site.run("fill 0,0,0:31,31,31 gold");
    site.run("fill 32,0,0:40,3,3 glass");
    const std::string fragment = link_to(site).fragment;
    const std::string bytes = store::decompress(from_base64(fragment.substr(fragment.rfind('=') + 1)), most_data_bytes);
    std::mt19937 random(7);
    int refused = 0;
    for (int trial = 0; trial < 200; ++trial) {
        std::string changed = bytes;
        changed[random() % 130] = static_cast<char>(random());
        refused += fault_of_link("#v=1&data=" + to_base64(store::compress(changed))) != "no fault" ? 1 : 0;
    }
    EXPECT_GT(refused, 100);
    EXPECT_LT(refused, 200);
}

TEST(UrlText, GivesBackAnyBytes) {
    std::mt19937 random(3);
    for (std::string bytes; bytes.size() < 70; bytes += static_cast<char>(random())) {
        EXPECT_EQ(from_base64(to_base64(bytes)), bytes);
        EXPECT_EQ(percent_decoded(percent_encoded(bytes)), bytes);
    }
    EXPECT_EQ(to_base64("\xfb\xff"
                        "foo"),
              "-_9mb28");
}

TEST_F(Links, AreMadeAndOpenedByTheProgramWhichKeepsNoSaveUntilSomethingIsBuilt) {
    const auto said = [&](std::vector<std::string> arguments) {
        const testing::Outcome outcome =
            testing::run_fieldstone(std::move(arguments), {"XDG_DATA_HOME=" + folder / "data"});
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return outcome.output;
    };
    const auto probe = [&](const std::string& world) {
        return said({"probe", world, "--box=-9,-9,-9:9,9,9", "--json"});
    };
    said({"new", folder / "hut.fsw", "--from", "flat"});
    said({"edit", folder / "hut.fsw", "fill 0,0,0:2,2,2 gold"});
    const std::string link = said({"link", folder / "hut.fsw", "--page", "https://example.org/a/#old"});
    EXPECT_THAT(link, ::testing::StartsWith("https://example.org/a/#v=1&"));
    EXPECT_EQ(probe(link), probe(folder / "hut.fsw"));
    said({"new", folder / "copy.fsw", "--from", link});
    said({"check", folder / "copy.fsw"});
    EXPECT_EQ(probe(folder / "copy.fsw"), probe(link));
    EXPECT_FALSE(std::filesystem::exists(folder / "data"));

    said({"edit", link, "set 0,0,0 air", "undo"});
    EXPECT_EQ(probe(folder / "data/fieldstone/saves/flat.fsw"), probe(link));
}

}  // namespace
}  // namespace fieldstone::link
