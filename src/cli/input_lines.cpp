#include "cli/input_lines.h"

#include <array>
#include <cstring>

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include "base/interruption.h"
#include "fieldstone/error.h"

namespace fieldstone::cli {

bool InputLines::is_ready() {
    while (!has_line() && read_more(0)) {
    }
    return has_line();
}

std::optional<std::string> InputLines::next() {
    while (!has_line()) {
        if (interruption() != 0) {
            return std::nullopt;
        }
        read_more(100);
    }
    if (start_ >= buffer_.size()) {
        return std::nullopt;
    }
    const std::size_t end = std::min(buffer_.find('\n', start_), buffer_.size());
    std::string line = buffer_.substr(start_, end - start_);
    start_ = end + 1;
    return line;
}

bool InputLines::is_terminal() {
    return isatty(STDIN_FILENO) != 0;
}

bool InputLines::read_more(int wait_ms) {
    buffer_.erase(0, start_);
    start_ = 0;
    if (buffer_.size() > longest_line) {
        throw Error(fmt::format("a line of the input is longer than the limit of {} MiB", longest_line >> 20));
    }
    if (pollfd input{.fd = STDIN_FILENO, .events = POLLIN}; poll(&input, 1, wait_ms) <= 0) {
        return false;
    }
    std::array<char, 65536> bytes;
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) {
        throw Error(fmt::format("cannot read the commands: {}", std::strerror(errno)));
    }
    buffer_.append(bytes.data(), std::max<ssize_t>(count, 0));
    is_ended_ = count == 0;
    return true;
}

}  // namespace fieldstone::cli
