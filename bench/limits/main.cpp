// Runs the program at each limit of docs/limits.md that a command can reach, and just past it, with 2 GiB of memory.
// The first must work, and the second be refused with the limit named. An argument chooses limits by a part of their
// name.

#include <cstdio>

#include <fmt/format.h>

#include "base/files/files.h"
#include "base/process.h"
#include "limit.h"
#include "support/process.h"

namespace fieldstone::testing {
namespace {

/// Runs the command at a limit or past it, and returns whether the command ended as it should.
bool try_out(const Limit& limit, bool is_past) {
    const TemporaryFolder folder;
    std::filesystem::current_path(folder.path());
    Arguments command = limit.prepare(limit.value + (is_past ? limit.step : 0));
    // The cap counts all of every stack, used or not.
    command.insert(command.begin(), {"prlimit", "--data=2147483648", "--stack=4194304", program_path()});
    const double start = seconds_since_start();
    Process process(command, {"XDG_DATA_HOME=" + folder / "data"});
    process.send(std::filesystem::exists("input") ? read_file("input", 4 << 20) : "");
    process.close_input();
    const int status = process.wait();
    const bool is_right =
        is_past ? (status == 1 || status == 2) && process.errors().find(limit.refusal) != std::string::npos
                : status == 0;
    fmt::print("{:>9.2f} s", seconds_since_start() - start);
    if (!is_right) {
        fmt::print(" WRONG, with status {}: {}", status, process.errors().substr(0, 300));
    }
    return is_right;
}

bool try_all(std::string_view chosen) {
    bool are_right = true;
    fmt::print("{:<36}{:>12}{:>11}{:>11}\n", "limit", "value", "at it", "past it");
    for (const std::vector<Limit>& limits : {recipe_limits(), building_limits(), tool_limits(), import_limits(),
                                             minecraft_limits(), export_limits(), option_limits()}) {
        for (const Limit& limit : limits) {
            if (limit.name.find(chosen) != std::string::npos) {
                fmt::print("{:<36}{:>12}", limit.name, limit.value);
                are_right &= try_out(limit, /*is_past=*/false);
                are_right &= try_out(limit, /*is_past=*/true);
                fmt::print("\n");
                std::fflush(stdout);
            }
        }
    }
    return are_right;
}

}  // namespace
}  // namespace fieldstone::testing

int main(int argc, char** argv) try {
    return fieldstone::testing::try_all(argc > 1 ? argv[1] : "") ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
