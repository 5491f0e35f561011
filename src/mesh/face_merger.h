#pragma once

#include <algorithm>
#include <utility>

#include "voxel/chunk.h"

namespace fieldstone::mesh {

/// Merges the faces on one side of a chunk's blocks into rectangles. It holds scratch memory.
///
/// Faces first join in runs along one axis. A run then joins the run beside it if both have the same ends. Both steps
/// are done on whole rows of bits. Faces across y or z run along x, and a run's *anchor* is its last face. Faces across
/// x run along y, and the anchor is the first. A rectangle is read off at the anchor of its first run.
class FaceMerger {
public:
    /// A bit for each block. The rows before and after the chunk's may be read, so that loops need no special cases.
    class Bits {
    public:
        [[nodiscard]] RowMask& operator[](int row) { return rows_[chunk_size + row]; }
        [[nodiscard]] const RowMask& operator[](int row) const { return rows_[chunk_size + row]; }
        void clear_layer(int y) { std::fill_n(&(*this)[row_index(y, 0)], chunk_size, 0); }

    private:
        alignas(32) std::array<RowMask, chunk_area + 3 * chunk_size> rows_{};
    };

    struct Faces {
        Bits all;
        Bits even_u;  ///< the faces among them whose shading is constant along u
        Bits even_v;
    };

    /// `row` and `x` are those of its lowest corner.
    struct Rectangle {
        unsigned row;
        int x;
        int width;
        int height;
    };

    /// Notes which neighbours are the same block, since only their faces may merge.
    void set_chunk(const Chunk& chunk);

    /// Finds rectangles that cover each face once, and returns how many there are. The faces are across an `axis`, and
    /// `layers` has a bit for each layer that has any.
    [[nodiscard]] int merge(int axis, const Faces& faces, RowMask layers);

    /// Calls `visit(rectangle)` for each rectangle that `merge` has found across an axis, and forgets them.
    template <int Axis, typename Visit>
    void take_rectangles(Visit visit) {
        // Each round takes one anchor from every row that has any left.
        for (Anchors* end = anchors_.data() + std::exchange(anchor_rows_, 0); end != anchors_.data();) {
            Anchors* kept = anchors_.data();
            for (const Anchors* next = anchors_.data(); next != end; ++next) {
                const auto [row, bits] = *next;
                *kept = {row, bits & (bits - 1)};
                kept += (bits & (bits - 1)) != 0 ? 1 : 0;
                visit(rectangle_at<Axis>(row, std::countr_zero(bits)));
            }
            end = kept;
        }
    }

private:
    /// The blocks of one row that each stand for a rectangle.
    struct Anchors {
        unsigned row;
        RowMask bits;
    };

    /// The distance between the rows of neighbouring runs.
    static constexpr int step_between_runs(int axis) { return axis == 2 ? chunk_size : 1; }

    /// How many rows, `Step` apart, have bit `x` without a gap. Most have few, which takes no branch.
    template <int Step>
    static int count_in_rows(const RowMask* rows, int x) {
        const RowMask one = rows[0] >> x & 1U;
        const RowMask two = rows[Step] >> x & one;
        auto count = static_cast<int>(one + two);
        while (two != 0 && (rows[count * Step] >> x & 1U) != 0) {
            ++count;
        }
        return count;
    }

    template <int Axis>
    [[nodiscard]] Rectangle rectangle_at(unsigned row, int x) const {
        const int runs = 1 + count_in_rows<step_between_runs(Axis)>(&joined_[0] + row, x);
        if constexpr (Axis == 0) {
            return {row, x, runs, 1 + count_in_rows<chunk_size>(&in_run_[0] + row, x)};
        } else {
            const int before =
                std::countl_one(static_cast<RowMask>(std::uint64_t{(&in_run_[0])[row]} << (chunk_size - x)));
            return {row, x - before, 1 + before, runs};
        }
    }

    template <int Step>
    void join_runs_along_x(const Faces& faces, int first_row, int end_row);
    void join_runs_along_y(const Faces& faces, int first_row, int end_row);

    template <int Axis>
    [[nodiscard]] int find_anchors(const Faces& faces, RowMask layers);

    template <int Axis>
    [[nodiscard]] int merge_across(const Faces& faces, RowMask layers);

    /// For each axis, the blocks that equal their neighbour one step further along it, within the chunk.
    std::array<ChunkMask, 3> same_as_next_{};

    Bits in_run_;  ///< the faces whose run goes on in the next face
    Bits joined_;  ///< at each run's anchor, whether it joins the next run beside it
    std::array<Anchors, chunk_area> anchors_{};
    int anchor_rows_ = 0;
};

}  // namespace fieldstone::mesh
