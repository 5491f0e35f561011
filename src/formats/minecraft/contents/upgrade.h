#pragma once

// The parts of `upgraded_contents`. Each changes a tag in place, and leaves a tag of an unexpected kind alone.

#include "formats/minecraft/contents/tag_tree.h"
#include "formats/minecraft/versions.h"

namespace fieldstone::formats {

/// The data versions that more than one part must know of.
namespace data_versions {
inline constexpr std::int32_t uuids_as_ints = 2514;    ///< in 1.16
inline constexpr std::int32_t named_effects = 3568;    ///< in 1.20.2
inline constexpr std::int32_t item_components = 3818;  ///< in 1.20.5
inline constexpr std::int32_t locks_as_tests = 4068;   ///< in 1.21.2
inline constexpr std::int32_t texts_as_tags = 4290;    ///< in 1.21.5
}  // namespace data_versions

/// A span of versions. It ends before `data_versions::item_components`, is that one step, or starts there or later.
struct Upgrade {
    std::int32_t from = 0;
    std::int32_t to = 0;
    bool is_whole = true;

    [[nodiscard]] bool passes(std::int32_t version) const { return from < version && version <= to; }

    /// Whether it passes a version that changed every item or every text.
    [[nodiscard]] bool is_far() const;

    /// Notes that the upgrade is not whole if it passes a version that changed one of a compound's tags, and the tag is
    /// not empty. `names` are patterns for `fits_any`.
    void cannot_change(const TagTree& compound, std::int32_t version, std::string_view names);
};

void upgrade_block_entity(TagTree& entity, Upgrade& upgrade);
void upgrade_item(TagTree& item, Upgrade& upgrade);

/// An item's `Count` and `tag` become `count` and `components`.
void give_item_components(TagTree& item, Upgrade& upgrade);
void upgrade_components(TagTree& components, Upgrade& upgrade);

void upgrade_mob(TagTree& mob, Upgrade& upgrade);
void upgrade_spawner(TagTree& spawner, Upgrade& upgrade);
void upgrade_bees(TagTree& hive, Upgrade& upgrade);

/// The id of a mob of any version, with its namespace, from Minecraft 1.16 on.
[[nodiscard]] std::string modern_mob_id(std::string_view id);

/// Such as "cave_spider" for "CaveSpider".
[[nodiscard]] std::string in_snake_case(std::string_view name);

void upgrade_banner_patterns(TagTree& banner, const Upgrade& upgrade);

/// The UUID of a head's owner becomes four integers.
void upgrade_head_owner(TagTree& owner, const Upgrade& upgrade);

/// The `profile` for a head's owner, which is a name or a compound.
[[nodiscard]] TagTree profile_of(TagTree owner);

// A text was plain at first, then a string of JSON, and is tags from `data_versions::texts_as_tags` on.
void plain_text_to_json(TagTree& text);
void plain_text_to_json_unless_it_is(TagTree& text);
void upgrade_json_text(TagTree& text, Upgrade& upgrade);

}  // namespace fieldstone::formats
