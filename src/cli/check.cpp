#include <fmt/core.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/world_arguments.h"

namespace fieldstone::cli {
namespace {

class Check final : public Command {
public:
    [[nodiscard]] Help help() const override {
        return {"check",
                "Checks a recipe and lists its parameters",
                {"check my-world.toml", "check overworld --set sea=20", "check --formula 'y = sin(x)'"}};
    }

    [[nodiscard]] std::vector<Option> options() override { return world_.options(); }

    void run() override {
        const Recipe recipe = world_.recipe();
        static_cast<void>(world_.compile(recipe));
        fmt::print("ok: {}\n", printable(recipe.name()));
        for (const Parameter& parameter : recipe.parameters()) {
            fmt::print("  {} = {}\n", parameter.name, printable(parameter.value_text()));
        }
    }

private:
    WorldArguments world_;
};

}  // namespace

std::unique_ptr<Command> make_check_command() {
    return std::make_unique<Check>();
}

}  // namespace fieldstone::cli
