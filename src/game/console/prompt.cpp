#include "game/console/prompt.h"

#include <algorithm>

#include <GLFW/glfw3.h>

#include "base/text.h"

namespace fieldstone::game {

std::optional<std::string> Prompt::handle(const Event& event) {
    const int key = event.is_keystroke() ? event.code : 0;
    if (key != GLFW_KEY_TAB && (key != 0 || event.kind == Event::Kind::character)) {
        round_.reset();
    }
    switch (key) {
        case GLFW_KEY_ENTER:
        case GLFW_KEY_KP_ENTER: return event.is_key_press() ? std::optional(enter()) : std::nullopt;
        case GLFW_KEY_UP: recall(std::min(steps_back_ + 1, history_.lines().size())); break;
        case GLFW_KEY_DOWN: recall(std::max<std::size_t>(steps_back_, 1) - 1); break;
        case GLFW_KEY_TAB: complete(); break;
        default: line_.handle(event);
    }
    if (line_.text() == "/") {  // it is there already, as the prompt
        line_.set_text("");
    }
    return std::nullopt;
}

void Prompt::clear() {
    line_.set_text("");
    steps_back_ = 0;
    round_.reset();
}

std::string Prompt::enter() {
    std::string text(trimmed(line_.text()));
    if (!text.empty()) {
        history_.add(text);
    }
    clear();
    return text;
}

void Prompt::recall(std::size_t steps_back) {
    if (steps_back_ == 0) {
        draft_ = line_.text();
    }
    steps_back_ = steps_back;
    line_.set_text(steps_back == 0 ? draft_ : history_.lines()[history_.lines().size() - steps_back]);
}

void Prompt::complete() {
    if (!round_) {
        round_ = Round{line_.text().substr(0, line_.text().rfind(' ') + 1), commands_.completions(line_.text())};
    }
    Round& round = *round_;
    if (round.words.size() > 1) {
        line_.set_text(round.stem + round.words[round.next++ % round.words.size()]);
        return;
    }
    if (round.words.size() == 1) {
        line_.set_text(round.stem + round.words.front() + " ");
    }
    round_.reset();
}

std::vector<std::string> Prompt::suggestions() const {
    return round_ ? round_->words : commands_.completions(line_.text());
}

}  // namespace fieldstone::game
