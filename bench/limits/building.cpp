#include <fmt/format.h>

#include "base/coordinates.h"
#include "base/files/files.h"
#include "limit.h"
#include "support/errors.h"
#include "support/process.h"

namespace fieldstone::testing {

namespace {

/// Makes a flat save, a.fsw, and gives the command that runs some lines in it.
Arguments scripting(const std::string& lines) {
    write_file("input", lines + '\n');
    std::ignore = run_fieldstone({"new", "a.fsw", "--from", "flat"});
    return {"edit", "a.fsw"};
}

}  // namespace

Arguments editing(const std::string& command) {
    std::ignore = run_fieldstone({"new", "a.fsw", "--from", "void"});
    return {"edit", "a.fsw", command};
}

std::vector<Limit> building_limits() {
    const auto noise_over_noise = [](int n) {
        const auto sculpt = [n](const char* what) { return fmt::format("sculpt 0,0,0:2047,{},1023 {}", n - 1, what); };
        std::ignore = run_fieldstone(editing(sculpt("stone hash(x, z, y) < 0.5")));
        return editing(sculpt("sand hash(z, x, y) < 0.5"));
    };
    const auto line_bytes = [](int n) {
        const std::string command = "set 0,0,0 stone";
        write_file("input", command + std::string(n - command.size(), ' ') + '\n');
        std::ignore = editing("");
        return Arguments{"edit", "a.fsw"};
    };
    const auto name = [](int n) {
        Arguments all = editing("set 0,0,0 stone");
        all.push_back("--name=" + std::string(n, 'a'));
        return all;
    };
    return {
        {"layers of 2^21 blocks in a command", 1024, "2,147,483,648",
         [](int n) { return editing(fmt::format("fill 0,0,0:2047,{},1023 stone", n - 1)); }},
        {"chunks in a command", 1 << 21, "2,097,152",
         [](int n) { return editing(fmt::format("fill 0,0,0:0,{},0 stone", 32 * n - 1)); }},
        {"blocks in a line", 1'000'000, "1,000,000",
         [](int n) { return editing(fmt::format("line 0,0,0 {},9,9 stone", n - 1)); }},
        {"coordinates", world_limit, "1073741824", [](int n) { return editing(fmt::format("set {},0,0 stone", n)); }},
        {"layers of noise over noise", 672, "512 MiB", noise_over_noise, 64},
        {"bytes in a line of input", 2 << 20, "2 MiB", line_bytes},
        {"bytes of a name", 32, "32", name},
    };
}

std::vector<Limit> tool_limits() {
    const auto balls = [](int n) {
        std::string line = "brush";
        for (int i = 0; i < n; ++i) {
            line += fmt::format(" {},16,{}", 16 + 96 * (i % 32), 16 + 96 * (i / 32));
        }
        return scripting(line + " 17 gold");
    };
    const auto planted = [](int n) {
        return scripting(
            fmt::format("fill 0,50,0:{0},53,3 gold\ncopy 0,50,0:{0},53,3\nplant 500,0,500 40 clipboard", n - 1));
    };
    const auto kept = [](int n) {
        std::string lines = "copy 0,-1,0:1,0,1";
        for (int i = 0; i < n; ++i) {
            lines += fmt::format("\nclipboard save {}", i);
        }
        return scripting(lines);
    };
    const auto steps = [](int n) {
        std::string lines;
        for (int i = 0; i < n; ++i) {
            lines += fmt::format("sculpt 0,{},0:511,{},511 stone hash(x, z, y) < 0.5\n", 256 * i, 256 * i + 255);
        }
        return scripting(lines + repeated("undo\n", n));
    };
    return {
        {"balls of 27 chunks in a stroke", 16'384 / 27, "16,384", balls},
        {"copies of a stack", 4096, "4096",
         [](int n) { return scripting(fmt::format("stack 0,-4,0:15,-1,15 {} up", n)); }},
        {"side of a planted clipboard", 128, "128", planted},
        {"chunks with fences that join", 16'384, "16,384",
         [](int n) { return editing(fmt::format("sculpt 0,0,0:1,{},0 planks_fence y % 32 < 1", 32 * n - 1)); }},
        {"kept clipboards", 1000, "1,000", kept},
        {"bytes of a clipboard's name", 64, "64",
         [](int n) { return scripting("copy 0,-1,0:1,0,1\nclipboard save " + std::string(n, 'a')); }},
        {"steps of just over 8 MiB to undo", 7, "nothing to undo", steps},
    };
}

}  // namespace fieldstone::testing
