#include "exchange/smooth/cell_sampler.h"

namespace fieldstone::exchange {
namespace {

/// The lattice of so many cells on a side fits in a layer.
constexpr int cells_in_layer = (chunk_size - 1) / SmoothGrid::steps;

/// Samples a few columns of cells.
class ColumnSampler {
public:
    /// Only the x and z of `first` and `count` matter.
    ColumnSampler(Shape& shape, const SmoothGrid& grid, glm::ivec3 first, glm::ivec3 count,
                  std::vector<SampledCell>& found)
        : shape_(shape), grid_(grid), first_(first), count_(count), found_(found) {
        Shape::Planes xs;
        Shape::Planes zs;
        RowMask row_in_box = 0;
        for (int i = 0; i < chunk_size; ++i) {
            xs[i] = grid.coordinate_at(steps * first.x + std::min(i, steps * count.x));
            zs[i] = grid.coordinate_at(steps * first.z + std::min(i, steps * count.z));
            row_in_box |= grid.contains(xs[i], 0) ? RowMask{1} << i : 0;
        }
        for (int i = 0; i < chunk_size; ++i) {
            in_box_.rows[i] = grid.contains(zs[i], 2) ? row_in_box : 0;
        }
        is_within_box_ = !(~in_box_).any();
        shape.bind(xs, zs, steps * count.z + 1);
    }

    /// Halves the heights until the bounds settle them.
    void sample(int low, int high) {
        const double bottom = grid_.coordinate_at(steps * low);
        const double top = grid_.coordinate_at(steps * (high + 1));
        const std::optional<bool> value = shape_.only_value(bottom, top);
        if (value && (!*value || (is_within_box_ && grid_.contains(bottom, 1) && grid_.contains(top, 1)))) {
            return;
        }
        if (low < high) {
            const int middle = low + (high - low) / 2;
            sample(low, middle);
            sample(middle + 1, high);
            return;
        }
        layers_[0] = sampled_ == low - 1 ? layers_[steps] : layer_at(steps * low, value.has_value());
        for (int step = 1; step <= steps; ++step) {
            layers_[step] = layer_at(steps * low + step, value.has_value());
        }
        sampled_ = low;
        add_mixed_cells(low);
    }

private:
    static constexpr int steps = SmoothGrid::steps;

    [[nodiscard]] terrain::LayerMask layer_at(int step, bool is_full) const {
        const double y = grid_.coordinate_at(step);
        if (!grid_.contains(y, 1)) {
            return {};
        }
        return is_full ? in_box_ : shape_.layer(y) & in_box_;
    }

    void add_mixed_cells(int y) {
        terrain::LayerMask in_any = layers_[0];
        terrain::LayerMask in_all = layers_[0];
        for (const terrain::LayerMask& layer : layers_) {
            in_any = in_any | layer;
            in_all = in_all & layer;
        }
        for (int z = 0; z < count_.z; ++z) {
            RowMask any = 0;
            RowMask all = full_row;
            for (int row = steps * z; row <= steps * (z + 1); ++row) {
                any |= in_any.rows[row];
                all &= in_all.rows[row];
            }
            for (int x = 0; x < count_.x; ++x) {
                if ((any >> steps * x & 0xffU) != 0 && (all >> steps * x & 0xffU) != 0xffU) {
                    add_cell(x, y, z);
                }
            }
        }
    }

    void add_cell(int x, int y, int z) {
        SampledCell& cell = found_.emplace_back();
        cell.position = {first_.x + x, y, first_.z + z};
        for (int layer = 0; layer <= steps; ++layer) {
            for (int row = 0; row <= steps; ++row) {
                cell.layers[layer] |= std::uint64_t{layers_[layer].rows[steps * z + row] >> steps * x & 0xffU}
                                      << 8 * row;
            }
        }
    }

    Shape& shape_;
    const SmoothGrid& grid_;
    glm::ivec3 first_;
    glm::ivec3 count_;
    std::vector<SampledCell>& found_;

    terrain::LayerMask in_box_;
    std::array<terrain::LayerMask, SampledCell::side> layers_;
    std::optional<int> sampled_;  ///< the y of the cells that `layers_` holds
    bool is_within_box_ = false;
};

}  // namespace

std::vector<SampledCell> sample_cells(Shape& shape, const SmoothGrid& grid, glm::ivec3 first, glm::ivec3 last) {
    std::vector<SampledCell> found;
    for (glm::ivec3 corner = first; corner.z <= last.z; corner.z += cells_in_layer) {
        for (corner.x = first.x; corner.x <= last.x; corner.x += cells_in_layer) {
            ColumnSampler(shape, grid, corner, glm::min(last - corner + 1, cells_in_layer), found)
                .sample(first.y, last.y);
        }
    }
    return found;
}

}  // namespace fieldstone::exchange
