// How levels of detail blend as they change.

#include <algorithm>

#include "render/picture.h"

namespace fieldstone {
namespace {

class LodFade : public testing::PictureTest {
protected:
    static constexpr int frames_to_settle = 20;

    /// Draws the next frame of a film, which waits for all that is around its focus.
    Image draw(Renderer& renderer, glm::dvec3 focus) {
        renderer.load_all(focus);
        stats = renderer.draw(frame);
        return read_pixels(size);
    }

    Image first_picture(Renderer& renderer, glm::dvec3 focus) {
        renderer.draw(frame);
        return draw(renderer, focus);
    }

    Image fresh_picture(glm::dvec3 focus) {
        World other(terrain, options);
        Renderer renderer(other, unculled);
        return first_picture(renderer, focus);
    }

    /// The most that any square of 16 pixels has changed, as the mean change of a channel.
    static double worst_change(const Image& a, const Image& b) {
        constexpr int patch = 16;
        std::vector<int> sums(size.x / patch * size.y / patch);
        for (int pixel = 0; pixel < size.x * size.y; ++pixel) {
            const glm::ivec3 change = glm::abs(glm::ivec3(a.pixels[pixel]) - glm::ivec3(b.pixels[pixel]));
            sums[pixel / size.x / patch * (size.x / patch) + pixel % size.x / patch] += change.r + change.g + change.b;
        }
        return std::ranges::max(sums) / (3.0 * patch * patch);
    }

    /// The pixels that are like neither of two pictures. The light of the land follows the levels, a little, at once.
    static int pixels_of_neither(const Image& image, const Image& one, const Image& another) {
        const auto is_like = [&](const Image& other, std::size_t i) {
            return glm::distance(glm::vec3(image.pixels[i]), glm::vec3(other.pixels[i])) < 12;
        };
        int count = 0;
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            count += is_like(one, i) || is_like(another, i) ? 0 : 1;
        }
        return count;
    }

    const Terrain terrain{Recipe::built_in("overworld")};
    const WorldOptions options{.view = 2048, .full_view = 32};
    const RendererOptions unculled{.quality = Quality::fast, .culling = Culling::none};
    const glm::dvec3 start{-700.5, 60.5, -700.5};
    const glm::dvec3 onwards = start + glm::dvec3(-12, 0, -7);
    World world{terrain, options};
    Frame frame{{start, {300, -20}}, size};
};

TEST_F(LodFade, NoPartOfThePictureJumpsBetweenTheFramesOfASlowFlight) {
    Renderer renderer(world, unculled);
    Image last = first_picture(renderer, start);
    double worst = 0;
    for (int number = 1; number <= 110; ++number) {
        frame.camera.eye = start + 0.04 * number * frame.camera.look.direction();
        frame.moment.seconds = number / 60.0;
        const Image image = draw(renderer, frame.camera.eye);
        worst = std::max(worst, worst_change(std::exchange(last, image), image));
    }
    EXPECT_LT(worst, 6) << "the motion alone gives about 3, and levels that switch at once give 12";
    EXPECT_GT(worst_change(fresh_picture(start), fresh_picture(frame.camera.eye)), 9) << "levels have switched";
}

TEST_F(LodFade, EachPixelShowsTheOldLevelsOrTheNewUntilThePictureIsAFreshOne) {
    frame.moment.weather.cloud = 1;  // the shadows of the land do not fade
    const Image after = fresh_picture(onwards);
    Renderer renderer(world, unculled);
    const Image before = first_picture(renderer, start);
    const int changed = pixels_of_neither(after, before, before);
    ASSERT_GT(changed, 1000);
    Image last = before;
    for (int number = 0; number < frames_to_settle; ++number) {
        const Image image = draw(renderer, onwards);
        EXPECT_LT(pixels_of_neither(image, before, after), changed / 50) << "frame " << number;
        EXPECT_LT(pixels_of_neither(image, last, last), changed / 8) << "frame " << number;
        last = image;
    }
    EXPECT_EQ(differing_pixels(last, after), 0);
}

TEST_F(LodFade, AFadeTakesHalfASecondButAtLeastFourFrames) {
    Renderer renderer(world, unculled);
    frame.camera.look.pitch = -50;  // away from the clouds and the lakes, which move with the clock
    first_picture(renderer, start);
    const auto frames_of_fade = [&](glm::dvec3 focus, double seconds_per_frame) {
        std::vector<std::size_t> quads;
        for (int number = 0; number < frames_to_settle; ++number) {
            frame.moment.seconds += seconds_per_frame;
            draw(renderer, focus);
            quads.push_back(stats.quads_drawn);
        }
        return std::ranges::find(quads, quads.back()) - quads.begin() + 1;
    };
    EXPECT_EQ(frames_of_fade(onwards, 1.0 / 16), 8);
    EXPECT_EQ(frames_of_fade(start, 3), 4);
}

TEST_F(LodFade, CullingChangesNothingDuringAFade) {
    for (const Culling culling : {Culling::processor, Culling::compute}) {
        World other(terrain, options);
        Renderer culled(other, {.quality = Quality::fast, .culling = culling});
        Renderer reference(world, {.cull_caves = false, .quality = Quality::fast, .culling = Culling::none});
        first_picture(culled, start);
        first_picture(reference, start);
        for (int number = 0; number < 6; ++number) {
            EXPECT_LE(differing_pixels(draw(culled, onwards), draw(reference, onwards)), size.x * size.y / 2000);
        }
    }
}

TEST_F(LodFade, AnEditShowsWholeAtOnceAndATeleportEndsTheFade) {
    const glm::dvec3 elsewhere = start + glm::dvec3(-40, 0, -20);
    const Image expected = fresh_picture(elsewhere);
    Renderer renderer(world, unculled);
    first_picture(renderer, start);
    draw(renderer, onwards);
    const BlockPos ahead = block_containing(start + 6.0 * frame.camera.look.direction());
    world.set_block(ahead, Block::coloured(0xff0000));
    const Image edited = draw(renderer, onwards);
    for (int pixel = 0; pixel < 64; ++pixel) {
        const glm::ivec3 colour = edited.at(size.x / 2 - 4 + pixel % 8, size.y / 2 - 4 + pixel / 8);
        EXPECT_GT(colour.r, 2 * colour.g);
    }
    world.set_block(ahead, blocks::air);
    EXPECT_EQ(differing_pixels(draw(renderer, elsewhere), expected), 0);
}

}  // namespace
}  // namespace fieldstone
