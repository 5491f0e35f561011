#pragma once

// The files of pictures, each of which carries the link to its view.

#include <deque>

#include "fieldstone/image.h"
#include "jobs/task.h"
#include "link/link.h"

namespace fieldstone::sandbox {

/// A path in the user's screenshots folder that is named for the present time, and is not in use. Throws `Error`.
[[nodiscard]] std::filesystem::path new_screenshot_path(std::string_view extension);

/// A path as the user is told of it. In a browser that is the name of its download.
[[nodiscard]] std::string saved_name(const std::filesystem::path& path);

/// Writes a PNG with as much of the link as can be made. Returns a remark on what the link lacks, or nothing. Throws
/// `Error` if the file cannot be written.
std::string write_linked_picture(const Image& image, const link::Sight& sight, const std::filesystem::path& file);

/// Writes pictures in the background, in their order.
class PictureWriter {
public:
    struct Outcome {
        std::string notice;  ///< for the user; empty for a picture that was given a path, and is written
        bool has_failed = false;
    };

    PictureWriter() = default;

    /// Finishes the pictures that wait.
    ~PictureWriter();

    PictureWriter(const PictureWriter&) = delete;
    PictureWriter& operator=(const PictureWriter&) = delete;

    /// Without a path, the picture gets a new one among the screenshots.
    void add(Image image, link::Sight sight, std::optional<std::filesystem::path> file = {});

    /// Call it every frame. Returns each picture's outcome once.
    [[nodiscard]] std::optional<Outcome> update();

    /// The pictures whose outcomes have not been returned.
    [[nodiscard]] std::size_t backlog() const { return waiting_.size(); }

private:
    struct Picture {
        Image image;
        link::Sight sight;
        std::optional<std::filesystem::path> file;
    };

    [[nodiscard]] static Outcome write(const Picture& picture);
    void start_next();

    std::deque<Picture> waiting_;  ///< the first is being written
    jobs::Task<Outcome> writing_;
};

}  // namespace fieldstone::sandbox
