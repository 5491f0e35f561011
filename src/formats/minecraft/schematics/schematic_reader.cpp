// Tells Minecraft's kinds of schematic apart, which all start as NBT does.

#include "formats/file_formats.h"
#include "formats/minecraft/schematics/schematic_readers.h"

namespace fieldstone::formats {

Model read_schematic(std::string_view nbt, const ReadOptions& options) {
    const Nbt root = Nbt::root_of(nbt);
    if (root.find("Regions")) {
        return read_litematic(root, options);
    }
    const Nbt schematic = root.find("Schematic").value_or(root);
    if (const std::optional<Nbt> blocks = schematic.find("Blocks"); blocks && blocks->type() == NbtType::bytes) {
        return read_mcedit(schematic, options);
    }
    if (schematic.find("blocks") && schematic.find("size")) {
        return read_structure(schematic, options);
    }
    if (!schematic.find("Width")) {
        throw Error("it is Minecraft data, but not a schematic or a structure");
    }
    return read_sponge(schematic, options);
}

}  // namespace fieldstone::formats
