#pragma once

// Stills: pictures that are the mean of many frames, with clean edges, soft shadows, bounced light and depth of field.
// Use all of this from the thread on which the renderer's context is current.

#include <cstdint>
#include <memory>

#include "fieldstone/renderer.h"

namespace fieldstone {

enum class StillProjection : std::uint8_t {
    perspective,
    panorama,   ///< all directions, 360 degrees wide and 180 high, level, with the camera's yaw in the middle
    isometric,  ///< parallel rays in the camera's direction. The eye is in the middle, and what is behind it shows too
};

struct StillOptions {
    static constexpr int most_samples = 4096;
    static constexpr double most_blur = 10;
    static constexpr double least_isometric_height = 2;
    static constexpr double most_isometric_height = 65'536;

    int samples = 32;  ///< the frames that a finished still is the mean of

    /// The depth of field of a perspective: how wide the blur of the horizon is, in hundredths of the picture's height.
    /// 0 keeps all sharp.
    double blur = 0;
    double focus_distance = 0;  ///< in blocks; 0 focuses on what is in the middle of the picture

    StillProjection projection = StillProjection::perspective;
    double isometric_height = 128;  ///< the blocks from the bottom of an isometric picture to its top

    /// Lets the levels of detail blend from one capture to the next, by `Moment::seconds`, as they do between ordinary
    /// frames. Otherwise a still shows the final levels at once.
    bool is_film_frame = false;

    friend bool operator==(const StillOptions&, const StillOptions&) = default;
};

/// A still on the screen, which gets better with each call while the camera rests. It has shadows at every quality, and
/// leaves out a frame's outline, selection and ghosts. The renderer must outlive it, and may draw between its calls.
class Still {
public:
    explicit Still(Renderer& renderer);
    ~Still();

    Still(const Still&) = delete;
    Still& operator=(const Still&) = delete;

    /// Takes the place of `Renderer::draw`: adds a sample unless the still is finished, and draws the mean into the
    /// bound framebuffer. It starts again, with an ordinary frame, when the frame's camera, size, moment or exposure,
    /// the options other than `samples`, or the world's meshes have changed. So hold `Moment::seconds`, particles,
    /// figures and models still. Throws `Error` for options outside their limits, a panorama, or a device without the
    /// memory.
    FrameStats refine(const Frame& frame, const StillOptions& options = {});

    /// Starts again with the next call, for a change that `refine` does not notice, such as a model that has moved.
    void restart();

    /// The samples in the picture that was last drawn; 0 for an ordinary frame.
    [[nodiscard]] int samples() const;
    [[nodiscard]] bool is_finished() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Makes a still of any size as an `Image`, in tiles and in short steps. To cancel it, destroy it.
///
/// It first loads the world around the eye, with the detail that suits its size, so give `World::update` no other focus
/// meanwhile. The renderer must outlive it, and may draw between its steps.
class StillCapture {
public:
    /// Copies the frame's particles, figures and instances; the instances' models must outlive the capture. Throws
    /// `Error` for a side that is not from 1 to `Offscreen::largest_side`, and for options outside their limits.
    StillCapture(Renderer& renderer, const Frame& frame, const StillOptions& options = {});
    ~StillCapture();

    StillCapture(const StillCapture&) = delete;
    StillCapture& operator=(const StillCapture&) = delete;

    /// Does about one frame's work, and returns whether the picture is finished. The bound framebuffer stays bound and
    /// is not drawn on. Throws `Error` if the device lacks the memory.
    bool step();

    /// From 0, while the world loads, to 1.
    [[nodiscard]] double progress() const;

    /// Does the steps that are left, which waits for the workers, and hands the picture over. Call it once. A browser
    /// cannot wait, so there call it only after `step` has returned true.
    [[nodiscard]] Image finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace fieldstone
