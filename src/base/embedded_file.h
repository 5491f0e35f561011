#pragma once

#include <span>
#include <string_view>

namespace fieldstone {

/// A file that the build compiled into the program; see `fieldstone_embed` in cmake/Layers.cmake.
struct EmbeddedFile {
    std::string_view name;
    std::string_view text;
};

}  // namespace fieldstone
