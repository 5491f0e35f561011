#include <gmock/gmock.h>

#include "base/coordinates.h"
#include "render/picture.h"
#include "render/still/tiled_capture.h"

namespace fieldstone {
namespace {

/// A white plain at noon, with the sun towards +Z. The quality is `fast`, which has no shadows of its own.
class StillPicture : public testing::PictureTest {
protected:
    static constexpr glm::ivec2 small{120, 72};

    StillPicture() { open("#e0e0e0"); }

    void open(const std::string& ground, RendererOptions options = {.quality = Quality::fast}) {
        renderer.reset();
        const Recipe recipe =
            Recipe::parse("version = 1\nterrain.solid = 'y < 0'\npaint = [{ block = '" + ground + "' }]");
        world = std::make_unique<World>(Terrain(recipe), WorldOptions{.view = 96});
        renderer = std::make_unique<Renderer>(*world, options);
    }

    void fill(const Box& box, std::string_view block) const {
        for_each_position(box, [&](BlockPos p) { world->set_block(p, Block::named(block)); });
    }

    static Frame frame_of(const Camera& camera) { return {.camera = camera, .size = small, .moment = {.hours = 12}}; }

    [[nodiscard]] Image ordinary(const Frame& frame) const {
        renderer->load_all(frame);
        renderer->draw(frame);
        return read_pixels(frame.size);
    }

    [[nodiscard]] Image still(const Frame& frame, const StillOptions& options) const {
        return StillCapture(*renderer, frame, options).finish();
    }

    static glm::ivec3 middle_of(const Image& image) { return image.at(image.size.x / 2, image.size.y / 2); }

    /// The pixels in a part of a row whose green is well between the darkest and the brightest there.
    static int width_of_edge(const Image& image, int y, int from_x, int to_x) {
        std::vector<int> greens;
        for (int x = from_x; x < to_x; ++x) {
            greens.push_back(image.at(x, y).g);
        }
        const int low = std::ranges::min(greens);
        const int span = std::ranges::max(greens) - low;
        EXPECT_GT(span, 30) << "there is no edge";
        return static_cast<int>(
            std::ranges::count_if(greens, [&](int green) { return std::abs(2 * (green - low) - span) < 0.6 * span; }));
    }

    /// The pixels of `a` that differ clearly from those of `b`, which is first moved round by some columns.
    static int unlike_pixels(const Image& a, const Image& b, int tolerance, int shift = 0) {
        int count = 0;
        for (int y = 0; y < a.size.y; ++y) {
            for (int x = 0; x < a.size.x; ++x) {
                const glm::ivec3 change =
                    glm::abs(glm::ivec3(a.at(x, y)) - glm::ivec3(b.at((x + shift) % a.size.x, y)));
                count += std::max({change.r, change.g, change.b}) > tolerance ? 1 : 0;
            }
        }
        return count;
    }

    /// The means of squares of 4 x 4 pixels, in which the noise of a few samples cancels out.
    static Image quartered(const Image& image) {
        Image means(image.size / 4);
        for (int i = 0; i < means.size.x * means.size.y; ++i) {
            glm::ivec4 sum(0);
            for (int k = 0; k < 16; ++k) {
                sum += glm::ivec4(image.at(i % means.size.x * 4 + k % 4, i / means.size.x * 4 + k / 4));
            }
            means.pixels[i] = sum / 16;
        }
        return means;
    }

    /// The corners of the box around the pixels in which one of red, green and blue far outweighs the others.
    static std::pair<glm::ivec2, glm::ivec2> bounds_of(const Image& image, int channel) {
        std::pair bounds(image.size, glm::ivec2(-1));
        for (int i = 0; i < image.size.x * image.size.y; ++i) {
            const glm::ivec2 place(i % image.size.x, i / image.size.x);
            const glm::ivec3 pixel = image.at(place.x, place.y);
            if (pixel[channel] > 2 * std::max(pixel[(channel + 1) % 3], pixel[(channel + 2) % 3])) {
                bounds = {glm::min(bounds.first, place), glm::max(bounds.second, place)};
            }
        }
        return bounds;
    }

    std::unique_ptr<World> world;
    std::unique_ptr<Renderer> renderer;
};

TEST_F(StillPicture, RollTurnsAnOrdinaryFrameAndCullingKeepsUp) {
    const Frame rolled = frame_of({.eye = {0.5, 2, 0.5}, .roll = 90});
    std::vector<Image> pictures;
    for (const Culling culling : {Culling::none, Culling::processor}) {
        open("#e00000", {.cull_caves = culling != Culling::none, .quality = Quality::fast, .culling = culling});
        fill({{-1, 0, -40}, {1, 30, -40}}, "#00e000");
        pictures.push_back(ordinary(rolled));
    }
    EXPECT_EQ(unlike_pixels(pictures[0], pictures[1], 8), 0);
    EXPECT_GE(bounds_of(pictures[1], 0).first.x, small.x / 2) << "the ground is on the right";
    EXPECT_LT(bounds_of(pictures[1], 1).first.x, small.x / 3) << "the tower points to the left";
}

TEST_F(StillPicture, TwoStopsLessHalveADarkColourOnTheScreen) {
    open("#505050");
    Frame frame = frame_of({{0.5, 6, 0.5}, {0, -90}});
    const auto greens = [&] {
        renderer->set_quality(Quality::balanced);
        const int balanced = middle_of(ordinary(frame)).g;
        renderer->set_quality(Quality::fast);
        return glm::dvec3(balanced, middle_of(ordinary(frame)).g, middle_of(still(frame, {.samples = 1})).g);
    };
    const glm::dvec3 plain = greens();
    frame.exposure = -2;
    const glm::dvec3 darker = greens();
    for (int i = 0; i < 3; ++i) {
        EXPECT_NEAR(darker[i], plain[i] / 2, 2) << i;
    }
}

TEST_F(StillPicture, EdgesGetSmootherWithSamples) {
    fill({{0, -1, -8}, {8, -1, 8}}, "#101010");
    const Frame frame = frame_of({{0, 6, 0.5}, {10, -90}});
    const auto blended_pixels = [&](int samples) {
        const Image image = still(frame, {.samples = samples});
        int count = 0;
        for (int y = 20; y < 50; ++y) {
            count += width_of_edge(image, y, 52, 68);
        }
        return count;
    };
    EXPECT_LE(blended_pixels(1), 2);
    EXPECT_GE(blended_pixels(8), 10);
}

TEST_F(StillPicture, APenumbraWidensWithTheDistanceOfItsCaster) {
    const auto penumbra_under = [&](int height) {
        const Box slab{{-12, height, height * 3 / 4 - 3}, {-1, height, height * 3 / 4 + 3}};
        fill(slab, "stone");
        const Image image = still(frame_of({{0, 2.5, 0.5}, {0, -90}}), {.samples = 12});
        fill(slab, "air");
        return width_of_edge(image, small.y / 2, 30, 90);
    };
    const int near = penumbra_under(8);
    EXPECT_GE(near, 1);
    EXPECT_GE(penumbra_under(40), 3 * near);
}

TEST_F(StillPicture, ARedWallTintsTheFloorBesideIt) {
    const Frame frame = frame_of({{0.5, 3, 0.8}, {0, -90}});
    const auto redness_beside = [&](std::string_view wall) {
        fill({{-6, 0, -1}, {6, 5, -1}}, wall);
        const glm::ivec3 floor = middle_of(still(frame, {.samples = 4}));
        return floor.r - floor.g;
    };
    const int beside_grey = redness_beside("#808080");
    EXPECT_GT(redness_beside("#f01010"), beside_grey + 8);
}

TEST_F(StillPicture, SunlitGroundOutOfSightLightsACeiling) {
    fill({{-2, 6, -2}, {2, 6, 2}}, "#e0e0e0");
    const Frame frame = frame_of({{0.5, 3, 0.5}, {0, 90}});
    const int over_white = middle_of(still(frame, {.samples = 4})).g;
    fill({{-24, -1, -24}, {24, -1, 24}}, "#101010");
    EXPECT_GT(over_white, middle_of(still(frame, {.samples = 4})).g + 40);
}

TEST_F(StillPicture, FocusIsWhereItIsAskedForOrElseInTheMiddle) {
    fill({{-1, 20, -4}, {0, 26, -4}}, "#101010");     // its left edge is in column 43, and it covers the middle
    fill({{14, 10, -25}, {40, 40, -25}}, "#101010");  // its left edge is in column 90
    const Frame frame = frame_of({{0, 23.5, 0}, {0, 0}});
    const auto blurs = [&](double focus) {
        const Image image = still(frame, {.samples = 10, .blur = 10, .focus_distance = focus});
        return std::pair(width_of_edge(image, 30, 20, 60), width_of_edge(image, 30, 84, 100));
    };
    const auto [near_in_focus, far_out_of_focus] = blurs(0);
    EXPECT_LE(near_in_focus, 1);
    EXPECT_GE(far_out_of_focus, 2);

    fill({{0, 20, -4}, {0, 26, -4}}, "air");
    const Image far_focus = still(frame, {.samples = 10, .blur = 3, .focus_distance = 24});
    EXPECT_GE(width_of_edge(far_focus, 30, 25, 52), 4);
    EXPECT_LE(width_of_edge(far_focus, 30, 80, 100), 1);
}

TEST_F(StillPicture, TilesEqualTheWhole) {
    fill({{-16, 0, -9}, {16, 10, -9}}, "#f01010");  // it hides the clouds, whose dither differs from tile to tile
    fill({{-1, 2, -8}, {0, 3, -8}}, "lamp");
    fill({{-8, -1, -7}, {2, -1, -2}}, "water");
    const Frame frame = frame_of({{0.3, 2, 0.5}, {0, 0}});
    const StillOptions options{.samples = 2, .blur = 2};
    const Image tiled = render::TiledCapture(renderer->world_renderer(), frame, options, /*tile_side=*/64).finish();
    EXPECT_LE(unlike_pixels(still(frame, options), tiled, 4), 4);
}

TEST_F(StillPicture, APanoramaShowsAllDirectionsAndItsSidesMeet) {
    fill({{6, 0, -1}, {6, 4, 1}}, "#f01010");
    fill({{-1, 0, 5}, {1, 2, 5}}, "lamp");
    Frame frame = frame_of({{0.5, 2, 0.5}, {0, -30}});
    frame.size = {128, 64};
    const StillOptions options{.samples = 2, .projection = StillProjection::panorama};
    const Image ahead = still(frame, options);
    const auto [low, high] = bounds_of(ahead, 0);
    EXPECT_NEAR((low.x + high.x + 1) / 2.0, 96, 1) << "+X is a quarter turn to the right";
    EXPECT_TRUE(low.y < 32 && high.y > 32);

    // After an eighth of a turn, no side or seam of a tile is where it was.
    frame.camera.look.yaw = 45;
    const Image turned = still(frame, options);
    EXPECT_LE(unlike_pixels(quartered(turned), quartered(ahead), 12, /*shift=*/4), 8);
}

TEST_F(StillPicture, AnIsometricViewShowsNearAndFarAlike) {
    fill({{-12, 0, 18}, {-9, 7, 21}}, "#f01010");  // behind the eye
    fill({{8, 0, -30}, {11, 7, -27}}, "#10f010");
    const Image image = still(frame_of({{0, 2, 0}, {0, -20}}),
                              {.samples = 1, .projection = StillProjection::isometric, .isometric_height = 36});
    const auto [near_low, near_high] = bounds_of(image, 0);
    const auto [far_low, far_high] = bounds_of(image, 1);
    EXPECT_EQ(near_low.x, small.x / 2 - 24) << "a block is two pixels wide";
    EXPECT_EQ(near_high.x - near_low.x + 1, 8);
    EXPECT_EQ(far_high.x - far_low.x + 1, 8);
    EXPECT_NEAR(near_high.y - near_low.y, far_high.y - far_low.y, 1);
    EXPECT_GT(near_low.y, far_high.y);
}

TEST_F(StillPicture, AStillRefinesWhileNothingChangesOnOpenGl33) {
    open("#e0e0e0", {.force_gl33 = true, .quality = Quality::fast, .culling = Culling::none});
    fill({{-1, 0, -5}, {1, 2, -5}}, "#f01010");
    Frame frame = frame_of({{0.5, 2, 0.5}, {0, -10}});
    const StillOptions options{.samples = 3, .blur = 2};
    renderer->load_all(frame);
    Still shown(*renderer);
    const auto refine = [&] {
        EXPECT_EQ(shown.refine(frame, options).blocking_reads, 0);
        finish_drawing();
        return shown.samples();
    };
    EXPECT_THAT((std::array{refine(), refine(), refine(), refine(), refine()}), ::testing::ElementsAre(0, 1, 2, 3, 3));
    EXPECT_TRUE(shown.is_finished());
    const Image on_screen = read_pixels(small);

    frame.exposure = 1;
    EXPECT_THAT((std::array{refine(), refine()}), ::testing::ElementsAre(0, 1));
    frame.exposure = 0;
    EXPECT_EQ(unlike_pixels(on_screen, still(frame, options), 1), 0);
    EXPECT_THAT((std::array{refine(), refine()}), ::testing::ElementsAre(0, 1));
    world->set_block({0, 3, -5}, blocks::stone);
    EXPECT_EQ(refine(), 0);
}

TEST_F(StillPicture, ACaptureRefusesWhatIsPastItsLimits) {
    const auto refusal = [&](glm::ivec2 picture, const StillOptions& options) -> std::string {
        try {
            const StillCapture capture(*renderer, {.size = picture}, options);
        } catch (const Error& error) {
            return error.what();
        }
        return "";
    };
    EXPECT_THAT(refusal({16'385, 1}, {}), ::testing::HasSubstr("from 1 to 16384 pixels"));
    EXPECT_THAT(refusal(small, {.samples = 0}), ::testing::HasSubstr("samples must be from 1 to 4096"));
    EXPECT_THAT(refusal(small, {.blur = std::nan("")}), ::testing::HasSubstr("blur"));
    EXPECT_EQ(refusal({16'384, 1}, {}), "");
}

TEST(StillTiles, CoverThePictureOnceWithViewsOfBoundedSize) {
    for (const auto projection : {StillProjection::perspective, StillProjection::panorama}) {
        for (const glm::ivec2 size : {glm::ivec2(16'384, 16'384), {16'383, 33}, {1281, 2561}, {32, 32}}) {
            int pixels = 0;
            glm::ivec2 largest(0);
            for (const render::StillTile& tile :
                 render::cut_into_tiles({.size = size}, {.projection = projection}, 1280)) {
                pixels += tile.size.x * tile.size.y;
                largest = glm::max(largest, tile.view_size);
            }
            EXPECT_EQ(pixels, size.x * size.y);
            EXPECT_LE(std::max(largest.x, largest.y), 1330);
        }
    }
}

}  // namespace
}  // namespace fieldstone
