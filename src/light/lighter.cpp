// A breadth-first flood fill on bit masks. The cells with a level of at least k - 1 are those with at least k, grown by
// one step into open space; a row of 64 cells grows with two shifts and four loads.

#include "light/lighter.h"

#include <algorithm>

#include "base/wide_vectors.h"
#include "light/open_sky.h"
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

std::uint64_t with_next_layers(std::uint64_t layers) {
    return layers | layers << 1 | layers >> 1;
}

/// The cells of a layer that are at least some way from its edges.
constexpr auto squares = [] {
    std::array<std::array<WideRow, OpenSky::side>, margin> all{};
    for (int inset = 0; inset < margin; ++inset) {
        for (int z = inset; z < OpenSky::side - inset; ++z) {
            all[inset][z] = ~WideRow{0} << inset & ~WideRow{0} >> inset;
        }
    }
    return all;
}();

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
}

const ChunkLight& Lighter::light(const Neighbourhood& chunks, const Skyline& skyline, int bottom) {
    find_lamps(chunks);
    light_.has_lamps_ = !lamps_.empty();
    light_.may_end_abruptly_ = false;
    light_.even_sky_ = brightest;
    const Layers shaded = skyline[0] ? find_open_sky(skyline, bottom) : 0;
    if (light_.is_plain()) {
        return light_;
    }
    gathered_ = 0;
    gather_barriers(chunks);
    find_filters(chunks);
    light_.may_end_abruptly_ = !filters_.empty() || !barriers_[0].empty();
    if (!light_.even_sky_) {
        flood_sky(chunks, shaded);
    }
    for (int channel = sky_channel + 1; channel < light_.channels(); ++channel) {
        flood_lamps(chunks, channel);
    }
    return light_;
}

void Lighter::gather_open(const Neighbourhood& chunks, Layers wanted) {
    with_wide_vectors([&] {
        for_each_layer(wanted & ~gathered_, [&](int y) {
            const auto gather = [&](int offset_z, int from_z, int count, int to_z) {
                const auto rows_of = [&](int offset_x) {
                    const Chunk& chunk = chunks.chunk({offset_x, (y + margin) / chunk_size - 1, offset_z});
                    return &chunk.opaque()[row_index((y + margin) % chunk_size, from_z)];
                };
                const std::array rows{rows_of(-1), rows_of(0), rows_of(1)};
                for (int i = 0; i < count; ++i) {
                    open_[y][to_z + i] = ~(widened(rows[0][i], -1) | widened(rows[1][i], 0) | widened(rows[2][i], 1));
                }
            };
            gather(-1, margin, margin, 0);
            gather(0, 0, chunk_size, margin);
            gather(1, 0, margin, margin + chunk_size);
        });
    });
    gathered_ |= wanted;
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
    const OpenSky sky(skyline, bottom);
    if (sky.first_with_all() < margin || sky.first_with_any() == side) {
        light_.even_sky_ = sky.first_with_any() == side ? 0 : brightest;
        return 0;
    }
    light_.even_sky_.reset();
    for (int y = 0; y < side; ++y) {
        sky.find_cells(y, lit_[y]);
    }
    return bits_between(sky.first_with_any() - 1, sky.first_with_all() - 1);
}

void Lighter::flood_sky(const Neighbourhood& chunks, Layers shaded) {
    with_wide_vectors([&] {
        for (int y = -1; y <= chunk_size; ++y) {
            for (ChunkLight::Plane& plane : light_.planes_[sky_channel]) {  // full light has every bit
                for (int z = -1; z <= chunk_size; ++z) {
                    plane[ChunkLight::slot(y, z)] = lit_[y + margin][z + margin];
                }
            }
        }
    });
    const Layers not_all_open = bits_between(0, static_cast<int>(std::bit_width(shaded)) - 1);
    for (int level = brightest - 1; level > 0 && shaded != 0; --level) {
        const Layers changed = advance(chunks, shaded, level);
        settle(changed, sky_channel, level);
        shaded = with_next_layers(changed) & not_all_open;
    }
}

void Lighter::flood_lamps(const Neighbourhood& chunks, int channel) {
    std::ranges::fill(lit_, Layer{});
    light_.planes_[channel].fill({});
    Layers changed = 0;
    for (int level = brightest; level > 0; --level) {
        changed = advance(chunks, with_next_layers(changed), level);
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

Lighter::Layers Lighter::advance(const Neighbourhood& chunks, Layers layers, int level) {
    layers &= bits_between(margin - level, side - 1 - margin + level);
    gather_open(chunks, layers);
    return with_wide_vectors([&] {
        Layers reached = 0;
        for_each_layer(layers, [&](int y) {
            // The steps to the chunk's layers leave fewer for x and z.
            const int steps_along_y = std::max({margin - 1 - y, y - margin - chunk_size, 0});
            const auto& in_reach = squares[margin - level + steps_along_y];
            const Layer& lit = lit_[y];
            Layer& front = front_[y];
            // Light that has taken a step is too weak to reach the chunk from the outermost rows.
            front[0] = front[1] = front[side - 2] = front[side - 1] = 0;
            WideRow any = 0;
            const auto spread = [&](auto beside) {
                const auto rows = [&](int first, int end) {
                    for (int z = first; z < end; ++z) {
                        front[z] = beside(z) & open_[y][z] & ~lit[z] & in_reach[z];
                        any |= front[z];
                    }
                };
                rows(2, 4);  // the rows after these start on a whole vector
                rows(4, side - 4);
                rows(side - 4, side - 2);
            };
            if (barriers_[0].empty()) {
                spread([&](int z) {
                    return lit[z] << 1 | lit[z] >> 1 | lit[z - 1] | lit[z + 1] | lit_[y - 1][z] | lit_[y + 1][z];
                });
            } else {
                spread([&](int z) { return beside_past_barriers(y, z); });
            }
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

}  // namespace fieldstone::light
