#include "formats/minecraft/name_patterns.h"

#include <algorithm>

namespace fieldstone::formats {
namespace {

bool fits_one_pattern(std::string_view name, std::string_view pattern) {
    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) {
        return name == pattern;
    }
    if (!name.starts_with(pattern.substr(0, star))) {
        return false;
    }
    for (; star != std::string_view::npos; star = pattern.find('*')) {
        const std::size_t found = name.find(pattern.substr(0, star));
        if (found == std::string_view::npos) {
            return false;
        }
        name.remove_prefix(found + star);
        pattern.remove_prefix(star + 1);
    }
    return name.ends_with(pattern);
}

}  // namespace

bool fits_any(std::string_view name, std::string_view patterns) {
    for (std::size_t start = 0, end = 0; start < patterns.size(); start = end + 1) {
        end = std::min(patterns.find(' ', start), patterns.size());
        if (fits_one_pattern(name, patterns.substr(start, end - start))) {
            return true;
        }
    }
    return false;
}

std::string_view paired_with(std::string_view key, std::string_view pairs) {
    for (std::size_t start = 0, end = 0; start < pairs.size(); start = end + 1) {
        end = std::min(pairs.find(' ', start), pairs.size());
        const std::string_view pair = pairs.substr(start, end - start);
        if (pair.substr(0, pair.find('=')) == key) {
            return pair.substr(key.size() + 1);
        }
    }
    return "";
}

}  // namespace fieldstone::formats
