#include <algorithm>

#include <fmt/format.h>

#include "limit.h"

namespace fieldstone::testing {

std::function<Arguments(int)> running(const Arguments& forms) {
    return [=](int n) {
        Arguments all(forms.size());
        std::ranges::transform(forms, all.begin(),
                               [&](const std::string& form) { return fmt::format(fmt::runtime(form), n, n - 1); });
        return all;
    };
}

std::vector<Limit> export_limits() {
    const auto row_into = [](const char* file) {
        return running({"export", "flat", "--box", "0,-1,0:{1},0,0", "-o", file});
    };
    const auto layers = [](const char* formula, const char* box, const char* file) {
        return running({"export", "--formula", formula, "--box", box, "-o", file});
    };
    return {
        {"side of a .glb", 65'536, "65,536", row_into("a.glb")},
        {"side of an .obj", 65'536, "65,536", row_into("a.obj")},
        {"side of an .stl", 16'384, "16,384", row_into("a.stl")},
        {"side of a .vox", 65'535, "65,535", row_into("a.vox")},
        {"side of a .schem", 65'535, "65,535", row_into("a.schem")},
        {"side of a map", 32'768, "32,768",
         running({"map", "flat", "--box", "0,-9,0:{1},9,99", "--scale=1", "-o", "a.png"})},
        {"height of a map", 65'536, "65,536", running({"map", "flat", "--box", "0,-1,0:9,-{},9", "-o", "a.png"})},
        {"layers of 4e6 cells in a .vox", 1000, "4,000,000,000", layers("y < 1", "0,0,0:1999,{1},1999", "a.vox")},
        {"full layers of 1e6 in a .vox", 500, "500,000,000", layers("y > -1", "0,0,0:999,{1},999", "a.vox")},
        {"layers of 2^20 cells in a .schem", 2047, "2,147,483,647", layers("y < 1", "0,0,0:1023,{1},1023", "a.schem")},
        {"layers of 2^16 cells in an .nbt", 128, "8,388,608", layers("y < 64", "0,0,0:255,{1},255", "a.nbt")},
        {"layers of noise in a .glb", 96, "4 GiB", layers("hash(x, z, y) < 0.5", "0,0,0:511,{1},511", "a.glb"), 32},
        {"layers of loose cubes in a .3mf", 62, "25,000,000",
         layers("x % 2 + y % 2 + z % 2 < 2", "0,0,0:511,{1},511", "a.3mf"), 2},
    };
}

std::vector<Limit> option_limits() {
    const auto tall_box = [](int n) {
        return Arguments{"probe", "flat", "--box", fmt::format("0,0,0:0,{},0", 32 * n - 1)};
    };
    return {
        {"chunks in a box", 1 << 22, "4194304", tall_box},
        {"view", 262'144, "262144", running({"shot", "--view={}", "-o", "a.png"})},
        {"side of a shot", 16'384, "16384", running({"shot", "flat", "--view=256", "--size={}x720", "-o", "a.png"})},
        {"threads", 256, "256", running({"probe", "--threads={}", "--box", "0,0,0:1023,31,1023"})},
    };
}

}  // namespace fieldstone::testing
