#include "fieldstone/image.h"

#include <string>

#include <stb_image_write.h>

#include "base/files.h"
#include "fieldstone/error.h"

namespace fieldstone {

void Image::save_png(const std::filesystem::path& file) const {
    std::string png;
    const auto append = [](void* into, void* bytes, int count) {
        static_cast<std::string*>(into)->append(static_cast<const char*>(bytes), count);
    };
    if (pixels.empty() || stbi_write_png_to_func(append, &png, size.x, size.y, 4, pixels.data(), 0) == 0) {
        throw Error("the picture is empty, or too large to encode");
    }
    write_file(file, png);
}

}  // namespace fieldstone
