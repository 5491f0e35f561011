#include <cstring>

#include <fmt/format.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include "cli/terminal.h"
#include "fieldstone/error.h"

namespace fieldstone::cli {

std::vector<std::string> take_over_terminal(int count, char** arguments) {
    return {arguments + std::min(count, 1), arguments + count};
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

std::optional<std::size_t> read_input(std::span<char> bytes, int wait_ms) {
    if (pollfd input{.fd = STDIN_FILENO, .events = POLLIN}; poll(&input, 1, wait_ms) <= 0) {
        return 0;
    }
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) {
        throw Error(fmt::format("cannot read the commands: {}", std::strerror(errno)));
    }
    return count == 0 ? std::nullopt : std::optional<std::size_t>(std::max<ssize_t>(count, 0));
}

/// It reads key by key, so that Ctrl+C gives up with the terminal as it was.
std::optional<std::string> ask_for_password() {
    termios before{};
    if (tcgetattr(STDIN_FILENO, &before) != 0) {
        return std::nullopt;
    }
    termios hidden = before;
    hidden.c_lflag &= ~static_cast<tcflag_t>(ECHO | ICANON | ISIG);
    tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
    std::fputs("Password: ", stderr);
    std::string password;
    char key = 0;
    while (read(STDIN_FILENO, &key, 1) == 1 && key != '\n' && key != '\3' && key != '\4') {
        if (key != '\x7f') {
            password += key;
        } else if (!password.empty()) {
            password.pop_back();
        }
    }
    tcsetattr(STDIN_FILENO, TCSANOW, &before);
    std::fputs("\n", stderr);
    return key == '\n' ? std::optional(password) : std::nullopt;
}

}  // namespace fieldstone::cli
