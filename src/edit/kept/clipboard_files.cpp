#include "edit/kept/clipboard_files.h"

#include <fmt/format.h>

#include "base/files/files.h"
#include "base/text.h"
#include "edit/clipboard.h"
#include "edit/import.h"
#include "edit/kept/thumbnail.h"
#include "store/clipboard_file.h"

namespace fieldstone::edit {

Import read_clipboard_file(std::string_view bytes, const formats::ReadOptions& options) {
    const store::ClipboardFile file = store::ClipboardFile::from_bytes(bytes);
    Clipboard clipboard;
    try {
        clipboard = Clipboard::from_stored(file.record);
    } catch (const Error& error) {
        throw Error(fmt::format("it is damaged: {}", error.what()));
    }
    Import model = import_of(std::move(clipboard), store::adopt_blocks(file.blocks));
    require_readable(model, options);
    return model;
}

Import load_clipboard_file(const std::filesystem::path& file, const formats::ReadOptions& options) {
    const std::string bytes = read_file(file, store::ClipboardFile::most_bytes);
    try {
        return read_clipboard_file(bytes, options);
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        throw Error(fmt::format("cannot read '{}': {}", printable(file.string()), error.what()));
    }
}

void save_clipboard_file(const std::filesystem::path& file, const Import& model, Progress& progress) {
    const store::ChunkCodec codec(model.block_names);
    const Clipboard clipboard = Clipboard::of(model, codec, /*threads=*/0, progress);
    const glm::ivec3 size = corner_of(model.box.max) - corner_of(model.box.min) + 1.0;
    const Image thumbnail = thumbnail_of(clipboard, codec, store::clipboard_thumbnail_side, progress);
    write_file(file, store::ClipboardFile{{size, thumbnail}, codec.records(), clipboard.stored()}.bytes());
}

}  // namespace fieldstone::edit
