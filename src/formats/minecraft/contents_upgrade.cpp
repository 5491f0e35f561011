#include "formats/minecraft/contents_upgrade.h"

namespace fieldstone::formats {

UpgradedContents upgraded_contents(const Nbt& contents, std::int32_t from, std::int32_t to) {
    int tags = 0;
    contents.for_each_child([&](const Nbt&) { ++tags; });
    return {std::string(contents.payload()), from == to || tags <= 1};
}

}  // namespace fieldstone::formats
