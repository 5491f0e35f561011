#pragma once

#include <functional>

#include "fieldstone/physics.h"
#include "fieldstone/site.h"
#include "link/link.h"

namespace fieldstone::net {
class Client;
}

namespace fieldstone::sandbox {

struct Launch;

/// A save that was begun from the world that is asked for.
struct EarlierSave {
    std::filesystem::path file;
    std::function<Launch()> open;  ///< throws `Error`
};

/// A world to play, and how to start in it.
struct Launch {
    Recipe recipe;    ///< if it is not the save's, the change becomes a step of the history
    Terrain terrain;  ///< compiled from the recipe
    Player player;
    std::optional<std::filesystem::path> file;  ///< of a recipe that has a file of its own
    std::string simd = "auto";
    std::shared_ptr<Site> site;           ///< open to write; if null, one begins in the user's folder
    std::optional<WorldClock> clock;      ///< instead of the site's
    std::shared_ptr<net::Client> client;  ///< the site's connection, if the world is a server's
    bool opens_to_friends = false;
    std::optional<EarlierSave> earlier;  ///< which the user is offered first
    std::string note;                    ///< for the player, at the start
    std::optional<link::Lens> lens;      ///< of a link that has one, for photo mode
};

/// The player at a terrain's spawn.
[[nodiscard]] Player player_at(const Spawn& spawn);
[[nodiscard]] Player player_from(const PlayerRecord& record);

/// The record has no hotbar.
[[nodiscard]] PlayerRecord record_of(const Player& player);

/// For a site of the player who gives no name.
[[nodiscard]] SiteOptions default_site_options();

/// The world of a server that has been joined. Without a `player`, they start where they left off, or at the spawn.
[[nodiscard]] Launch launch_as_guest(const std::shared_ptr<net::Client>& client,
                                     const std::optional<Player>& player = {});

/// A site's world, where its player left off, or else at the spawn.
[[nodiscard]] Launch launch_site(const std::shared_ptr<Site>& site);

/// Opens a save where and when the default player left it. Throws `Error`.
[[nodiscard]] Launch continue_save(const std::filesystem::path& file);

}  // namespace fieldstone::sandbox
