#pragma once

#include <optional>
#include <utility>

#include "cli/subcommand.h"
#include "fieldstone/region.h"
#include "fieldstone/terrain.h"
#include "link/link.h"
#include "net/client/client.h"
#include "store/save.h"

namespace fieldstone::cli {

struct OpenWorld {
    Recipe recipe;                   ///< with the seed and the parameters of the arguments, which the save may not have
    std::shared_ptr<Site> site;      ///< null for a world that is only a recipe
    std::string note;                ///< how a formula was fitted, for the user
    std::optional<link::Lens> lens;  ///< of a link that has one

    [[nodiscard]] bool has_other_recipe() const;

    /// What to tell the user before showing it: that there is nothing to see, or else the note. It may be empty.
    [[nodiscard]] std::string remark_on(const Terrain& terrain) const;

    /// A box of the terrain with what was built in it. A server's edits can be read only while this lives.
    [[nodiscard]] Region region(const Terrain& terrain, const Box& box = {}) const {
        return site ? site->region(box, terrain) : Region{terrain, box};
    }
};

/// The save that a word with no folder in it names, if no file has just that name: with `.fsw` added if need be, here
/// or else among the user's saves.
[[nodiscard]] std::optional<std::filesystem::path> path_of_save(const std::string& word);

/// The arguments that say which world a command works on, and with what.
class WorldArguments {
public:
    /// `world_option` is the name of the option that names the world.
    [[nodiscard]] std::vector<Option> options(std::string world_option = "WORLD");
    [[nodiscard]] Option name_option();

    /// The option that keeps a command from fitting a formula.
    [[nodiscard]] Option true_size_option();

    /// Has a formula scaled and framed, for a command that was given no coordinates, unless that option forbids it.
    void fit_formula() { fits_formula_ = !keeps_true_size_; }

    /// Throws `Error`.
    [[nodiscard]] OpenWorld open_to_read() const;

    /// A world that is not a save begins one, in the user's folder. Throws `Error`.
    [[nodiscard]] OpenWorld open_to_write() const;

    /// The same, or a server's world.
    [[nodiscard]] OpenWorld open_to_edit() const;

    /// Joins with the password from the environment, or else from a prompt if the server wants one. Throws `Error`.
    [[nodiscard]] std::shared_ptr<net::Client> join(net::Purpose purpose) const;

    [[nodiscard]] bool is_server() const { return !formula_ && world_ && net::is_url(*world_); }
    [[nodiscard]] bool is_link() const { return link_text().has_value(); }  ///< or a picture that has one
    [[nodiscard]] bool is_given() const { return world_ || formula_; }
    [[nodiscard]] bool is_save() const;

    /// Says so if the world is a built-in one whose name a save has too.
    void hint_at_hidden_save() const;

    /// With `--formula`, a word that was taken for WORLD belongs to the argument after it.
    [[nodiscard]] std::optional<std::string> take_stray_word() {
        return formula_ ? std::exchange(world_, std::nullopt) : std::nullopt;
    }

    [[nodiscard]] Terrain compile(const Recipe& recipe) const { return Terrain(recipe, simd_); }

    [[nodiscard]] Region region_of(const OpenWorld& open, const Box& box) const {
        return open.region(compile(open.recipe), box);
    }

    /// The file that was named, if it was not a built-in world or a picture with a link.
    [[nodiscard]] std::optional<std::filesystem::path> file() const;

    /// For a world that is not a save: the newest save that was begun from it, and has any seed and values that are
    /// given.
    [[nodiscard]] std::optional<std::filesystem::path> earlier_save(const Recipe& recipe) const;

    /// The same arguments for a save, in place of the world.
    [[nodiscard]] WorldArguments for_save(const std::filesystem::path& file) const;

    [[nodiscard]] const std::string& simd() const { return simd_; }

    [[nodiscard]] const std::string& player() const { return player_; }

    /// 0 if not given.
    [[nodiscard]] int threads() const { return threads_; }

private:
    [[nodiscard]] SiteOptions site_options() const { return {player_, threads_, simd_}; }
    [[nodiscard]] OpenWorld with_arguments(Site site) const;
    [[nodiscard]] std::optional<std::filesystem::path> named_file() const;
    [[nodiscard]] std::optional<std::string> link_text() const;
    [[nodiscard]] OpenWorld open_link() const;
    [[nodiscard]] OpenWorld open_recipe() const;
    [[nodiscard]] Recipe adjusted(Recipe recipe) const;

    std::optional<std::string> world_;
    std::optional<std::string> formula_;
    std::optional<bool> is_z_up_;
    bool fits_formula_ = false;
    bool keeps_true_size_ = false;
    std::optional<std::int64_t> seed_;
    std::vector<std::string> settings_;
    std::string simd_ = "auto";
    std::string player_{store::default_player};
    int threads_ = 0;
};

}  // namespace fieldstone::cli
