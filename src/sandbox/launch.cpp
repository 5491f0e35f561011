#include "sandbox/launch.h"

#include <cmath>

#include <glm/common.hpp>

#include "fieldstone/error.h"
#include "net/client/client.h"
#include "store/origins.h"

namespace fieldstone::sandbox {

Player player_from(const PlayerRecord& record) {
    return {.body = {record.feet}, .look = {record.yaw, record.pitch}, .is_flying = record.is_flying};
}

PlayerRecord record_of(const Player& player) {
    return {.feet = glm::clamp(player.body.feet, -1.0 * world_limit, 1.0 * world_limit),
            .yaw = std::remainder(player.look.yaw, 360.0),
            .pitch = player.look.pitch,
            .is_flying = player.is_flying};
}

Player player_at(const Spawn& spawn) {
    return {.body = {spawn.feet}, .look = spawn.look, .is_flying = !spawn.on_ground};
}

SiteOptions default_site_options() {
    return {.player = std::string(store::default_player)};
}

Launch launch_as_guest(const std::shared_ptr<net::Client>& client, const std::optional<Player>& player) {
    const net::Arrival& arrival = client->arrival();
    const auto as_left = [&] {
        return arrival.player ? player_from(*arrival.player) : player_at(arrival.terrain.spawn());
    };
    return {.recipe = arrival.recipe,
            .terrain = arrival.terrain,
            .player = player ? *player : as_left(),
            .simd = client->options().simd,
            .site = std::make_shared<Site>(net::site_of(client)),
            .client = client};
}

Launch launch_site(const std::shared_ptr<Site>& site) {
    const Terrain terrain = site->terrain();
    const std::optional<PlayerRecord> record = site->remembered_player();
    return {.recipe = site->recipe(),
            .terrain = terrain,
            .player = record ? player_from(*record) : player_at(terrain.spawn()),
            .site = site};
}

Launch continue_save(const std::filesystem::path& file) {
    Launch launch = launch_site(std::make_shared<Site>(Site::open(file, default_site_options())));
    launch.file = store::unchanged_recipe_file(*launch.site->save());
    return launch;
}

}  // namespace fieldstone::sandbox
