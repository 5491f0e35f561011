#include "exchange/maps/map.h"

#include <fmt/format.h>
#include <glm/vec4.hpp>
#include <gmock/gmock.h>
#include <png.h>

#include "support/errors.h"
#include "support/process.h"
#include "support/saves.h"

namespace fieldstone::exchange {
namespace {

using ::testing::HasSubstr;

class Map : public ::testing::Test {
protected:
    /// Exports a map, and reads it back with 16 bits in each of four channels.
    void draw(const Region& region, const MapOptions& options) {
        Progress progress;
        export_map(region, folder / "map.png", options, &progress);
        const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen((folder / "map.png").c_str(), "rb"), std::fclose);
        png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
        png_infop info = png_create_info_struct(png);
        png_init_io(png, file.get());
        png_read_info(png, info);
        size = {png_get_image_width(png, info), png_get_image_height(png, info)};
        png_set_expand_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
        samples.resize(std::size_t{8} * size.x * size.y);
        for (int y = 0; y < size.y; ++y) {
            png_read_row(png, &samples[8 * y * size.x], nullptr);
        }
        png_destroy_read_struct(&png, &info, nullptr);
    }

    [[nodiscard]] glm::ivec4 at(int x, int y) const {
        const png_byte* const pixel = &samples[8 * (y * size.x + x)];
        return 256 * glm::ivec4(pixel[0], pixel[2], pixel[4], pixel[6]) +
               glm::ivec4(pixel[1], pixel[3], pixel[5], pixel[7]);
    }

    testing::TemporaryFolder folder;
    glm::ivec2 size{};
    std::vector<png_byte> samples;  ///< high bytes first
};

TEST_F(Map, AHeightmapHasTheHighestSolidBlockAtAnyScale) {
    const Recipe recipe =
        Recipe::from_formula("y < 60 * fbm2(x / 90, z / 70, 3) + 0.2 * x or abs(y - 70) < 9 and z > 0");
    const Terrain terrain(recipe);
    const auto save = store::Save::begin(recipe, folder / "saves");
    edit::Editor editor(save, "player");
    testing::run(editor, {"fill -50,0,-90:-20,85,-70 bricks", "fill 10,-25,-60:50,99,-30 air"});
    const Box box{{-171, -30, -140}, {169, 89, 30}};
    std::map<std::pair<int, int>, int> tops;
    terrain::for_each_block(
        *terrain.compiled(), box,
        [&](BlockPos block, Block) {
            int& top = tops[{block.x, block.z}];
            top = std::max(top, block.y + 1 - box.min.y);
        },
        save.get());

    for (const double stride : {0.5, 1.0, 2.5, 11.0, 40.0}) {
        draw({terrain, box, save}, {.stride = stride, .is_heightmap = true});
        ASSERT_EQ(size, glm::ivec2(std::ceil(341 / stride), std::ceil(171 / stride)));
        for_each_position({{}, {size.x - 1, 0, size.y - 1}}, [&](BlockPos pixel) {
            const auto block = [&](int low, int high, int index) {
                return std::min(low + static_cast<int>((index + 0.5) * stride), high);
            };
            const int top = tops[{block(box.min.x, box.max.x, pixel.x), block(box.min.z, box.max.z, pixel.z)}];
            ASSERT_NEAR(at(pixel.x, pixel.z).r, top * 65'535.0 / 120, 0.5) << stride << ": " << to_text(pixel);
        });
    }
}

TEST_F(Map, FindsShallowWaterAtEveryHeightAndScale) {
    const std::string land = "(300 * fbm2(x / 400, z / 400, 3) + 0.3 * x)";
    const std::string stream = "y < " + land + " + 9 * fbm2(x / 50, z / 50, 1)";
    const std::string lakes = "y < 23 * floor(" + land + " / 23) + 3";
    const Box box{{-256, -230, -48}, {255, 249, 47}};
    for (const std::string& water : {stream, lakes, lakes + " or y < -20"}) {
        const Terrain terrain(Recipe::parse(fmt::format(
            "version = 1\nterrain.solid = 'y < {}'\nterrain.water = '{}'\npaint = [{{ block = '#c00000' }}]", land,
            water)));
        std::map<std::pair<int, int>, std::pair<int, bool>> tops;  // the height, and whether it is of water
        draw({terrain, box}, {.stride = 1, .is_heightmap = true});
        const std::vector<png_byte> beds = samples;
        draw({terrain, box}, {.stride = 1, .is_heightmap = true, .with_water = true});
        for_each_position({{}, {size.x - 1, 0, size.y - 1}}, [&](BlockPos pixel) {
            const std::size_t first = std::size_t{8} * (pixel.z * size.x + pixel.x);
            const int top = at(pixel.x, pixel.z).r;
            tops[{pixel.x, pixel.z}] = {top, top > 256 * beds[first] + beds[first + 1]};
        });
        for (const int stride : {3, 16}) {
            const Box pixels{{}, {512 / stride - 1, 0, 96 / stride - 1}};
            const auto under = [&](BlockPos pixel) {
                return tops[{pixel.x * stride + stride / 2, pixel.z * stride + stride / 2}];
            };
            draw({terrain, box}, {.stride = stride, .is_heightmap = true, .with_water = true});
            for_each_position(pixels, [&](BlockPos pixel) {
                ASSERT_EQ(at(pixel.x, pixel.z).r, under(pixel).first) << water << ", " << to_text(pixel);
            });
            draw({terrain, box}, {.stride = stride});
            int wet_pixels = 0;
            for_each_position(pixels, [&](BlockPos pixel) {
                ASSERT_EQ(at(pixel.x, pixel.z).b > 0, under(pixel).second) << water << ", " << to_text(pixel);
                wet_pixels += under(pixel).second ? 1 : 0;
            });
            EXPECT_GT(wet_pixels, 10) << water;
        }
    }
}

TEST_F(Map, ShowsColoursWaterSlopesAndNothing) {
    const Terrain terrain(
        Recipe::parse("version = 1\nterrain.solid = 'y < 40 - abs(x) and z < 60'\nterrain.water = 'y < 0 and z < 60'\n"
                      "paint = [{ block = '#c00000' }]"));
    for (const int stride : {1, 8}) {
        draw({terrain, {{-128, -200, 0}, {127, 200, 127}}}, {.stride = stride});
        const glm::ivec4 western_slope = at(108 / stride, 2);
        const glm::ivec4 eastern_slope = at(148 / stride, 2);
        EXPECT_GT(western_slope.r, eastern_slope.r * 1.3);
        EXPECT_EQ(eastern_slope.g, 0);
        EXPECT_GT(at(0, 2).b, 2 * at(0, 2).r);
        EXPECT_EQ(at(0, 2).a, 0xffff);
        EXPECT_EQ(at(0, size.y - 1).a, 0);
    }
}

TEST_F(Map, ThatIsEmptyOrTooLargeIsNotWritten) {
    const auto fault_of = [&](const Box& box, double stride) {
        return testing::error_of([&] { draw({Terrain(Recipe::built_in("flat")), box}, {.stride = stride}); });
    };
    EXPECT_THAT(fault_of({{0, 5, 0}, {99, 99, 99}}, 4), HasSubstr("empty"));
    EXPECT_THAT(fault_of({{0, -5, 0}, {40'000, 9, 9}}, 1), HasSubstr("32,768 pixels"));
    EXPECT_THAT(fault_of(world_box, 1e8), HasSubstr("too tall"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
    EXPECT_EQ(fault_of({{-world_limit, -5, -world_limit}, {world_limit, 9, world_limit}}, 1e8), "no error");
}

}  // namespace
}  // namespace fieldstone::exchange
