#include "mesh/face_merger.h"

#include "base/wide_vectors.h"

namespace fieldstone::mesh {

void FaceMerger::start(const BandList& bands) {
    with_wide_vectors([&] {
        for (const int row : bands_.rows()) {
            set_even(row, {});
            in_run_.set(row, {});
            joined_.set(row, {});
        }
        bands_ = bands;
    });
    singles_.clear();
    anchors_.clear();
}

std::size_t FaceMerger::merge(int axis, const BandMask& faces, const BlockBands& blocks) {
    axis_ = axis;
    return with_wide_vectors([&] {
        axis == 0 ? merge_runs_along_y(faces, blocks) : merge_runs_along_x(faces, blocks);
        return singles_.size() + anchors_.size();
    });
}

void FaceMerger::merge_runs_along_x(const BandMask& faces, const BlockBands& blocks) {
    const int step = step_between_runs(axis_);
    const int axis_between_runs = axis_ == 1 ? 2 : 1;
    for (const int row : bands_.rows()) {
        in_run_.set(row, even_u_.at(row) & even_u_.at(row) >> 1 & blocks.same_as_next(0, row));
    }
    for (const int row : bands_.rows()) {
        const Band in_run = in_run_.at(row);
        const Band differs = in_run ^ in_run_.at(row + step);
        const Band fits = even_v_.at(row) & even_v_.at(row + step) & blocks.same_as_next(axis_between_runs, row) &
                          ~(differs | differs << 1);
        // Adding a run's first bit carries as far as its faces fit.
        const Band firsts = faces.at(row) & ~(in_run << 1);
        joined_.set(row, ((in_run & fits) + firsts) & fits & ~in_run);
    }
    for (const int row : bands_.rows()) {
        const Band in_run = in_run_.at(row);
        add_anchors(row, faces.at(row) & ~in_run & ~joined_.at(row - step), in_run << 1 | joined_.at(row));
    }
}

void FaceMerger::merge_runs_along_y(const BandMask& faces, const BlockBands& blocks) {
    for (const int row : bands_.rows()) {
        in_run_.set(row, even_v_.at(row) & even_v_.at(row + chunk_size) & blocks.same_as_next(1, row));
    }
    const std::span<const int> rows = bands_.rows();
    for (std::size_t left = rows.size(); left > 0; --left) {
        const int row = rows[left - 1];
        const int below = row - chunk_size;
        const Band differs = (in_run_.at(row) ^ in_run_.at(row + 1)) | (in_run_.at(below) ^ in_run_.at(below + 1));
        const Band fits = even_u_.at(row) & even_u_.at(row + 1) & blocks.same_as_next(2, row) & ~differs;
        joined_.set(row, fits & (joined_.at(row + chunk_size) | ~in_run_.at(row)));
    }
    for (const int row : bands_.rows()) {
        add_anchors(row, faces.at(row) & ~in_run_.at(row - chunk_size) & ~joined_.at(row - 1),
                    in_run_.at(row) | joined_.at(row));
    }
}

void FaceMerger::add_anchors(int row, const Band& anchors, const Band& is_larger) {
    singles_.add(row, anchors & ~is_larger);
    anchors_.add(row, anchors & is_larger);
}

}  // namespace fieldstone::mesh
