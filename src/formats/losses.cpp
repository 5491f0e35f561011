#include "formats/losses.h"

#include <vector>

#include <fmt/format.h>

#include "base/text.h"

namespace fieldstone::formats {
namespace {

std::string listed(std::vector<std::string> items) {
    constexpr std::size_t most_listed = 100;
    if (items.size() > most_listed) {
        items.resize(most_listed);
        items.emplace_back("...");
    }
    for (std::string& item : items) {
        item = shortened(item, 100);
    }
    return comma_separated(items);
}

std::string listed(const Losses::Counts& counts) {
    std::vector<std::string> items;
    items.reserve(counts.size());
    for (const auto& [name, count] : counts) {
        items.push_back(fmt::format("{} {}", count, name));
    }
    return listed(std::move(items));
}

void add_counts(const Losses::Counts& more, Losses::Counts& counts) {
    for (const auto& [name, count] : more) {
        counts[name] += count;
    }
}

/// Which ones stay does not depend on the order in which threads have met them.
void keep_first_few(std::set<std::string>& damage) {
    constexpr std::size_t most_named = 100;
    while (damage.size() > most_named) {
        damage.erase(std::prev(damage.end()));
    }
}

}  // namespace

void Losses::add_damage(std::string place_and_cause) {
    ++damaged_chunks;
    damage.insert(std::move(place_and_cause));
    keep_first_few(damage);
}

void Losses::add(const Losses& more) {
    unmatched.insert(more.unmatched.begin(), more.unmatched.end());
    add_counts(more.invisible_blocks, invisible_blocks);
    add_counts(more.entities, entities);
    others.insert(more.others.begin(), more.others.end());
    damaged_chunks += more.damaged_chunks;
    damage.insert(more.damage.begin(), more.damage.end());
    keep_first_few(damage);
}

std::string Losses::note() const {
    std::vector<std::string> lines;
    if (!unmatched.empty()) {
        lines.push_back(fmt::format("no good match for {}: {}", counted(unmatched.size(), "name"),
                                    listed(std::vector<std::string>(unmatched.begin(), unmatched.end()))));
    }
    if (!invisible_blocks.empty()) {
        lines.push_back("turned into air: " + listed(invisible_blocks));
    }
    if (!entities.empty()) {
        lines.push_back("left out entities: " + listed(entities));
    }
    if (!others.empty()) {
        lines.push_back("left out " + listed(std::vector<std::string>(others.begin(), others.end())));
    }
    if (damaged_chunks > 0) {
        lines.push_back(fmt::format("left out {}:\n  {}{}", counted(damaged_chunks, "damaged chunk"),
                                    fmt::join(damage, "\n  "), damaged_chunks > damage.size() ? "\n  ..." : ""));
    }
    return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace fieldstone::formats
