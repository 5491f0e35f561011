// A breadth-first flood fill on bit masks. The cells with a level of at least k - 1 are those with at least k, grown by
// one step into open space; a row of 64 cells grows with two shifts and four loads.

#include "light/lighter.h"

#include <algorithm>

#include "base/wide_vectors.h"
#include "voxel/light_colours.h"

namespace fieldstone::light {
namespace {

static_assert(brightest < margin, "light must not reach a chunk's border from outside the cube");

constexpr std::uint64_t all_layers = ~std::uint64_t{0};

/// The bits from `first` to `last`, as far as they lie within a word.
std::uint64_t bits_between(int first, int last) {
    return first > last || first > 63 || last < 0
               ? 0
               : all_layers << std::max(first, 0) & all_layers >> (63 - std::min(last, 63));
}

template <typename Visit>
void for_each_layer(std::uint64_t layers, Visit visit) {
    for (; layers != 0; layers &= layers - 1) {
        visit(std::countr_zero(layers));
    }
}

/// A chunk's row as its part of a wide row, for a chunk at an offset along x.
WideRow widened(RowMask row, int offset) {
    return offset < 0 ? WideRow{row} >> margin : WideRow{row} << (margin + offset * chunk_size);
}

template <typename Rows>
void add_cells(const Rows& added, Rows& cells) {
    std::transform(added.begin(), added.end(), cells.begin(), cells.begin(), std::bit_or());
}

Glow glow_of_lamp(Block block) {
    const glm::ivec3 glow = lamp_glow(block);
    return {glow.r, glow.g, glow.b};
}

}  // namespace

Lighter::Lighter() : Lighter(glow_of_lamp) {
    tints_ = true;
}

Lighter::Lighter(Glow (*glow_of)(Block)) : glow_of_(glow_of), open_(side), lit_(side), front_(side) {
    light_.planes_.resize(channel_count);
    light_.partly_lit_.resize(ChunkLight::Plane().size());
}

const ChunkLight& Lighter::light(const Neighbourhood& chunks, const Skyline& skyline, int bottom) {
    find_lamps(chunks);
    light_.has_lamps_ = !lamps_.empty();
    light_.may_end_abruptly_ = false;
    light_.even_sky_ = brightest;
    const Layers sky_layers = skyline[0] ? with_wide_vectors([&] { return find_open_sky(skyline, bottom); }) : 0;
    if (light_.is_plain()) {
        return light_;
    }
    gather_open(chunks, light_.has_lamps_ ? all_layers : sky_layers);
    gather_barriers(chunks);
    find_filters(chunks);
    light_.may_end_abruptly_ = !filters_.empty() || !barriers_[0].empty();
    if (!light_.even_sky_) {
        flood_sky();
    }
    for (int channel = sky_channel + 1; channel < light_.channels(); ++channel) {
        flood_lamps(channel);
    }
    find_partly_lit();
    return light_;
}

void Lighter::gather_open(const Neighbourhood& chunks, Layers wanted) {
    with_wide_vectors([&] {
        std::ranges::fill(open_, Layer{});
        for_each_layer(wanted, [&](int y) {
            for (int offset_z = -1; offset_z <= 1; ++offset_z) {
                const int corner_z = offset_z * chunk_size + margin;
                const auto rows_of = [&](int offset_x) {
                    const ChunkMask& opaque =
                        chunks.chunk({offset_x, (y + margin) / chunk_size - 1, offset_z}).opaque();
                    return &opaque[row_index((y + margin) % chunk_size, 0)];
                };
                const std::array rows{rows_of(-1), rows_of(0), rows_of(1)};
                for (int z = std::max(-corner_z, 0); z < std::min(side - corner_z, chunk_size); ++z) {
                    open_[y][corner_z + z] =
                        ~(widened(rows[0][z], -1) | widened(rows[1][z], 0) | widened(rows[2][z], 1));
                }
            }
        });
    });
}

void Lighter::gather_barriers(const Neighbourhood& chunks) {
    std::ranges::for_each(barriers_, &Cube::clear);
    const auto bar = [&](glm::ivec3 cell, Face face) {
        cell += is_positive(face) ? glm::ivec3(0) : normal_of(face);
        if (((cell.x | cell.y | cell.z) & -side) == 0) {
            std::ranges::for_each(barriers_, [](Cube& cube) { cube.resize(side); });
            barriers_[axis_of(face)][cell.y][cell.z] |= WideRow{1} << cell.x;
        }
    };
    for_each_neighbour_offset([&](glm::ivec3 offset) {
        chunks.chunk(offset).for_each_shaped([&](LocalPos at, Block block) {
            const shapes::ShapedBlock& parts = shapes::parts_of(block);
            for_each_bit(parts.material.is_opaque() ? parts.geometry->closed_sides : 0, [&](int face) {
                bar(offset * chunk_size + margin + glm::ivec3(at.x, at.y, at.z), all_faces[face]);
            });
        });
    });
}

void Lighter::gather_lamps(const ChunkMask& cells, glm::ivec3 offset, Lamps& lamps) {
    const glm::ivec3 corner = offset * chunk_size + margin;
    for_each_layer(bits_between(corner.y, corner.y + chunk_size - 1), [&](int y) {
        WideRow any = 0;
        for (int z = std::max(corner.z, 0); z < std::min(corner.z + chunk_size, side); ++z) {
            any |= lamps.cells[y][z] |= widened(cells[row_index(y - corner.y, z - corner.z)], offset.x);
        }
        lamps.layers |= Layers{any != 0 ? 1U : 0U} << y;
    });
}

void Lighter::find_lamps(const Neighbourhood& chunks) {
    lamps_.clear();
    for_each_neighbour_offset([&](glm::ivec3 offset) {
        for (const Block block : chunks.chunk(offset).palette()) {
            if (const Glow glow = glow_of_(block); (glow[0] | glow[1] | glow[2]) != 0) {
                const auto known = std::ranges::find(lamps_, glow, &Lamps::glow);
                gather_lamps(chunks.chunk(offset).mask_of(block), offset,
                             known != lamps_.end() ? *known : lamps_.emplace_back(Lamps{glow, Cube(side)}));
            }
        }
    });
    std::erase_if(lamps_, [](const Lamps& lamps) { return lamps.layers == 0; });
}

void Lighter::find_filters(const Neighbourhood& chunks) {
    filters_.clear();
    if (!tints_ || !light_.has_lamps_) {
        return;
    }
    const auto gather = [](const ChunkMask& mask, glm::ivec3 offset, std::vector<Cells>& cells) {
        const glm::ivec3 corner = offset * chunk_size + margin;
        for (int row = 0; row < chunk_area; ++row) {
            const Cells some{corner.y + row / chunk_size, corner.z + row % chunk_size, widened(mask[row], offset.x)};
            if (some.row != 0 && ((some.y | some.z) & -side) == 0) {
                cells.push_back(some);
            }
        }
    };
    for_each_neighbour_offset([&](glm::ivec3 offset) {
        for (const Block block : chunks.chunk(offset).palette()) {
            if (const glm::ivec3 loss = glass_loss(block); loss != glm::ivec3(0)) {
                gather(chunks.chunk(offset).mask_of(block), offset, filters_.emplace_back(Filter{loss}).cells);
            }
        }
    });
}

Lighter::Layers Lighter::find_open_sky(const Skyline& skyline, int bottom) {
    const bool is_above_all = std::ranges::all_of(skyline, [&](const auto& it) { return it->highest + 1 < bottom; });
    if (is_above_all || std::ranges::all_of(skyline, [&](const auto& it) { return it->lowest >= bottom + side; })) {
        light_.even_sky_ = is_above_all ? brightest : 0;
        return 0;
    }

    std::array<std::array<std::int32_t, side>, side> tops;
    std::int32_t lowest_top = world_limit;
    std::int32_t highest_top = ColumnTops::none;
    for (int z = 0; z < side; ++z) {
        const auto row_of = [&](int slot_x) {
            return &skyline[(z + margin) / chunk_size * 3 + slot_x]->heights[(z + margin) % chunk_size * chunk_size];
        };
        std::copy_n(row_of(0) + margin, margin, tops[z].begin());
        std::copy_n(row_of(1), chunk_size, tops[z].begin() + margin);
        std::copy_n(row_of(2), margin, tops[z].end() - margin);
        for (const std::int32_t top : tops[z]) {
            lowest_top = top < lowest_top ? top : lowest_top;
            highest_top = top > highest_top ? top : highest_top;
        }
    }
    const auto first_open = [&](std::int64_t top) {
        return static_cast<int>(std::clamp<std::int64_t>(top + 1 - bottom + margin, 0, side));
    };
    const int lowest = first_open(lowest_top);
    const int highest = first_open(highest_top);
    if (highest < margin || lowest == side) {
        light_.even_sky_ = lowest == side ? 0 : brightest;
        return 0;
    }
    light_.even_sky_.reset();
    std::ranges::fill(front_, Layer{});
    for (int x = 0; x < side; ++x) {  // x is outermost, so that no store waits for the store before
        for (int z = 0; z < side; ++z) {
            if (const int y = first_open(tops[z][x]); y < side) {
                front_[y][z] |= WideRow{1} << x;
            }
        }
    }
    for (int y = lowest + 1; y < side; ++y) {
        add_cells(front_[y - 1], front_[y]);
    }
    return bits_between(lowest - brightest, highest - 1);
}

void Lighter::flood_sky() {
    begin(sky_channel);
    Layers changed = all_layers;
    for (int level = brightest; level > 0 && changed != 0; --level) {
        changed = level == brightest ? changed : advance(changed, level);
        settle(changed, sky_channel, level);
    }
}

void Lighter::flood_lamps(int channel) {
    begin(channel);
    Layers changed = 0;
    for (int level = brightest; level > 0; --level) {
        changed = advance(changed, level);
        changed = filters_.empty() ? changed : filter_front(changed, channel, level);
        settle(changed, channel, level);
        for (const Lamps& lamps : lamps_) {
            if (lamps.glow[channel - 1] == level) {
                for_each_layer(lamps.layers, [&](int y) { front_[y] = lamps.cells[y]; });
                settle(lamps.layers, channel, level);
                changed |= lamps.layers;
            }
        }
    }
    for (std::vector<Cells>& entered : delayed_) {
        std::ranges::for_each(entered, [&](const Cells& cells) { open_[cells.y][cells.z] |= cells.row; });
        entered.clear();
    }
}

/// Glass that light has entered is closed until the channel ends, so that no dimmer light enters it again.
Lighter::Layers Lighter::filter_front(Layers changed, int channel, int level) {
    for (const auto& [loss, cells] : filters_) {
        for (auto next = cells.begin(); next != cells.end() && loss[channel - 1] > 0; ++next) {
            const auto [y, z, row] = *next;
            if (const WideRow entered = (changed >> y & 1U) != 0 ? front_[y][z] & row : 0; entered != 0) {
                front_[y][z] &= ~entered;
                open_[y][z] &= ~entered;
                delayed_[std::max(level - loss[channel - 1], 0)].push_back({y, z, entered});
            }
        }
    }
    for (const auto& [y, z, row] : delayed_[level]) {
        front_[y] = (changed >> y & 1U) != 0 ? front_[y] : Layer{};
        front_[y][z] |= row & ~lit_[y][z];
        changed |= Layers{1} << y;
    }
    return changed;
}

void Lighter::begin(int channel) {
    std::ranges::fill(lit_, Layer{});
    light_.planes_[channel].fill({});
}

Lighter::Layers Lighter::advance(Layers changed, int level) {
    return with_wide_vectors([&] {
        const int first = margin - level;
        const int last = side - 1 - first;
        Layers reached = 0;
        for_each_layer((changed | changed << 1 | changed >> 1) & bits_between(first, last), [&](int y) {
            const Layer& lit = lit_[y];
            Layer front{};
            WideRow any = 0;
            const auto spread = [&](auto beside) {
                for (int z = first; z <= last; ++z) {
                    front[z] = beside(z) & open_[y][z] & ~lit[z];
                    any |= front[z];
                }
            };
            if (barriers_[0].empty()) {
                spread([&](int z) {
                    return lit[z] << 1 | lit[z] >> 1 | lit[z - 1] | lit[z + 1] | lit_[y - 1][z] | lit_[y + 1][z];
                });
            } else {
                spread([&](int z) { return beside_past_barriers(y, z); });
            }
            front_[y] = front;
            reached |= Layers{any != 0 ? 1U : 0U} << y;
        });
        return reached;
    });
}

inline WideRow Lighter::beside_past_barriers(int y, int z) const {
    const auto& [along_x, along_y, along_z] = barriers_;
    return (lit_[y][z] & ~along_x[y][z]) << 1 | (lit_[y][z] >> 1 & ~along_x[y][z]) |
           (lit_[y - 1][z] & ~along_y[y - 1][z]) | (lit_[y + 1][z] & ~along_y[y][z]) |
           (lit_[y][z - 1] & ~along_z[y][z - 1]) | (lit_[y][z + 1] & ~along_z[y][z]);
}

void Lighter::settle(Layers layers, int channel, int level) {
    with_wide_vectors([&] {
        for_each_layer(layers, [&](int y) { add_cells(front_[y], lit_[y]); });
        for_each_layer(layers & bits_between(margin - 1, margin + chunk_size), [&](int y) {
            for_each_bit(level, [&](int bit) {
                WideRow* const rows = &light_.planes_[channel][bit][ChunkLight::slot(y - margin, -1)];
                for (int z = 0; z < ChunkLight::padded_size; ++z) {
                    rows[z] |= front_[y][margin - 1 + z];
                }
            });
        });
    });
}

void Lighter::find_partly_lit() {
    with_wide_vectors([&] {
        std::ranges::fill(light_.partly_lit_, 0);
        for (int channel = light_.first_uneven_channel(); channel < light_.channels(); ++channel) {
            const auto& [ones, twos, fours, eights] = light_.planes_[channel];
            const WideRow is_full_plain = channel == sky_channel ? ~WideRow{0} : 0;
            for (std::size_t row = 0; row < ones.size(); ++row) {
                const WideRow full = ones[row] & twos[row] & fours[row] & eights[row];
                light_.partly_lit_[row] |= (ones[row] | twos[row] | fours[row] | eights[row]) & ~(full & is_full_plain);
            }
        }
    });
}

}  // namespace fieldstone::light
