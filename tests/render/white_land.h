#pragma once

#include <fmt/format.h>

#include "render/picture.h"

namespace fieldstone::testing {

/// Pictures of pale grey land, which shows the colour of its light.
class WhiteLandPicture : public PictureTest, public ::testing::WithParamInterface<Quality> {
protected:
    void open(std::string_view solid, int view, int seed = 0) {
        renderer.reset();
        const std::string recipe = fmt::format(
            "version = 1\nseed = {}\nterrain.solid = '{}'\npaint = [{{ block = '#d0d0d0' }}]\n"
            "sky = {{ ceiling = 4096, snow_lines = [9000, 9000, 9000, 9000] }}",
            seed, solid);
        world = std::make_unique<World>(Terrain(Recipe::parse(recipe)), WorldOptions{.view = view, .full_view = 32});
        renderer = std::make_unique<Renderer>(*world, RendererOptions{.quality = GetParam()});
    }

    Image picture(const Camera& camera, const Moment& moment) {
        const Frame frame{.camera = camera, .size = size, .moment = moment};
        renderer->load_all(frame);
        stats = renderer->draw(frame);
        return read_pixels(size);
    }

    /// Where a camera that looks straight down, with a yaw of 0, shows a point.
    static glm::ivec3 seen_from_above(const Image& image, const Camera& camera, glm::dvec3 point) {
        const glm::dvec3 away = point - camera.eye;
        const double scale = size.y / (2 * std::tan(glm::radians(camera.field_of_view) / 2) * -away.y);
        return image.at(static_cast<int>(0.5 * size.x + scale * away.x),
                        static_cast<int>(0.5 * size.y + scale * away.z));
    }

    std::unique_ptr<World> world;
    std::unique_ptr<Renderer> renderer;
};

inline std::string quality_in_name(const ::testing::TestParamInfo<Quality>& quality) {
    return std::string(quality_names[static_cast<int>(quality.param)]);
}

}  // namespace fieldstone::testing
