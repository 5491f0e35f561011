#include "formats/elevation/elevation.h"

#include <utility>

#include <gmock/gmock.h>
#include <tiff.h>

#include "formats/elevation/hole_filling.h"
#include "support/elevation_files.h"
#include "support/errors.h"
#include "support/random.h"

namespace fieldstone::formats {
namespace {

using ::testing::HasSubstr;
using testing::Heights;
using testing::mapped_tiff;
using testing::tiff_file;
using testing::TiffForm;

double hillside(int x, int y) {
    return 1000 + 4 * x + 9 * y;
}

/// The hillside, with a mark in place of a few pixels.
Heights with_hole(double mark) {
    return [=](int x, int y) { return x >= 5 && x < 9 && y >= 6 && y < 9 ? mark : hillside(x, y); };
}

double worst_error(const Elevation& land, const Heights& expected) {
    double worst = 0;
    for (int i = 0; i < land.size.x * land.size.y; ++i) {
        const double error = std::abs(land.heights.at(i) - expected(i % land.size.x, i / land.size.x));
        worst = std::isnan(error) ? 1e9 : std::max(worst, error);
    }
    return worst;
}

std::string grey_png(const Heights& heights) {
    return testing::png_file({20, 20}, [&](int x, int y, int) { return std::lround(heights(x, y)) & 0xffff; });
}

std::string elevation_fault(std::string_view name, const std::string& bytes) {
    return testing::error_of([&] { return read_elevation(name, bytes); });
}

TEST(Elevation, TilesAreToldApartByTheirColours) {
    const std::vector<Heights> lands{
        hillside,
        [](int x, int y) { return -300.5 + 17.5 * x + y; },
        [](int x, int) { return 3 + x; },
        [](int x, int y) { return 8000 + 0.5 * x * (y % 3); },
        [](int, int) { return 0; },
        [](int x, int y) { return (x * 7919 + y * 104'729) % 1500; },
    };
    for (const Heights& metres : lands) {
        for (const std::string& png : {testing::terrarium_png(40, metres), testing::mapbox_png(40, metres)}) {
            const std::optional<Elevation> land = read_real_land("a", png);
            ASSERT_TRUE(land) << metres(1, 1);
            EXPECT_EQ(worst_error(land.value_or(Elevation()), metres), 0) << metres(1, 1);
        }
    }
}

TEST(Elevation, OrdinaryPicturesAreNoRealLand) {
    const auto colour = [](int red, int green, int blue) { return red << 16 | green << 8 | blue; };
    const std::vector<Heights> pictures{
        [&](int x, int) { return colour(6 * x, 6 * x, 6 * x); },
        [&](int x, int y) { return colour(6 * x, 6 * y, 90); },
        [&](int x, int y) { return colour(100 + x, 80 + x + y, 40 + y); },  // sepia, with a tile's reds
        [&](int x, int y) { return colour(128, 100 + x, 255 - y); },
        [&](int x, int) { return colour(0, 6 * x, 0); },
        [&](int x, int) { return colour(0, 0, 6 * x); },
        [&](int x, int) { return x < 20 ? colour(100, 200, 50) : colour(150, 20, 30); },
    };
    for (const Heights& colours : pictures) {
        EXPECT_FALSE(read_real_land("a", testing::colour_png(40, colours))) << colours(1, 1);
    }
    EXPECT_THAT(elevation_fault("a", testing::colour_png(40, pictures[1])), HasSubstr("for its brightness, use image"));

    EXPECT_FALSE(read_real_land("a", grey_png(hillside)));
    EXPECT_FALSE(read_real_land("a", grey_png([](int x, int) { return 32'760 + x; })));
    EXPECT_FALSE(read_real_land("a", grey_png([](int x, int) { return std::array{0, 32'768, 65'535}[x % 3]; })));
    EXPECT_FALSE(read_real_land("a.r16", testing::raw_square(20, false, [](int x, int) { return 3000 * x; })));
    EXPECT_FALSE(read_real_land("a", tiff_file({}, [](int x, int) { return x / 20.0; })));
}

TEST(Elevation, GreyGivesItsOwnNumbers) {
    EXPECT_EQ(worst_error(read_elevation("a", grey_png(hillside)), hillside), 0);
    const Heights shades = [](int x, int y) { return 9 * x + y; };
    const std::string png = testing::colour_png(20, [&](int x, int y) { return 0x01'0101 * shades(x, y); });
    EXPECT_EQ(worst_error(read_elevation("a", png), shades), 0);
}

TEST(Elevation, EveryMarkForNoDataIsFilled) {
    const std::string transparent =
        testing::png_file({20, 20, 16, testing::PngForm::grey_alpha}, [](int x, int y, int channel) {
            return static_cast<unsigned>(channel == 0 ? with_hole(3)(x, y) : with_hole(0)(x, y));
        });
    const std::vector<std::pair<std::string, std::string>> files{
        {"a.png", grey_png(with_hole(32'768))},
        {"b.png", grey_png(with_hole(65'535))},
        {"c.png", grey_png(with_hole(-9999))},
        {"d.png", transparent},
        {"e.png", testing::terrarium_png(20, with_hole(-32'768))},
        {"f.png", testing::terrarium_png(40, with_hole(30'000))},
        {"g.png", testing::mapbox_png(20, with_hole(-10'000))},
        {"h.HGT", testing::raw_square(20, true, with_hole(-32'768))},
        {"i.r16", testing::raw_square(20, false, with_hole(32'768))},
        {"j.raw", testing::raw_square(20, false, with_hole(65'535))},
        {"k.tif", tiff_file({}, with_hole(std::nan("")))},
        {"l.tif", tiff_file({}, with_hole(-3.4e38))},
        {"m.tif", tiff_file({.texts = {{42'113, "-0.1"}}}, with_hole(-0.1))},
        {"n.tif", tiff_file({.bits = 16, .format = TiffForm::whole, .texts = {{42'113, "0"}}}, with_hole(0))},
        {"o.tif", tiff_file({.bits = 16, .format = TiffForm::signed_whole}, with_hole(-32'768))},
        {"p.tif", tiff_file({.width = 40, .height = 40, .tile = 16, .left_out_piece = 4}, hillside)},
    };
    for (const auto& [name, bytes] : files) {
        EXPECT_LT(worst_error(read_elevation(name, bytes), hillside), 0.01) << name;
    }
    const Heights shore = [](int x, int y) { return hillside(x, y) - 1050; };
    const std::string png = grey_png([&](int x, int y) { return x == 3 && y == 3 ? 32'768 : shore(x, y); });
    EXPECT_LT(worst_error(read_elevation("a", png), shore), 0.01);
}

TEST(Elevation, AnHgtsNameGivesItsLatitude) {
    const std::string bytes = testing::raw_square(11, true, hillside);
    const auto degree_in = [&](const char* name) {
        return 10.0 * read_elevation(name, bytes).spacing.value_or(glm::dvec2());
    };
    EXPECT_NEAR(degree_in("N59E010.hgt").x, 56'639, 3);
    EXPECT_NEAR(degree_in("N59E010.hgt").y, 111'404, 3);
    EXPECT_EQ(degree_in("N00E000/my s60w122.SRTMGL1.hgt"), degree_in("N59E010.hgt"));
    EXPECT_NEAR(degree_in("land.hgt").x, 111'319, 1);
    EXPECT_EQ(degree_in("N99E000.hgt"), degree_in("land.hgt"));
}

TEST(Elevation, ATiffOfAnyLayoutGivesTheSameHeights) {
    const std::vector<std::pair<TiffForm::Format, int>> types{
        {TiffForm::whole, 8},         {TiffForm::whole, 16},        {TiffForm::whole, 32}, {TiffForm::signed_whole, 8},
        {TiffForm::signed_whole, 16}, {TiffForm::signed_whole, 32}, {TiffForm::real, 32},  {TiffForm::real, 64}};
    for (const auto& [format, bits] : types) {
        const double least = format == TiffForm::whole ? 100 : format == TiffForm::real ? -20.25 : -20;
        const Heights heights = [&](int x, int y) { return least + x + 5 * y; };
        for (unsigned choices = 0; choices < 16; ++choices) {
            const auto has = [&](unsigned bit) { return (choices >> bit & 1U) != 0; };
            const TiffForm form{.bits = bits,
                                .format = format,
                                .tile = has(0) ? 16 : 0,
                                .bands = has(1) ? 2 : 1,
                                .is_big_endian = has(2),
                                .is_deflated = has(3),
                                .has_predictor = has(3) && format != TiffForm::real};
            const Elevation land = read_elevation("a", tiff_file(form, heights));
            EXPECT_EQ(land.size, glm::ivec2(20, 18));
            EXPECT_EQ(worst_error(land, heights), 0) << bits << " bits, choices " << choices;
        }
    }
}

TEST(Elevation, AGeoTiffsScaleBecomesMetres) {
    const std::vector<std::pair<TiffForm, glm::dvec2>> cases{
        {mapped_tiff(30, 20, 5e6, {{1024, 1}, {3076, 9001}}), {30, 20}},
        {mapped_tiff(10, 10, 5e6, {{1024, 1}, {3076, 9002}}), {3.048, 3.048}},
        {mapped_tiff(0.001, 0.001, 60.009, {{1024, 2}}), {55.8, 111.412}},
        {mapped_tiff(0.001, 0.001, -59.991, {}), {55.8, 111.412}},
        {mapped_tiff(100, 100, 8'399'738 + 900, {{1024, 1}, {3072, 3857}}), {50, 50}},
        {{.doubles = {{34'264, {3, 8, 0, 0, 4, -6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}}}}, {5, 10}},
        {mapped_tiff(0, std::nan(""), 0, {{1024, 1}}), {-1, -1}},
        {{}, {-1, -1}},
    };
    for (const auto& [form, metres] : cases) {
        const glm::dvec2 spacing = read_elevation("a", tiff_file(form, hillside)).spacing.value_or(glm::dvec2(-1));
        EXPECT_NEAR(spacing.x, metres.x, 0.001);
        EXPECT_NEAR(spacing.y, metres.y, 0.001);
    }
}

TEST(Elevation, AGeoTiffsHeightsBecomeMetresWithNorthAtTheTop) {
    const auto error_of = [](const TiffForm& form, const Heights& metres) {
        return worst_error(read_elevation("a", tiff_file(form, hillside)), metres);
    };
    const Heights from_feet = [](int x, int y) { return 0.3048 * hillside(x, y); };
    EXPECT_LT(error_of(mapped_tiff(1, 1, 0, {{4099, 9002}}), from_feet), 0.001);
    EXPECT_LT(error_of(mapped_tiff(1, 1, 0, {{3076, 9002}}), from_feet), 0.001);
    EXPECT_EQ(error_of(mapped_tiff(1, 1, 0, {{3076, 9002}, {4099, 9001}}), hillside), 0);
    EXPECT_EQ(error_of(mapped_tiff(1, -1, 0, {}), [](int x, int y) { return hillside(x, 17 - y); }), 0);
    const std::string metadata = R"(<GDALMetadata><Item name="OFFSET" sample="0" role="offset">-7</Item>
        <Item name="SCALE" sample="0" role="scale">0.5</Item></GDALMetadata>)";
    EXPECT_EQ(error_of({.texts = {{42'112, metadata}}}, [](int x, int y) { return hillside(x, y) / 2 - 7; }), 0);
}

TEST(Elevation, FaultsGiveTheirCause) {
    const auto with_tags = [](std::map<int, std::vector<int>> tags) {
        return elevation_fault("a", tiff_file({.tile = 16, .shorts = std::move(tags)}, hillside));
    };
    EXPECT_THAT(with_tags({{259, {COMPRESSION_LERC}}}), HasSubstr("compressed with LERC; save it with Deflate"));
    EXPECT_THAT(with_tags({{259, {COMPRESSION_ADOBE_DEFLATE}}}), HasSubstr("it is damaged"));
    EXPECT_THAT(with_tags({{262, {PHOTOMETRIC_RGB}}}), HasSubstr("a TIFF of colours"));
    EXPECT_THAT(with_tags({{258, {16}}}), HasSubstr("16-bit number cannot be read"));
    EXPECT_THAT(with_tags({{256, {8193}}, {257, {8192}}}), HasSubstr("the limit is 67,108,864 pixels"));
    EXPECT_THAT(with_tags({{322, {16'384}}, {323, {16'384}}}), HasSubstr("512 MiB after decompression"));
    EXPECT_EQ(elevation_fault("a", tiff_file({}, hillside).substr(0, 500)), "it is cut off");
    EXPECT_THAT(elevation_fault("a", tiff_file({}, [](int, int) { return -9999; })), HasSubstr("it has no heights"));
    EXPECT_THAT(elevation_fault("a.r16", std::string(1000, 'a')), HasSubstr("1,000 bytes, so it is not a square"));
    EXPECT_EQ(elevation_fault("a.hgt", ""), "it is empty");
    EXPECT_THAT(elevation_fault("a.hgt.zip", "PK\x03\x04"), HasSubstr("unpack it"));
    EXPECT_THAT(elevation_fault("a.dem", "abcdefgh"), HasSubstr("it is not a PNG, a GeoTIFF"));
}

/// Relaxes the holes until nothing changes any more.
std::vector<float> filled_slowly(glm::ivec2 size, const std::vector<float>& known) {
    std::vector<double> heights(known.begin(), known.end());
    std::ranges::replace_if(
        heights, [](double height) { return std::isnan(height); }, 0);
    const auto at = [&](int x, int y) {
        return heights[std::clamp(y, 0, size.y - 1) * size.x + std::clamp(x, 0, size.x - 1)];
    };
    for (double change = 1; change > 1e-6;) {
        change = 0;
        for (int i = 0; i < size.x * size.y; ++i) {
            const int x = i % size.x;
            const int y = i / size.x;
            const double mean = (at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1)) / 4;
            if (std::isnan(known[i])) {
                change = std::max(change, std::abs(mean - std::exchange(heights[i], mean)));
            }
        }
    }
    return {heights.begin(), heights.end()};
}

TEST(HoleFilling, GivesWhatEndlessRelaxingWould) {
    testing::Random random(2);
    for (int trial = 0; trial < 40; ++trial) {
        const glm::ivec2 size(random.integer(1, 20), random.integer(1, 20));
        const int share_known = random.integer(10, 90);
        std::vector<float> heights(static_cast<std::size_t>(size.x) * size.y);
        std::ranges::generate(heights, [&] {
            return random.integer(0, 99) < share_known ? static_cast<float>(random.integer(0, 100)) : std::nanf("");
        });
        heights[0] = 50;
        const std::vector<float> expected = filled_slowly(size, heights);
        fill_holes(size, heights);
        EXPECT_THAT(heights, ::testing::Pointwise(::testing::FloatNear(0.1f), expected)) << "trial " << trial;
    }
}

TEST(HoleFilling, AThinFrameIsEnoughForASlope) {
    for (const int side : {128, 129, 200}) {
        Elevation land{{side, side}};
        for (int i = 0; i < side * side; ++i) {
            const bool is_known = i % side % (side - 1) == 0 || i / side % (side - 1) == 0;
            land.heights.push_back(is_known ? static_cast<float>(hillside(i % side, i / side)) : std::nanf(""));
        }
        fill_holes(land.size, land.heights);
        EXPECT_LT(worst_error(land, hillside), 0.1) << side;
    }
}

}  // namespace
}  // namespace fieldstone::formats
