#include "fieldstone/renderer.h"
#include "render/gl/buffer_path.h"
#include "render/gl/device.h"
#include "render/gl/upload_ring.h"

namespace fieldstone::render {
namespace {

class Gl45Path final : public BufferPath {
public:
    [[nodiscard]] std::string_view name() const override { return "OpenGL 4.5"; }

    void upload(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) override {
        glCopyNamedBufferSubData(ring_.buffer().name(), buffer.name(), static_cast<GLintptr>(ring_.write(bytes)),
                                 static_cast<GLintptr>(offset), std::ssize(bytes));
    }

    [[nodiscard]] std::size_t take_waits() override { return ring_.take_waits(); }

private:
    void stream(GLenum format, std::span<const std::byte> bytes) override {
        glTexBufferRange(GL_TEXTURE_BUFFER, format, ring_.buffer().name(), static_cast<GLintptr>(ring_.write(bytes)),
                         std::ssize(bytes));
    }

    /// A software renderer copies at once, and would only take time to clear a larger ring.
    UploadRing ring_{(is_software_rendering() ? 1 : 4) * largest_upload};
};

}  // namespace

std::unique_ptr<GlPath> make_gl45_path() {
    return std::make_unique<Gl45Path>();
}

}  // namespace fieldstone::render
