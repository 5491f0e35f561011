#include "store/clipboard_file.h"

#include <fmt/format.h>

#include "base/bytes.h"
#include "store/compression.h"

namespace fieldstone::store {
namespace {

constexpr std::string_view clipboard_signature = "FSCLIP\r\n";
constexpr std::uint32_t clipboard_version = 1;
constexpr std::size_t most_clipboard_table_rows = 4096;
constexpr std::size_t most_clipboard_table_bytes = 16 << 20;

/// A reader of what follows the signature and the version.
ByteReader clipboard_parts_in(std::string_view bytes) {
    if (!bytes.starts_with(clipboard_signature)) {
        throw Error("it is no clipboard of Fieldstone's");
    }
    ByteReader reader(bytes.substr(clipboard_signature.size()));
    if (const auto version = reader.get<std::uint32_t>(); version != clipboard_version) {
        throw Error(fmt::format("it has format {}, and this program reads format {}; use a newer Fieldstone", version,
                                clipboard_version));
    }
    return reader;
}

ClipboardHead clipboard_head_in(std::string_view frame) {
    const std::string bytes = decompress(frame, ClipboardFile::most_head_bytes);
    ByteReader reader(bytes);
    ClipboardHead head{reader.get_position<glm::ivec3>(), Image(glm::ivec2(clipboard_thumbnail_side))};
    if (std::min({head.size.x, head.size.y, head.size.z}) < 1) {
        throw Error("its size is impossible");
    }
    for (glm::u8vec4& pixel : head.thumbnail.pixels) {
        for (int channel = 0; channel < 4; ++channel) {
            pixel[channel] = reader.get<std::uint8_t>();
        }
    }
    return head;
}

std::vector<BlockRecord> clipboard_table_in(std::string_view frame) {
    const std::string bytes = decompress(frame, most_clipboard_table_bytes);
    std::vector<BlockRecord> table;
    for (ByteReader reader(bytes); !reader.is_at_end();) {
        if (table.size() == most_clipboard_table_rows) {
            throw Error("its table has too many blocks");
        }
        table.push_back({std::string(reader.get_string()), std::string(reader.get_string())});
    }
    return table;
}

Error damaged_clipboard(const Error& cause) {
    return Error{fmt::format("it is damaged: {}", cause.what())};
}

}  // namespace

std::string ClipboardFile::bytes() const {
    ByteWriter start;
    start.put_position(head.size);
    for (const glm::u8vec4 pixel : head.thumbnail.pixels) {
        start.put_all<std::uint8_t>(std::array{pixel.r, pixel.g, pixel.b, pixel.a});
    }
    ByteWriter table;
    for (const auto& [name, definition] : blocks) {
        table.put_string(name);
        table.put_string(definition);
    }
    ByteWriter whole;
    whole.put(clipboard_version);
    whole.put_string(compress(start.bytes()));
    whole.put_string(compress(table.bytes()));
    whole.put_string(record);
    return std::string(clipboard_signature) + whole.bytes();
}

ClipboardFile ClipboardFile::from_bytes(std::string_view bytes) {
    ByteReader reader = clipboard_parts_in(bytes);
    try {
        ClipboardFile file;
        file.head = clipboard_head_in(reader.get_string());
        file.blocks = clipboard_table_in(reader.get_string());
        file.record = reader.get_string();
        return file;
    } catch (const Error& error) {
        throw damaged_clipboard(error);
    }
}

ClipboardHead ClipboardFile::head_from_bytes(std::string_view bytes) {
    ByteReader reader = clipboard_parts_in(bytes);
    try {
        return clipboard_head_in(reader.get_string());
    } catch (const Error& error) {
        throw damaged_clipboard(error);
    }
}

}  // namespace fieldstone::store
