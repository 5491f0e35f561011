#include "cli/password.h"

#include <cstdio>
#include <cstdlib>

#include <termios.h>
#include <unistd.h>

namespace fieldstone::cli {

std::string password_from_environment() {
    const char* const password = std::getenv("FIELDSTONE_PASSWORD");
    return password != nullptr ? password : "";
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
