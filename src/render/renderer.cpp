#include "fieldstone/renderer.h"

#include <fmt/format.h>

#include "render/world_renderer.h"

namespace fieldstone {

Renderer::Renderer(World& world, const RendererOptions& options)
    : state_(std::make_unique<render::WorldRenderer>(world.world_streamer(), options)) {}

Renderer::~Renderer() = default;

FrameStats Renderer::draw(const Frame& frame) {
    return state_->draw(frame);
}

void Renderer::load_all(glm::dvec3 focus) {
    state_->load_all(focus);
}

void Renderer::load_all(const Frame& frame) {
    state_->request_detail_for(frame);
    state_->load_all(frame.camera.eye);
}

void Renderer::set_quality(std::optional<Quality> quality) {
    state_->set_quality(quality);
}

Quality Renderer::quality() const {
    return state_->quality();
}

DrawingPath Renderer::path() const {
    return state_->path();
}

std::string Renderer::description() const {
    const DrawingPath taken = path();
    return fmt::format("{} on {}", taken.name, taken.device);
}

}  // namespace fieldstone
