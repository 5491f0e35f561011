#include "cli/subcommands.h"
#include "cli/values.h"
#include "cli/view_arguments.h"
#include "cli/world_arguments.h"
#include "game/game.h"
#include "net/client/client.h"
#include "store/origins.h"

namespace fieldstone::cli {
namespace {

class Play final : public Subcommand {
public:
    [[nodiscard]] Help help() const override {
        return {"play",
                "Opens a world in a window",
                {"play", "play overworld --seed 7 --set peaks=600", "play my-world.toml --view 512",
                 "play castle.fsw --name ada --host", "play fieldstone://192.168.1.20:7373 --name grace",
                 "play --formula 'y < 8 * sin(x / 12) * cos(z / 12)'"}};
    }

    [[nodiscard]] std::vector<Option> options() override {
        std::vector<Option> list = world_.options();
        list.push_back(world_.name_option());
        list.push_back(flag("--host", "Opens the world to friends; the menu shows the address and password", hosts_));
        list.push_back({"--listen", "HOST:PORT", "Where to listen for friends; by default on all networks",
                        [this](auto option, auto& text) { listen_ = value_of(option, text, net::Address::parse); }});
        list.push_back(world_.true_size_option());
        view_.add_options(list);
        list.push_back(drag_to_look_option(drag_to_look_));
        return list;
    }

    void run() override {
        if (!view_.eye) {
            world_.fit_formula();
        }
        sandbox::Launch launch = world_.is_server() ? join_server() : open_world(world_);
        if (const auto save = !launch.client && !world_.is_save() ? world_.earlier_save(launch.recipe) : std::nullopt) {
            launch.earlier = {*save, [this, save] { return open_world(world_.for_save(*save), world_.file()); }};
        }
        game::run({.size = view_.size,
                   .view = view_.view,
                   .threads = world_.threads(),
                   .gpu = view_.gpu,
                   .renderer = view_.renderer,
                   .drag_to_look = drag_to_look_,
                   .starts_in_relief = view_.relief,
                   .listen = listen_},
                  std::move(launch));
    }

private:
    /// With a `followed` file, a save goes over to that text, as it would have had the game stayed open.
    [[nodiscard]] sandbox::Launch open_world(const WorldArguments& world,
                                             const std::optional<std::filesystem::path>& followed = {}) const {
        OpenWorld open = world.open_to_write();
        auto& [recipe, site, note, lens] = open;
        if (followed) {
            recipe = store::recipe_following(*followed, recipe);
        }
        const std::optional<std::filesystem::path> file =
            world.is_save() ? store::unchanged_recipe_file(*site->save()) : world.file();
        const Terrain terrain = world.compile(recipe);
        return {.recipe = recipe,
                .terrain = terrain,
                .player = view_.starting_player(terrain, site->remembered_player()),
                .file = followed ? followed : file,
                .simd = world.simd(),
                .site = site,
                .clock = clock_for(*site, terrain),
                .opens_to_friends = hosts_,
                .note = open.remark_on(terrain),
                .lens = lens};
    }

    [[nodiscard]] sandbox::Launch join_server() const {
        if (hosts_) {
            throw UsageError("--host needs a world of your own, not a server's");
        }
        const std::shared_ptr<net::Client> client = world_.join(net::Purpose::play);
        const net::Arrival& arrival = client->arrival();
        sandbox::Launch launch =
            sandbox::launch_as_guest(client, view_.starting_player(arrival.terrain, arrival.player));
        launch.clock = clock_for(*launch.site, launch.terrain);
        return launch;
    }

    /// Nothing unless the options change the site's own.
    [[nodiscard]] std::optional<WorldClock> clock_for(const Site& site, const Terrain& terrain) const {
        const WorldClock own = site.clock();
        const WorldClock asked = view_.clock(own, terrain.sky().climate);
        return asked == with_weather_settled(own, terrain.sky().climate) ? std::nullopt : std::optional(asked);
    }

    WorldArguments world_;
    ViewArguments view_;
    bool drag_to_look_ = false;
    bool hosts_ = false;
    std::optional<net::Address> listen_;
};

}  // namespace

std::unique_ptr<Subcommand> make_play_command() {
    return std::make_unique<Play>();
}

}  // namespace fieldstone::cli
