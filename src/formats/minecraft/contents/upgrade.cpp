#include "formats/minecraft/contents/upgrade.h"

#include "formats/minecraft/name_patterns.h"

namespace fieldstone::formats {

bool Upgrade::is_far() const {
    return passes(data_versions::flattening) || passes(data_versions::item_components) ||
           passes(data_versions::texts_as_tags);
}

void Upgrade::cannot_change(const TagTree& compound, std::int32_t version, std::string_view names) {
    if (!passes(version)) {
        return;
    }
    for (const TagTree& tag : compound.children) {
        const bool is_empty =
            tag.type == NbtType::list ? tag.children.empty() : tag.type == NbtType::string && tag.bytes.empty();
        is_whole = is_whole && (is_empty || !fits_any(tag.name, names));
    }
}

}  // namespace fieldstone::formats
