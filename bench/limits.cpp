// Runs the program at each limit of docs/limits.md that a command can reach, and just past it, with 2 GiB of memory.
// The first must work, and the second be refused with the limit named. An argument chooses limits by a part of their
// name.

#include <cstdio>
#include <functional>

#include <fmt/core.h>

#include "base/files.h"
#include "base/process.h"
#include "support/asset_files.h"
#include "support/errors.h"
#include "support/model_files.h"
#include "support/process.h"

namespace fieldstone::testing {
namespace {

using Arguments = std::vector<std::string>;

struct Limit {
    std::string name;
    int value = 0;
    std::string refusal;                    ///< a part of the message
    std::function<Arguments(int)> prepare;  ///< writes files into the current folder
};

const std::string plain = "version = 1\nterrain.solid = 'y < 0'\n";

Arguments probing(const std::string& recipe) {
    write_file("a.toml", recipe);
    return {"probe", "a.toml", "--box", "0,-1,0:31,0,31"};
}

Arguments solid_where(const std::string& formula) {
    return probing(fmt::format("version = 1\nterrain.solid = \"{}\"", formula));
}

/// `form` with each number from 1 to `count`.
std::string numbered(std::string_view form, int count) {
    std::string text;
    for (int i = 1; i <= count; ++i) {
        text += fmt::format(fmt::runtime(form), i);
    }
    return text;
}

Arguments sampling(const PngForm& form) {
    write_file("a.png", png_file(form, [](int x, int, int) { return x % 2; }));
    return solid_where("y < image('a.png', x, z)");
}

std::vector<Limit> recipe_limits() {
    const auto rules = [](const char* rule) { return [=](int n) { return probing(plain + repeated(rule, n)); }; };
    const auto files = [](int n) {
        for (int i = 1; i <= n; ++i) {
            write_file(fmt::format("{}.png", i), noisy_png(i));
        }
        return solid_where("y" + numbered(" + image('{}.png', x, z)", n));
    };
    const auto file_bytes = [](int n) {
        const std::size_t rest = noisy_png(0).size();
        write_file("a.png", noisy_png(0) + std::string(n - rest, '\0'));
        return solid_where("y < image('a.png', x, z)");
    };
    const auto model = [](int n) {
        write_file("a.vox", vox_file({{0, 0, 0, 1}, {n - 1, n - 1, n - 1, 1}}));
        return probing(plain + "[[trees]]\nmodel = 'a.vox'");
    };
    const auto steps = [](int n) {
        return probing(plain + "terms.f = 'y" + repeated("+x*y", 4990) + "'\n" +
                       repeated("[[paint]]\nblock = 'sand'\nwhere = 'f'\n", n));
    };
    return {
        {"recipe text", 1 << 20, "1 MiB", [](int n) { return probing(plain + std::string(n - plain.size(), '#')); }},
        {"nesting", 200, "200", [](int n) { return solid_where(repeated("(", n) + 'y' + repeated(")", n)); }},
        {"operations", 20'000, "20000", [](int n) { return solid_where('y' + repeated("+x", n)); }},
        {"octaves", 16, "16", [](int n) { return solid_where(fmt::format("fbm3(x, y, z, {})", n)); }},
        {"paint rules", 256, "256", rules("[[paint]]\nblock = 'sand'\n")},
        {"tree rules", 32, "32", rules("[[trees]]\n")},
        {"plant rules", 32, "32", rules("[[plants]]\nblock = 'fern'\n")},
        {"lattices", 256, "256", [](int n) { return solid_where('y' + numbered("+lattice(x * y + {}, 4)", n)); }},
        {"steps, in rules of 4,993", 40, "200000", steps},
        {"files", 32, "32", files},
        {"bytes of files", 32 << 20, "32 MiB", file_bytes},
        {"rows of 8,192 pixels", 8192, "67,108,864",
         [](int n) {
             return sampling({8192, n, 1});
         }},
        {"side of a picture", 65'536, "65,536",
         [](int n) {
             return sampling({n, 1, 1});
         }},
        {"side of a scattered model", 128, "128", model},
    };
}

Arguments editing(const std::string& command) {
    std::ignore = run_fieldstone({"new", "a.fsw", "--from", "void"});
    return {"edit", "a.fsw", command};
}

Arguments importing(const std::string& model) {
    write_file("model", model);
    std::ignore = editing("");
    return {"import", "a.fsw", "model", "--at", "0,0,0"};
}

/// A scene of one block at each of some places, which are MagicaVoxel's.
Arguments importing_scene(const std::vector<glm::ivec3>& places) {
    std::string nodes = vox::shape(2, 0);
    std::vector<int> children;
    for (const glm::ivec3 at : places) {
        children.push_back(3 + static_cast<int>(children.size()));
        nodes += vox::transform(children.back(), 2, {{"_t", fmt::format("{} {} {}", at.x, at.y, at.z)}});
    }
    return importing(
        vox::file(vox::model({1, 1, 1}, {{0, 0, 0, 1}}) + vox::transform(0, 1) + vox::group(1, children) + nodes));
}

/// A Sponge file of one block with more in its root.
std::string sponge_with(const std::string& tags) {
    std::string file = nbt::sponge(2, {1, 1, 1}, {{"stone", 0}}, {0});
    return gzipped(file.insert(file.size() - 1, tags));
}

std::vector<Limit> building_limits() {
    const std::string cube = vox::model({1, 1, 1}, {{0, 0, 0, 1}});
    const auto file_bytes = [=](int n) {
        const std::size_t rest = vox::file(cube + vox::chunk("NOTE", "")).size();
        return importing(vox::file(cube + vox::chunk("NOTE", std::string(n - rest, ' '))));
    };
    const auto inflated_bytes = [](int n) {
        const auto rest = static_cast<int>(nbt::sponge(2, {1, 1, 1}, {{"stone", 0}}, {0}).size()) + 8;
        return importing(sponge_with(nbt::tag(7, "a", nbt::number(n - rest, 4) + std::string(n - rest, ' '))));
    };
    const auto cells = [](int n) {
        std::string region = nbt::region("a", {}, {1024, n, 1024}, {"air", "stone", "dirt"}, {});
        const std::string none = nbt::tag(12, "BlockStates", nbt::number(0, 4));
        const int words = n << 15;
        region.replace(region.find(none), none.size(),
                       nbt::tag(12, "BlockStates", nbt::number(words, 4) + std::string(8L * words, 'f')));
        return importing(gzipped(nbt::compound("", nbt::compound("Regions", region))));
    };
    const auto chunks = [](int n) {
        std::vector<glm::ivec3> places(n);
        for (int i = 0; i < n; ++i) {
            places[i] = 32 * glm::ivec3(i % 32, i / 32 % 32, i / 1024);
        }
        return importing_scene(places);
    };
    const auto scene_depth = [=](int n) {
        std::string nodes = vox::shape(n - 1, 0);
        for (int i = 0; i < n - 1; ++i) {
            nodes += vox::transform(i, i + 1);
        }
        return importing(vox::file(cube + nodes));
    };
    const auto tag_depth = [](int n) {
        return importing(sponge_with(repeated(nbt::tag(10, "a", ""), n - 1) + std::string(n - 1, '\0')));
    };
    return {
        {"layers of 2^21 blocks in a command", 1024, "2,147,483,648",
         [](int n) { return editing(fmt::format("fill 0,0,0:2047,{},1023 stone", n - 1)); }},
        {"chunks in a command", 1 << 21, "2,097,152",
         [](int n) { return editing(fmt::format("fill 0,0,0:0,{},0 stone", 32 * n - 1)); }},
        {"blocks in a line", 1'000'000, "1,000,000",
         [](int n) { return editing(fmt::format("line 0,0,0 {},9,9 stone", n - 1)); }},
        {"coordinates", world_limit, "1073741824", [](int n) { return editing(fmt::format("set {},0,0 stone", n)); }},
        {"bytes of a model", 512 << 20, "512 MiB", file_bytes},
        {"bytes of a model, inflated", 512 << 20, "512 MiB", inflated_bytes},
        {"layers of 2^20 cells in a model", 512, "536,870,912", cells},
        {"chunks of a model", 32'768, "32,768", chunks},
        {"reach of a model", 1 << 20, "1,048,576",
         [](int n) {
             return importing_scene({{n, 0, 0}});
         }},
        {"nesting of a scene", 256, "256", scene_depth},
        {"nesting of tags", 512, "512", tag_depth},
    };
}

std::vector<Limit> option_limits() {
    // `{}` in an argument becomes the value, and `{1}` one less.
    const auto running = [](const Arguments& forms) {
        return [=](int n) {
            Arguments all(forms.size());
            std::ranges::transform(forms, all.begin(),
                                   [&](const std::string& form) { return fmt::format(fmt::runtime(form), n, n - 1); });
            return all;
        };
    };
    const auto exporting = [&](const char* file) {
        return running({"export", "flat", "--box", "0,-1,0:{1},0,0", "-o", file});
    };
    const auto tall_box = [](int n) {
        return Arguments{"probe", "flat", "--box", fmt::format("0,0,0:0,{},0", 32 * n - 1)};
    };
    const auto name = [](int n) {
        Arguments all = editing("set 0,0,0 stone");
        all.push_back("--name=" + std::string(n, 'a'));
        return all;
    };
    return {
        {"chunks in a box", 1 << 22, "4194304", tall_box},
        {"side of a .glb", 65'536, "65,536", exporting("a.glb")},
        {"side of an .obj", 65'536, "65,536", exporting("a.obj")},
        {"side of an .stl", 16'384, "16,384", exporting("a.stl")},
        {"side of a .vox", 65'535, "65,535", exporting("a.vox")},
        {"side of a .schem", 65'535, "65,535", exporting("a.schem")},
        {"side of a map", 32'768, "32,768",
         running({"map", "flat", "--box", "0,-9,0:{1},9,99", "--scale=1", "-o", "a.png"})},
        {"height of a map", 65'536, "65,536", running({"map", "flat", "--box", "0,-1,0:9,-{},9", "-o", "a.png"})},
        {"view", 262'144, "262144", running({"shot", "--view={}", "-o", "a.png"})},
        {"side of a shot", 16'384, "16384", running({"shot", "flat", "--view=256", "--size={}x720", "-o", "a.png"})},
        {"threads", 256, "256", running({"probe", "--threads={}", "--box", "0,0,0:1023,31,1023"})},
        {"bytes of a name", 32, "32", name},
    };
}

/// Returns whether it ended as it should.
bool try_out(const Limit& limit, bool is_past) {
    const TemporaryFolder folder;
    std::filesystem::current_path(folder.path());
    Arguments command = limit.prepare(limit.value + (is_past ? 1 : 0));
    // The cap counts all of every stack, used or not.
    command.insert(command.begin(), {"prlimit", "--data=2147483648", "--stack=4194304", program_path()});
    const double start = seconds_since_start();
    Process process(command);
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
    for (const std::vector<Limit>& limits : {recipe_limits(), building_limits(), option_limits()}) {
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
