#include "render/gl/buffer_path.h"

#include <algorithm>

#include "render/gl/device_memory.h"

namespace fieldstone::render {
namespace {

class BufferTable final : public RecordTable {
public:
    explicit BufferTable(BufferPath& path) : path_(path) {}

    [[nodiscard]] std::uint32_t most_records() const override { return gl_integer(GL_MAX_TEXTURE_BUFFER_SIZE); }

    /// Some drivers find the memory only when it is first used, which the copy does.
    [[nodiscard]] bool grow_to(std::uint32_t records) override {
        const auto bytes = static_cast<GLsizeiptr>(records * record_bytes);
        Buffer larger;
        const auto allocate = [&] {
            glBindBuffer(GL_COPY_WRITE_BUFFER, larger.name());
            glBufferData(GL_COPY_WRITE_BUFFER, bytes, nullptr, GL_DYNAMIC_DRAW);
        };
        const auto copy = [&] {
            glBindBuffer(GL_COPY_READ_BUFFER, buffer_.name());
            glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, bytes_);
        };
        if (!try_allocate(allocate) || (bytes_ > 0 && !try_allocate(copy))) {
            return false;
        }
        buffer_ = std::move(larger);
        bytes_ = bytes;
        glBindTexture(GL_TEXTURE_BUFFER, texture_.name());
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, buffer_.name());
        return true;
    }

    void upload(std::uint32_t first, std::span<const std::byte> bytes) override {
        for (std::size_t done = 0; done < bytes.size(); done += BufferPath::largest_upload) {
            path_.upload(buffer_, first * record_bytes + done,
                         bytes.subspan(done, std::min(bytes.size() - done, BufferPath::largest_upload)));
        }
    }

    void read(std::uint32_t first, std::span<std::byte> bytes) const override {
        glBindBuffer(GL_COPY_READ_BUFFER, buffer_.name());
        glGetBufferSubData(GL_COPY_READ_BUFFER, static_cast<GLintptr>(first * record_bytes), std::ssize(bytes),
                           bytes.data());
    }

    void bind(Unit unit) const override { bind_texture(unit, GL_TEXTURE_BUFFER, texture_); }
    [[nodiscard]] const Texture& texture() const override { return texture_; }

private:
    BufferPath& path_;
    Buffer buffer_;
    GLsizeiptr bytes_ = 0;
    Texture texture_;
};

}  // namespace

std::unique_ptr<RecordTable> BufferPath::make_table() {
    return std::make_unique<BufferTable>(*this);
}

void BufferPath::stream_packets(std::span<const std::byte> bytes) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(Unit::packets));
    glBindTexture(GL_TEXTURE_BUFFER, packets_.name());
    stream(GL_RGBA32I, bytes);
    glActiveTexture(GL_TEXTURE0);
}

}  // namespace fieldstone::render
