#include "render/gl/buffer_path.h"

namespace fieldstone::render {
namespace {

class Gl33Path final : public BufferPath {
public:
    [[nodiscard]] std::string_view name() const override { return "OpenGL 3.3"; }

    void upload(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) override {
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.name());
        glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), std::ssize(bytes), bytes.data());
    }

private:
    /// The buffer gets new storage each time, so the driver need not wait for the draws that read the old storage.
    void stream(GLenum format, std::span<const std::byte> bytes) override {
        glBindBuffer(GL_TEXTURE_BUFFER, streamed_.name());
        glBufferData(GL_TEXTURE_BUFFER, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
        glTexBuffer(GL_TEXTURE_BUFFER, format, streamed_.name());
    }

    Buffer streamed_;
};

}  // namespace

std::unique_ptr<GlPath> make_gl33_path() {
    return std::make_unique<Gl33Path>();
}

}  // namespace fieldstone::render
