// Joins a server and builds a lighthouse beside the spawn: bot fieldstone://127.0.0.1:7373
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <fieldstone/net.h>

using namespace fieldstone;

namespace {

constexpr int height = 24;

void build_lighthouse(Site& site, BlockPos base) {
    for (int y = 0; y < height; y += 4) {
        site.fill({base + glm::ivec3(-2, y, -2), base + glm::ivec3(2, y + 3, 2)},
                  Block::named(y % 8 == 0 ? "white_bricks" : "bricks"));
    }
    for (int step = 0; step < 4 * height; ++step) {  // stairs around it
        const glm::dvec3 offset(4 * std::cos(step / 4.0), step / 4.0, 4 * std::sin(step / 4.0));
        site.set_block(block_containing(glm::dvec3(base.x + 0.5, base.y, base.z + 0.5) + offset),
                       Block::named("planks"));
    }
    const std::string top =
        std::to_string(base.x) + ',' + std::to_string(base.y + height + 2) + ',' + std::to_string(base.z);
    site.run("sphere " + top + " 2.5 lamp");  // any command of the console
    site.flush();
}

}  // namespace

int main(int argc, char** argv) try {
    const char* const password = std::getenv("FIELDSTONE_PASSWORD");
    Connection server(argc > 1 ? argv[1] : "fieldstone://127.0.0.1",
                      {.name = "keeper", .password = password != nullptr ? password : ""});

    const Spawn spawn = server.terrain().spawn();
    server.move({.body = {spawn.feet}});
    server.say("Stand back: I am building a lighthouse.");

    const BlockPos base = block_containing(spawn.feet) + glm::ivec3(0, 0, -16);
    build_lighthouse(server, base);

    const Box around{base + glm::ivec3(-5, 0, -5), base + glm::ivec3(5, height + 5, 5)};
    for (const auto& [name, count] : census_of(server.region(around)).blocks) {
        std::printf("%s %s\n", std::to_string(count).c_str(), name.c_str());
    }
} catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
