#include "render/terrain/quad_drawer.h"

#include <algorithm>
#include <utility>

#include "render/cpu_timer.h"

namespace fieldstone::render {
namespace {

constexpr std::size_t instances_between_flushes = 52;

/// Returns a kept framebuffer, remade if its format differs. A framebuffer that had to be made is left bound.
const Attachments& with_format(std::optional<Attachments>& kept, const TargetFormat& format) {
    return kept && kept->format() == format ? *kept : kept.emplace(format);
}

}  // namespace

QuadDrawer::QuadDrawer(GlPath& path, const MeshPool& pool, Shaders& shaders, const Effects& effects, Culling culling)
    : path_(path),
      pool_(pool),
      shaders_(shaders),
      culling_(culling),
      quads_per_packet_(quads_per_packet(effects, culling)),
      chooser_(pool, pyramid_, quads_per_packet_ == 1) {
    std::vector<std::uint16_t> indices;
    for (int quad = 0; quad < quads_per_instance; ++quad) {
        for (const int corner : {0, 1, 2, 0, 2, 3}) {
            indices.push_back(static_cast<std::uint16_t>(quad * vertices_per_quad + corner));
        }
    }
    glBindVertexArray(vertex_array_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(std::span(indices))), indices.data(),
                 GL_STATIC_DRAW);
    if (!is_webgl && culling == Culling::compute) {
        compute_.emplace(pool, shaders);
    }
}

int QuadDrawer::quads_per_packet(const Effects& effects, Culling culling) {
    return culling == Culling::processor && effects.is_direct() && is_software_rendering() ? 1 : Packet::most_quads;
}

/// A software renderer's depth is in memory already. A graphics card first downsamples its depth, so that little is
/// read back.
void QuadDrawer::build_depth_pyramid(const View& view, const Attachments* target, glm::ivec2 size, FrameStats& stats) {
    chooser_.set_view(view);
    unflushed_packets_ = 0;
    if (is_webgl || culling_ == Culling::none) {
        return;
    }
    const int samples = std::max(gl_integer(GL_SAMPLES), 1);
    if (compute_) {
        stats.quads_drawn += compute_->begin_counting();
        const std::string_view variant = bind_depth(target, size);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);  // a shader may not read a texture that is being drawn on
        return compute_->build_pyramid(size, samples, variant);
    }
    ++stats.blocking_reads;
    if (target == nullptr && is_software_) {
        pyramid_.read_depth(size, stats);
    } else {
        const std::string_view variant = bind_depth(target, size);
        const glm::ivec2 base = pyramid_size(size, 0);
        glBindFramebuffer(GL_FRAMEBUFFER, with_format(pyramid_base_, {base, GL_R32F}).framebuffer());
        glViewport(0, 0, base.x, base.y);
        DrawState{.depth_test = GL_ALWAYS}.apply();
        shaders_.use("screen.vert", "pyramid.frag", variant);
        shaders_.set_integer("samples", samples);
        shaders_.draw_vertices(0, 3);
        pyramid_.read_base(size);
    }
    const CpuTimer timed(stats);
    pyramid_.build();
}

std::string_view QuadDrawer::bind_depth(const Attachments* target, glm::ivec2 size) {
    if (target != nullptr) {
        bind_texture(Unit::surface_depth, GL_TEXTURE_2D_MULTISAMPLE, target->depth());
        return "MULTISAMPLE";
    }
    const auto screen = static_cast<GLuint>(gl_integer(GL_DRAW_FRAMEBUFFER_BINDING));
    const TargetFormat format{.size = size, .depth = GL_DEPTH_COMPONENT24};
    const Attachments& copy = with_format(depth_copy_, format);
    glBindFramebuffer(GL_FRAMEBUFFER, screen);
    copy.copy_in(size.y);
    bind_texture(Unit::surface_depth, GL_TEXTURE_2D, copy.depth());
    return "";
}

void QuadDrawer::remove_hidden(std::vector<VisibleMesh>& meshes) {
    if (culls_meshes()) {
        chooser_.remove_hidden(meshes);
    }
}

void QuadDrawer::prepare_for_end_of_fade(std::span<const VisibleMesh> meshes) const {
    if (fading_ != nullptr && fading_->low == 0) {
        chooser_.prepare_some(meshes);
    }
}

void QuadDrawer::draw(const QuadBatch& batch, CullPhase phase, const DrawStyle& style, FrameStats& stats) {
    if (batch.parts().empty() || (culling_ == Culling::none && phase == CullPhase::newly_seen)) {
        return;
    }
    if (is_rehearsing_) {
        prepare(style);
        return draw_packets(std::vector(packets_per_instance(), Packet::of_cube(batch.parts().front().cube)), stats);
    }
    if (!is_webgl && compute_ && phase != CullPhase::all) {
        for (auto left = batch.parts(); !left.empty(); ++stats.draw_calls, ++stats.indirect_draws) {
            compute_->cull(left, phase);
            prepare(style);
            glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, nullptr);
            if (is_software_) {
                glFlush();  // as in `draw_packets`
            }
        }
        return;
    }
    const auto choose = [&](std::span<const QuadBatch::Part>& parts) {
        const CpuTimer timed(stats);
        return chooser_.choose(parts, culling_ == Culling::none ? CullPhase::all : phase, packets_per_instance(),
                               stats);
    };
    for (auto left = batch.parts(); !left.empty();) {
        if (const std::span<const Packet> packets = choose(left); !packets.empty()) {
            prepare(style);
            draw_packets(packets, stats);
        }
    }
}

/// A software renderer shades vertices on this thread, and its other threads fill no pixel until a flush.
void QuadDrawer::draw_packets(std::span<const Packet> packets, FrameStats& stats) {
    const std::size_t per_instance = packets_per_instance();
    const std::size_t packets_between_flushes = instances_between_flushes * per_instance;
    const std::size_t most_at_once = is_software_ ? packets_between_flushes : path_.most_streamed_packets();
    for (std::span<const Packet> left = packets; !left.empty(); ++stats.draw_calls) {
        const std::size_t count = std::min(left.size(), most_at_once - unflushed_packets_);
        path_.stream_packets(std::as_bytes(left.first(count)));
        glDrawElementsInstanced(GL_TRIANGLES, quads_per_instance * indices_per_quad, GL_UNSIGNED_SHORT, nullptr,
                                static_cast<GLsizei>(count / per_instance));
        left = left.subspan(count);
        unflushed_packets_ += is_software_ ? count : 0;
        if (unflushed_packets_ == packets_between_flushes) {
            flush();
        }
    }
}

/// A software renderer keeps about a megabyte for each flush that it has ever been behind by, so it may lag by only a
/// few. These waits are not among a frame's `blocking_reads`, since a graphics card has none of them.
void QuadDrawer::flush() {
    if (!is_webgl) {
        std::rotate(flushes_.begin(), flushes_.begin() + 1, flushes_.end());
        if (const Fence oldest = std::exchange(flushes_.back(), make_fence())) {
            wait_for(oldest);
        }
    }
    glFlush();
    unflushed_packets_ = 0;
}

void QuadDrawer::prepare(const DrawStyle& style) {
    style.state.apply();
    if (fading_ != nullptr) {
        shaders_.use(style.vertex_file, style.fragment_file, std::string(style.variant) + " FADING");
        shaders_.set("fade_low", fading_->low);
        shaders_.set("fade_high", fading_->high);
    } else {
        shaders_.use(style.vertex_file, style.fragment_file, style.variant);
    }
    glBindVertexArray(vertex_array_.name());
    pool_.table().bind(Unit::quads);
}

}  // namespace fieldstone::render
