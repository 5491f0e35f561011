#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "support/temporary_folder.h"

namespace fieldstone::testing {

/// A child process whose output is kept. It never sees the user's display, and never plays on their speakers. If it
/// still runs at the end, it is ended.
class Process {
public:
    /// `environment` has entries of the form NAME=VALUE.
    explicit Process(const std::vector<std::string>& command, std::vector<std::string> environment = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    [[nodiscard]] bool is_running();
    [[nodiscard]] pid_t id() const { return id_; }

    /// Writes to its standard input, unless it has ended.
    void send(std::string_view text) const;
    void close_input() const;

    void signal(int number);

    /// The exit status; 128 and more for a signal.
    int wait();

    [[nodiscard]] std::string output() const;
    [[nodiscard]] std::string errors() const;

private:
    TemporaryFolder folder_;
    pid_t id_ = 0;
    int input_ = -1;
    std::optional<int> status_;
};

struct Outcome {
    int status = 0;
    std::string output;
    std::string errors;
};

/// The `fieldstone` program of the same build as this one.
[[nodiscard]] std::string program_path();

[[nodiscard]] Outcome run_fieldstone(std::vector<std::string> arguments, std::vector<std::string> environment = {});

}  // namespace fieldstone::testing
