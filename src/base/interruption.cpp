#include "base/interruption.h"

#include <atomic>
#include <csignal>

namespace fieldstone {
namespace {

std::atomic<int> caught = 0;

void note_signal(int number) {
    caught = number;
    std::signal(number, SIG_DFL);
}

}  // namespace

void catch_interruptions() {
    std::signal(SIGINT, note_signal);
    std::signal(SIGTERM, note_signal);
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
