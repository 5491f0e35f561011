#include "support/random_chunks.h"

#include "support/grids.h"

namespace fieldstone::testing {

ChunkRef random_chunk(Random& random) {
    const std::array palette{blocks::air,
                             blocks::air,
                             blocks::air,
                             blocks::water,
                             blocks::stone,
                             Block::coloured(random.integer(0, 9)),
                             Block::named("leaves"),
                             Block::named(random.chance(0.5) ? "red_glass" : "poppy")};
    ChunkBuilder builder(random.pick(palette));
    const auto corner = [&](int beyond) {
        const auto coordinate = [&] { return random.integer(-beyond, chunk_size - 1 + beyond); };
        return BlockPos{coordinate(), coordinate(), coordinate()};
    };
    for (int boxes = random.pick(std::array{0, 3, 8}); boxes > 0; --boxes) {
        const ChunkBuilder::Paint paint = builder.paint_for(random.pick(palette));
        const double density = random.pick(std::array{1.0, 1.0, 0.5, 0.03});
        for_each_position(Box::between(corner(8), corner(8)), [&](BlockPos p) {
            if (chunk_box.contains(p) && random.chance(density)) {
                builder.paint(row_index(p.y, p.z), RowMask{1} << p.x, paint);
            }
        });
    }
    for (int lamps = random.chance(0.1) ? 6 : 0; lamps > 0; --lamps) {
        builder.set(local_of(corner(0)), Block::named(random.pick(std::array{"lamp", "red_lamp", "blue_lamp"})));
    }
    return builder.build();
}

light::Skyline random_skyline(const Neighbourhood& chunks, Random& random) {
    light::Skyline skyline;
    const double roofed = random.pick(std::array{0.0, 0.3, 1.0});
    for (int slot = 0; slot < 9; ++slot) {
        const auto tops = std::make_shared<light::ColumnTops>();
        for_each_position({{0, -chunk_size, 0}, {chunk_size - 1, 2 * chunk_size - 1, chunk_size - 1}}, [&](BlockPos p) {
            if (light::shades(chunks.chunk({slot % 3 - 1, chunk_of(p).y, slot / 3 - 1}).at(local_of(p)))) {
                tops->at(p.x, p.z) = p.y;
            }
        });
        if (random.chance(roofed)) {
            tops->heights.fill(200);
        }
        tops->measure();
        skyline[slot] = tops;
    }
    return skyline;
}

}  // namespace fieldstone::testing
