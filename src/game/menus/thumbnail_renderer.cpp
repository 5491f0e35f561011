#include "game/menus/thumbnail_renderer.h"

#include <glm/vec4.hpp>

#include "fieldstone/physics.h"
#include "render/gl/render_target.h"
#include "terrain/compiled_recipe.h"

namespace fieldstone::game {
namespace {

/// The image at half its size, in which each pixel is the mean of four.
Image halved(const Image& image) {
    Image half(image.size / 2);
    for (int y = 0; y < half.size.y; ++y) {
        for (int x = 0; x < half.size.x; ++x) {
            const auto at = [&](int dx, int dy) { return glm::ivec4(image.at(2 * x + dx, 2 * y + dy)); };
            half.at(x, y) = (at(0, 0) + at(1, 0) + at(0, 1) + at(1, 1)) / 4;
        }
    }
    return half;
}

}  // namespace

void ThumbnailRenderer::start(const Recipe& recipe) {
    preparing_.start([recipe](const std::stop_token&) { return prepare(recipe); });
}

ThumbnailRenderer::Scene ThumbnailRenderer::prepare(const Recipe& recipe) {
    const Terrain terrain(recipe);
    const terrain::Viewpoint& chosen = terrain.compiled()->thumbnail;
    const Spawn spawn = chosen.eye && chosen.look ? Spawn() : terrain.spawn();
    const glm::dvec3 eye = chosen.eye.value_or(spawn.feet + glm::dvec3(0, Player::eye_height, 0));
    return {terrain, {eye, chosen.look.value_or(spawn.look)}};
}

std::optional<Image> ThumbnailRenderer::poll() {
    if (const std::optional<Scene> scene = preparing_.take()) {
        set_up(*scene);
    }
    if (!camera_) {
        return std::nullopt;
    }
    const Camera camera = *camera_;
    world_->update(camera.eye);
    renderer_->draw({camera});  // with no size, this only uploads
    if (!world_->is_complete()) {
        return std::nullopt;
    }
    camera_.reset();
    return render_picture(camera);
}

/// One world and one renderer serve for all the pictures, since a new renderer compiles its shaders again.
void ThumbnailRenderer::set_up(const Scene& scene) {
    if (!world_) {
        world_ = std::make_unique<World>(scene.terrain, WorldOptions{.threads = threads_});
        renderer_ = std::make_unique<Renderer>(*world_, options_);
    }
    world_->set_terrain(scene.terrain);
    world_->set_view(scene.terrain.sky().limit_view(scene.terrain.compiled()->thumbnail_view));
    camera_ = scene.camera;
}

Image ThumbnailRenderer::render_picture(const Camera& camera) {
    const render::RenderTarget target(2 * picture_size);
    renderer_->draw({camera, 2 * picture_size});
    return halved(read_pixels(2 * picture_size));
}

}  // namespace fieldstone::game
