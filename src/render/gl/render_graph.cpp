#include "render/gl/render_graph.h"

#include <algorithm>

namespace fieldstone::render {

RenderGraph::Image RenderGraph::screen(glm::ivec2 size) {
    return target("", {size});
}

RenderGraph::Image RenderGraph::target(std::string name, const TargetFormat& format) {
    targets_.push_back({std::move(name), format});
    return add({targets_.size() - 1});
}

RenderGraph::Image RenderGraph::pass(std::string name, std::vector<Read> reads, Image drawn_on,
                                     std::function<void()> draw) {
    return add({node(drawn_on).target, drawn_on, std::move(name), std::move(reads), std::move(draw)});
}

RenderGraph::Image RenderGraph::copy(std::string name, Image from, Image to, std::optional<int> height) {
    return add({node(to).target, to, std::move(name), {{from}}, {}, height});
}

RenderGraph::Image RenderGraph::add(Node made) {
    nodes_.push_back(std::move(made));
    return static_cast<Image>(nodes_.size() - 1);
}

void RenderGraph::run(Image result, TargetCache& cache, PassTimer* timer) const {
    std::vector<Image> needed;
    std::vector<Image> order;
    schedule(result, {}, needed);
    schedule(result, needed, order);

    const auto screen_framebuffer = static_cast<GLuint>(gl_integer(GL_DRAW_FRAMEBUFFER_BINDING));
    for (const Image image : order) {
        const auto draw = [&] { execute(image, cache, screen_framebuffer); };
        timer != nullptr ? timer->time(node(image).name, draw) : draw();
    }
    glBindFramebuffer(GL_FRAMEBUFFER, screen_framebuffer);
}

void RenderGraph::schedule(Image image, const std::vector<Image>& needed, std::vector<Image>& order) const {
    const std::optional<Image> drawn_on = node(image).drawn_on;
    if (!drawn_on || std::ranges::count(order, image) > 0) {
        return;
    }
    schedule(*drawn_on, needed, order);
    for (const Read& read : node(image).reads) {
        schedule(read.image, needed, order);
    }
    for (const Image other : needed) {
        if (other != image && std::ranges::count(node(other).reads, *drawn_on, &Read::image) > 0) {
            schedule(other, needed, order);
        }
    }
    order.push_back(image);
}

/// The framebuffer of an image's target; null for the screen.
const Attachments* RenderGraph::attachments(Image image, TargetCache& cache) const {
    const auto& [name, format] = targets_[node(image).target];
    if (name.empty()) {
        return nullptr;
    }
    if (const auto kept = cache.find(name); kept != cache.end() && kept->second.format() != format) {
        cache.erase(kept);
    }
    return &cache.try_emplace(name, format).first->second;
}

void RenderGraph::execute(Image image, TargetCache& cache, GLuint screen_framebuffer) const {
    const Node& pass = node(image);
    const glm::ivec2 size = targets_[pass.target].format.size;
    const Attachments* const written = attachments(image, cache);
    const Attachments* source = nullptr;
    for (const Read& read : pass.reads) {
        source = attachments(read.image, cache);
        if (source != nullptr && read.colour) {
            bind_texture(*read.colour, GL_TEXTURE_2D, source->colour());
        }
        if (source != nullptr && read.depth) {
            bind_texture(*read.depth, GL_TEXTURE_2D, source->depth());
        }
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, written ? written->framebuffer() : screen_framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source ? source->framebuffer() : screen_framebuffer);
    glViewport(0, 0, size.x, size.y);
    if (pass.draw) {
        pass.draw();
    } else if (!is_webgl && source == nullptr && written != nullptr) {
        // The screen's formats are not known, and a blit needs them to match. WebGL can copy depth only by a blit, so
        // there the screen must be a `RenderTarget`.
        written->copy_in(pass.copied_height.value_or(size.y));
    } else {
        const bool has_colour = targets_[pass.target].format.colour != GL_NONE;
        glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y,
                          GL_DEPTH_BUFFER_BIT | (has_colour ? GL_COLOR_BUFFER_BIT : 0), GL_NEAREST);
    }
}

}  // namespace fieldstone::render
