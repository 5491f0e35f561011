#include <array>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <thread>

#include <windows.h>
// These need it first.
#include <conio.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include "cli/terminal.h"

namespace fieldstone::cli {
namespace {

std::string utf8_of(std::wstring_view wide) {
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
    return text;
}

/// Waits for more of standard input. Empty at its end.
std::string next_piece() {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    constexpr DWORD most = 16'384;
    DWORD count = 0;
    if (is_terminal(stdin)) {
        constexpr wchar_t ctrl_z = 26;
        std::array<wchar_t, most> typed{};
        ReadConsoleW(input, typed.data(), most, &count, nullptr);
        return typed[0] == ctrl_z ? "" : utf8_of({typed.data(), count});
    }
    std::array<char, most> bytes{};
    ReadFile(input, bytes.data(), most, &count, nullptr);
    return {bytes.data(), count};
}

/// Windows cannot wait for a console's line or a pipe with a time limit, so a thread stays one piece ahead.
class Reader {
public:
    Reader() {
        std::thread([this] {
            for (bool has_ended = false; !has_ended;) {
                std::string piece = next_piece();
                has_ended = piece.empty();
                std::unique_lock lock(mutex_);
                changed_.wait(lock, [this] { return unread_.empty(); });
                unread_ = std::move(piece);
                has_ended_ = has_ended;
                changed_.notify_all();
            }
        }).detach();
    }

    std::optional<std::size_t> read(std::span<char> bytes, int wait_ms) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, std::chrono::milliseconds(wait_ms), [this] { return has_ended_ || !unread_.empty(); });
        const std::size_t count = unread_.copy(bytes.data(), bytes.size());
        unread_.erase(0, count);
        changed_.notify_all();
        return has_ended_ ? std::nullopt : std::optional(count);
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::string unread_;
    bool has_ended_ = false;
};

void ready_console() {
    static const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(code_page); });
    if (DWORD mode = 0; GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0) {
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    if (!is_terminal(stdout)) {
        _setmode(_fileno(stdout), _O_BINARY);  // the same bytes as on other systems
    }
}

}  // namespace

std::vector<std::string> take_over_terminal(int count, char** /*arguments*/) {
    std::vector<std::string> all;
    wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int i = 1; i < count; ++i) {
        all.push_back(utf8_of(wide[i]));
    }
    LocalFree(static_cast<void*>(wide));

    ready_console();
    if (DWORD only_user = 0; all.empty() && GetConsoleProcessList(&only_user, 1) == 1) {
        FreeConsole();  // it was started by a double click
    }
    return all;
}

bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != 0;
}

std::optional<std::size_t> read_input(std::span<char> bytes, int wait_ms) {
    static auto* const reader = new Reader;  // its thread may outlive `main`
    return reader->read(bytes, wait_ms);
}

std::optional<std::string> ask_for_password() {
    if (!is_terminal(stdin)) {
        return std::nullopt;
    }
    std::fputs("Password: ", stderr);
    std::wstring password;
    wint_t key = _getwch();
    for (; key != L'\r' && key != L'\3' && key != WEOF; key = _getwch()) {
        if (key != L'\b') {
            password += static_cast<wchar_t>(key);
        } else if (!password.empty()) {
            password.pop_back();
        }
    }
    std::fputs("\n", stderr);
    return key == L'\r' ? std::optional(utf8_of(password)) : std::nullopt;
}

}  // namespace fieldstone::cli
