#include "link/link.h"

#include <fmt/format.h>

#include "base/logging.h"
#include "base/weather_changes.h"
#include "cli/subcommands.h"
#include "cli/world_arguments.h"

namespace fieldstone::cli {
namespace {

class Link final : public Subcommand {
public:
    [[nodiscard]] Help help() const override {
        return {"link",
                "Prints a link to a world, for the page or for 'play'",
                {"link island --seed 7", "link castle.fsw --page https://example.org/fieldstone/"}};
    }

    [[nodiscard]] std::vector<Option> options() override {
        std::vector<Option> list = world_.options();
        list.push_back(world_.true_size_option());
        list.push_back(world_.name_option());
        list.push_back({"--page", "URL", "The page's address, to put before the #; FIELDSTONE_PAGE if not given",
                        [this](auto, auto& text) { page_ = text.substr(0, text.find('#')); }});
        return list;
    }

    void run() override {
        world_.fit_formula();
        const OpenWorld open = world_.open_to_read();
        const Terrain terrain = world_.compile(open.recipe);
        link::Sight sight{open.recipe, open.region(terrain).edits};
        if (open.site) {
            sight.player = open.site->remembered_player();
            sight.moment = with_weather_settled(open.site->clock(), terrain.sky().climate).moment;
            sight.is_weather_chosen = open.site->clock().weather.has_value();
        }
        sight.lens = open.lens.value_or(link::Lens());
        const link::MadeLink made = link::make_link(sight);
        if (made.lacks_buildings) {
            log_line(LogLevel::warning,
                     "what was built does not fit in a link, which has only the land; send the save");
        }
        fmt::print("{}{}\n", page_, made.fragment);
    }

private:
    WorldArguments world_;
    std::string page_ = link::page_address();
};

}  // namespace

std::unique_ptr<Subcommand> make_link_command() {
    return std::make_unique<Link>();
}

}  // namespace fieldstone::cli
