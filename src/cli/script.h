#pragma once

#include <memory>
#include <string_view>

#include "cli/world_arguments.h"

namespace fieldstone::cli {

/// Runs the lines of `edit` on a world, and prints the answer to each once it is durable. All of it throws `Error`.
class Script {
public:
    virtual ~Script() = default;

    /// For a line that is not empty. `place` names it in an error.
    virtual void run(std::string_view line, const std::string& place) = 0;

    virtual void run(const edit::Command& command, const std::string& place) = 0;

    /// Whether the answers so far should wait for no more lines.
    [[nodiscard]] virtual bool is_due() const = 0;

    /// After a failure it no longer means to answer what was done.
    virtual void answer() = 0;

    /// For a run that has not failed. What its options change is kept only from this or its first answer on.
    virtual void finish() {}
};

/// The arguments must outlive the script.
[[nodiscard]] std::unique_ptr<Script> make_save_script(const WorldArguments& world);
[[nodiscard]] std::unique_ptr<Script> make_server_script(const WorldArguments& world);

[[nodiscard]] inline std::unique_ptr<Script> make_script(const WorldArguments& world) {
    return world.is_server() ? make_server_script(world) : make_save_script(world);
}

/// To standard output.
void print_answers(const std::string& answers);

/// Returns what `work` does, and puts `place` before any `Error` of it.
template <typename Work>
auto at_place(const std::string& place, Work work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(place + error.what());
    }
}

}  // namespace fieldstone::cli
