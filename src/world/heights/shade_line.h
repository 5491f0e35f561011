#pragma once

#include <algorithm>
#include <array>

namespace fieldstone::world {

/// The shadows on one vertical plane that runs away from the light.
///
/// Heights are *sheared*: they grow with the distance along the plane as fast as the light falls, so that a ray has one
/// height all the way. A shadow is then a range of heights that stays as it is.
class ShadeLine {
public:
    static constexpr float no_height = -1e30f;

    struct Shade {
        float low = no_height;
        float high = no_height;
        float from = 0;  ///< how far along the line the thing stands that casts the upper edge
    };

    /// Adds the shadow of something that is solid all the way down.
    void add_ground(float high, float from) {
        if (high > ground_.high) {
            ground_ = {no_height, high, from};
            for (int index = 0; index < count_;) {
                if (floating_[index].low > ground_.high) {
                    ++index;
                } else {
                    ground_ = joined(ground_, take(index));
                    index = 0;
                }
            }
        }
    }

    /// Adds the shadow of an overhang. If there are too many, it fills the gap to the nearest.
    void add_overhang(Shade shade) {
        for (int index = 0; index < count_;) {
            if (gap_between(shade, floating_[index]) > 0) {
                ++index;
            } else {
                shade = joined(shade, take(index));
            }
        }
        if (shade.low <= ground_.high) {
            return add_ground(shade.high, shade.from);
        }
        if (count_ == std::ssize(floating_)) {
            const auto gap = [&](const Shade& other) { return gap_between(shade, other); };
            shade =
                joined(shade, take(static_cast<int>(std::ranges::min_element(floating_, {}, gap) - floating_.begin())));
        }
        floating_[count_++] = shade;
    }

    /// The highest shadow that holds a height or lies below it.
    [[nodiscard]] const Shade& around(float height) const {
        const Shade* found = &ground_;
        for (int index = 0; index < count_; ++index) {
            const Shade& shade = floating_[index];
            found = shade.low <= height && shade.high > found->high ? &shade : found;
        }
        return *found;
    }

    /// The line a quarter of the way to another. Only the ground's shadow is blended.
    [[nodiscard]] ShadeLine leaning_to(const ShadeLine& other) const {
        ShadeLine line = *this;
        if (std::min(ground_.high, other.ground_.high) > no_height) {
            line.ground_.high += 0.25f * (other.ground_.high - ground_.high);
        }
        return line;
    }

private:
    [[nodiscard]] static float gap_between(const Shade& a, const Shade& b) {
        return std::max(a.low - b.high, b.low - a.high);
    }

    [[nodiscard]] static Shade joined(const Shade& a, const Shade& b) {
        return {std::min(a.low, b.low), std::max(a.high, b.high), a.high > b.high ? a.from : b.from};
    }

    [[nodiscard]] Shade take(int index) {
        const Shade taken = floating_[index];
        floating_[index] = floating_[--count_];
        return taken;
    }

    Shade ground_;
    std::array<Shade, 3> floating_;
    int count_ = 0;
};

}  // namespace fieldstone::world
