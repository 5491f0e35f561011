#include "mesh/face_merger.h"

#include "base/wide_vectors.h"

namespace fieldstone::mesh {

void FaceMerger::set_chunk(const Chunk& chunk) {
    with_wide_vectors([&] {
        auto& [along_x, along_y, along_z] = same_as_next_;
        along_x.fill(full_row >> 1);
        along_y.fill(full_row);
        along_z.fill(full_row);
        for (const ChunkMask& plane : chunk.planes()) {
            for (int row = 0; row < chunk_area; ++row) {
                along_x[row] &= ~(plane[row] ^ plane[row] >> 1);
            }
            for (int row = 0; row < chunk_area - chunk_size; ++row) {
                along_y[row] &= ~(plane[row] ^ plane[row + chunk_size]);
            }
            for (int row = 0; row < chunk_area - 1; ++row) {
                along_z[row] &= ~(plane[row] ^ plane[row + 1]);
            }
        }
        for (int i = 0; i < chunk_size; ++i) {
            along_y[row_index(chunk_size - 1, i)] = 0;
            along_z[row_index(i, chunk_size - 1)] = 0;
        }
    });
}

template <int Step>
void FaceMerger::join_runs_along_x(const Faces& faces, int first_row, int end_row) {
    const ChunkMask& same_beside = same_as_next_[Step == 1 ? 2 : 1];
    for (int row = first_row; row < end_row; ++row) {
        in_run_[row] = faces.even_u[row] & faces.even_u[row] >> 1 & same_as_next_[0][row];
    }
    for (int row = first_row; row < end_row; ++row) {
        const RowMask in_run = in_run_[row];
        const RowMask differs = in_run ^ in_run_[row + Step];
        const RowMask fits =
            faces.even_v[row] & faces.even_v[row + Step] & same_beside[row] & ~(differs | differs << 1);
        // Adding a run's first bit carries as far as its faces fit.
        const RowMask firsts = faces.all[row] & ~(in_run << 1);
        joined_[row] = ((in_run & fits) + firsts) & fits & ~in_run;
    }
}

void FaceMerger::join_runs_along_y(const Faces& faces, int first_row, int end_row) {
    for (int row = first_row; row < end_row; ++row) {
        in_run_[row] = faces.even_v[row] & faces.even_v[row + chunk_size] & same_as_next_[1][row];
    }
    for (int layer = end_row - chunk_size; layer >= first_row; layer -= chunk_size) {
        for (int row = layer; row < layer + chunk_size; ++row) {
            const int below = row - chunk_size;
            const RowMask differs = (in_run_[row] ^ in_run_[row + 1]) | (in_run_[below] ^ in_run_[below + 1]);
            const RowMask fits = faces.even_u[row] & faces.even_u[row + 1] & same_as_next_[2][row] & ~differs;
            joined_[row] = fits & (joined_[row + chunk_size] | ~in_run_[row]);
        }
    }
}

/// Fills `anchors_`, and returns how many anchors there are.
template <int Axis>
int FaceMerger::find_anchors(const Faces& faces, RowMask layers) {
    int count = 0;
    Anchors* next = anchors_.data();
    for_each_bit(layers, [&](int y) {
        std::array<RowMask, chunk_size> anchors;
        RowMask rows = 0;
        for (int z = 0; z < chunk_size; ++z) {
            const int row = row_index(y, z);
            anchors[z] =
                faces.all[row] & ~in_run_[Axis == 0 ? row - chunk_size : row] & ~joined_[row - step_between_runs(Axis)];
            rows |= row_bits[z] & (anchors[z] != 0 ? full_row : 0);
        }
        for_each_bit(rows, [&](int z) {
            *next++ = {static_cast<unsigned>(row_index(y, z)), anchors[z]};
            count += std::popcount(anchors[z]);
        });
    });
    anchor_rows_ = static_cast<int>(next - anchors_.data());
    return count;
}

template <int Axis>
int FaceMerger::merge_across(const Faces& faces, RowMask layers) {
    const int lowest = std::countr_zero(layers);
    const int end = chunk_size - std::countl_zero(layers);
    in_run_.clear_layer(lowest - 1);
    joined_.clear_layer(lowest - 1);
    if constexpr (Axis == 0) {
        join_runs_along_y(faces, row_index(lowest, 0), row_index(end, 0));
    } else {
        join_runs_along_x<step_between_runs(Axis)>(faces, row_index(lowest, 0), row_index(end, 0));
    }
    return find_anchors<Axis>(faces, layers);
}

int FaceMerger::merge(int axis, const Faces& faces, RowMask layers) {
    if (layers == 0) {
        return 0;
    }
    return with_wide_vectors([&] {
        return axis == 0   ? merge_across<0>(faces, layers)
               : axis == 1 ? merge_across<1>(faces, layers)
                           : merge_across<2>(faces, layers);
    });
}

}  // namespace fieldstone::mesh
