#include "formats/minecraft/contents_upgrade.h"

#include <algorithm>
#include <utility>

#include "formats/minecraft/contents/upgrade.h"

namespace fieldstone::formats {

UpgradedContents upgraded_contents(const Nbt& contents, std::int32_t from, std::int32_t to) {
    if (from >= to) {
        return {std::string(contents.payload())};
    }
    try {
        TagTree entity = TagTree::of(contents);
        Upgrade upgrade{from, from};
        // Items have one form before their components and another after, so that step is taken by itself.
        for (const std::int32_t stop : {data_versions::item_components - 1, data_versions::item_components, to}) {
            if (upgrade.to < std::min(stop, to)) {
                upgrade.from = std::exchange(upgrade.to, std::min(stop, to));
                upgrade_block_entity(entity, upgrade);
            }
        }
        return {entity.payload(), upgrade.is_whole};
    } catch (const Error&) {  // the contents are past a limit of `TagTree`
        return {std::string(contents.payload()), false};
    }
}

}  // namespace fieldstone::formats
