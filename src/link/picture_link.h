#pragma once

// The link that a picture carries in a text chunk. docs/links.md is the reference.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "fieldstone/image.h"
#include "link/link.h"

namespace fieldstone::link {

struct PictureLink {
    std::string fragment;  ///< from the `#` on; empty if the world cannot be a link
    std::string note;      ///< what the link lacks, or why there is none, for the user; empty if it is whole
};

/// The link for a picture, which has no address and no folder of this machine. A world that cannot be a link is no
/// error. Any thread may call it.
[[nodiscard]] PictureLink link_for_picture(const Sight& sight);

/// The bytes of a PNG file, which `write_file` can save. An empty `fragment` gives a plain picture. Throws `Error`.
[[nodiscard]] std::string png_with_link(const Image& image, std::string_view fragment);

/// The link in the bytes of a PNG, for `open_link`. It decodes no pixels. Nothing for a picture that has no link, and
/// for what is no PNG. Throws `Error` for a link that is damaged.
[[nodiscard]] std::optional<std::string> find_link_in_png(std::string_view bytes);

/// The same, but throws `Error` for the user if there is no link.
[[nodiscard]] std::string link_in_png(std::string_view bytes);

/// `find_link_in_png` for a file, of which it reads only the start. Nothing for what is no plain file.
[[nodiscard]] std::optional<std::string> find_link_in_file(const std::filesystem::path& file);

}  // namespace fieldstone::link
