#include "game/game.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <utility>

#include "base/interruption.h"
#include "base/process.h"
#include "base/text.h"
#include "fieldstone/scheduler.h"
#include "game/menus/continue_dialog.h"
#include "game/menus/start_menu.h"
#include "game/session/session.h"

namespace fieldstone::game {
namespace {

/// The window and its frame loop. It shows a session while there is one, and otherwise the offer of an earlier save, or
/// the start menu.
class Game {
public:
    explicit Game(const GameOptions& options) : options_(options), window_("Fieldstone", options.size, options.gpu) {
        options_.threads = options.threads > 0 ? options.threads : default_threads();
    }

    void run() {
        try {
            run_frames();
        } catch (const Error&) {  // such as a graphics device with no memory for even the lowest detail
            save_unattended();
            throw;
        }
        save_unattended();
    }

    void start(const sandbox::Launch& launch) {
        if (launch.earlier) {
            continue_dialog_.emplace(launch, *launch.earlier);
        } else {
            enter(launch);
        }
    }

private:
    void enter(const sandbox::Launch& launch) {
        if (start_menu_) {
            start_menu_->suspend();
        }
        window_.set_title(shortened(launch.recipe.name(), 200) + " - Fieldstone");
        session_.emplace(launch, options_, window_, overlay_, settings_);
    }

    void run_frames() {
        while (!is_over_ && interruption() == 0) {
            dispatch_events();
            const double seconds = tick_clock();
            window_.set_vsync(settings_.settings().vsync);
            if (session_) {
                session_->update(seconds);
            }
            if (const glm::ivec2 size = window_.framebuffer_size(); size.x > 0) {
                session_ ? draw_session(size) : draw_without_world(size);
                window_.present();
            }
            if (window_.take_close_request()) {
                is_over_ = !session_ || session_->dialogs().save_before(MenuChoice::quit);
            }
        }
    }

    void save_unattended() {
        if (session_ && !is_over_) {
            session_->save_unattended();
        }
    }

    void dispatch_events() {
        std::ranges::move(window_.poll(session_ && session_->is_at_rest()), std::back_inserter(events_));
        while (!events_.empty() && !(session_ && session_->input().must_hold_back(events_.front()))) {
            dispatch(events_.front());
            events_.pop_front();
        }
    }

    void dispatch(const Event& event) {
        if (settings_.handle(event)) {
            return;
        }
        overlay_.handle(event);
        if (session_) {
            session_->input().handle(event);
        } else if (continue_dialog_) {
            continue_dialog_->handle(event);
        } else if (start_menu_) {
            start_menu_->handle(event);
        }
    }

    /// Returns the length of the last frame, in seconds.
    double tick_clock() {
        const double before = std::exchange(now_, seconds_since_start());
        return now_ - before;
    }

    void draw_session(glm::ivec2 size) {
        const MenuChoice choice = session_->draw(size);
        if (choice == MenuChoice::quit) {
            is_over_ = true;
        } else if (choice == MenuChoice::leave_world) {
            session_.reset();
            window_.set_title("Fieldstone");
        } else if (const std::optional<sandbox::Launch> launch = session_->dialogs().take_next_world(choice)) {
            enter(*launch);
        }
    }

    void draw_without_world(glm::ivec2 size) {
        if (!continue_dialog_) {
            return draw_start_menu(size);
        }
        begin_backdrop(size);
        const std::optional<sandbox::Launch> launch = continue_dialog_->draw(overlay_);
        Overlay::end();
        if (launch) {
            continue_dialog_.reset();
            enter(*launch);
        }
    }

    void begin_backdrop(glm::ivec2 size) {
        glViewport(0, 0, size.x, size.y);
        glClear(GL_COLOR_BUFFER_BIT);
        overlay_.begin(Attention::all, settings_.settings().ui_scale);
    }

    void draw_start_menu(glm::ivec2 size) {
        StartMenu& menu = start_menu_ ? *start_menu_ : start_menu_.emplace(options_);
        menu.update();
        begin_backdrop(size);
        const StartMenu::Choice choice = menu.draw(overlay_, settings_);
        Overlay::end();
        if (choice.launch) {
            enter(*choice.launch);
        } else if (choice.quits) {
            is_over_ = true;
        }
    }

    GameOptions options_;
    Window window_;
    Overlay overlay_{window_};
    SettingsPanel settings_;
    std::optional<ContinueDialog> continue_dialog_;
    std::optional<StartMenu> start_menu_;
    std::optional<Session> session_;
    std::deque<Event> events_;
    bool is_over_ = false;
    double now_ = seconds_since_start();
};

}  // namespace

int default_threads() {
    return std::max(1, worker_count() - 1);
}

void run(const GameOptions& options, std::optional<sandbox::Launch> launch) {
    catch_interruptions();
    audio::silence_driver_logs();
    Game game(options);
    if (launch) {
        game.start(*launch);
        launch.reset();  // or its save or its connection would outlast the session
    }
    game.run();
}

}  // namespace fieldstone::game
