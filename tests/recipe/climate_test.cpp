#include "recipe/climate.h"

#include <gmock/gmock.h>

#include "fieldstone/region.h"
#include "support/errors.h"

namespace fieldstone::recipe {
namespace {

Recipe recipe_in_climate(const std::string& climate) {
    return Recipe::parse("version = 2\nseed = 9\nterrain.solid = 'y < 9 * perlin2(x / 9, z / 9)'\nsky.climate = " +
                         climate);
}

TEST(AClimate, IsOneKindOrSharesAndChangesNoBlock) {
    EXPECT_EQ(climate_of(recipe_in_climate("'rain'")), (WeatherClimate{{0, 0, 0, 1, 0}, 9}));
    const Terrain mixed(recipe_in_climate("{ snow = 0.5, clear = 2 }"));
    EXPECT_EQ(mixed.sky().climate, (WeatherClimate{{2, 0, 0, 0, 0.5}, 9}));
    constexpr Box box{{-16, -16, -16}, {15, 15, 15}};
    EXPECT_EQ(census_of(Region{mixed, box}).hash, census_of(Region{Terrain(recipe_in_climate("'clear'")), box}).hash);
}

TEST(AClimate, IsClearInEveryBuiltInWorld) {
    for (const std::string& name : Recipe::built_in_names()) {
        EXPECT_EQ(climate_of(Recipe::built_in(name)).shares, WeatherClimate().shares) << name;
    }
}

TEST(AClimate, ThatIsWrongIsRefusedWithItsPlaceAndACure) {
    for (const auto& fault : std::to_array<std::pair<const char*, const char*>>({
             {"'rainy'", "recipe:4:15: unknown weather 'rainy'; did you mean 'rain'?"},
             {"{ snwo = 1 }", "recipe:4:17: unknown weather 'snwo'; did you mean 'snow'?"},
             {"{ rain = -1 }", "the share of 'rain' must be from 0 to"},
             {"{ rain = 'often' }", "'rain' must be a number"},
             {"{ rain = 0 }", "needs a share above 0"},
             {"{}", "needs a share above 0"},
             {"['rain']", "such as { clear = 3, rain = 1 }"},
         })) {
        EXPECT_THAT(testing::error_of([&] { return recipe_in_climate(fault.first); }),
                    ::testing::HasSubstr(fault.second));
    }
}

}  // namespace
}  // namespace fieldstone::recipe
