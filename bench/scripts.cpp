// 10,000 `set` lines through `fieldstone edit`, timed for the whole process until all are durable.
// Targets: 2 s to a server, and 3 s with 50 ms of delay.

#include <cstdio>

#include <fmt/format.h>

#include "base/process.h"
#include "support/delay_relay.h"
#include "support/served.h"

namespace fieldstone {
namespace {

constexpr int lines = 10'000;

/// A floor of 100 x 100 blocks.
std::string script() {
    std::string text;
    for (int i = 0; i < lines; ++i) {
        text += fmt::format("set {},70,{} bricks\n", i % 100, i / 100);
    }
    return text;
}

double seconds_to_edit(const std::string& world, const testing::Served& served) {
    const std::string text = script();
    const double start = seconds_since_start();
    testing::Process edit({testing::program_path(), "edit", world}, served.environment("ann"));
    edit.send(text);
    edit.close_input();
    const int status = edit.wait();
    const double taken = seconds_since_start() - start;
    if (status != 0 || std::ranges::count(edit.output(), '\n') != lines) {
        throw Error("the script has failed: " + edit.errors());
    }
    return taken;
}

void run() {
    const testing::Served unserved("overworld");
    fmt::print("| 10,000 `set` lines | Time |\n|---|---|\n");
    fmt::print("| in a save | {:.2f} s |\n", seconds_to_edit(unserved.save(), unserved));
    for (const int delay_ms : {0, 50, 100}) {
        testing::Served served("overworld");
        served.start();
        const testing::DelayRelay relay(served.address.port, std::chrono::milliseconds(delay_ms));
        const net::Address address{served.address.host, delay_ms > 0 ? relay.port() : served.address.port};
        fmt::print("| on a server, with {} ms added to each round trip | {:.2f} s |\n", delay_ms,
                   seconds_to_edit(address.url(), served));
    }
}

}  // namespace
}  // namespace fieldstone

int main() {
    try {
        fieldstone::run();
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
