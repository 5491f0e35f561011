#pragma once

// The encodings of a link's values.

#include <string>
#include <string_view>

namespace fieldstone::link {

/// Leaves only letters, digits and `-._~` as they are.
[[nodiscard]] std::string percent_encoded(std::string_view text);

/// A `%` without two hexadecimal digits after it stays, and so does a `+`, since both occur in formulas.
[[nodiscard]] std::string percent_decoded(std::string_view text);

/// The form of base 64 for URLs (RFC 4648, section 5), without padding.
[[nodiscard]] std::string to_base64(std::string_view bytes);

/// Throws `Error` for a character that is not of that form.
[[nodiscard]] std::string from_base64(std::string_view text);

}  // namespace fieldstone::link
