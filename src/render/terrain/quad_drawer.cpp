#include "render/terrain/quad_drawer.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/prefetch.h"
#include "render/cpu_timer.h"

namespace fieldstone::render {
namespace {

constexpr std::size_t instances_between_flushes = 52;

/// A list is drawn once it has this many packets, which bounds its memory however dense the world is.
constexpr std::size_t enough_packets = 48'000;

/// Returns a kept framebuffer, remade if its format differs. A framebuffer that had to be made is left bound.
const Attachments& with_format(std::optional<Attachments>& kept, const TargetFormat& format) {
    return kept && kept->format() == format ? *kept : kept.emplace(format);
}

/// A cluster that has passed its test is drawn without a new test for a few frames, which `was_seen` counts down.
/// Drawing too much changes nothing, and visible clusters would take half of all tests.
bool is_tested(const mesh::Cluster& cluster, CullPhase phase) {
    return phase == CullPhase::unhidden || (phase == CullPhase::newly_seen && cluster.was_seen <= 1);
}

/// Whether a phase draws a cluster. The tester's next answer is for this cluster, if it `is_tested`.
bool is_picked(mesh::Cluster& cluster, CullPhase phase, ClusterTester& tester) {
    if (phase != CullPhase::newly_seen) {
        return phase == CullPhase::unhidden ? tester.next_may_show() : phase == CullPhase::all || cluster.was_seen != 0;
    }
    if (!is_tested(cluster, phase)) {
        --cluster.was_seen;
        return false;
    }
    const auto frames_until_retest = static_cast<std::uint8_t>(2 + cluster.first % 3);  // spreads the tests
    return std::exchange(cluster.was_seen, tester.next_may_show() ? frames_until_retest : 0) == 0 &&
           cluster.was_seen != 0;
}

bool has_seen_clusters(const QuadBatch::Part& part) {
    return std::ranges::any_of(part.clusters, [](const mesh::Cluster& cluster) { return cluster.was_seen != 0; });
}

/// A bit for each of a cluster's quads.
std::uint64_t all_quads_of(const mesh::Cluster& cluster) {
    return ~std::uint64_t{0} >> (mesh::Cluster::most_quads - cluster.count);
}

/// Appends a packet for each of a cluster's quads whose bit is set.
void add_single_quads(std::vector<Packet>& packets, Packet cube, const mesh::Cluster& cluster, std::uint64_t quads) {
    for (; quads != 0; quads &= quads - 1) {
        packets.push_back(cube.with(cluster.first + static_cast<std::uint32_t>(std::countr_zero(quads)), 1));
    }
}

void see_all_quads(const PooledMesh& pooled) {
    pooled.seen_quads.resize(pooled.clusters.size());
    std::ranges::transform(pooled.clusters, pooled.seen_quads.begin(), all_quads_of);
}

/// The quads of a cluster that `seen_before` draws along with it, which at first are all of them.
std::uint64_t& seen_quads_of(const PooledMesh& pooled, const mesh::Cluster& cluster) {
    if (pooled.seen_quads.empty()) {
        see_all_quads(pooled);
    }
    return pooled.seen_quads[&cluster - pooled.clusters.data()];
}

/// Starts to fetch what culling the single quads of a part reads, once its clusters and its mesh have been fetched.
void prefetch_quads(const QuadBatch::Part& part, CullPhase phase) {
    constexpr std::size_t most_boxes = 96;
    const PooledMesh& pooled = *part.mesh;
    if (pooled.seen_quads.empty() || !has_seen_clusters(part)) {
        return;
    }
    prefetch(std::as_bytes(std::span(&seen_quads_of(pooled, part.clusters.front()), part.clusters.size())));
    if (phase == CullPhase::newly_seen && !pooled.quad_boxes.empty()) {
        const std::uint32_t first = part.clusters.front().first;
        const std::size_t count = part.clusters.back().first + part.clusters.back().count - first;
        prefetch(std::as_bytes(pooled.quad_boxes.subspan(first - pooled.first_quad, std::min(count, most_boxes))));
    }
}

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

void QuadDrawer::remove_hidden(std::vector<VisibleMesh>& meshes) {
    if (!culls_meshes()) {
        return;
    }
    tester_.begin(pyramid_, *view_);
    for (const VisibleMesh& visible : meshes) {
        tester_.add(visible.mesh->whole, {visible.origin, visible.mesh->side()});
    }
    tester_.finish();
    std::size_t kept = 0;
    for (const VisibleMesh visible : meshes) {
        meshes[kept] = visible;
        kept += tester_.next_may_show() ? 1 : 0;
    }
    meshes.resize(kept);
}

void QuadDrawer::draw(const QuadBatch& batch, CullPhase phase, const DrawStyle& style, FrameStats& stats) {
    if (batch.parts().empty() || (culling_ == Culling::none && phase == CullPhase::newly_seen)) {
        return;
    }
    if (is_rehearsing_) {
        packets_.assign(1, Packet::of_cube(batch.parts().front().cube));
        prepare(style);
        return draw_packets(stats);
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
    if (culls_meshes() && (phase == CullPhase::newly_seen || phase == CullPhase::unhidden)) {
        test_clusters(batch.parts(), phase, stats);
    }
    for (auto left = batch.parts(); !left.empty();) {
        choose_packets(left, culling_ == Culling::none ? CullPhase::all : phase, stats);
        if (!packets_.empty()) {
            prepare(style);
            draw_packets(stats);
        }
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

/// Takes parts from the front of a list until their packets are enough for a draw.
void QuadDrawer::choose_packets(std::span<const QuadBatch::Part>& parts, CullPhase phase, FrameStats& stats) {
    const CpuTimer timed(stats);
    packets_.clear();
    const bool culls_quads = !is_webgl && quads_per_packet_ == 1;
    for (; !parts.empty() && packets_.size() < enough_packets; parts = parts.subspan(1)) {
        const QuadBatch::Part& part = parts.front();
        const QuadBatch::Part& ahead = parts[std::min(prefetch_lead, parts.size() - 1)];
        prefetch(std::as_bytes(ahead.clusters));
        prefetch(std::as_bytes(std::span(ahead.mesh, 1)).first(2 * cache_line));
        if (culls_quads && phase != CullPhase::unhidden) {
            prefetch_quads(parts[std::min(prefetch_lead / 2, parts.size() - 1)], phase);
        }
        if (!culls_quads) {
            choose_clusters(part, phase, stats);
        } else if (phase == CullPhase::newly_seen) {
            choose_newly_seen_quads(part);
        } else {
            choose_quads(part, phase);
        }
        if (phase == CullPhase::newly_seen && has_seen_clusters(part)) {
            part.mesh->whole.was_seen = 1;
        }
    }
    stats.quads_drawn += culls_quads ? packets_.size() : 0;
}

void QuadDrawer::test_clusters(std::span<const QuadBatch::Part> parts, CullPhase phase, FrameStats& stats) {
    const CpuTimer timed(stats);
    tester_.begin(pyramid_, *view_);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        prefetch(std::as_bytes(parts[std::min(i + prefetch_lead, parts.size() - 1)].clusters));
        for (const mesh::Cluster& cluster : parts[i].clusters) {
            tester_.add(cluster, parts[i].cube, is_tested(cluster, phase));
        }
    }
    tester_.finish();
}

/// Neighbouring clusters are packed as one run of quads, so that few packets have room to spare.
void QuadDrawer::choose_clusters(const QuadBatch::Part& part, CullPhase phase, FrameStats& stats) {
    const Packet cube = Packet::of_cube(part.cube);
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    for (mesh::Cluster& cluster : part.clusters) {
        if (!is_picked(cluster, phase, tester_)) {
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
    const Packet cube = Packet::of_cube(part.cube);
    for (mesh::Cluster& cluster : part.clusters) {
        if (is_picked(cluster, phase, tester_)) {
            add_single_quads(
                packets_, cube, cluster,
                phase == CullPhase::seen_before ? seen_quads_of(*part.mesh, cluster) : all_quads_of(cluster));
        }
    }
}

/// A hidden quad of a visible cluster is tested in every frame, and a visible quad only when its cluster is.
void QuadDrawer::choose_newly_seen_quads(const QuadBatch::Part& part) {
    const PooledMesh& pooled = *part.mesh;
    candidates_.clear();
    for (mesh::Cluster& cluster : part.clusters) {
        const int was_seen = cluster.was_seen;
        std::ignore = is_picked(cluster, CullPhase::newly_seen, tester_);
        if (cluster.was_seen == 0) {
            continue;
        }
        std::uint64_t& seen = seen_quads_of(pooled, cluster);
        const std::uint64_t drawn = was_seen > 0 ? seen : 0;
        seen = was_seen > 1 ? seen : 0;
        if (const std::uint64_t unseen = all_quads_of(cluster) & ~seen; unseen != 0) {
            candidates_.push_back({&cluster, unseen, drawn});
        }
    }
    if (!candidates_.empty()) {
        cull_quads(pyramid_, *view_, pool_, pooled, glm::vec3(part.cube), candidates_);
    }
    const Packet cube = Packet::of_cube(part.cube);
    for (const auto& [cluster, quads, drawn] : candidates_) {
        seen_quads_of(pooled, *cluster) |= quads;
        add_single_quads(packets_, cube, *cluster, quads & ~drawn);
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
