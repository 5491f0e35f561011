#pragma once

#include "light/chunk_light.h"
#include "light/column_tops.h"

namespace fieldstone::light {

/// The levels of the red, green and blue light that a block gives.
using Glow = std::array<int, 3>;

/// Works out a chunk's light from the blocks around it alone, so nothing is stored and no order of loading or
/// editing can change the light. It holds scratch memory, so each thread needs its own.
///
/// A cell above its column's top has full sky light, and a lamp has its glow. From there, each channel loses one
/// level with every step to a neighbour that is not opaque, unless a shape closes the side between them. Lamp light
/// loses more of some colours in coloured glass.
class Lighter {
public:
    Lighter();

    /// A lighter for which blocks glow as a function says, instead of as their lamps do. Its glass is all clear.
    explicit Lighter(Glow (*glow_of)(Block));

    /// `bottom` is the y of the centre chunk's lowest blocks. The result is valid until the next call.
    [[nodiscard]] const ChunkLight& light(const Neighbourhood& chunks, const Skyline& skyline, int bottom);

private:
    /// A cube of cells with the chunk in its middle: layers along y, of rows along z.
    static constexpr int side = chunk_size + 2 * margin;
    struct alignas(64) Layer : std::array<WideRow, side> {};
    using Cube = std::vector<Layer>;

    /// One bit for each layer.
    using Layers = std::uint64_t;

    struct Lamps {
        Glow glow;
        Cube cells;
        Layers layers = 0;  ///< the layers that have any such lamp
    };

    /// Some cells of a row.
    struct Cells {
        int y = 0;
        int z = 0;
        WideRow row = 0;
    };

    /// A kind of coloured glass.
    struct Filter {
        glm::ivec3 loss;
        std::vector<Cells> cells;
    };

    void gather_open(const Neighbourhood& chunks, Layers wanted);
    void gather_barriers(const Neighbourhood& chunks);
    static void gather_lamps(const ChunkMask& cells, glm::ivec3 offset, Lamps& lamps);
    void find_lamps(const Neighbourhood& chunks);

    void find_filters(const Neighbourhood& chunks);

    /// Takes the coloured glass out of `front_`, and puts in the glass whose light has dimmed to `level`. `changed` and
    /// the result are the layers of `front_` that are in use.
    [[nodiscard]] Layers filter_front(Layers changed, int channel, int level);

    /// Puts the cells under the open sky in `lit_`, and returns the layers whose shade they may touch.
    [[nodiscard]] Layers find_open_sky(const Skyline& skyline, int bottom);

    void flood_sky(const Neighbourhood& chunks, Layers shaded);
    void flood_lamps(const Neighbourhood& chunks, int channel);

    /// Puts in `front_` the unlit neighbours of lit cells in some layers, as far out as `level` can still reach the
    /// chunk from. Returns the layers that have any.
    [[nodiscard]] Layers advance(const Neighbourhood& chunks, Layers layers, int level);

    /// The cells of a row that have a lit neighbour with no barrier between.
    [[nodiscard]] WideRow beside_past_barriers(int y, int z) const;

    /// Gives the cells of `front_` a level.
    void settle(Layers layers, int channel, int level);

    Glow (*glow_of_)(Block);
    bool tints_ = false;
    Cube open_;
    Layers gathered_ = 0;  ///< the layers of `open_` that are in use; each is gathered when light first comes near
    std::array<Cube, 3> barriers_;  ///< the cells with a closed side towards +X, +Y and +Z; empty if no cell has one
    Cube lit_;
    Cube front_;
    std::vector<Lamps> lamps_;
    std::vector<Filter> filters_;
    std::array<std::vector<Cells>, brightest + 1> delayed_;  ///< the glass that light has entered, by its level there
    ChunkLight light_;
};

}  // namespace fieldstone::light
