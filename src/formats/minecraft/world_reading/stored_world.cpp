#include "formats/minecraft/world_reading/stored_world.h"

#include "formats/minecraft/world_reading/stored_chunk.h"

namespace fieldstone::formats::world_reading {
namespace {

RegionPaths regions_with_extension(const std::filesystem::path& folder, std::string_view extension) {
    RegionPaths paths;
    std::error_code fault;
    for (std::filesystem::directory_iterator next(folder, fault), end; !fault && next != end; next.increment(fault)) {
        const std::optional<GridPlace> place = region_named_by(next->path());
        if (std::error_code ignored; place && next->path().extension() == extension && next->is_regular_file(ignored)) {
            paths[*place] = next->path();
        }
    }
    if (fault == std::errc::permission_denied) {
        throw Error("a folder in it cannot be read: " + fault.message());
    }
    return paths;
}

/// Whether a chunk is from the folder `entities` or `poi`.
bool is_chunk_without_blocks(std::string_view nbt) {
    const Nbt root = Nbt::root_of(nbt);
    const std::optional<Nbt> sections = root.find("Sections");
    return (root.find("Position") && root.find("Entities")) || (sections && sections->type() == NbtType::compound);
}

}  // namespace

/// A server keeps the Nether and the End as worlds of their own, which have only `DIM-1` or `DIM1`. A world that was
/// converted to `.mca` still has its older `.mcr` files.
RegionPaths region_paths_in(const std::filesystem::path& folder) {
    for (const char* const part :
         {"dimensions/minecraft/overworld/region", "region", "DIM-1/region", "DIM1/region", ""}) {
        for (const char* const extension : {".mca", ".mcr"}) {
            if (RegionPaths paths = regions_with_extension(folder / part, extension); !paths.empty()) {
                return paths;
            }
        }
        if (std::error_code unknown;
            part == std::string_view("region") && std::filesystem::exists(folder / part, unknown)) {
            break;  // an empty Overworld is no reason to take the Nether
        }
    }
    return {};
}

GridPlace place_of(const RegionFile& region) {
    constexpr int most_tries = 32;
    const GridPlace named = region_named_by(region.path()).value_or(GridPlace());
    std::optional<GridPlace> found;
    bool is_without_blocks = false;
    int tries = 0;
    region.for_each_chunk(named, [&](GridPlace chunk) {
        if (found || is_without_blocks || ++tries > most_tries) {
            return;
        }
        try {
            const std::string nbt = region.nbt_of(chunk);
            is_without_blocks = is_chunk_without_blocks(nbt);
            const GridPlace stated = place_stated_in(nbt);
            if ((stated.x - chunk.x) % region_side == 0 && (stated.z - chunk.z) % region_side == 0) {
                found = region_place_of(stated);
            }
        } catch (const Error&) {
            return;  // the damage is named when the chunk is read
        }
    });
    if (is_without_blocks && !found) {
        throw Error("it has entities or points of interest; a world's blocks are in its folder 'region'");
    }
    return found.value_or(named);
}

void StoredWorld::add(GridPlace place, RegionFile region) {
    std::error_code ignored;
    const std::filesystem::path entities = region.path().parent_path() / ".." / "entities" / region.path().filename();
    if (region_named_by(region.path()) == place && std::filesystem::is_regular_file(entities, ignored)) {
        entity_regions.emplace(place, RegionFile(entities));
    }
    regions.emplace(place, std::move(region));
}

const RegionFile* file_with(GridPlace chunk, const std::map<GridPlace, RegionFile>& regions) {
    const auto found = regions.find(region_place_of(chunk));
    return found != regions.end() && found->second.has(chunk) ? &found->second : nullptr;
}

}  // namespace fieldstone::formats::world_reading
