#include <fmt/format.h>

#include "base/files/files.h"
#include "base/hash.h"
#include "limit.h"
#include "support/errors.h"
#include "support/model_files.h"
#include "support/region_files.h"

namespace fieldstone::testing {
namespace {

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

}  // namespace

std::vector<Limit> import_limits() {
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
    const auto scene_nodes = [=](int n) {
        return importing(vox::file(cube + vox::group(0, std::vector(n - 1, 1)) + vox::shape(1, 0)));
    };
    const auto palette = [](int n) {
        std::map<std::string, int> entries;
        for (int i = 0; i < n; ++i) {
            entries[fmt::format("stone[a={}]", i)] = i;
        }
        return importing(gzipped(nbt::sponge(2, {1, 1, 1}, entries, {0})));
    };
    return {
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
        {"nodes of a scene", 1 << 20, "1,048,576", scene_nodes},
        {"entries of a palette", 1 << 20, "1048575", palette},
    };
}

std::vector<Limit> minecraft_limits() {
    const auto stone_at = [](int x, const std::string& more) {
        return region::chunk(region::v1_21, x, 0, {region::section(region::v1_21, 0, {"minecraft:stone"})}, more);
    };
    const auto chunk_bytes = [=](int n) {
        const std::size_t rest = stone_at(0, region::bytes("a", "")).data.size();
        const std::string data = stone_at(0, region::bytes("a", std::string(n - rest, ' '))).data;
        write_file("r.0.0.mca", region::file({{.data = gzipped(data), .compression = 1}}));
        std::ignore = editing("");
        return Arguments{"import", "a.fsw", "r.0.0.mca", "--at", "0,0,0"};
    };
    const auto distance = [=](int n) {
        make_folder("world/region");
        for (const int x : {0, n / 16 - 1}) {
            write_file(fmt::format("world/region/r.{}.0.mca", x / 32), region::file({stone_at(x, "")}));
        }
        std::ignore = editing("");
        return Arguments{"import", "a.fsw", "world", "--box", fmt::format("0,0,0:{},15,15", n - 1), "--at", "0,0,0"};
    };
    // A region of noise among 256 blocks takes about 100 MiB, however it is compressed.
    const auto regions_of_noise = [](int n) {
        std::vector<std::string> names(256);
        std::ranges::generate(names, [count = 0]() mutable { return fmt::format("a:{}", count++); });
        std::array<std::vector<std::string>, 4> quarters;
        for (int i = 0; i < 4 * 24; ++i) {
            quarters[i % 4].push_back(region::section(region::v1_21, i / 4 - 4, names, [i](BlockPos cell) {
                return static_cast<int>(hash_of(i, cell.x, cell.y, cell.z) % 256);
            }));
        }
        make_folder("world/region");
        for (int number = 0; number < n; ++number) {
            std::vector<region::Entry> chunks(1024);
            for (int i = 0; i < 1024; ++i) {
                chunks[i] =
                    region::chunk(region::v1_21, 32 * number + i % 32, i / 32, quarters[i % 2 + i / 32 % 2 * 2]);
            }
            write_file(fmt::format("world/region/r.{}.0.mca", number), region::file(chunks));
        }
        std::ignore = editing("");
        return Arguments{"import", "a.fsw", "world", "--box", fmt::format("0,-64,0:{},319,511", 512 * n - 1),
                         "--at",   "0,0,0"};
    };
    return {
        {"Minecraft regions of noise", 5, "512 MiB", regions_of_noise},
        {"bytes of a Minecraft chunk", 32 << 20, "32 MiB", chunk_bytes},
        {"distance between Minecraft chunks", 1 << 20, "1,048,576", distance, 16},
    };
}

}  // namespace fieldstone::testing
