#pragma once

// A world as the part of an address after `#`. docs/links.md is the reference.

#include <optional>
#include <string>
#include <string_view>

#include "fieldstone/site.h"

namespace fieldstone::link {

/// The newest version of links. Every earlier one must open for good.
inline constexpr int link_version = 1;

/// The most characters after the `#`. A command line on Windows can just hold that.
inline constexpr std::size_t longest_link = 32'000;

/// Whether a text is meant as a link, rather than as a formula, a name or a path.
[[nodiscard]] bool is_link(std::string_view text);

/// How a view is photographed. The units are those of `Camera` and `Frame`.
struct Lens {
    double field_of_view = 70;
    double roll = 0;
    double exposure = 0;

    friend bool operator==(const Lens&, const Lens&) = default;
};

struct LinkedWorld {
    Site site;                 ///< its player and its clock are those of the link
    std::string note;          ///< how a formula was fitted, for the user
    std::optional<Lens> lens;  ///< nothing if the link says nothing of it
};

/// Begins a new world from a link, with or without the address of a page before it. As with `Site::begin`, that gets a
/// save among the user's once something is built in it. No file is read. `picture` is the file that the link was found
/// in, if any, which becomes the recipe's origin, so that no export replaces it. Throws `Error`.
[[nodiscard]] LinkedWorld open_link(std::string_view link, const SiteOptions& options, const std::string& picture = "");

/// What a link is to show.
struct Sight {
    Recipe recipe;
    std::shared_ptr<const EditSource> edits;  ///< null for none
    std::optional<PlayerRecord> player;       ///< no value for the spawn
    std::optional<Moment> moment;             ///< its weather counts as the kind that it is nearest to
    Lens lens{};
    bool is_weather_chosen = false;  ///< the clock keeps that weather, instead of following the climate
};

struct MadeLink {
    std::string fragment;  ///< from the `#` on
    bool lacks_buildings = false;
};

/// Leaves out all the buildings if they do not fit. Throws `Error` if the recipe alone does not.
[[nodiscard]] MadeLink make_link(const Sight& sight);

/// The address to put before a fragment: the variable `FIELDSTONE_PAGE`, or else nothing.
[[nodiscard]] std::string page_address();

}  // namespace fieldstone::link
