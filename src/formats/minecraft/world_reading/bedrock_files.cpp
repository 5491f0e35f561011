#include "formats/minecraft/world_reading/bedrock_files.h"

#include <fmt/format.h>

#include "base/bytes.h"

namespace fieldstone::formats {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view unnamed_root = "\x0a\0\0"sv;

[[noreturn]] void refuse_bedrock(std::string_view kind) {
    throw Error(
        fmt::format("it is {} of Minecraft's Bedrock Edition; only the Java Edition's files can be read", kind));
}

/// Bedrock's NBT is little-endian, which shows in the length of the first tag's name.
bool is_mcstructure(std::string_view bytes) {
    const std::string_view name = bytes.substr(std::min(bytes.size(), unnamed_root.size() + 1));
    return bytes.starts_with(unnamed_root) &&
           (name.starts_with("\x0e\0format_version"sv) || name.starts_with("\x04\0size"sv) ||
            name.starts_with("\x09\0structure"sv) || name.starts_with("\x16\0structure_world_origin"sv));
}

/// It has a version and a length before its NBT.
bool is_bedrock_level(std::string_view bytes) {
    constexpr std::size_t head = 8;
    return bytes.size() > head && bytes.substr(head).starts_with(unnamed_root) &&
           ByteReader(bytes.substr(4)).get_little<std::uint32_t>() == bytes.size() - head;
}

/// A zip archive has the plain names of its files before each, and all of them again at its end.
bool archive_names(std::string_view archive, std::string_view name) {
    constexpr std::size_t searched = 1 << 20;
    return archive.substr(0, searched).find(name) != std::string_view::npos ||
           archive.find(name, archive.size() - std::min(archive.size(), searched)) != std::string_view::npos;
}

}  // namespace

void refuse_if_bedrock_file(std::string_view bytes) {
    if (is_mcstructure(bytes)) {
        refuse_bedrock("a .mcstructure");
    }
    if (is_bedrock_level(bytes)) {
        refuse_bedrock("the level.dat of a world");
    }
    if (!bytes.starts_with("PK\x03\x04")) {
        return;
    }
    const auto has = [&](std::string_view name) { return archive_names(bytes, name); };
    if (has("levelname.txt") || has("db/CURRENT") || has("db/MANIFEST-") || has("db/000")) {
        refuse_bedrock("a .mcworld");
    }
    if (has("manifest.json") && (has(".mcstructure") || has("pack_icon.png") || has("texts/languages.json"))) {
        refuse_bedrock("a .mcpack");
    }
}

void refuse_if_bedrock_folder(const std::filesystem::path& folder) {
    std::error_code ignored;
    if (exists(folder / "db" / "CURRENT", ignored) ||
        (is_directory(folder / "db", ignored) && exists(folder / "level.dat", ignored))) {
        refuse_bedrock("a world");
    }
}

}  // namespace fieldstone::formats
