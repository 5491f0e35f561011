#include "game/session/dialogs.h"

#include <imgui.h>

#include "base/logging.h"
#include "fieldstone/error.h"
#include "link/picture_link.h"
#include "sandbox/labels.h"
#include "sandbox/new_world.h"

namespace fieldstone::game {

MenuChoice Dialogs::draw(Overlay& overlay) {
    if (sandbox_.multiplayer().loss()) {
        return loss_.draw(overlay, sandbox_.multiplayer());
    }
    if (settings_.is_open() && !rescue_.is_open()) {
        settings_.draw(overlay);
        return MenuChoice::none;
    }
    const MenuChoice choice =
        rescue_.is_open() ? rescue_.draw(overlay) : menu_.draw(overlay, settings_.settings().bindings, sandbox_);
    if (choice == MenuChoice::leave_world || choice == MenuChoice::open_picture || choice == MenuChoice::quit) {
        return rescue_.is_open() || save_before(choice) ? choice : MenuChoice::none;
    }
    carry_out(choice);
    return choice;
}

void Dialogs::carry_out(MenuChoice choice) {
    switch (choice) {
        case MenuChoice::settings: return settings_.open();
        case MenuChoice::open_to_friends: return open_to_friends();
        case MenuChoice::close_to_friends: return sandbox_.multiplayer().close();
        case MenuChoice::return_to_start: loop_.return_to_start(); break;
        case MenuChoice::copy_link: copy_link(); break;
        case MenuChoice::photo: loop_.toggle_photo(settings_.settings().field_of_view); break;
        case MenuChoice::export_box: loop_.open_export(); break;
        case MenuChoice::resume: loop_.close_menu(); break;
        default: return;
    }
    mouse_.refresh();
}

void Dialogs::copy_link() {
    loop_.close_menu();
    try {
        const link::MadeLink made = sandbox_.make_link();
        ImGui::SetClipboardText((link::page_address() + made.fragment).c_str());
        sandbox_.notify(made.lacks_buildings
                            ? "The link is copied, but only with the land. What is built does not fit; send the save."
                            : "The link is copied",
                        made.lacks_buildings ? 10 : 3);
    } catch (const Error& error) {
        sandbox_.notify(sandbox::capitalised(error.what()), 10);
    }
}

void Dialogs::open_to_friends() {
    try {
        sandbox_.open_to_friends(listen_);
        menu_.show_friends("");
    } catch (const Error& error) {
        log(LogLevel::warning, "could not open to friends: {}", error.what());
        menu_.show_friends(error.what());
    }
}

bool Dialogs::save_before(MenuChoice choice) {
    panels_.submit_typing();
    if (rescue_.save_before(choice)) {
        return true;
    }
    loop_.open_menu();
    mouse_.refresh();
    window_.restore();
    return false;
}

bool Dialogs::open_picture(const std::filesystem::path& file) {
    std::optional<std::string> found;
    try {
        found = link::find_link_in_file(file);
    } catch (const Error& error) {
        sandbox_.notify(sandbox::capitalised(error.what()), 10);
        return true;
    }
    if (found && sandbox_.photo().shoot()) {
        sandbox_.notify("Wait until the picture or the film is saved, or cancel it", 4);
    } else if (found && !opening_picture_.is_busy()) {
        sandbox_.notify("Opening the picture's world", 3);
        opening_picture_.start([text = *found](const std::stop_token&) { return sandbox::launch_link(text); });
    }
    return found.has_value();
}

bool Dialogs::has_opened_picture() {
    try {
        std::optional<sandbox::Launch> launch = opening_picture_.take();
        if (!launch) {
            return false;
        }
        pictured_world_ = std::move(launch);
        return true;
    } catch (const Error& error) {
        sandbox_.notify(fmt::format("The picture's world could not be opened: {}", error.what()), 10);
        return false;
    }
}

std::optional<sandbox::Launch> Dialogs::take_next_world(MenuChoice choice) {
    if (choice == MenuChoice::open_picture || (has_opened_picture() && save_before(MenuChoice::open_picture))) {
        return std::exchange(pictured_world_, std::nullopt);
    }
    std::optional<sandbox::Launch> launch = loss_.take_launch();
    if (launch) {
        launch->player = sandbox_.gameplay().player();
    }
    return launch;
}

}  // namespace fieldstone::game
