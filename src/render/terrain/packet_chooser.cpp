#include "render/terrain/packet_chooser.h"

#include <algorithm>

#include "base/prefetch.h"
#include "base/wide_vectors.h"
#include "render/culling/short_lists.h"

namespace fieldstone::render {
namespace {

/// A list is drawn once it has this many packets, which bounds its memory however dense the world is.
constexpr std::size_t enough_packets = 48'000;

/// Parts are taken through all steps together until they have this many clusters, whose data then stays in the cache.
constexpr std::size_t enough_clusters = 512;
constexpr std::size_t most_listed = enough_clusters + QuadBatch::Part::most_clusters;

/// `prepare_some` stops after this many quads.
constexpr std::uint32_t enough_prepared_quads = 4000;

/// A cluster that has passed its test is drawn without a new test for a few frames, which `was_seen` counts down.
/// Drawing too much changes nothing, and visible clusters would take half of all tests.
bool is_tested(int was_seen, CullPhase phase) {
    return phase == CullPhase::unhidden || (phase == CullPhase::newly_seen && was_seen <= 1);
}

/// It differs between clusters, which spreads their tests over the frames.
int frames_until_retest(const mesh::Cluster& cluster) {
    return 2 + static_cast<int>(cluster.first % 3);
}

void prefetch_seen_quads(const QuadBatch::Part& part) {
    if (const PooledMesh& pooled = *part.mesh; !pooled.seen_quads.empty()) {
        prefetch_ends(
            std::span(pooled.seen_quads).subspan(part.first_in_pool - pooled.first_cluster, part.clusters.size()));
    }
}

std::uint64_t all_bits_if(bool condition) {
    return 0 - static_cast<std::uint64_t>(condition);
}

}  // namespace

void PacketChooser::remove_hidden(std::vector<VisibleMesh>& meshes) {
    tester_.begin(pyramid_, *view_);
    for (const VisibleMesh& visible : meshes) {
        tester_.add(visible.mesh->whole, {visible.origin, visible.mesh->side()});
    }
    tester_.finish();
    meshes.resize(
        keep_if(std::span(meshes), [&](const VisibleMesh& /*visible*/) { return tester_.next_may_show(); }).size());
}

void PacketChooser::prepare_some(std::span<const VisibleMesh> meshes) const {
    std::uint32_t quads = 0;
    for (const VisibleMesh& visible : meshes) {
        if (culls_quads_ && quads < enough_prepared_quads && visible.mesh->quad_count > 0 &&
            visible.mesh->seen_quads.empty()) {
            pool_.prepare_quad_tests(*visible.mesh);
            quads += visible.mesh->quad_count;
        }
    }
}

std::span<const Packet> PacketChooser::choose(std::span<const QuadBatch::Part>& parts, CullPhase phase,
                                              std::size_t per_instance, FrameStats& stats) {
    packet_count_ = 0;
    while (!parts.empty() && packet_count_ < enough_packets) {
        const std::span<const Listed> clusters = keep_seen(list_clusters(parts, phase), phase);
        make_room(clusters.size() * mesh::Cluster::most_quads / (culls_quads_ ? 1 : Packet::most_quads));
        if (is_webgl || !culls_quads_) {
            add_clusters(clusters, phase, stats);
        } else if (phase == CullPhase::newly_seen) {
            add_newly_seen_quads(clusters);
        } else {
            add_quads(clusters, phase);
        }
    }
    stats.quads_drawn += culls_quads_ ? packet_count_ : 0;
    make_room(per_instance);
    for (; packet_count_ % per_instance != 0; ++packet_count_) {
        packets_[packet_count_] = packets_[packet_count_ - 1].emptied();  // its cube is in view, and needs no clipping
    }
    return std::span(packets_).first(packet_count_);
}

void PacketChooser::make_room(std::size_t more_packets) {
    packets_.resize(std::max(packets_.size(), packet_count_ + more_packets));
}

/// Takes some parts from the front of a list, and gives the tester those of their clusters that the phase tests.
std::span<PacketChooser::Listed> PacketChooser::list_clusters(std::span<const QuadBatch::Part>& parts,
                                                              CullPhase phase) {
    const bool has_tests = phase == CullPhase::newly_seen || phase == CullPhase::unhidden;
    if (has_tests) {
        tester_.begin(pyramid_, *view_);
    }
    listed_.resize(most_listed);
    std::size_t count = 0;
    for (; !parts.empty() && count < enough_clusters; parts = parts.subspan(1)) {
        const QuadBatch::Part& part = parts.front();
        const QuadBatch::Part& ahead = parts[std::min(prefetch_lead, parts.size() - 1)];
        prefetch_ends(ahead.clusters);
        prefetch(std::as_bytes(std::span(ahead.mesh, 1)).first(cache_line));
        if (culls_quads_ && phase != CullPhase::unhidden) {
            prefetch_seen_quads(parts[std::min(prefetch_lead / 2, parts.size() - 1)]);
        }
        for (mesh::Cluster& cluster : part.clusters) {
            const std::uint8_t was_seen = cluster.was_seen;
            listed_[count] = {&cluster, &part, was_seen};
            count += was_seen > 0 || phase != CullPhase::seen_before ? 1 : 0;
            if (has_tests) {
                tester_.add(cluster, part.cube, is_tested(was_seen, phase));
            }
        }
    }
    if (has_tests) {
        tester_.finish();
    }
    return std::span(listed_).first(count);
}

/// Drops the clusters that have failed their tests. The phase `newly_seen` also notes the results for the next frame.
std::span<PacketChooser::Listed> PacketChooser::keep_seen(std::span<Listed> clusters, CullPhase phase) {
    if (phase == CullPhase::all || phase == CullPhase::seen_before) {
        return clusters;
    }
    if (phase == CullPhase::unhidden) {
        return keep_if(clusters, [&](const Listed& /*listed*/) { return tester_.next_may_show(); });
    }
    const std::span<Listed> seen = keep_if(clusters, [&](const Listed& listed) {
        const bool was_tested = is_tested(listed.was_seen, phase);
        const int if_tested =
            frames_until_retest(*listed.cluster) * static_cast<int>(tester_.next_may_show(was_tested));
        const int frames = was_tested ? if_tested : listed.was_seen - 1;
        listed.cluster->was_seen = static_cast<std::uint8_t>(frames);
        return frames > 0;
    });
    for (const Listed& listed : seen) {
        listed.part->mesh->whole.was_seen = 1;
    }
    return seen;
}

/// Neighbouring clusters are packed as one run of quads, so that few packets have room to spare.
void PacketChooser::add_clusters(std::span<const Listed> clusters, CullPhase phase, FrameStats& stats) {
    const QuadBatch::Part* part = nullptr;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    const auto finish_run = [&] {
        for (; first < end; first += Packet::most_quads) {
            packets_[packet_count_++] =
                Packet::of_cube(part->cube).with(first, std::min(end - first, Packet::most_quads));
        }
    };
    for (const Listed& listed : clusters) {
        if (phase == CullPhase::newly_seen && listed.was_seen > 0) {
            continue;
        }
        if (listed.part != part || listed.cluster->first != end) {
            finish_run();
            part = listed.part;
            first = listed.cluster->first;
        }
        end = listed.cluster->first + listed.cluster->count;
        stats.quads_drawn += listed.cluster->count;
    }
    finish_run();
}

/// Only the two phases of whole blocks cull single quads. The other phases draw plants too, which leave their boxes.
void PacketChooser::add_quads(std::span<const Listed> clusters, CullPhase phase) {
    with_wide_vectors([&] {
        for (const Listed& listed : clusters) {
            const PooledMesh& pooled = *listed.part->mesh;
            const bool takes_all = phase != CullPhase::seen_before || pooled.seen_quads.empty();
            add_single_quads(listed, takes_all ? all_quads_of(*listed.cluster)
                                               : pooled.seen_quads[listed.cluster - pooled.clusters.data()]);
        }
    });
}

/// A hidden quad of a visible cluster is tested in every frame, and a visible quad only when its cluster is.
void PacketChooser::add_newly_seen_quads(std::span<const Listed> clusters) {
    candidates_.resize(most_listed);
    tested_.resize(most_listed);
    std::size_t count = 0;
    for (const Listed& listed : clusters) {
        const PooledMesh& pooled = *listed.part->mesh;
        if (pooled.seen_quads.empty()) {
            pool_.prepare_quad_tests(pooled);
        }
        std::uint64_t& seen = pooled.seen_quads[listed.cluster - pooled.clusters.data()];
        tested_[count] = {&listed, &seen, seen & all_bits_if(listed.was_seen > 0)};
        seen &= all_bits_if(listed.was_seen > 1);
        const std::uint64_t unseen = all_quads_of(*listed.cluster) & ~seen;
        candidates_[count] = {listed.part->cube, &pooled.quad_boxes[listed.cluster->first - pooled.first_quad], unseen};
        prefetch_ends(std::span(candidates_[count].boxes, listed.cluster->count));
        count += unseen != 0 ? 1 : 0;
    }
    cull_quads(pyramid_, *view_, std::span(candidates_).first(count));
    for (std::size_t i = 0; i < count; ++i) {
        *tested_[i].seen |= candidates_[i].quads;
        if (const std::uint64_t fresh = candidates_[i].quads & ~tested_[i].drawn; fresh != 0) {
            add_single_quads(*tested_[i].listed, fresh);
        }
    }
}

/// Appends a packet for each of a cluster's quads whose bit is set.
void PacketChooser::add_single_quads(const Listed& listed, std::uint64_t quads) {
    const Packet cube = Packet::of_cube(listed.part->cube);
    const std::uint32_t first = listed.cluster->first;
    const Packet* const end = write_for_each_bit(quads, &packets_[packet_count_],
                                                 [&](std::uint32_t bit) { return cube.with(first + bit, 1); });
    packet_count_ = end - packets_.data();
}

}  // namespace fieldstone::render
