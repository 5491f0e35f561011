// The first byte chooses what the rest is: a region file, an LZ4 stream, or the NBT of a chunk. A chunk is put into a
// region here, so that the fuzzer need not find its way through a table and a checksum.

#include "formats/minecraft/world_reading/lz4_stream.h"
#include "formats/model_file.h"
#include "fuzzer.h"
#include "support/region_files.h"

void fieldstone::fuzz::feed(std::string_view input) {
    constexpr std::size_t most_bytes = 1 << 19;
    if (input.empty() || input.size() > most_bytes) {
        return;
    }
    const std::string rest(input.substr(1));
    if (input[0] == 'l') {
        return require(formats::world_reading::lz4_stream_content(rest, most_bytes).size() <= most_bytes,
                       "a stream keeps to its limit");
    }
    const std::string file = input[0] == 'r' ? rest : testing::region::file({{0, 0, rest}});
    formats::ReadOptions options{.skips_damage = true, .threads = 1};
    if (input[0] == 'b') {
        options.box = Box{{3, -5, 2}, {40, 70, 9}};
    } else if (input[0] == 'c') {
        options.detail = formats::Detail::cubes;
    }
    const formats::Model model = formats::read_model(file, options);
    require(!model.chunks.empty(), "a model has blocks");
    require(overlap(model.box, model.whole) == model.box, "the margins are around the blocks");
}
