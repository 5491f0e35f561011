#pragma once

#include "sandbox/photo/photo_settings.h"
#include "sandbox/photo/picture_writer.h"

namespace fieldstone::sandbox {

/// A picture for a front end to render.
struct StillOrder {
    MarkedView view;
    glm::ivec2 size{};
    StillOptions options;
};

/// The making of one picture, or of the numbered frames of a film. It says what to render, and has the results written.
class Shoot {
public:
    static constexpr int frames_per_second = 30;
    static constexpr int most_frames = 100'000;

    /// A page holds a whole film in memory, so there all its frames together have at most this many pixels.
    static constexpr double most_pixels_in_browser = 300e6;

    /// A picture of the settings' view. `world` is what its link shows, apart from the view.
    Shoot(PictureWriter& writer, link::Sight world, const PhotoSettings& settings, glm::ivec2 size);

    /// A film along a path. Throws `Error` if the path has fewer than two views, or the film is too long.
    Shoot(PictureWriter& writer, link::Sight world, const PhotoSettings& settings, glm::ivec2 size, CameraPath path);

    /// Nothing once all is rendered, and while the writer is behind.
    [[nodiscard]] std::optional<StillOrder> order() const;

    /// Tells how much of the order is rendered, from 0 to 1.
    void report(double share) { share_of_order_ = share; }

    /// Takes the picture that was ordered. Throws `Error` if the film's folder cannot be made.
    void deliver(Image image);

    [[nodiscard]] bool is_finished() const { return delivered_ == frames_ && writer_.backlog() == 0; }
    [[nodiscard]] double share() const { return (delivered_ + share_of_order_) / frames_; }

    /// What is going on: "Frame 3 of 90".
    [[nodiscard]] std::string label() const;

    /// What to tell the user if the shoot ends now. It is empty for a finished picture, which the writer reports.
    [[nodiscard]] std::string summary() const;

private:
    [[nodiscard]] MarkedView next_view() const;
    [[nodiscard]] std::optional<std::filesystem::path> next_file();

    PictureWriter& writer_;
    link::Sight world_;
    PhotoSettings settings_;
    glm::ivec2 size_;
    std::optional<CameraPath> path_;
    std::optional<std::filesystem::path> folder_;
    int frames_ = 1;
    int delivered_ = 0;
    double share_of_order_ = 0;
};

/// `world` as a picture of a view shows it. A link opens as a perspective, so for an isometric picture its eye stands
/// back until it sees as much of the subject.
[[nodiscard]] link::Sight sight_from(link::Sight world, const MarkedView& view, const StillOptions& options);

/// The seconds of a film along a path.
[[nodiscard]] double film_seconds(const CameraPath& path, const PhotoSettings& settings);
[[nodiscard]] int film_frames(const CameraPath& path, const PhotoSettings& settings);

}  // namespace fieldstone::sandbox
