#pragma once

#include "exchange/scene/layered_mesh.h"
#include "exchange/surface/streaming.h"

namespace fieldstone::exchange::scene {

/// Collects a mesh of any size in memory that follows a budget. It holds pieces whose borders are locked, all
/// simplified with one tolerance, and raises that whenever they outgrow a few times the budget.
class MeshReservoir {
public:
    /// `detail` is that of the sections. The job must outlive this object.
    MeshReservoir(const ExportJob& job, std::size_t budget, double detail);

    /// The encoder for the sections of a batch in a tile.
    [[nodiscard]] SectionEncoder encoder_for(std::uint32_t tile);

    /// Simplifies what has come in, if that is worth the while. Between batches, that can use all threads.
    void end_batch();

    /// Returns all of the mesh, welded. It has more triangles than the budget, unless it needed no more.
    [[nodiscard]] LayeredMesh take();

    /// The tolerance that all of the mesh has had, or else the slight one.
    [[nodiscard]] double tolerance() const { return std::max(tolerance_, slight_tolerance_); }

    [[nodiscard]] const Approximations& approximations() const { return tally_.approximations; }

private:
    struct Piece {
        LayeredMesh mesh;
        std::size_t border = 0;  ///< the triangles that its locked border needs
    };

    void add(const LayeredMesh& section);
    void thin_samples();
    void settle();
    void shrink_to(std::size_t most);
    void join_small_pieces();
    void coarsen_pieces(std::span<Piece> pieces, double tolerance, double least_share) const;
    [[nodiscard]] static std::size_t inner_size(std::span<const Piece> pieces);

    const ExportJob& job_;
    std::size_t budget_;
    double slight_tolerance_;
    double tolerance_;
    std::vector<Piece> pieces_;
    std::size_t settled_ = 0;          ///< the number of pieces that have had the tolerance
    std::size_t fresh_triangles_ = 0;  ///< in the other pieces
    int sample_shift_ = 0;             ///< one point in 2 to the power of this is a sample
    Tally tally_;
};

}  // namespace fieldstone::exchange::scene
