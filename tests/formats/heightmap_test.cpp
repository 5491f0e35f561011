#include <gmock/gmock.h>

#include "base/hash.h"
#include "formats/elevation/heightmap_reader.h"
#include "formats/png_reader.h"
#include "support/asset_files.h"
#include "support/errors.h"

namespace fieldstone::formats {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::PngForm;

std::string png_fault_of(const std::string& bytes) {
    return testing::error_of([&] { return read_heightmap(bytes); });
}

/// Random greys, with random alpha. A palette runs from white to black.
void expect_exact_shades(PngForm form) {
    const unsigned most = (1U << form.depth) - 1;
    const auto value = [&](int x, int y, int salt) { return static_cast<unsigned>(hash_of(salt, x, y)) & most; };
    form.more_chunks = testing::png_chunk("gAMA", std::string("\0\0\xb1\x8f", 4));
    if (form.colour == PngForm::palette) {
        std::string palette;
        for (unsigned index = 0; index <= most; ++index) {
            palette.append(3, static_cast<char>(255 - index * 255 / most));
        }
        form.more_chunks += testing::png_chunk("PLTE", palette) + testing::png_chunk("tRNS", "\x10");
    }
    const GreyImage image = read_heightmap(testing::png_file(form, [&](int x, int y, int channel) {
        return value(x, y, form.colour >= PngForm::grey_alpha && channel == form.channels() - 1 ? 1 : 0);
    }));
    std::vector<std::uint16_t> expected;
    for (int i = 0; i < form.width * form.height; ++i) {
        const unsigned shade = value(i % form.width, i / form.width, 0) * (65'535 / most);
        expected.push_back(static_cast<std::uint16_t>(form.colour == PngForm::palette ? 65'535 - shade : shade));
    }
    EXPECT_EQ(image.size, glm::ivec2(form.width, form.height));
    EXPECT_EQ(image.shades, expected) << form.depth << " bits, kind " << int{form.colour} << ", " << form.is_interlaced;
}

TEST(PngReader, EveryKindKeepsItsShadesWhateverItsGammaAndAlpha) {
    const std::vector<std::pair<PngForm::Colour, std::vector<int>>> kinds{{PngForm::grey, {1, 2, 4, 8, 16}},
                                                                          {PngForm::palette, {1, 2, 4, 8}},
                                                                          {PngForm::grey_alpha, {8, 16}},
                                                                          {PngForm::rgb, {8, 16}},
                                                                          {PngForm::rgba, {8, 16}}};
    for (const auto& [colour, depths] : kinds) {
        for (const int depth : depths) {
            for (const glm::ivec2 size : {glm::ivec2(1, 1), {3, 2}, {1, 9}, {19, 11}}) {
                expect_exact_shades({size.x, size.y, depth, colour, /*is_interlaced=*/false});
                expect_exact_shades({size.x, size.y, depth, colour, /*is_interlaced=*/true});
            }
        }
    }
}

TEST(PngReader, AColourCountsByItsBrightness) {
    const auto primaries = [](int x, int, int channel) { return x == channel ? 255U : 0U; };
    EXPECT_THAT(read_heightmap(testing::png_file({3, 1, 8, PngForm::rgb}, primaries)).shades,
                ElementsAre(19'595, 38'469, 7471));
}

TEST(PngReader, AFileThatEndsAnywhereEarlyIsCutOff) {
    const std::string bytes = testing::noisy_png(7);
    for (std::size_t size = 4; size < bytes.size(); ++size) {
        EXPECT_THAT(png_fault_of(bytes.substr(0, size)), HasSubstr("it is cut off")) << size;
    }
}

TEST(PngReader, OtherFaultsAreNamed) {
    EXPECT_EQ(png_fault_of(""), "it is empty");
    EXPECT_EQ(png_fault_of("GIF89a"), "it is not a PNG picture");
    EXPECT_THAT(png_fault_of("\xff\xd8\xff\xe0"), HasSubstr("JPEG"));
    std::string changed = testing::noisy_png(7);
    changed[50] ^= 1;
    EXPECT_THAT(png_fault_of(changed), HasSubstr("it is damaged"));
    EXPECT_THAT(png_fault_of(testing::png_header({8193, 8192})), HasSubstr("too large: it has 8193 x 8192 pixels"));
    EXPECT_THAT(png_fault_of(testing::png_header({-1, -1})), HasSubstr("too large"));
    EXPECT_THAT(png_fault_of(testing::png_header({8192, 8192}) + testing::png_chunk("IDAT", "x")),
                HasSubstr("too short for its size"));
}

}  // namespace
}  // namespace fieldstone::formats
