// The input is what lies inside the compression. Its first byte chooses the kind of record.

#include "edit/clipboard.h"
#include "edit/kept/clipboard_files.h"
#include "fuzzer.h"
#include "store/clipboard_file.h"
#include "store/compression.h"
#include "store/database/migration.h"
#include "store/summary_codec.h"

namespace fieldstone::fuzz {
namespace {

/// The input is a kept clipboard's file, with what is inside the compression in place of each of its frames.
void feed_kept_clipboard(std::string_view input) {
    ByteReader parts(input);
    const std::string start(parts.take(12));
    ByteWriter frames;
    while (!parts.is_at_end()) {
        frames.put_string(store::compress(parts.get_string()));
    }
    std::ignore = store::ClipboardFile::head_from_bytes(start + frames.bytes());
    std::ignore = edit::read_clipboard_file(start + frames.bytes(), {.threads = 1});
}

}  // namespace
}  // namespace fieldstone::fuzz

void fieldstone::fuzz::feed(std::string_view input) {
    static const store::ChunkCodec codec({"later_block", "a.custom_block"});
    if (input.empty()) {
        return;
    }
    const std::string packed = store::compress(input.substr(1));
    if (input[0] == 's') {
        std::ranges::for_each(store::subjects_in(packed), store::chunk_in);
    } else if (input[0] == 'o') {
        std::ignore = store::read_old_step(packed);
    } else if (input[0] == 'l') {
        std::ignore = store::Layer::from_stored({.data = std::string(input.substr(1))}, codec).laid_on(Chunk());
    } else if (input[0] == 'b') {
        std::ignore = edit::Clipboard::from_stored(packed).stored();
    } else if (input[0] == 'u') {
        std::ignore = store::unpack_summary(packed, {.level = first_wide_summary}, codec);
    } else if (input[0] == 'k') {
        feed_kept_clipboard(input.substr(1));
    } else {
        const ChunkRef chunk = codec.unpack(packed);
        const ChunkRef again = codec.unpack(codec.pack(*overlaid(Chunk(as_generated), *chunk)));
        for (int i = 0; i < chunk_size; ++i) {
            require(again->at({i, i, i}) == chunk->at({i, i, i}), "a chunk comes back as it was");
        }
    }
}
