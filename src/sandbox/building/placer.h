#pragma once

#include "sandbox/building/model_loader.h"
#include "sandbox/gameplay.h"
#include "sandbox/transcript.h"

namespace fieldstone::sandbox {

/// A model or the clipboard on its way into the world. It shows, to this player alone, while it is moved, turned and
/// mirrored: as a ghost, or as blocks in the world if its air clears the world or it is too large for a ghost.
class Placer {
public:
    /// As the player sees it: along the axes that are nearest to where they face.
    enum class Direction : std::uint8_t { ahead, back, right, left, up, down };

    /// Finds the block that a ray meets.
    using GroundFinder = std::function<std::optional<BlockPos>(const Ray&)>;

    /// All the arguments must outlive the placer.
    Placer(Site& site, const World& world, const Gameplay& gameplay, Transcript& transcript)
        : site_(site), world_(world), gameplay_(gameplay), transcript_(transcript) {}

    // Each of these starts reading a model, which takes the place of any other. The outcome comes in the transcript.

    /// Reads a file or a Minecraft world.
    void load(const std::filesystem::path& file, const ModelOptions& options = {});
    void load_clipboard();

    /// Reads a kept clipboard, which becomes the player's clipboard too.
    void load_kept_clipboard(const std::filesystem::path& file);

    /// Call it every frame.
    void update(double seconds);

    /// Follows the aim, and obeys the clicks and the wheel, which it takes out of the actions while there is a model.
    void steer(Actions& actions);

    /// Gives the placer a way to aim beyond the blocks that are loaded.
    void set_far_aim(GroundFinder finder) { far_aim_ = std::move(finder); }

    [[nodiscard]] bool is_loading() const { return loader_.is_busy(); }
    [[nodiscard]] double loading_progress() const { return loader_.progress(); }
    void cancel_loading() { loader_.cancel(); }

    // These do nothing while there is no model.

    /// The model then no longer follows the aim.
    void move(Direction direction, int blocks);
    void turn();

    /// Swaps the model's left and right, as the player sees them.
    void mirror();
    void toggle_air();
    void confirm();
    void dismiss();

    /// Stands the model on the block that is aimed at, or else holds it in the air there. A ghost then follows the aim.
    void move_to_aim();

    /// Where the model is; nothing while there is none.
    [[nodiscard]] std::optional<Box> box() const;

    /// Nothing while there is no model, or it shows as blocks.
    [[nodiscard]] std::optional<Ghost> ghost() const;

    [[nodiscard]] bool clears_air() const { return loaded_ && placing_.options.with_air; }
    [[nodiscard]] bool follows_aim() const { return follows_aim_ && has_ghost(placing_); }

private:
    struct Placing {
        BlockPos at;
        ImportOptions options;
    };

    /// Runs a step, and puts what it throws in the transcript.
    void attempt(const std::function<void()>& step);
    void adopt(LoadedModel loaded);
    void adopt_as_clipboard(LoadedModel loaded);

    /// Returns true if the action was the placer's.
    bool obey(const Action& action, bool has_pointer);

    /// The model's size after some more quarter turns.
    [[nodiscard]] glm::ivec3 size(int more_turns = 0) const;
    [[nodiscard]] glm::ivec3 step_for(Direction direction) const;
    [[nodiscard]] Placing placing_along(glm::dvec3 direction) const;
    [[nodiscard]] bool has_ghost(const Placing& placing) const {
        return loaded_ && loaded_->mesh && !placing.options.with_air;
    }

    /// Keeps the last placing if this one is not allowed.
    void show(const Placing& placing);
    void end_preview();

    Site& site_;
    const World& world_;
    const Gameplay& gameplay_;
    Transcript& transcript_;
    GroundFinder far_aim_;

    std::optional<LoadedModel> loaded_;
    std::uint64_t models_loaded_ = 0;
    Placing placing_;
    std::optional<glm::dvec3> pointer_;  ///< of the latest actions
    bool follows_aim_ = false;
    bool has_preview_ = false;    ///< the model's blocks show in the world
    bool awaits_answer_ = false;  ///< the preview stays until the true blocks are there
    double deaf_seconds_ = 0;     ///< for so long, a click is a repeat of the one that has placed the model
    ModelLoader loader_{site_};
};

}  // namespace fieldstone::sandbox
