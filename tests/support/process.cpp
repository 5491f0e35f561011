#include "support/process.h"

#include <algorithm>
#include <csignal>
#include <fstream>
#include <sstream>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files/files.h"
#include "support/grids.h"

namespace fieldstone::testing {
namespace {

std::vector<char*> null_terminated(const std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    std::ranges::transform(strings, pointers.begin(),
                           [](const std::string& text) { return const_cast<char*>(text.c_str()); });
    return pointers;
}

void inherit_missing(std::vector<std::string>& environment) {
    if (std::ranges::none_of(environment, [](const std::string& it) { return it.starts_with("ALSOFT_DRIVERS="); })) {
        environment.emplace_back("ALSOFT_DRIVERS=null");
    }
    for (char** entry = environ; *entry; ++entry) {
        const std::string_view variable = *entry;
        const std::string_view name = variable.substr(0, variable.find('=') + 1);
        const bool is_given =
            std::ranges::any_of(environment, [&](const std::string& given) { return given.starts_with(name); });
        constexpr std::array of_the_desktop{
            "DISPLAY=", "WAYLAND_DISPLAY=", "XDG_SESSION_TYPE=", "WSL_DISTRO_NAME=", "VNCDESKTOP=", "XRDP_SESSION="};
        if (!is_given && std::ranges::count(of_the_desktop, name) == 0) {
            environment.emplace_back(variable);
        }
    }
}

std::string read_all(const std::string& file) {
    return read_file(file, std::filesystem::file_size(file));
}

/// Few tests look at how a server ends, and the report would be lost.
void abort_on_sanitizer_report(const std::filesystem::path& errors) {
    std::ostringstream text;
    text << std::ifstream(errors).rdbuf();
    if (text.view().find("Sanitizer") != std::string_view::npos) {
        std::fputs(text.str().c_str(), stderr);
        std::abort();
    }
}

}  // namespace

Process::Process(const std::vector<std::string>& command, std::vector<std::string> environment) {
    inherit_missing(environment);
    write_file(folder_ / "output", "");
    write_file(folder_ / "errors", "");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    std::array<int, 2> ends{};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());  // unlike a pipe's, its writes can spare SIGPIPE
    input_ = ends[0];
    posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, (folder_ / "output").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, (folder_ / "errors").c_str(), O_WRONLY, 0);
    const int error = posix_spawnp(&id_, command[0].c_str(), &files, nullptr, null_terminated(command).data(),
                                   null_terminated(environment).data());
    posix_spawn_file_actions_destroy(&files);
    close(ends[1]);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot run " + command[0]);
    }
}

Process::~Process() {
    if (is_running()) {
        kill(id_, SIGTERM);
        waitpid(id_, nullptr, 0);
    }
    close(input_);
    abort_on_sanitizer_report(folder_.path() / "errors");
}

void Process::send(std::string_view text) const {
    ::send(input_, text.data(), text.size(), MSG_NOSIGNAL);
}

void Process::close_input() const {
    shutdown(input_, SHUT_WR);
}

void Process::signal(int number) {
    if (is_running()) {
        kill(id_, number);
    }
}

bool Process::is_running() {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !status_;
}

int Process::wait() {
    repeat_until([this] { return !is_running(); });
    return *status_;
}

std::string Process::output() const {
    return read_all(folder_ / "output");
}

std::string Process::errors() const {
    return read_all(folder_ / "errors");
}

std::string program_path() {
    return (std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "fieldstone").string();
}

Outcome run_fieldstone(std::vector<std::string> arguments, std::vector<std::string> environment) {
    arguments.insert(arguments.begin(), program_path());
    Process process(arguments, std::move(environment));
    process.close_input();
    return {process.wait(), process.output(), process.errors()};
}

}  // namespace fieldstone::testing
