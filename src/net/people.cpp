#include "net/people.h"

#include <fmt/core.h>

#include "base/text.h"

namespace fieldstone::net {

void require_good_name(std::string_view name) {
    if (name.empty() || name.size() > longest_name || printable(name) != name || trimmed(name) != name) {
        throw Error(fmt::format("a name must be plain text of 1 to {} bytes with no space around it, not {}",
                                longest_name, in_quotes(name)));
    }
}

}  // namespace fieldstone::net
