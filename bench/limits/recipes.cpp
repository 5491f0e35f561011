#include <fmt/format.h>

#include "base/files/files.h"
#include "limit.h"
#include "support/asset_files.h"
#include "support/elevation_files.h"
#include "support/errors.h"
#include "support/model_files.h"

namespace fieldstone::testing {
namespace {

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

}  // namespace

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
    const auto calls = [](int n) {
        std::string terms = "terms.'f1(a)' = 'a'\n";
        for (int i = 2; i <= n; ++i) {
            terms += fmt::format("terms.'f{}(a)' = 'f{}(a)'\n", i, i - 1);
        }
        return probing(fmt::format("version = 2\n{}terrain.solid = 'f{}(y)'", terms, n));
    };
    const auto tiff_rows = [](int n) {
        const TiffForm form{.width = 4096, .height = n, .bits = 64, .bands = 4, .is_deflated = true};
        write_file("a.tif", tiff_file(form, [](int, int) { return 1; }));
        return solid_where("y < elevation('a.tif', x, z)");
    };
    return {
        {"recipe text", 1 << 20, "1 MiB", [](int n) { return probing(plain + std::string(n - plain.size(), '#')); }},
        {"nesting", 200, "200", [](int n) { return solid_where(repeated("(", n) + 'y' + repeated(")", n)); }},
        {"operations", 20'000, "20000", [](int n) { return solid_where('y' + repeated("+x", n)); }},
        {"calls", 200, "200", calls},
        {"octaves", 16, "16", [](int n) { return solid_where(fmt::format("fbm3(x, y, z, {})", n)); }},
        {"paint rules", 256, "256", rules("[[paint]]\nblock = 'sand'\n")},
        {"tree rules", 32, "32", rules("[[trees]]\n")},
        {"plant rules", 32, "32", rules("[[plants]]\nblock = 'fern'\n")},
        {"lattices", 256, "256", [](int n) { return solid_where('y' + numbered("+lattice(x * y + {}, 4)", n)); }},
        {"drains", 4, "4 different", [](int n) { return solid_where("y" + numbered(" + drain({} * x)", n)); }},
        {"steps, in rules of 4,993", 40, "200000", steps},
        {"files", 32, "32", files},
        {"bytes of files", 33 << 20, "33 MiB", file_bytes},
        {"rows of 8,192 pixels", 8192, "67,108,864",
         [](int n) {
             return sampling({8192, n, 1});
         }},
        {"side of a picture", 65'536, "65,536",
         [](int n) {
             return sampling({n, 1, 1});
         }},
        {"rows of 128 KiB in a GeoTIFF", 4096, "512 MiB", tiff_rows},
        {"side of a scattered model", 128, "128", model},
    };
}

}  // namespace fieldstone::testing
