#pragma once

#include "mesh/block_bands.h"
#include "mesh/cell_queue.h"

namespace fieldstone::mesh {

/// The faces of a band whose shading is constant along u, and along v.
struct EvenFaces {
    Band along_u;
    Band along_v;

    void operator&=(const EvenFaces& other) {
        along_u &= other.along_u;
        along_v &= other.along_v;
    }
};

/// Merges the faces on one side of a chunk's blocks into rectangles. It holds scratch memory.
///
/// Faces first join in runs along one axis. A run then joins the run beside it if both have the same ends. Both steps
/// are done on whole bands. Faces across y or z run along x, and a run's *anchor* is its last face. Faces across
/// x run along y, and the anchor is the first. A rectangle is read off at the anchor of its first run.
class FaceMerger {
public:
    struct Rectangle {
        Cell first;  ///< its lowest corner
        int width = 1;
        int height = 1;
    };

    /// Forgets the last side, and starts on one whose faces are in some bands.
    void start(const BandList& bands);

    /// Notes which faces of a band may merge. Each band with faces needs this before `merge`.
    void set_even(int row, const EvenFaces& even) {
        even_u_.set(row, even.along_u);
        even_v_.set(row, even.along_v);
    }

    /// Finds rectangles that cover each face once, and returns how many there are. The faces are across an `axis`, and
    /// their bands are prepared in `blocks`.
    [[nodiscard]] std::size_t merge(int axis, const BandMask& faces, const BlockBands& blocks);

    /// Calls `visit(rectangle)` for each rectangle that `merge` has found, and forgets them.
    template <typename Visit>
    void take_rectangles(Visit visit) {
        singles_.take([&](std::size_t word, std::size_t bit) { visit(Rectangle{Cell::in_word(word, bit)}); });
        anchors_.take([&, axis = axis_](std::size_t word, std::size_t bit) {
            const auto anchor = static_cast<CellIndex>(word * word_bits + bit);
            visit(axis == 0 ? rectangle_of_runs_along_y(anchor) : rectangle_of_runs_along_x(anchor, axis));
        });
    }

private:
    /// The distance between the rows of neighbouring runs.
    static constexpr int step_between_runs(int axis) { return axis == 2 ? chunk_size : 1; }

    /// How many cells of a mask follow each other from `cell` on, `step` rows apart. Most counts are small, which takes
    /// no branch.
    static int count_from(const BandMask& mask, CellIndex cell, std::ptrdiff_t step) {
        const RowMask* const rows = mask.rows() + cell / chunk_size;
        const unsigned x = cell % chunk_size;
        const RowMask one = rows[0] >> x & 1U;
        const RowMask two = rows[step] >> x & one;
        auto count = static_cast<int>(one + two);
        while (two != 0 && (rows[count * step] >> x & 1U) != 0) {
            ++count;
        }
        return count;
    }

    [[nodiscard]] Rectangle rectangle_of_runs_along_y(CellIndex anchor) const {
        return {Cell::at(anchor), 1 + count_from(joined_, anchor, 1), 1 + count_from(in_run_, anchor, chunk_size)};
    }

    [[nodiscard]] Rectangle rectangle_of_runs_along_x(CellIndex anchor, int axis) const {
        const std::uint64_t row = in_run_.rows()[anchor / chunk_size];
        const int before = std::countl_one(static_cast<RowMask>(row << (chunk_size - anchor % chunk_size)));
        return {Cell::at(anchor - before), 1 + before, 1 + count_from(joined_, anchor, step_between_runs(axis))};
    }

    void merge_runs_along_x(const BandMask& faces, const BlockBands& blocks);
    void merge_runs_along_y(const BandMask& faces, const BlockBands& blocks);

    /// `is_larger` has the anchors whose rectangle is more than one face.
    void add_anchors(int row, const Band& anchors, const Band& is_larger);

    // These four masks are empty outside `bands_`.
    BandMask even_u_;
    BandMask even_v_;
    BandMask in_run_;  ///< the faces whose run goes on in the next face
    BandMask joined_;  ///< at each run's anchor, whether it joins the next run beside it

    CellQueue singles_;  ///< the faces that merge with none. They are most, and have no size to be read.
    CellQueue anchors_;  ///< the anchors of the other rectangles
    BandList bands_;
    int axis_ = 0;
};

}  // namespace fieldstone::mesh
