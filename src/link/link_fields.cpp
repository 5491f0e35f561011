#include "link/link_fields.h"

#include <array>

#include <fmt/format.h>

#include "base/text.h"
#include "link/link.h"
#include "link/url_text.h"

namespace fieldstone::link {
namespace {

constexpr auto link_keys =
    std::to_array<std::string_view>({"v", "formula", "up", "world", "data", "seed", "set", "at", "look", "fly", "time",
                                     "season", "weather", "day", "moon", "fov", "roll", "exposure"});

/// A newer version may have keys that this one does not know, so the number ends at any `&`.
void require_known_version(std::string_view text) {
    text = text.substr(0, text.find('&'));
    const std::optional<std::int64_t> version = parse_whole_number(text);
    if (!version || *version < 1) {
        throw Error("the link's v must be a whole number from 1 up, not " + in_quotes(text));
    }
    if (*version > link_version) {
        throw Error(fmt::format("this link is from a newer Fieldstone: its version is {}, and this one knows up to {}",
                                *version, link_version));
    }
}

}  // namespace

std::string_view key_at_start(std::string_view text) {
    for (const std::string_view key : link_keys) {
        if (text.starts_with(key) && text.substr(key.size()).starts_with('=')) {
            return key;
        }
    }
    return {};
}

LinkFields::LinkFields(std::string_view fragment) {
    do {
        const std::string_view key = key_at_start(fragment);
        if (key.empty()) {
            throw Error("this link has no world in it; after its # comes formula=, world= or v=");
        }
        fragment.remove_prefix(key.size() + 1);
        std::size_t end = fragment.find('&');
        while (end != std::string_view::npos &&
               (key_at_start(fragment.substr(end + 1)).empty() || fragment.substr(0, end).ends_with('&'))) {
            end = fragment.find('&', end + 1);
        }
        values_.emplace(key, percent_decoded(fragment.substr(0, end)));
        fragment.remove_prefix(end == std::string_view::npos ? fragment.size() : end + 1);
    } while (!fragment.empty());
    require_known_version(find("v").value_or("1"));
}

std::optional<std::string> LinkFields::find(std::string_view key) const {
    const std::vector<std::string> found = all(key);
    if (found.size() > 1) {
        throw Error(fmt::format("the link has {} twice", in_quotes(key)));
    }
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<std::string> LinkFields::all(std::string_view key) const {
    std::vector<std::string> found;
    for (auto [next, end] = values_.equal_range(key); next != end; ++next) {
        found.push_back(next->second);
    }
    return found;
}

}  // namespace fieldstone::link
