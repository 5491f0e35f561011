#include "exchange/scene/mesh_reservoir.h"

#include <utility>

#include "base/hash.h"
#include "jobs/parallel.h"

namespace fieldstone::exchange::scene {
namespace {

// These numbers do not follow the threads, so that the result does not either.
constexpr std::size_t triangles_in_piece = 100'000;
constexpr std::size_t fresh_triangles_to_settle = 4 * triangles_in_piece;
constexpr std::size_t most_fresh_triangles = 16 * triangles_in_piece;
constexpr std::size_t most_samples = 1 << 17;

/// A small budget is treated as this one here. What the last steps can reach then does not depend on it.
constexpr std::size_t least_held_budget = 30'000;

bool is_sample(glm::vec3 point, int shift) {
    const auto bits = std::bit_cast<std::array<std::uint32_t, 3>>(point);
    return std::countr_zero(hash_of(0, bits[0], bits[1], bits[2])) >= shift;
}

}  // namespace

MeshReservoir::MeshReservoir(const ExportJob& job, std::size_t budget, double detail)
    : job_(job),
      budget_(std::max(budget, least_held_budget)),
      slight_tolerance_(slight_tolerance(detail)),
      tolerance_(job.options.is_smooth ? 0 : slight_tolerance_) {}

SectionEncoder MeshReservoir::encoder_for(std::uint32_t tile) {
    return [this, tile, tolerance = tolerance_, shift = sample_shift_](const SectionMesh& section) -> Commit {
        LayeredMesh mesh = LayeredMesh::of(section, tile, job_.options.is_smooth);
        for (FacetMesh& layer : mesh.layers) {
            std::ranges::copy_if(layer.positions, std::back_inserter(layer.samples),
                                 [shift](glm::vec3 point) { return is_sample(point, shift); });
        }
        if (tolerance > 0) {
            mesh.sort_out_caves();
            mesh.coarsen({.tolerance = tolerance / 3, .is_careful = false});
        }
        return [this, approximations = section.approximations, mesh = std::move(mesh)] {
            tally_.add({.approximations = approximations});
            add(mesh);
        };
    };
}

void MeshReservoir::add(const LayeredMesh& section) {
    if (pieces_.size() == settled_ || pieces_.back().mesh.size() >= triangles_in_piece) {
        pieces_.emplace_back();
    }
    pieces_.back().mesh.append(section);
    fresh_triangles_ += section.size();
    if (fresh_triangles_ >= most_fresh_triangles) {
        settle();
        shrink_to(3 * budget_);
    }
}

void MeshReservoir::end_batch() {
    thin_samples();
    if (fresh_triangles_ >= fresh_triangles_to_settle) {
        settle();
        shrink_to(3 * budget_);
    }
}

LayeredMesh MeshReservoir::take() {
    settle();
    shrink_to(budget_ + budget_ * 7 / 10);  // a step from there seldom goes below the budget
    LayeredMesh whole;
    for (Piece& piece : pieces_) {
        whole.append(std::exchange(piece.mesh, {}));
    }
    whole.weld();
    whole.sort_out_caves();
    return whole;
}

void MeshReservoir::thin_samples() {
    for (;; ++sample_shift_) {
        std::size_t count = 0;
        for (Piece& piece : pieces_) {
            for (FacetMesh& layer : piece.mesh.layers) {
                count += layer.samples.size();
            }
        }
        if (count <= most_samples) {
            return;
        }
        for (Piece& piece : pieces_) {
            for (FacetMesh& layer : piece.mesh.layers) {
                std::erase_if(layer.samples, [&](glm::vec3 point) { return !is_sample(point, sample_shift_ + 1); });
            }
        }
    }
}

void MeshReservoir::settle() {
    thin_samples();
    coarsen_pieces(std::span(pieces_).subspan(settled_), tolerance_, 0);
    settled_ = pieces_.size();
    fresh_triangles_ = 0;
}

void MeshReservoir::shrink_to(std::size_t most) {
    const glm::ivec3 size = dimensions_of(job_.region.box);
    while (inner_size(pieces_) > most && tolerance_ < std::max({size.x, size.y, size.z})) {
        join_small_pieces();
        const double next = std::max(tolerance_after(tolerance_, job_.options), slight_tolerance_);
        const std::size_t before = inner_size(pieces_);
        std::vector<Piece> coarser = pieces_;
        coarsen_pieces(coarser, next, 0);
        if (inner_size(coarser) >= budget_) {
            pieces_ = std::move(coarser);
            tolerance_ = next;
            continue;
        }
        // The step was too long, as when all the stairs of a slope go at once. Each piece takes a part of it.
        coarser.clear();
        coarsen_pieces(pieces_, next, 1.3 * static_cast<double>(budget_) / static_cast<double>(before));
        if (inner_size(pieces_) >= before) {
            break;
        }
    }
    settled_ = pieces_.size();
}

void MeshReservoir::join_small_pieces() {
    std::vector<Piece> joined;
    for (Piece& piece : pieces_) {
        if (joined.empty() || joined.back().mesh.size() + piece.mesh.size() > triangles_in_piece) {
            joined.push_back(std::move(piece));
        } else {
            joined.back().mesh.append(piece.mesh);
            joined.back().border += piece.border;
        }
    }
    pieces_ = std::move(joined);
}

/// Each piece keeps at least `least_share` of its triangles.
void MeshReservoir::coarsen_pieces(std::span<Piece> pieces, double tolerance, double least_share) const {
    jobs::parallel_for(
        job_.options.threads, pieces.size(), [] { return 0; },
        [&](int /*worker*/, std::size_t i) {
            job_.progress.require_not_cancelled();
            LayeredMesh& mesh = pieces[i].mesh;
            mesh.weld();
            if (tolerance > 0) {
                mesh.sort_out_caves();
                mesh.coarsen({.triangles = static_cast<std::size_t>(least_share * static_cast<double>(mesh.size())),
                              .tolerance = tolerance,
                              .is_careful = tolerance > slight_tolerance_});
            }
            pieces[i].border = mesh.size_of_border();
        });
}

std::size_t MeshReservoir::inner_size(std::span<const Piece> pieces) {
    std::size_t triangles = 0;
    for (const Piece& piece : pieces) {
        triangles += piece.mesh.size() - piece.border;
    }
    return triangles;
}

}  // namespace fieldstone::exchange::scene
