#include "game/console/line_history.h"

#include <sstream>

#include "base/files/files.h"
#include "base/logging.h"
#include "base/system.h"
#include "base/text.h"
#include "base/utf8.h"
#include "fieldstone/error.h"
#include "game/input/line_editor.h"

namespace fieldstone::game {

LineHistory::LineHistory(std::filesystem::path file) : file_(std::move(file)) {
    read();
}

void LineHistory::add(const std::string& line) {
    read();
    remember(line);
    try {
        write();
    } catch (const Error& error) {
        log(LogLevel::debug, "the console's history is not kept: {}", error.what());
    }
}

void LineHistory::remember(const std::string& line) {
    std::erase(lines_, line);
    lines_.push_back(line);
    if (lines_.size() > most_lines) {
        lines_.erase(lines_.begin());
    }
}

/// A file that has not changed is not taken in again, since its lines are older than any that could not be written.
void LineHistory::read() {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file_, ignored)) {
        return;
    }
    try {
        std::string text = read_file(file_, most_lines * (LineEditor::most_bytes + 2));
        if (text == stored_) {
            return;
        }
        stored_ = std::move(text);
    } catch (const Error& error) {
        return log_line(LogLevel::debug, error.what());
    }
    std::istringstream stream{std::string(without_byte_order_mark(stored_))};
    for (std::string line; std::getline(stream, line);) {
        if (!trimmed(line).empty() && line.size() <= LineEditor::most_bytes) {
            remember(printable(trimmed(line)));
        }
    }
}

void LineHistory::write() const {
    if (file_.empty()) {
        return;
    }
    std::string text;
    for (const std::string& line : lines_) {
        text += line + '\n';
    }
    make_folder(file_.parent_path());
    // A new file is its owner's alone, and writing keeps a file's mode.
    std::ignore = create_file(file_, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
    write_file(file_, text);
}

std::filesystem::path user_console_history() {
    return user_data_folder() / "console-history.txt";
}

}  // namespace fieldstone::game
