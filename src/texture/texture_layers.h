#pragma once

#include <array>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "voxel/block_types.h"
#include "voxel/shapes/turned_cubes.h"

namespace fieldstone::texture {

/// Numbers the blocks' textures as the layers of an array texture. Types that name the same texture share its layer,
/// and a layer keeps its number when more types are registered.
class TextureLayers {
public:
    /// A texture, with the first type and face that have it.
    struct Layer {
        std::string_view name;
        const BlockType* type = nullptr;
        Face face = Face::pos_y;
    };

    /// Takes in the block types that are new since the last call.
    void update();

    [[nodiscard]] std::span<const Layer> layers() const { return layers_; }

    /// The number of block types that `update` has taken in.
    [[nodiscard]] std::size_t type_count() const { return by_type_.size(); }

    /// The layer on a face of a type, given as its index in `block_types()`.
    [[nodiscard]] int layer_of(std::size_t type, Face face) const { return by_type_[type][normal_of(face).y + 1]; }

    /// The layer on a face of a block. A coloured block has the texture of type 0, which its colour tints.
    [[nodiscard]] int layer_of(Block block, Face face) const {
        const Block material = block.material();
        return layer_of(material.kind() == Block::Kind::coloured ? 0 : material.index(),
                        shapes::textured_side(block, face));
    }

private:
    [[nodiscard]] int add(const BlockType& type, Face face);

    std::vector<Layer> layers_;
    std::map<std::string_view, int> by_name_;
    std::vector<std::array<int, 3>> by_type_;  ///< the layers of the bottom, the sides and the top
};

}  // namespace fieldstone::texture
