#pragma once

#include "fieldstone/site.h"
#include "sandbox/gameplay.h"

namespace fieldstone::sandbox {

/// The places that the player has marked, which their site keeps. A name is found in any letter case. Whatever cannot
/// be done throws `Error`.
class Places {
public:
    /// Both must outlive it.
    Places(Site& site, Gameplay& gameplay) : site_(site), gameplay_(gameplay) {}

    /// In the order in which they were first marked.
    [[nodiscard]] const std::vector<NamedPlace>& all() const { return places_; }
    [[nodiscard]] bool has(std::string_view name) const { return find(name) < places_.size(); }

    /// Marks where the player is and looks, in place of any mark of that name. Without a name it gets one such as
    /// "Place 3". Returns the name.
    std::string mark(std::string_view name = {});

    /// Returns the name as it is spelled in the list, as the next does.
    std::string go_to(std::string_view name);
    std::string forget(std::string_view name);
    void rename(std::string_view name, std::string_view new_name);

    /// The names in lower case.
    [[nodiscard]] std::vector<std::string> completions() const;

private:
    /// The index of a place, or else the number of places.
    [[nodiscard]] std::size_t find(std::string_view name) const;
    [[nodiscard]] std::size_t index_of(std::string_view name) const;
    [[nodiscard]] std::string unused_name() const;
    void keep(std::vector<NamedPlace> places);

    Site& site_;
    Gameplay& gameplay_;
    std::vector<NamedPlace> places_ = site_.remembered_places();
};

}  // namespace fieldstone::sandbox
