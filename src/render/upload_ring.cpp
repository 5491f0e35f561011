#include "render/upload_ring.h"

#include <algorithm>

#include "fieldstone/error.h"

namespace fieldstone::render {

UploadRing::UploadRing(std::size_t section_bytes) : section_bytes_(section_bytes) {
    constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const auto size = static_cast<GLsizeiptr>(section_bytes * fences_.size());
    glBindBuffer(GL_COPY_READ_BUFFER, buffer_.name());
    glBufferStorage(GL_COPY_READ_BUFFER, size, nullptr, access);
    mapped_ = static_cast<std::byte*>(glMapBufferRange(GL_COPY_READ_BUFFER, 0, size, access));
    if (!mapped_) {
        throw Error("the graphics driver could not map an upload buffer; try the OpenGL 3.3 path (--gl 3.3)");
    }
}

std::size_t UploadRing::write(std::span<const std::byte> bytes) {
    constexpr std::size_t alignment = 16;
    if (used_bytes_ + bytes.size() > section_bytes_) {
        enter_next_section();
    }
    const std::size_t offset = section_ * section_bytes_ + used_bytes_;
    std::ranges::copy(bytes, mapped_ + offset);
    used_bytes_ += (bytes.size() + alignment - 1) / alignment * alignment;
    return offset;
}

void UploadRing::enter_next_section() {
    fences_[section_] = Fence(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    section_ = (section_ + 1) % fences_.size();
    used_bytes_ = 0;
    constexpr GLuint64 one_second = 1'000'000'000;
    const Fence fence = std::move(fences_[section_]);
    while (fence && glClientWaitSync(fence.get(), GL_SYNC_FLUSH_COMMANDS_BIT, one_second) == GL_TIMEOUT_EXPIRED) {
    }
}

}  // namespace fieldstone::render
