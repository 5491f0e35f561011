#include "base/coordinates.h"
#include "render/picture.h"

namespace fieldstone {
namespace {

class FigurePicture : public testing::PictureTest, public ::testing::WithParamInterface<Quality> {
protected:
    Image picture(std::span<const Figure> figures, const Camera& camera = {{0, 1, 3}, {}, 50}) {
        renderer.load_all(camera.eye);
        renderer.draw({.camera = camera, .size = size, .figures = figures});
        return read_pixels(size);
    }

    Image picture(const Figure& figure) { return picture(std::span(&figure, 1)); }

    static bool is_red(glm::ivec3 pixel) { return pixel.r > 2 * pixel.g && pixel.r > 2 * pixel.b; }
    static std::ptrdiff_t red_pixels(const Image& image) { return std::ranges::count_if(image.pixels, is_red); }

    World world{Terrain(Recipe::parse("version = 1\nterrain.solid = 'y < 0'\npaint = [{ block = '#e0e0e0' }]")),
                {.view = 256}};
    Renderer renderer{world, {.quality = GetParam()}};
    Figure facing_us{.look = {180, 0}, .colour = 0xe02020};
};

TEST_P(FigurePicture, WearsItsColourInItsLightAndHidesBehindBlocks) {
    const glm::ivec3 by_day = centre_of(picture(facing_us));
    EXPECT_TRUE(is_red(by_day));

    Figure in_the_dark = facing_us;
    in_the_dark.light.sky = 0;
    EXPECT_LT(centre_of(picture(in_the_dark)).r, by_day.r / 2);

    for_each_position(Box{{-1, 0, 1}, {0, 1, 1}}, [&](BlockPos at) { world.set_block(at, blocks::stone); });
    EXPECT_EQ(red_pixels(picture(facing_us)), 0);
}

TEST_P(FigurePicture, TurnsNodsAndStrides) {
    const Image at_rest = picture(facing_us);
    Figure changed = facing_us;
    changed.look.yaw = 0;
    EXPECT_FALSE(is_red(centre_of(picture(changed)))) << "its pack is in the way";

    changed.look = {180, -60};
    EXPECT_GT(red_pixels(picture(changed)), red_pixels(at_rest) + 100) << "the top of its cap shows";

    changed = facing_us;
    changed.swing = 40;
    EXPECT_GT(differing_pixels(picture(changed), at_rest), 500);
}

TEST_P(FigurePicture, SortsWithTerrainInTheOuterRangeOfDepth) {
    const Camera far_off{{0, 1, 150}, {}, 2};
    const std::array figures{facing_us};
    const Image shown = picture(figures, far_off);
    EXPECT_GT(differing_pixels(shown, picture({}, far_off)), 300);

    for_each_position(Box{{-4, 0, 145}, {4, 4, 145}}, [&](BlockPos at) { world.set_block(at, blocks::stone); });
    const Image walled = picture(figures, far_off);
    EXPECT_EQ(differing_pixels(walled, picture({}, far_off)), 0);
}

TEST_P(FigurePicture, TheLastOfACrowdIsDrawnToo) {
    std::vector<Figure> crowd(200, Figure{.feet = {0, 0, -5}, .colour = 0x2020e0});
    crowd.push_back(facing_us);
    EXPECT_TRUE(is_red(centre_of(picture(crowd))));
}

TEST_P(FigurePicture, CastsAShadowWhereTerrainDoes) {
    const Camera past_it{{-1.1, 3, 0}, {0, -90}, 14};  // it sees only the ground on the side away from the sun
    const std::array figures{facing_us};
    const Image with_it = picture(figures, past_it);
    EXPECT_EQ(differing_pixels(with_it, picture({}, past_it)) > 500, GetParam() != Quality::fast);
}

INSTANTIATE_TEST_SUITE_P(TwoQualities, FigurePicture, ::testing::Values(Quality::fast, Quality::balanced),
                         [](const auto& quality) {
                             return std::string(quality_names[static_cast<int>(quality.param)]);
                         });

}  // namespace
}  // namespace fieldstone
