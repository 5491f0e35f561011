#include "net/members.h"

#include <sstream>

#include <fmt/core.h>

#include "base/text.h"

namespace fieldstone::net {

std::optional<Members::Member> Members::find(std::string_view name) const {
    const std::optional<std::string> text = save_.setting("member:" + lower_case(name));
    if (!text) {
        return std::nullopt;
    }
    std::istringstream lines(*text);
    Member member;
    std::string role;
    std::getline(std::getline(std::getline(lines, member.name), role), member.key);
    member.role = static_cast<Role>(index_of_name("role", role, role_names));
    return member;
}

bool Members::is_banned(const std::string& key) const {
    return save_.setting("banned:" + key) == "true";
}

void Members::keep(const Member& member) {
    const std::string_view role = role_names.at(static_cast<std::size_t>(member.role));
    save_.write({.settings = {
                     {"member:" + lower_case(member.name), fmt::format("{}\n{}\n{}", member.name, role, member.key)}}});
}

void Members::set_banned(const std::string& key, bool is_banned) {
    save_.write({.settings = {{"banned:" + key, is_banned ? "true" : "false"}}});
}

}  // namespace fieldstone::net
