#pragma once

#include "base/background.h"
#include "edit/workshop.h"
#include "game/event.h"
#include "game/gameplay.h"
#include "game/transcript.h"

namespace fieldstone::game {

/// A model on its way into the world. It shows there, to this player alone, while it is moved and turned.
class Placer {
public:
    static constexpr int turn_key = 'R';
    static constexpr int air_key = 'O';

    /// All must outlive it.
    Placer(edit::Workshop& workshop, const World& world, const Gameplay& gameplay, Transcript& transcript)
        : workshop_(workshop), world_(world), gameplay_(gameplay), transcript_(transcript) {}

    /// Starts reading a file, whose model takes the place of any other. The outcome comes in the transcript.
    void load(const std::filesystem::path& file);

    /// Call it every frame.
    void update();

    /// Returns true for a key that it has used.
    bool handle(const Event& event);

    /// Stands the model on the block under the crosshair, or else holds it in front of the player.
    void move_to_aim();

    /// Where the model is; nothing while there is none.
    [[nodiscard]] std::optional<Box> box() const;
    [[nodiscard]] bool clears_air() const { return import_ && !import_->placing.skips_air; }

private:
    struct Loaded {
        edit::Import import;
        std::string note;
    };

    /// The size that it has after some more quarter turns.
    [[nodiscard]] glm::ivec3 size(int more_turns = 0) const;
    [[nodiscard]] std::optional<glm::ivec3> step_for(int key) const;

    /// Keeps the last placing if this one is not allowed.
    void show(const edit::Paste& placing);
    void turn();
    void confirm();
    void dismiss();

    edit::Workshop& workshop_;
    const World& world_;
    const Gameplay& gameplay_;
    Transcript& transcript_;
    std::optional<edit::Import> import_;
    bool awaits_answer_ = false;  ///< the preview stays until the true blocks are there
    Background<Loaded> loading_;
};

}  // namespace fieldstone::game
