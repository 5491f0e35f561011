#include "cli/commands.h"
#include "cli/view_arguments.h"
#include "cli/world_arguments.h"
#include "game/game.h"

namespace fieldstone::cli {
namespace {

class Play final : public Command {
public:
    [[nodiscard]] Help help() const override {
        return {"play",
                "Opens a world in a window",
                {"play", "play overworld --seed 7 --set peaks=600", "play my-world.toml --view 512",
                 "play castle.fsw --name ada", "play --formula 'y < 8 * sin(x / 12) * cos(z / 12)'"}};
    }

    [[nodiscard]] std::vector<Option> options() override {
        std::vector<Option> list = world_.options();
        list.push_back(world_.name_option());
        view_.add_options(list);
        list.push_back(drag_to_look_option(drag_to_look_));
        return list;
    }

    void run() override {
        const auto [recipe, save, client] = world_.open_to_write();
        const Terrain terrain = world_.compile(recipe);
        edit::Clock clock = edit::saved_clock(*save);
        clock.moment = view_.moment(clock.moment);
        game::run(
            {.size = view_.size,
             .view = view_.view,
             .threads = world_.threads(),
             .renderer = view_.renderer,
             .drag_to_look = drag_to_look_,
             .starts_in_relief = view_.relief},
            game::Launch{.recipe = recipe,
                         .terrain = terrain,
                         .player = view_.starting_player(terrain, game::remembered_player(*save, world_.player())),
                         .file = world_.is_save() ? std::nullopt : world_.file(),
                         .simd = world_.simd(),
                         .save = save,
                         .player_name = world_.player(),
                         .clock = clock});
    }

private:
    WorldArguments world_;
    ViewArguments view_;
    bool drag_to_look_ = false;
};

}  // namespace

std::unique_ptr<Command> make_play_command() {
    return std::make_unique<Play>();
}

}  // namespace fieldstone::cli
