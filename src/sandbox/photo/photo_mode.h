#pragma once

#include <functional>

#include "base/system.h"
#include "sandbox/actions.h"
#include "sandbox/photo/shoot.h"

namespace fieldstone::sandbox {

class Sandbox;

/// A size that the panels offer by name.
struct PictureSize {
    std::string_view label;
    glm::ivec2 pixels;  ///< zero for the window's size
};

inline constexpr std::array<PictureSize, 4> picture_sizes{
    {{"Window", {0, 0}}, {"HD", {1920, 1080}}, {"4K", {3840, 2160}}, {"8K", {7680, 4320}}}};

/// A free camera with a time and a weather of its own, its marked views, and the pictures that it takes. It changes
/// nothing in the world or the player. What goes wrong becomes a notice of the sandbox.
class PhotoMode {
public:
    static constexpr int largest_side = is_in_browser ? 8192 : Offscreen::largest_side;

    /// The sandbox must outlive this object.
    explicit PhotoMode(Sandbox& sandbox) : sandbox_(sandbox) {}

    /// Starts from the player's view and the world's moment. The marks and the size stay from the last time.
    void begin(double field_of_view);
    void end();

    /// Obeys one frame's actions between `begin` and `end`, and streams the world around the camera.
    void update(const Actions& actions, double seconds);

    /// Takes in what has been written. Call it every frame, also outside photo mode.
    void follow_writer();

    /// Stops a shoot or a preview, or else shows a hidden panel. Returns false if there was nothing to do.
    bool back_out();

    [[nodiscard]] bool shows_panel() const { return shows_panel_; }
    void toggle_panel() { shows_panel_ = !shows_panel_; }

    [[nodiscard]] const PhotoSettings& settings() const { return settings_; }
    void move_slider(const PhotoSlider& slider, int position);
    void use_lens(const link::Lens& lens);

    /// An isometric view begins at its classic angles, and the earlier ones return after it.
    void set_projection(StillProjection projection);

    /// Puts the sliders of the view back to where they began. The camera stays.
    void reset();

    /// What the screen shows: the settings' view, or one along the path during a preview.
    [[nodiscard]] MarkedView view() const;

    // Refining, which the code that draws asks about and reports on.
    [[nodiscard]] bool is_resting() const { return seconds_until_rest_ <= 0; }
    [[nodiscard]] double refinement() const { return refinement_; }
    void report_refinement(double share);

    /// Whether a frame that adds a sample takes too long for a camera that moves.
    [[nodiscard]] bool are_samples_slow() const { return sample_seconds_ > 0.1; }

    /// Keeps further samples off for a moment, so that the frames are quick while a pointer is on the move.
    void note_input() { seconds_until_quiet_ = patience(); }
    [[nodiscard]] bool is_quiet() const { return seconds_until_quiet_ <= 0; }

    /// Whether the still is finished, and nothing else goes on.
    [[nodiscard]] bool is_at_rest() const { return refinement_ >= 1 && is_resting() && is_quiet() && !shoot_; }

    // The marked views. An index that has no view is ignored.
    [[nodiscard]] const CameraPath& path() const { return path_; }
    void mark();
    void go_to_mark(std::size_t index);
    void remove_mark(std::size_t index);
    void toggle_preview();
    [[nodiscard]] bool is_previewing() const { return previewed_seconds_.has_value(); }

    /// Zero stands for the window's size. Other sides are kept within 1 and `largest_side`.
    void choose_size(glm::ivec2 pixels);
    [[nodiscard]] glm::ivec2 chosen_size() const { return chosen_size_; }
    void set_window_size(glm::ivec2 pixels) { window_size_ = pixels; }

    /// The size of the next picture. A panorama is half as high as it is wide.
    [[nodiscard]] glm::ivec2 picture_size() const;

    // Each of these starts a shoot, unless there is one.
    void save_picture();
    void save_film();

    /// Null unless a picture or a film is being made.
    [[nodiscard]] Shoot* shoot() { return shoot_ ? &*shoot_ : nullptr; }

    /// The number of shoots so far, by which the code that draws tells a new one from one that was cancelled.
    [[nodiscard]] int shoot_count() const { return shoot_count_; }

    /// Ends the shoot. The frames that are rendered are kept.
    void cancel();
    void fail(std::string_view cause);

    [[nodiscard]] PictureWriter& writer() { return writer_; }

private:
    /// The seconds without input before a sample is added. Input waits for a sample, so a slow device waits longer.
    [[nodiscard]] double patience() const;

    void obey(const Action& action);
    void fly(const Actions& actions, double seconds);
    void start_shoot(const std::function<void()>& make);

    /// Says that the picture has changed.
    void stir();

    Sandbox& sandbox_;
    PhotoSettings settings_;
    MarkedView first_view_;
    Look look_before_isometric_;
    CameraPath path_;
    std::optional<double> previewed_seconds_;
    int speed_step_ = 0;  ///< among `camera_speeds`
    bool shows_panel_ = true;
    double seconds_until_rest_ = 0;
    double seconds_until_quiet_ = 0;
    double refinement_ = 0;
    bool has_sampled_ = false;  ///< in the last frame
    double sample_seconds_ = 0;
    glm::ivec2 chosen_size_{};
    glm::ivec2 window_size_{1280, 720};
    PictureWriter writer_;
    std::optional<Shoot> shoot_;
    int shoot_count_ = 0;
};

/// A marked view as a list shows it: its number, its time and its place.
[[nodiscard]] std::string mark_label(const CameraPath& path, std::size_t index);

/// What the film would be, or what it still needs.
[[nodiscard]] std::string film_remark(const PhotoMode& photo);

}  // namespace fieldstone::sandbox
