#pragma once

#include <optional>
#include <vector>

#include <glm/vec4.hpp>

#include "fieldstone/moment.h"
#include "render/gl/gl_path.h"
#include "texture/texture_layers.h"

namespace fieldstone::render {

/// What the shaders know of blocks: an array of textures, which cannot bleed when mipmapped as an atlas does, and a
/// table with the bottom, side and top of each type, and then the polygons of shaped blocks.
class BlockMaterials {
public:
    /// Unless `is_smooth`, each pixel takes the nearest texel.
    BlockMaterials(GlPath& path, bool is_smooth) : is_smooth_(is_smooth), table_(path.make_table()) { paint_all(); }

    [[nodiscard]] static std::uint32_t first_polygon() { return 3 * static_cast<std::uint32_t>(most_block_types()); }

    /// Binds the textures and the table. A change of season costs a small upload, and a newly registered block a large
    /// upload.
    void bind(Season season);

private:
    struct Side {
        Nature nature = Nature::inert;
        int layer = 0;
        float snow_hold = 0;  ///< how much snow can lie on the side, from 0 to 1
        glm::vec4 mean{};
    };

    void paint_all();
    void upload_new_polygons();

    bool is_smooth_;
    texture::TextureLayers layers_;
    std::vector<Side> sides_;
    int polygon_count_ = 0;
    std::optional<Season> season_;
    Texture colours_;  ///< alpha is how much of a texel the seasons change
    Texture coverage_;
    std::unique_ptr<RecordTable> table_;
};

}  // namespace fieldstone::render
