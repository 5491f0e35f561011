#pragma once

#include "fieldstone/site.h"
#include "jobs/task.h"
#include "sandbox/gameplay.h"
#include "sandbox/transcript.h"

namespace fieldstone::sandbox {

/// A model on its way into the world. It shows there, to this player alone, while it is moved and turned.
class Placer {
public:
    /// As the player sees it: along the axes that are nearest to where they face.
    enum class Direction : std::uint8_t { ahead, back, right, left, up, down };

    /// All the arguments must outlive the placer.
    Placer(Site& site, const World& world, const Gameplay& gameplay, Transcript& transcript)
        : site_(site), world_(world), gameplay_(gameplay), transcript_(transcript) {}

    /// Starts reading a file or a Minecraft world, whose model takes the place of any other. The outcome comes in the
    /// transcript.
    void load(const std::filesystem::path& file, const ModelOptions& options = {});

    /// Call it every frame.
    void update();

    [[nodiscard]] bool is_loading() const { return loading_.is_busy(); }
    [[nodiscard]] double loading_progress() const { return progress_.fraction(); }
    void cancel_loading() { progress_.cancel(); }

    // These do nothing while there is no model.
    void move(Direction direction, int blocks);
    void turn();
    void toggle_air();
    void confirm();
    void dismiss();

    /// Stands the model on the block under the crosshair, or else holds it in front of the player.
    void move_to_aim();

    /// Where the model is; nothing while there is none.
    [[nodiscard]] std::optional<Box> box() const;
    [[nodiscard]] bool clears_air() const { return model_ && placing_.options.with_air; }

private:
    struct Placing {
        BlockPos at;
        ImportOptions options;
    };

    /// The model's size after some more quarter turns.
    [[nodiscard]] glm::ivec3 size(int more_turns = 0) const;
    [[nodiscard]] glm::ivec3 step_for(Direction direction) const;

    /// Keeps the last placing if this one is not allowed.
    void show(const Placing& placing);

    Site& site_;
    const World& world_;
    const Gameplay& gameplay_;
    Transcript& transcript_;
    std::optional<BlockModel> model_;
    Placing placing_;
    bool awaits_answer_ = false;  ///< the preview stays until the true blocks are there
    Progress progress_;
    jobs::Task<BlockModel> loading_;
};

}  // namespace fieldstone::sandbox
