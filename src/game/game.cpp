#include "game/game.h"

#include <algorithm>
#include <thread>

#include "base/logging.h"
#include "base/process.h"
#include "fieldstone/error.h"
#include "game/hud.h"
#include "game/screenshot.h"

namespace fieldstone::game {
namespace {

WorldOptions world_options(const GameOptions& options) {
    const int all_but_one = std::max(1, static_cast<int>(std::thread::hardware_concurrency()) - 1);
    return {.view = options.view.value_or(is_software_rendering() ? default_software_view : default_view),
            .threads = options.threads > 0 ? options.threads : all_but_one};
}

class Game {
public:
    Game(const Terrain& terrain, const GameOptions& options)
        : drag_to_look_(options.drag_to_look),
          window_(options.title, options.size, input_),
          world_(terrain, world_options(options)),
          renderer_(world_, options.renderer),
          gameplay_(world_, options.player),
          overlay_(window_) {
        log(LogLevel::info, "{}, view {}", renderer_.description(), world_.view());
        if (drag_to_look_) {
            capture_mouse();
        }
    }

    void run() {
        while (!window_.should_close()) {
            window_.poll();
            const double seconds = tick_clock();
            const Actions actions = input_.take(seconds);
            play(actions, seconds);
            control_interface(actions);
            world_.update(gameplay_.eye());
            if (const glm::ivec2 size = window_.framebuffer_size(); size.x > 0) {
                const FrameStats stats = draw_world(size);
                draw_interface(stats);
                window_.present();
            }
            log_frame();
        }
    }

private:
    /// The length of the last frame.
    double tick_clock() {
        const double before = std::exchange(now_, seconds_since_start());
        average_frame_seconds_ += (now_ - before - average_frame_seconds_) * std::clamp(3 * (now_ - before), 0.0, 1.0);
        return now_ - before;
    }

    void play(const Actions& actions, double seconds) {
        const Block held = held_block();
        const bool was_flying = gameplay_.player().is_flying;
        gameplay_.advance(actions, is_paused() ? 0 : seconds);
        if (held_block() != held) {
            notify(held_block().name(), 1.5);
        }
        if (gameplay_.player().is_flying != was_flying) {
            notify(was_flying ? "Walking" : "Flying: Space rises, Left Ctrl sinks", 2);
        }
    }

    void control_interface(const Actions& actions) {
        for (const Action action : actions.events) {
            switch (action.kind) {
                case Action::Kind::capture_mouse: capture_mouse(); break;
                case Action::Kind::toggle_menu: is_paused() ? capture_mouse() : release_mouse(MouseMode::menu); break;
                case Action::Kind::toggle_statistics: shows_statistics_ = !shows_statistics_; break;
                case Action::Kind::toggle_full_screen: window_.toggle_full_screen(); break;
                case Action::Kind::take_screenshot: wants_screenshot_ = true; break;
                default: break;
            }
        }
        if (std::exchange(had_focus_, window_.has_focus()) && !had_focus_ && input_.mode() == MouseMode::captured) {
            release_mouse(MouseMode::free);
        }
    }

    void capture_mouse() {
        const bool is_captured = !drag_to_look_ && window_.capture_mouse();
        input_.set_mode(is_captured ? MouseMode::captured : MouseMode::dragging);
        input_.on_cursor(window_.cursor());
        if (!is_captured) {
            notify("Drag to look around; click to break, right-click to place", 6);
        }
    }

    void release_mouse(MouseMode mode) {
        window_.release_mouse();
        input_.set_mode(mode);
    }

    FrameStats draw_world(glm::ivec2 size) {
        Frame frame{.camera = {gameplay_.eye(), gameplay_.player().look}, .size = size};
        if (const std::optional<RayHit> target = gameplay_.target(); target && !wants_screenshot_) {
            frame.outlined = target->position;
        }
        const FrameStats stats = renderer_.draw(frame);
        if (std::exchange(wants_screenshot_, false)) {
            take_screenshot(size);
        }
        return stats;
    }

    void take_screenshot(glm::ivec2 size) {
        try {
            notify("Saved " + save_screenshot(read_pixels(size)).string(), 4);
            log(LogLevel::info, "{}", notice_);
        } catch (const Error& error) {
            notify(error.what(), 8);
            log(LogLevel::error, "{}", notice_);
        }
    }

    void draw_interface(const FrameStats& stats) {
        overlay_.begin(is_paused());
        draw_hotbar(overlay_, gameplay_.hotbar());
        if (now_ < notice_until_) {
            draw_notice(overlay_, notice_);
        } else if (input_.mode() == MouseMode::free) {
            draw_notice(overlay_, "Click to play. W A S D to walk, F to fly, Esc for all the controls.");
        }
        if (shows_statistics_) {
            draw_statistics(overlay_, {renderer_.description(), average_frame_seconds_, gameplay_.player(),
                                       gameplay_.target(), world_.stats(), stats});
        }
        if (is_paused()) {
            obey(draw_menu(overlay_));
        } else {
            draw_crosshair(overlay_);
        }
        Overlay::end();
    }

    void obey(MenuChoice choice) {
        if (choice == MenuChoice::resume) {
            capture_mouse();
        } else if (choice == MenuChoice::quit) {
            window_.close();
        }
    }

    void notify(std::string text, double seconds) {
        notice_ = std::move(text);
        notice_until_ = now_ + seconds;
    }

    /// For bug reports, and for the test that drives the window.
    void log_frame() const {
        if (!log_enabled(LogLevel::debug)) {
            return;
        }
        constexpr std::array modes{"free", "captured", "dragging", "menu"};
        const Player& player = gameplay_.player();
        log(LogLevel::debug,
            "frame x={:.3f} y={:.3f} z={:.3f} yaw={:.2f} pitch={:.2f} ground={} flying={} holding={} mouse={} "
            "size={}x{} loaded={}",
            player.body.feet.x, player.body.feet.y, player.body.feet.z, player.look.yaw, player.look.pitch,
            player.is_on_ground, player.is_flying, held_block().name(),
            modes.at(static_cast<std::size_t>(input_.mode())), window_.framebuffer_size().x,
            window_.framebuffer_size().y, world_.is_complete());
    }

    [[nodiscard]] bool is_paused() const { return input_.mode() == MouseMode::menu; }
    [[nodiscard]] Block held_block() const { return gameplay_.hotbar().blocks[gameplay_.hotbar().selected]; }

    bool drag_to_look_;
    Input input_;
    Window window_;
    World world_;
    Renderer renderer_;
    Gameplay gameplay_;
    Overlay overlay_;

    double now_ = seconds_since_start();
    double average_frame_seconds_ = 1.0 / 60;
    bool had_focus_ = false;
    bool shows_statistics_ = false;
    bool wants_screenshot_ = false;
    std::string notice_;
    double notice_until_ = 0;
};

}  // namespace

void play(const Terrain& terrain, const GameOptions& options) {
    Game(terrain, options).run();
}

}  // namespace fieldstone::game
