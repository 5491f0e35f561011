#include "render/terrain/quad_drawer.h"

#include <bit>
#include <utility>

#include <glm/common.hpp>

#include "render/cpu_timer.h"
#include "render/prefetch.h"

namespace fieldstone::render {
namespace {

constexpr std::size_t instances_between_flushes = 52;

/// Returns a kept framebuffer, remade if its format differs. A framebuffer that had to be made is left bound.
const Attachments& with_format(std::optional<Attachments>& kept, const TargetFormat& format) {
    return kept && kept->format() == format ? *kept : kept.emplace(format);
}

/// Whether no cluster was seen in the last frame and one test of their common bounding box shows them hidden.
bool is_still_hidden(std::span<const mesh::Cluster> clusters, const auto& may_show) {
    mesh::Cluster whole = clusters.front();
    for (const mesh::Cluster& cluster : clusters) {
        if (cluster.was_seen != 0) {
            return false;
        }
        whole.low = glm::min(whole.low, cluster.low);
        whole.high = glm::max(whole.high, cluster.high);
    }
    return clusters.size() > 2 && !may_show(whole);
}

/// A cluster that has passed its test is drawn without a new test for a few frames, which `was_seen` counts down.
/// Drawing too much changes nothing, and visible clusters would take half of all tests.
bool is_picked(mesh::Cluster& cluster, CullPhase phase, const auto& may_show) {
    if (phase != CullPhase::newly_seen) {
        return phase == CullPhase::unhidden ? may_show(cluster) : phase == CullPhase::all || cluster.was_seen != 0;
    }
    if (cluster.was_seen > 1) {
        --cluster.was_seen;
        return false;
    }
    const auto frames_until_retest = static_cast<std::uint8_t>(2 + cluster.first % 3);  // spreads the tests
    return std::exchange(cluster.was_seen, may_show(cluster) ? frames_until_retest : 0) == 0 && cluster.was_seen != 0;
}

/// A bit for each of a cluster's quads.
std::uint64_t all_quads_of(const mesh::Cluster& cluster) {
    return ~std::uint64_t{0} >> (mesh::Cluster::most_quads - cluster.count);
}

/// Calls `visit(index)` with the index in the pool of each of a cluster's quads whose bit is set.
void for_each_quad(const mesh::Cluster& cluster, std::uint64_t quads, const auto& visit) {
    for (; quads != 0; quads &= quads - 1) {
        visit(cluster.first + static_cast<std::uint32_t>(std::countr_zero(quads)));
    }
}

/// The quads of a cluster that `seen_before` draws along with it, which at first are all of them.
std::uint64_t& seen_quads_of(const PooledMesh& pooled, const mesh::Cluster& cluster) {
    if (pooled.seen_quads.empty()) {
        pooled.seen_quads.resize(pooled.clusters.size());
        std::ranges::transform(pooled.clusters, pooled.seen_quads.begin(), all_quads_of);
    }
    return pooled.seen_quads[&cluster - pooled.clusters.data()];
}

/// Tests the clusters of a part, and prepares for that only when it is first asked.
class LazyTester {
public:
    LazyTester(const DepthPyramid& pyramid, const View* view, glm::vec4 cube)
        : pyramid_(pyramid), view_(view), cube_(cube) {}

    bool operator()(const mesh::Cluster& cluster) const {
        return (tester_ ? *tester_ : tester_.emplace(pyramid_, *view_, glm::vec3(cube_), cube_.w)).may_show(cluster);
    }

private:
    const DepthPyramid& pyramid_;
    const View* view_;
    glm::vec4 cube_;
    mutable std::optional<DepthPyramid::OcclusionTester> tester_;
};

/// Appends the packets of some consecutive quads in `cube` to a list.
void add_packets(std::vector<Packet>& packets, Packet cube, std::uint32_t first, std::uint32_t end) {
    for (; first < end; first += Packet::most_quads) {
        packets.push_back(cube.with(first, std::min(end - first, Packet::most_quads)));
    }
}

}  // namespace

QuadDrawer::QuadDrawer(GlPath& path, const MeshPool& pool, Shaders& shaders, const Effects& effects, Culling culling)
    : path_(path),
      pool_(pool),
      shaders_(shaders),
      culling_(culling),
      quads_per_packet_(quads_per_packet(effects, culling)) {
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
    view_ = &view;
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

void QuadDrawer::draw(const QuadBatch& batch, CullPhase phase, const DrawStyle& style, FrameStats& stats) {
    if (batch.parts().empty() || (culling_ == Culling::none && phase == CullPhase::newly_seen)) {
        return;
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
    {
        const CpuTimer timed(stats);
        choose_packets(batch, culling_ == Culling::none ? CullPhase::all : phase, stats);
    }
    if (!packets_.empty()) {
        prepare(style);
        draw_packets(stats);
    }
}

/// A software renderer shades vertices on this thread, and its other threads fill no pixel until a flush.
void QuadDrawer::draw_packets(FrameStats& stats) {
    const std::size_t per_instance = quads_per_instance / quads_per_packet_;
    const std::size_t packets_between_flushes = instances_between_flushes * per_instance;
    const std::size_t most_at_once = is_software_ ? packets_between_flushes : path_.most_streamed_packets();
    const Packet padding = packets_.back().emptied();  // its cube is in view, and needs no clipping
    packets_.resize((packets_.size() + per_instance - 1) / per_instance * per_instance, padding);
    for (std::span<const Packet> left = packets_; !left.empty(); ++stats.draw_calls) {
        const std::size_t count = std::min(left.size(), most_at_once - unflushed_packets_);
        path_.stream_packets(std::as_bytes(left.first(count)));
        glDrawElementsInstanced(GL_TRIANGLES, quads_per_instance * indices_per_quad, GL_UNSIGNED_SHORT, nullptr,
                                static_cast<GLsizei>(count / per_instance));
        left = left.subspan(count);
        unflushed_packets_ += is_software_ ? count : 0;
        if (unflushed_packets_ == packets_between_flushes) {
            glFlush();
            unflushed_packets_ = 0;
        }
    }
}

void QuadDrawer::choose_packets(const QuadBatch& batch, CullPhase phase, FrameStats& stats) {
    packets_.clear();
    const bool culls_quads = !is_webgl && quads_per_packet_ == 1;
    const std::span<const QuadBatch::Part> parts = batch.parts();
    for (std::size_t i = 0; i < parts.size(); ++i) {
        prefetch(std::as_bytes(parts[std::min(i + prefetch_lead, parts.size() - 1)].clusters));
        if (!culls_quads) {
            choose_clusters(parts[i], phase, stats);
        } else if (phase == CullPhase::newly_seen) {
            choose_newly_seen_quads(parts[i]);
        } else {
            choose_quads(parts[i], phase);
        }
    }
    stats.quads_drawn += culls_quads ? packets_.size() : 0;
}

/// Neighbouring clusters are packed as one run of quads, so that few packets have room to spare.
void QuadDrawer::choose_clusters(const QuadBatch::Part& part, CullPhase phase, FrameStats& stats) {
    const LazyTester may_show(pyramid_, view_, part.cube);
    if (phase == CullPhase::newly_seen && is_still_hidden(part.clusters, may_show)) {
        return;
    }
    const Packet cube = Packet::of_cube(part.cube);
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    for (mesh::Cluster& cluster : part.clusters) {
        if (!is_picked(cluster, phase, may_show)) {
            continue;
        }
        if (cluster.first != end) {
            add_packets(packets_, cube, std::exchange(first, cluster.first), end);
        }
        end = cluster.first + cluster.count;
        stats.quads_drawn += cluster.count;
    }
    add_packets(packets_, cube, first, end);
}

/// Only the two phases of whole blocks cull single quads. The other phases draw plants too, which leave their boxes.
void QuadDrawer::choose_quads(const QuadBatch::Part& part, CullPhase phase) {
    const LazyTester may_show(pyramid_, view_, part.cube);
    const Packet cube = Packet::of_cube(part.cube);
    for (mesh::Cluster& cluster : part.clusters) {
        if (is_picked(cluster, phase, may_show)) {
            for_each_quad(cluster,
                          phase == CullPhase::seen_before ? seen_quads_of(*part.mesh, cluster) : all_quads_of(cluster),
                          [&](std::uint32_t quad) { packets_.push_back(cube.with(quad, 1)); });
        }
    }
}

/// A hidden quad of a visible cluster is tested in every frame, and a visible quad only when its cluster is.
void QuadDrawer::choose_newly_seen_quads(const QuadBatch::Part& part) {
    const LazyTester may_show(pyramid_, view_, part.cube);
    if (is_still_hidden(part.clusters, may_show)) {
        return;
    }
    const PooledMesh& pooled = *part.mesh;
    candidates_.clear();
    for (mesh::Cluster& cluster : part.clusters) {
        const int was_seen = cluster.was_seen;
        std::ignore = is_picked(cluster, CullPhase::newly_seen, may_show);
        if (cluster.was_seen == 0) {
            continue;
        }
        std::uint64_t& seen = seen_quads_of(pooled, cluster);
        const std::uint64_t drawn = was_seen > 0 ? seen : 0;
        seen = was_seen > 1 ? seen : 0;
        const auto index = static_cast<std::uint32_t>(&cluster - pooled.clusters.data());
        for_each_quad(cluster, all_quads_of(cluster) & ~seen, [&](std::uint32_t quad) {
            candidates_.push_back({quad, index, (drawn >> (quad - cluster.first) & 1U) != 0});
        });
    }
    if (!candidates_.empty()) {
        cull_quads(pyramid_, *view_, pool_, pooled, glm::vec3(part.cube), candidates_);
    }
    const Packet cube = Packet::of_cube(part.cube);
    for (const auto& [quad, index, is_drawn] : candidates_) {
        pooled.seen_quads[index] |= std::uint64_t{1} << (quad - pooled.clusters[index].first);
        if (!is_drawn) {
            packets_.push_back(cube.with(quad, 1));
        }
    }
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
