#include <fmt/format.h>

#include "base/text.h"
#include "cli/subcommands.h"
#include "cli/world_arguments.h"
#include "store/save.h"
#include "store/save_folder.h"

namespace fieldstone::cli {
namespace {

class New final : public Subcommand {
public:
    [[nodiscard]] Help help() const override {
        return {"new",
                "Creates a save; never overwrites",
                {"new castle.fsw --from island --seed 7", "new studio.fsw --from my-world.toml --set sea=20",
                 "new waves.fsw --formula 'y < 4 * sin(x / 9)'"}};
    }

    [[nodiscard]] std::vector<Option> options() override {
        std::vector<Option> list = world_.options("--from");
        list[0].help = "A built-in world, a recipe, a heightmap, a save or a link; overworld if not given";
        list.push_back(
            {"SAVE", "FILE", "The save to create", [this](auto, auto& text) { file_ = text; }, Option::Use::required});
        return list;
    }

    void run() override {
        if (world_.is_server()) {
            throw Error("a save cannot be made from a server's world; its owner can use 'fieldstone backup'");
        }
        const OpenWorld open = world_.open_to_read();
        const Recipe& recipe = open.recipe;
        std::ignore = world_.compile(recipe);
        if (world_.is_save()) {
            store::copy_save(world_.file().value_or(""), file_, recipe);
        } else if (world_.is_link()) {
            if (open.has_other_recipe()) {
                open.site->set_recipe(recipe);
            }
            open.site->flush();
            open.site->save()->copy_to(file_);
        } else {
            store::create_save(file_, recipe);
        }
        fmt::print("{}\n", printable(file_));
    }

private:
    WorldArguments world_;
    std::string file_;
};

}  // namespace

std::unique_ptr<Subcommand> make_new_command() {
    return std::make_unique<New>();
}

}  // namespace fieldstone::cli
