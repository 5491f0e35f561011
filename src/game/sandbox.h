#pragma once

#include "game/gameplay.h"
#include "game/recipe_file.h"
#include "game/solid_share.h"

namespace fieldstone::game {

/// A world to play, and how to start in it.
struct Launch {
    Recipe recipe;
    Terrain terrain;  ///< compiled from the recipe
    Player player;
    std::optional<std::filesystem::path> file;  ///< where the recipe came from
    std::string simd = "auto";
};

/// The player at a terrain's spawn.
[[nodiscard]] Player player_at(const Spawn& spawn);

/// A player in a world whose recipe can change around them. It knows nothing of windows or drawing.
class Sandbox {
public:
    Sandbox(const Launch& launch, const WorldOptions& options);

    /// Keeps any text that was edited and never saved.
    ~Sandbox();

    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    /// Obeys the actions that change the recipe, follows its file, and passes new terrain to the world. Returns true
    /// when the terrain has changed. `is_shown` says that the last change has been drawn in full.
    bool update_recipe(const Actions& actions, double seconds, bool is_shown);

    /// Moves the player, builds, and streams the world.
    void play(const Actions& actions, double seconds);

    /// Starts looking for the spawn, where the player then goes.
    void return_to_start();

    /// Shows a line of text for a time, and logs it.
    void notify(std::string text, double seconds);
    [[nodiscard]] std::string_view notice() const { return now_ < notice_until_ ? notice_ : std::string_view(); }

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] Gameplay& gameplay() { return gameplay_; }
    [[nodiscard]] LiveRecipe& recipe() { return recipe_; }
    [[nodiscard]] RecipeFile& file() { return file_; }
    [[nodiscard]] std::optional<double> solid_share() const { return solid_share_; }

private:
    void press(int key, bool is_repeat);
    void follow_file();
    void adopt(const TerrainChange& change);

    World world_;
    Gameplay gameplay_;
    LiveRecipe recipe_;
    RecipeFile file_;
    SolidShare share_counter_;
    std::optional<double> solid_share_;
    Background<Spawn> finding_spawn_;

    double now_ = 0;
    double next_look_at_file_ = 0;
    double changed_at_ = 0;
    int frames_since_change_ = 0;
    std::string notice_;
    double notice_until_ = 0;
};

}  // namespace fieldstone::game
