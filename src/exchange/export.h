#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/progress.h"
#include "fieldstone/terrain.h"
#include "voxel/edit_source.h"

namespace fieldstone::exchange {

/// A box of a world.
struct Region {
    Terrain terrain;
    std::shared_ptr<const EditSource> edits;  ///< null for none
    Box box;
};

struct ExportOptions {
    bool is_smooth = false;  ///< for meshes: the recipe's true surface instead of its blocks
    double millimetres = 1;  ///< for .stl: the size of a block
    int threads = 0;         ///< 0 for one on each processor
};

struct Exported {
    std::string summary;             ///< "1,024 triangles"
    std::vector<std::string> notes;  ///< what had to be approximated or left out
};

/// What each format's writer is given. The box is within the world, and within `Terrain::most_chunks_in_box`.
struct ExportJob {
    const Region& region;
    const std::filesystem::path& file;
    const ExportOptions& options;
    Progress& progress;
};

/// Throws `Error` unless the file's extension names a format, and the options suit that.
void check_export(const std::filesystem::path& file, const ExportOptions& options);

/// Writes the format that the extension names. Throws `Error`, and then has written nothing.
Exported export_region(const Region& region, const std::filesystem::path& file, const ExportOptions& options,
                       Progress& progress);

/// For a writer that has found nothing to write.
[[noreturn]] void refuse_empty_box();

}  // namespace fieldstone::exchange
