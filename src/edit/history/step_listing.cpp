#include "edit/history/step_listing.h"

#include <algorithm>
#include <sstream>

#include "base/text.h"

namespace fieldstone::edit {

std::string listing_of(std::span<const HistoryStep> steps) {
    constexpr std::size_t longest_label = 14;  // so that 1,000 steps fit in a server's answer
    std::string text = std::to_string(steps.empty() ? 1 : steps.front().number);
    for (const HistoryStep& step : steps) {
        std::string label = step.label.substr(0, longest_label);
        std::ranges::replace(label, ',', ' ');
        text += (step.is_undone ? ",-" : ",+") + label;
    }
    return text;
}

std::vector<HistoryStep> steps_in(std::string_view listing) {
    std::istringstream parts{std::string(listing)};
    std::string part;
    std::getline(parts, part, ',');
    const auto first = static_cast<std::uint64_t>(std::max<std::int64_t>(parse_whole_number(part).value_or(1), 1));
    std::vector<HistoryStep> steps;
    while (std::getline(parts, part, ',') && !part.empty()) {
        steps.push_back({first + steps.size(), printable(part.substr(1)), part.front() == '-'});
    }
    return steps;
}

}  // namespace fieldstone::edit
