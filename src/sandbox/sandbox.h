#pragma once

#include "link/link.h"
#include "sandbox/autosave.h"
#include "sandbox/building/builder.h"
#include "sandbox/building/places.h"
#include "sandbox/building/step_list.h"
#include "sandbox/exporting/export_dialog.h"
#include "sandbox/fall_rescue.h"
#include "sandbox/launch.h"
#include "sandbox/multiplayer/multiplayer.h"
#include "sandbox/photo/photo_mode.h"
#include "sandbox/recipe/solid_share.h"
#include "sandbox/tools/toolbox.h"

namespace fieldstone::sandbox {

/// A player in a world that is saved as they build, and whose recipe can change around them. The world is their
/// own, which friends may join, or a server's. It knows nothing of windows or drawing.
class Sandbox {
public:
    Sandbox(const Launch& launch, const WorldOptions& options);

    /// Keeps any text that was edited and is in neither a recipe file nor the save.
    ~Sandbox();

    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    /// Obeys the actions that change the recipe, follows its file, and passes new terrain to the world. Returns true
    /// when the terrain has changed. `is_shown` says that the last change has been drawn in full.
    bool update_recipe(const Actions& actions, double seconds, bool is_shown);

    /// Runs the clock, obeys the action that turns the season, and keeps up with the other players.
    void pass_time(const Actions& actions, double seconds);

    /// Moves the player, places and breaks blocks, and streams the world.
    void play(const Actions& actions, double seconds);

    /// What a click would place, if a shaped block is held or symmetry is on, and no model is being placed.
    [[nodiscard]] std::vector<PlacedBlock> ghosts();

    /// The meshes to draw see-through, such as a model that is being placed.
    [[nodiscard]] std::vector<Ghost> ghost_meshes();

    /// Obeys the building tools and looks after the save. Call it every frame, also when nothing is played.
    void build(const Actions& actions, double seconds);

    /// Finishes the commands that run, and waits until everything is durable. Throws `Error` if it is not.
    void flush();

    /// For when nobody can be asked: flushes, or else writes a copy wherever it can. Throws `Error` if both fail.
    void flush_or_rescue();

    /// What a link to the player's view would show.
    [[nodiscard]] link::Sight sight(double field_of_view = link::Lens().field_of_view) const;

    /// Saves a picture of the player's view with its link, in the background. A notice tells the outcome.
    void save_screenshot(Image image, double field_of_view) {
        photo_.writer().add(std::move(image), sight(field_of_view));
    }

    /// A link to the world as the player sees it. Throws `Error`.
    [[nodiscard]] link::MadeLink make_link();

    /// Hosts the player's own world, as `Hosting` does. Call it only while alone. Throws `Error`.
    void open_to_friends(const std::optional<net::Address>& listen);

    /// Whether the player may change the recipe and the clock.
    [[nodiscard]] bool is_admin() const { return site_->role() == PlayerRole::admin; }

    /// The same, and if not, a notice says that only an admin can `deed`.
    bool may(std::string_view deed);

    /// Starts looking for the spawn, where the player then goes.
    void return_to_start();

    /// Shows a line of text for a time, and logs it.
    void notify(std::string text, double seconds);
    [[nodiscard]] std::string_view notice() const { return now_ < notice_until_ ? notice_ : std::string_view(); }

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] Gameplay& gameplay() { return gameplay_; }
    [[nodiscard]] Site& site() { return *site_; }
    [[nodiscard]] Moment moment() const { return site_->clock().moment; }
    [[nodiscard]] const std::optional<link::Lens>& first_lens() const { return first_lens_; }
    [[nodiscard]] LiveRecipe& recipe() { return recipe_; }
    [[nodiscard]] RecipeFile& file() { return file_; }
    [[nodiscard]] Builder& builder() { return builder_; }
    [[nodiscard]] Toolbox& toolbox() { return toolbox_; }
    [[nodiscard]] StepList& steps() { return steps_; }
    [[nodiscard]] Places& places() { return places_; }
    [[nodiscard]] PhotoMode& photo() { return photo_; }
    [[nodiscard]] ExportDialog& export_dialog() { return export_dialog_; }
    [[nodiscard]] Multiplayer& multiplayer() { return multiplayer_; }
    [[nodiscard]] Autosave& autosave() { return autosave_; }
    [[nodiscard]] std::optional<double> solid_share() const { return solid_share_; }

private:
    void obey_recipe_key(const Action& action);
    [[nodiscard]] std::vector<Parameter> parameters_on(const Action& action) const;
    void change_land(const Action& action);
    void notify_of_settings(const Actions& actions);
    void follow_file();
    void set_moment(const Moment& moment);
    void adopt(const TerrainChange& change);

    /// Whether the text in the Studio is in the save, or on the server.
    [[nodiscard]] bool is_text_kept() const;

    Recipe first_recipe_;
    std::optional<std::filesystem::path> origin_file_;
    std::optional<link::Lens> first_lens_;  ///< of the link that the world was opened from
    std::shared_ptr<Site> site_;
    World world_;
    Gameplay gameplay_;
    LiveRecipe recipe_;
    RecipeFile file_;
    Transcript transcript_;
    Multiplayer multiplayer_;
    Builder builder_;
    Toolbox toolbox_{*site_, world_, gameplay_, builder_};
    StepList steps_{*site_, builder_};
    Places places_{*site_, gameplay_};
    ExportDialog export_dialog_{*site_, world_, gameplay_, builder_.selection(), builder_.exporter()};
    Autosave autosave_;
    SolidShare share_counter_;
    std::optional<double> solid_share_;
    jobs::Task<Spawn> finding_spawn_;
    FallRescue fall_rescue_;
    PhotoMode photo_{*this};

    double now_ = 0;
    double next_look_at_file_ = 0;
    double changed_at_ = 0;
    int frames_since_change_ = 0;
    std::optional<Action> asked_;  ///< the key that waits for Enter
    double asked_until_ = 0;
    double stepping_until_ = 0;
    std::string notice_;
    double notice_until_ = 0;
};

}  // namespace fieldstone::sandbox
