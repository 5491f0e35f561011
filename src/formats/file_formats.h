#pragma once

// The table of the file formats for models and meshes. Importing, exporting and their messages all read it.

#include <array>
#include <filesystem>

#include "formats/block_source.h"
#include "formats/mesh/mesh_source.h"
#include "formats/mesh/print_source.h"
#include "formats/model.h"

namespace fieldstone::formats {

/// Reads a whole file that is already inflated. Throws `Error` with the cause, such as "it is cut off".
using ReadModel = Model(std::string_view bytes, const ReadOptions& options);

// A writer that throws `Error` has written nothing.
using WriteBlocks = Exported(const BlockSource& source, const std::filesystem::path& path);
using WriteMesh = Exported(const MeshSource& source, const std::filesystem::path& path);
using WritePrint = void(const PrintSource& source, const std::filesystem::path& path);

/// A format has a reader, one of the three kinds of writer, or both.
struct FileFormat {
    std::string_view extension;  ///< in lower case
    std::string_view title;      ///< with a reader: how a message names the format
    std::string_view signature;  ///< with a reader: the bytes that a file starts with
    ReadModel* read = nullptr;
    WriteBlocks* write_blocks = nullptr;
    bool takes_imported = false;  ///< whether that writer gets imported blocks instead of their looks
    WriteMesh* write_mesh = nullptr;
    WritePrint* write_print = nullptr;
    PrintFormat print{};  ///< with that writer

    /// With a reader and no signature: whether bytes are in the format.
    bool (*recognises)(std::string_view bytes) = nullptr;
};

ReadModel read_vox, read_schematic, read_region;
WriteBlocks write_vox, write_schem, write_litematic, write_structure;
WriteMesh write_glb, write_obj;
WritePrint write_stl, write_3mf;

[[nodiscard]] bool is_region_file(std::string_view bytes);

/// The type of a compound tag, and the high byte of its name's length.
inline constexpr std::string_view nbt_signature{"\x0a\x00", 2};

inline constexpr auto file_formats = std::to_array<FileFormat>({
    {.extension = ".glb", .write_mesh = write_glb},
    {.extension = ".obj", .write_mesh = write_obj},
    {.extension = ".stl", .write_print = write_stl, .print = {.triangle_bytes = 50, .most_triangles = 0xffff'ffffU}},
    // So many triangles are always less than the 4 GiB of text that a plain ZIP archive holds.
    {.extension = ".3mf",
     .write_print = write_3mf,
     .print = {.has_colours = true, .passes = 3, .triangle_bytes = 4, .most_triangles = 25'000'000}},
    {".vox", "a MagicaVoxel .vox", "VOX ", read_vox, write_vox},
    {".schem", "a Sponge .schem", nbt_signature, read_schematic, write_schem, true},
    {".schematic", "an MCEdit .schematic", nbt_signature, read_schematic},
    {".litematic", "a .litematic", nbt_signature, read_schematic, write_litematic, true},
    {".nbt", "a structure .nbt", nbt_signature, read_schematic, write_structure, true},
    {.extension = ".mca", .title = "a region .mca", .read = read_region, .recognises = is_region_file},
});

/// The format that reads an inflated file, by the file's first bytes; null if there is none.
[[nodiscard]] const FileFormat* format_to_read(std::string_view bytes);

/// The format that writes a file, by the file's extension. Throws `Error` if there is none.
[[nodiscard]] const FileFormat& format_to_write(const std::filesystem::path& file);

// Lists for help texts and messages, such as ".vox, .schem or .litematic".
[[nodiscard]] std::string readable_extensions();
[[nodiscard]] std::string readable_titles();
[[nodiscard]] std::string writable_extensions();
[[nodiscard]] std::string engine_extensions();
[[nodiscard]] std::string printable_extensions();

}  // namespace fieldstone::formats
