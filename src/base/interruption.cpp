#include "base/interruption.h"

#include <array>
#include <csignal>

namespace fieldstone {
namespace {

#ifdef _WIN32
constexpr int hang_up = SIGBREAK;  // Windows sends this when the console closes
#else
constexpr int hang_up = SIGHUP;
#endif

std::atomic<int> caught = 0;

/// The files to remove on a signal. Whoever takes a path out of its slot owns the path.
std::array<std::atomic<const std::filesystem::path*>, 256> temporary_files;

std::atomic<int> postponements = 0;
std::atomic<int> postponed = 0;

void end_tidily(int number) {
    if (postponements > 0) {
        caught = postponed = number;
        std::signal(number, end_tidily);
        return;
    }
    for (auto& slot : temporary_files) {
        if (const std::filesystem::path* const file = slot.exchange(nullptr)) {
            std::error_code ignored;
            std::filesystem::remove(*file, ignored);
        }
    }
    std::signal(number, SIG_DFL);
    std::raise(number);
}

/// A hang-up often comes twice: from the shell and from the terminal.
void note_signal(int number) {
    caught = number;
    std::signal(number, number == hang_up ? note_signal : end_tidily);
}

/// `nohup` ignores a signal to keep it from the program.
void handle_unless_ignored(int number, void (*handler)(int)) {
    if (std::signal(number, handler) == SIG_IGN) {  // NOLINT(performance-no-int-to-ptr)
        std::signal(number, SIG_IGN);               // NOLINT(performance-no-int-to-ptr)
    }
}

}  // namespace

RemovedOnSignal::RemovedOnSignal(const std::filesystem::path& file) : file_(new std::filesystem::path(file)) {
    for (auto& slot : temporary_files) {
        if (const std::filesystem::path* none = nullptr; slot.compare_exchange_strong(none, file_)) {
            slot_ = &slot;
            return;
        }
    }
}

RemovedOnSignal::~RemovedOnSignal() {
    if (const std::filesystem::path* own = file_; slot_ == nullptr || slot_->compare_exchange_strong(own, nullptr)) {
        delete file_;
    }
}

PostponedEnd::PostponedEnd() {
    ++postponements;
}

PostponedEnd::~PostponedEnd() {
    if (--postponements == 0 && postponed != 0) {
        end_tidily(postponed);
    }
}

void tidy_up_on_signals() {
    for (const int number : {SIGINT, SIGTERM, hang_up}) {
        handle_unless_ignored(number, end_tidily);
    }
}

void catch_interruptions() {
    std::signal(SIGINT, note_signal);
    std::signal(SIGTERM, note_signal);
    handle_unless_ignored(hang_up, note_signal);
}

int interruption() {
    return caught;
}

void survive_lost_streams() {
#ifndef _WIN32
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGTTIN, SIG_IGN);
#endif
}

void survive_file_size_limit() {
#ifndef _WIN32
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

}  // namespace fieldstone
