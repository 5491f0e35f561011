#include "render/far_light/far_light_maps.h"

#include "render/gl/device_memory.h"
#include "render/gl/shader_program.h"

namespace fieldstone::render {
namespace {

void bind_as_filtered(GLenum target, const Texture& texture) {
    glBindTexture(target, texture.name());
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

}  // namespace

void FarLightMaps::upload(const world::LightBaker& baker) {
    const int side = baker.request().side;
    if (uploaded_.size() != baker.levels().size()) {
        allocate(baker.request());
    }
    for (int index = 0; index < std::ssize(uploaded_); ++index) {
        const world::LightBaker::Level& level = baker.levels()[index];
        if (std::exchange(uploaded_[index], level.sun_key) == level.sun_key) {
            continue;
        }
        glBindTexture(GL_TEXTURE_2D_ARRAY, sun_.name());
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, index, side, side, 1, GL_RGBA, GL_HALF_FLOAT,
                        level.sun_texels.data());
        if (index == 0) {
            glBindTexture(GL_TEXTURE_2D, land_.name());
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, side, side, GL_RG, GL_HALF_FLOAT, level.land_texels.data());
        }
        if (index == 0 && baker.request().has_near_shadows) {
            const int near_side = side * world::NearShadows::texels_per_block;
            glBindTexture(GL_TEXTURE_2D, near_.name());
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, near_side, near_side, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT,
                            baker.near_texels().data());
        }
    }
}

void FarLightMaps::allocate(const world::BakeRequest& request) {
    allocate_or_throw("the shadows of distant terrain", [&] {
        bind_as_filtered(GL_TEXTURE_2D_ARRAY, sun_);
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA16F, request.side, request.side, request.levels, 0, GL_RGBA,
                     GL_HALF_FLOAT, nullptr);
        bind_as_filtered(GL_TEXTURE_2D, land_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RG16F, request.side, request.side, 0, GL_RG, GL_HALF_FLOAT, nullptr);
        if (request.has_near_shadows) {
            const int side = request.side * world::NearShadows::texels_per_block;
            bind_as_filtered(GL_TEXTURE_2D, near_);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
            glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, side, side, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT,
                         nullptr);
        }
    });
    uploaded_.assign(request.levels, 0);
}

void FarLightMaps::bind() const {
    bind_texture(Unit::land_map, GL_TEXTURE_2D, land_);
    bind_texture(Unit::sun_map, GL_TEXTURE_2D_ARRAY, sun_);
    bind_texture(Unit::near_map, GL_TEXTURE_2D, near_);
}

}  // namespace fieldstone::render
