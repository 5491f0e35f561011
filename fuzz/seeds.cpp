// Writes valid inputs for each fuzzer to start from, into a folder of its name.

#include <cstdio>

#include <fmt/format.h>

#include "base/bytes.h"
#include "base/files/files.h"
#include "edit/clipboard.h"
#include "edit/import.h"
#include "edit/site/building_commands.h"
#include "formats/model_file.h"
#include "link/link_data.h"
#include "link/picture_link.h"
#include "link/url_text.h"
#include "net/protocol/wire.h"
#include "store/clipboard_file.h"
#include "store/compression.h"
#include "store/summary_codec.h"
#include "support/elevation_files.h"
#include "support/model_files.h"
#include "support/nbt_text.h"
#include "support/random_formula.h"
#include "support/region_files.h"
#include "terrain/chunk_generator.h"

namespace fieldstone::fuzz {
namespace {

void keep(const std::filesystem::path& fuzzer, std::string_view input) {
    make_folder(fuzzer);
    write_file(fuzzer / fmt::format("seed-{:x}", std::hash<std::string_view>()(input)), input);
}

void keep_texts() {
    testing::Random random(1);
    for (int i = 0; i < 200; ++i) {
        keep("formula", testing::random_condition(random, 1 + i % 3));
    }
    for (const char* const formula :
         {"sin 2x cos²y + ½|x − |z||⁴ = √(2πy)",
          R"({\displaystyle \left|\frac{x^{2}}{\sqrt[3]{z}}\right|\le\operatorname{tanh}\alpha_{1}\cdot y.})",
          "float r = pow(x, 2.0f); // why\nf(a, b) = a > b || !(y < 0) ? a : b; /* so */ y < f(r, z)",
          "h = lattice(fbm2(x, z, 2), 4); y < at(h, z, 0, x) + slope(h) and floor(x) % 2 == 0"}) {
        keep("formula", formula);
    }
    keep("recipe", "version = 2\nterms.'f(a)' = '2a'\nterrain = { solid = 'z = f(x)', scale = 3, up = 'z' }");
    for (const std::string& name : Recipe::built_in_names()) {
        keep("recipe", Recipe::built_in(name).text());
    }
    keep("recipe", "version = 1\nseed = 3\nparams.a = { value = 'b', choices = ['b'] }\nterrain.solid = 'y < 1'");
    for (const char* const line :
         {"time 18:30", "season fall", "fieldstone://[::1]:7", "fill ~,~1,~-1:3,4,5 #ff8800"}) {
        keep("command", line);
    }
    keep("link", "#v=1&seed=7&set=a=%41&formula=y<0&&x>0&data=KLUv");
    keep("link", link::png_with_link(Image({1, 1}), "#world=flat&weather=rain"));
    ChunkBuilder hut(as_generated);
    hut.set({1, 2, 3}, blocks::stone);
    const link::LinkData data{"version = 2", {{{"a.png", recipe::Asset::of("a")}}}, {{{1, 2, 3}, hut.build()}}};
    keep("link", store::decompress(link::from_base64(link::encode_data(data).value_or("")), link::most_data_bytes));
}

/// Writes the seeds of the fuzzers of models, and returns one of the models.
formats::Model keep_models() {
    namespace vox = testing::vox;
    namespace nbt = testing::nbt;
    const std::string model = vox::model({2, 3, 4}, {{0, 1, 2, 7}, {1, 2, 3, 200}});
    keep("vox", vox::file(model + vox::chunk("RGBA", std::string(1024, 'a'))));
    keep("vox", vox::file(model + vox::transform(0, 1) + vox::group(1, {2, 2}) +
                          vox::transform(2, 3, {{"_t", "1 -2 3"}, {"_r", "17"}}, {{"_hidden", "0"}}, 0) +
                          vox::shape(3, 0) + vox::chunk("LAYR", vox::numbers({0}) + vox::dictionary({}) + "abcd")));
    for (const int version : {1, 2, 3}) {
        keep("nbt", nbt::sponge(version, {2, 1, 2}, {{"minecraft:oak_stairs[a=b]", 0}, {"air", 300}}, {0, 300, 0, 0}));
    }
    keep("nbt", nbt::compound("", nbt::compound("Regions", nbt::region("a", {0, 1, 5}, {-2, 1, 2},
                                                                       {"air", "stone", "glass"}, {0, 1, 2, 1}))));
    keep("nbt", nbt::tag(10, "Schematic",
                         nbt::payload_from("{Width:2s,Height:2s,Length:1s,Blocks:[B;54,85,63,55],Data:[B;2,0,4,9],"
                                           "AddBlocks:[B;0,1],BlockIDs:{311:mod:ore},TileEntities:["
                                           "{id:Sign,x:0,y:1,z:0,Text1:'\"a\"'},{id:Chest,x:0,y:0,z:0,Items:"
                                           "[{id:276s,Damage:1s,tag:{ench:[{id:16s}],display:{Name:A}}}]}]}")));
    return formats::read_model(vox::file(model));
}

/// A chest and a sign, as old and new versions have them.
std::vector<std::string> block_entities() {
    using namespace testing::region;
    const std::string named = compound("tag", compound("display", text("Name", R"({"text":"a"})")));
    const std::string item =
        text("id", "minecraft:wool") + tag(1, "Count", "a") + tag(2, "Damage", number(3, 2)) + named;
    return {block_entity("Chest", {0, 0, 0}) + list("Items", {item}) + text("CustomName", "a"),
            block_entity("minecraft:sign", {1, 0, 0}) + text("Text1", R"({"text":"a","extra":["b"]})")};
}

std::string number_list(const std::string& name, glm::ivec3 numbers) {
    using namespace testing::nbt;
    return tag(9, name, '\x03' + number(3, 4) + number(numbers.x, 4) + number(numbers.y, 4) + number(numbers.z, 4));
}

void keep_minecraft_files() {
    using namespace testing::region;
    const std::vector<std::string> contents = block_entities();
    const std::vector<std::string> cow{testing::region::entity("minecraft:cow", {4, 1, 3})};
    const std::string extras = list("TileEntities", contents) + list("Entities", cow);
    const std::vector<int> numeric{54 * 16 + 2, 63 * 16, 85 * 16, 53 * 16 + 1, 64 * 16, 26 * 16, 55 * 16, 300 * 16};
    const std::vector<std::string> names{"minecraft:chest", "minecraft:oak_sign", "minecraft:air", "structure_void"};

    const std::string size = integer("Width", 2) + integer("Height", 2) + integer("Length", 2);
    const std::string cells = bytes("Blocks", "\x36\x3f\x55\x35\x40\x1a\x37\x2c") + bytes("Data", "\2\1\1\1\3\x8\1\1");
    keep("nbt", compound("Schematic", size + text("Materials", "Alpha") + cells + extras));
    const std::string facing = compound("Properties", text("facing", "east"));
    keep("nbt",
         compound("", integer("DataVersion", v1_16) + number_list("size", {2, 1, 1}) +
                          list("palette", {text("Name", names[0]) + facing, text("Name", names[1])}) +
                          list("blocks",
                               {number_list("pos", {}) + integer("state", 0) + compound("nbt", contents[0]),
                                number_list("pos", {1, 0, 0}) + integer("state", 1) + compound("nbt", contents[1])}) +
                          list("entities", {compound("nbt", cow[0])})));
    const auto with_tags = [](std::string compound, const std::string& tags) {
        return compound.insert(compound.size() - 1, tags);
    };
    keep("nbt", compound("", integer("MinecraftDataVersion", v1_13) +
                                 compound("Regions",
                                          with_tags(testing::nbt::region("a", {}, {2, 1, 1}, names, {0, 1}), extras) +
                                              testing::nbt::region("b", {5, 0, 0}, {1, 1, -1}, names, {1}))));
    const std::string place = tag(11, "Pos", number(3, 4) + std::string(12, '\0'));
    keep("nbt", with_tags(testing::nbt::sponge(2, {1, 1, 1}, {{"minecraft:chest[facing=east]", 0}}, {0}),
                          list("BlockEntities", {place + contents[0]})));

    const auto by_x = [](BlockPos cell) { return cell.x % 4; };
    const std::string old_section = numeric_section(0, [&](BlockPos cell) { return numeric[cell.x % 8]; });
    const std::string new_palette =
        list("palette", {text("id", names[0]) + compound("properties", text("facing", "east"))});
    std::vector<Entry> chunks{chunk(0, 0, 0, {old_section}, extras),
                              chunk(v1_21, 0, 0, {integer("Y", 0) + compound("block_states", new_palette)}, extras),
                              {0, 0,
                               compound("", compound("Level", integer("xPos", 0) + integer("zPos", 0) +
                                                                  bytes("Blocks", std::string(32'768, '\x55'))))}};
    for (const int version : {v1_13, v1_16, v1_21}) {
        chunks.push_back(chunk(version, 0, 0, {section(version, 0, names, by_x)}, extras + text("Status", "full")));
    }
    for (const Entry& entry : chunks) {
        for (const char mode : {'a', 'b', 'c'}) {
            keep("region", mode + entry.data);
        }
    }
    keep("region", 'l' + lz4_example());
    keep("region", 'r' + file({{0, 0, testing::gzipped(chunks[0].data), 1},
                               chunk(0, 1, 0, {old_section}),
                               lz4_chunk(),
                               {4, 0, "", 130}}));
}

void keep_elevations() {
    using testing::TiffForm;
    const auto land = [](int x, int y) { return x == 3 && y > 1 ? -32'768 : 1000 + 40 * x + y; };
    keep("elevation", 'h' + testing::raw_square(6, true, land));
    keep("elevation", 'r' + testing::raw_square(6, false, land));
    keep("elevation", 'p' + testing::terrarium_png(6, land));
    keep("elevation", 'p' + testing::png_file({6, 6, 16, testing::PngForm::grey_alpha, true},
                                              [&](int x, int y, int) { return land(x, y); }));
    for (const TiffForm& form :
         {TiffForm{.width = 6,
         .height = 6,
         .bands = 2,
         .texts = {{42'112, R"(sample="0" role="scale">2<)"}, {42'113, "1000"}}},
          TiffForm{
              .bits = 16, .format = TiffForm::signed_whole, .tile = 16, .is_deflated = true, .has_predictor = true},
          TiffForm{.width = 6, .bits = 64, .is_big_endian = true, .doubles = {{34'264, std::vector(16, 2.0)}}},
          testing::mapped_tiff(0.001, 0.001, 47, {{1024, 2}}),
          testing::mapped_tiff(9, 9, 4e6, {{3072, 3857}, {4099, 9002}})}) {
        keep("elevation", 't' + testing::tiff_file(form, land));
    }
}

/// Writes the seeds of the fuzzer of chunks, and returns one of the chunks.
store::Packed keep_chunks() {
    const Terrain terrain(Recipe::built_in("flat"));
    store::Packed packed = store::ChunkCodec().pack(*terrain::ChunkGenerator(*terrain.compiled()).generate({0, -1, 0}));
    const auto inside = [](const std::string& frame) { return store::decompress(frame, 1 << 20); };
    keep("chunk", 'c' + inside(packed));
    keep("chunk", 'c' + inside(store::ChunkCodec().pack(Chunk(blocks::stone))));
    keep("chunk", 's' + inside(store::step_record(std::array{store::subject_of({1, 2, 3})})));
    const EditSummary summary{std::vector<Tallies>(64, {{{0, 9}, blocks::stone, 5}}), {FarLamp{}}};
    keep("chunk", 'u' + inside(store::pack_summary(summary, store::ChunkCodec())));
    keep("chunk", 'l' + store::plain_layer_data(packed));
    ByteWriter old_step;
    old_step.put<std::uint8_t>(0);
    old_step.put_position(ChunkPos{1, 2, 3});
    old_step.put_string(packed);
    old_step.put_string("");
    keep("chunk", 'o' + old_step.bytes());
    keep("chunk", 'b' + inside(edit::Clipboard{{}, {{{}, packed}}}.stored()));

    const store::ClipboardFile kept{{glm::ivec3(1), Image(glm::ivec2(store::clipboard_thumbnail_side))},
                                    {{"air"}, {"my.block", "?"}},
                                    edit::Clipboard{{}, {{{}, packed}}}.stored()};
    const std::string file = kept.bytes();
    ByteReader frames(file);
    const std::string start(frames.take(12));
    ByteWriter parts;
    while (!frames.is_at_end()) {
        parts.put_string(inside(std::string(frames.get_string())));
    }
    keep("chunk", 'k' + start + parts.bytes());
    return packed;
}

template <typename Message>
void keep_messages(const char* fuzzer, const std::vector<Message>& messages) {
    std::string stream = "\x7f";
    for (const Message& message : messages) {
        keep(fuzzer, net::encode(message).substr(sizeof(std::uint32_t)));
        stream += net::encode(message);
    }
    keep(fuzzer, stream);
}

void keep_all() {
    using namespace net;
    keep_texts();
    keep_elevations();
    keep_minecraft_files();
    const store::RecipeRecord recipe = store::RecipeRecord::of(Recipe::from_formula("y < 0"));
    const PlacedBlock cell{{1, 2, 3}, blocks::stone};
    std::vector<ToServer> requests{Hello{.name = "ada"},
                                   Move{},
                                   Say{"héllo"},
                                   FetchColumn{},
                                   FetchSummaries{1, 2, {{}}},
                                   Remember{},
                                   RunCommand{1, "kick ada"},
                                   Build{1, edit::SetClock{6.5, true, Season::winter}},
                                   RecipeFiles{},
                                   FetchClipboard{1},
                                   Build{1, edit::SetClipboard{edit::import_of(keep_models(), 1)}},
                                   Build{1, edit::SetBlocks{{cell}}},
                                   Build{1, edit::SetRecipe{recipe.read("")}},
                                   Build{1, edit::import_of(keep_models(), 1)}};
    for (const char* const line :
         {"fill 0,0,0:3,3,3 glass", "replace 0,-3,0:3,3,3 dirt sand", "restore 0,0,0:1,1,1", "sphere 1,2,3 4.5 lamp",
          "line 0,0,0 9,3,1 stone", "sculpt 0,0,0:9,9,9 gold y < x", "copy 0,-2,0:3,3,3", "paste 9,9,9 rotate 90",
          "roof 0,4,0:5,4,3 slate overhang 1", "raise 0,0,0 2,0,1 3 2 only grass where x > 0",
          "cone 0,0,0:4,4,4 70%gold,#f00 hollow", "path 0,0,0 5,0,3 2 gradient:sand,dirt", "stack 0,0,0:1,1,1 3 up",
          "seed 4", "param sea 3", "undo", "redo"}) {
        keep("command", line);
        requests.emplace_back(Build{1, edit::parse_operation(line)});
    }
    keep_messages("to_server", requests);
    const Person ada{1, "ada"};
    const Welcome welcome{ada, recipe, {{"air"}, {"my.block", "?"}}, {}, {{"kick", "NAME", "Kicks"}}};
    keep_messages<ToClient>(
        "to_client", {Goodbye{}, welcome, Ready{{1, 2}, PlayerRecord()}, Changed{{{{1, 2, 3}, 4}}}, Built{{cell}},
                      Answer{1, {.text = "ok"}}, ColumnPage{{}, {{{}, keep_chunks()}}}, Summaries{1, {"summary"}},
                      Sightings{{{}}}, Chat{"ada", "hello"}, Present{}, Gone{}, NewRecipe{"ada", true, recipe}, Time{},
                      RecipeFiles{}, Working{50}, ClipboardRecord{1, "record"}});
}

}  // namespace
}  // namespace fieldstone::fuzz

int main() try { fieldstone::fuzz::keep_all(); } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
