#include "render/gl_path.h"

namespace fieldstone::render {
namespace {

class Gl33Path final : public GlPath {
public:
    [[nodiscard]] std::string_view name() const override { return "OpenGL 3.3"; }

    void upload(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) override {
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.name());
        glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), std::ssize(bytes), bytes.data());
    }

    std::size_t draw(std::span<const QuadRun> runs) override {
        for (const QuadRun& run : runs) {
            glVertexAttrib4f(cube_attribute, run.cube.x, run.cube.y, run.cube.z, run.cube.w);
            glVertexAttribI1ui(first_quad_attribute, run.first);
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(run.count * indices_per_quad), GL_UNSIGNED_SHORT,
                           nullptr);
        }
        return runs.size();
    }
};

}  // namespace

std::unique_ptr<GlPath> make_gl33_path() {
    return std::make_unique<Gl33Path>();
}

}  // namespace fieldstone::render
