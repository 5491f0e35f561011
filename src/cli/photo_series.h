#pragma once

#include <filesystem>

#include "cli/photo_arguments.h"
#include "sandbox/photo/camera_path.h"

namespace fieldstone::cli {

/// The pictures that one call of `shot` makes: a single one, or the frames of a film.
class PhotoSeries {
public:
    /// Gets each finished picture, with the frame that it shows and its file.
    using Writer = std::function<void(const Image&, const Frame&, const std::filesystem::path&)>;

    /// Reads the camera path, if the arguments name one, which starts from the world's moment. Throws `Error` for one
    /// that cannot be filmed.
    PhotoSeries(const PhotoArguments& arguments, std::filesystem::path output, const Moment& moment);

    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] bool is_film() const { return !path_.views().empty(); }
    [[nodiscard]] bool has_stills() const { return has_stills_; }

    /// The output, with a film's number from 1 on before its extension.
    [[nodiscard]] std::filesystem::path file(int index) const;

    /// `plain`, or a film's view at its size.
    [[nodiscard]] Frame frame(int index, Frame plain) const;

    /// Renders the pictures, with a bar on a terminal. Ordinary frames need a bound framebuffer of their size.
    void render(Renderer& renderer, const Frame& plain, const Writer& write) const;

private:
    [[nodiscard]] sandbox::MarkedView view(int index) const { return path_.at(index / std::max(count_ - 1.0, 1.0)); }
    [[nodiscard]] StillOptions options(int index) const;

    StillOptions still_;
    double frames_per_second_;
    std::filesystem::path output_;
    sandbox::CameraPath path_;
    int count_ = 1;
    bool has_stills_;
};

}  // namespace fieldstone::cli
