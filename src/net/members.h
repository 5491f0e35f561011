#pragma once

#include "net/people.h"
#include "store/save.h"

namespace fieldstone::net {

/// Whose each name is, its role, and who is banned. The save's settings hold them. Letter case does not count.
class Members {
public:
    struct Member {
        std::string name;  ///< as it was first given, which is how the history has it
        std::string key;   ///< a fingerprint; empty once the name is free again
        Role role = Role::builder;
    };

    /// The save must outlive it.
    explicit Members(store::Save& save) : save_(save) {}

    // These throw `Error` if the save cannot be read.
    [[nodiscard]] std::optional<Member> find(std::string_view name) const;
    [[nodiscard]] bool is_banned(const std::string& key) const;

    void keep(const Member& member);
    void set_banned(const std::string& key, bool is_banned);

private:
    store::Save& save_;
};

}  // namespace fieldstone::net
