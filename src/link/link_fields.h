#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "link/link.h"

namespace fieldstone::link {

/// A number of a `Lens` in a link.
struct LensField {
    std::string_view key;
    double Lens::*value;
    double least;
    double most;
};

inline constexpr std::array<LensField, 3> lens_fields{{
    {"fov", &Lens::field_of_view, 1, 150},
    {"roll", &Lens::roll, -360, 360},
    {"exposure", &Lens::exposure, -8, 8},
}};

/// The key of a link that a text starts with, before an equals sign; empty for none.
[[nodiscard]] std::string_view key_at_start(std::string_view text);

/// The `key=value` pairs of a link, decoded.
class LinkFields {
public:
    /// `fragment` is what follows the `#`. An `&` starts a field only before a known key, so that a formula typed into
    /// the address bar may have `&&`. Throws `Error` for another version, and unless the fragment starts with a key.
    explicit LinkFields(std::string_view fragment);

    /// Throws `Error` if the key is there twice.
    [[nodiscard]] std::optional<std::string> find(std::string_view key) const;

    [[nodiscard]] std::vector<std::string> all(std::string_view key) const;

private:
    std::multimap<std::string_view, std::string> values_;
};

}  // namespace fieldstone::link
