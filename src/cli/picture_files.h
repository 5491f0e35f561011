#pragma once

#include <optional>

#include "cli/subcommand.h"
#include "fieldstone/still.h"
#include "link/link.h"

namespace fieldstone::cli {

/// Writes the pictures of `shot`, each with the link of its view.
class PictureFiles {
public:
    /// The option that leaves the links out.
    [[nodiscard]] Option no_link_option();

    /// Sets the world that the pictures show, and their projection. Its edits must stay readable while they are
    /// written.
    void set_world(link::Sight world, const StillOptions& still);

    /// Warns once if the links lack something. Throws `Error` if the file cannot be written.
    void write(const Image& image, const Frame& shown, const std::filesystem::path& file);

private:
    [[nodiscard]] std::string link_of(const Frame& shown);

    bool omits_link_ = false;
    bool has_warned_ = false;
    std::optional<link::Sight> world_;
    StillOptions still_;
};

}  // namespace fieldstone::cli
