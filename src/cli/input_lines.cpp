#include "cli/input_lines.h"

#include <array>

#include <fmt/format.h>

#include "base/interruption.h"
#include "base/text.h"
#include "base/utf8.h"
#include "cli/terminal.h"
#include "fieldstone/error.h"

namespace fieldstone::cli {
namespace {

[[noreturn]] void refuse_length() {
    throw Error(fmt::format("a line of the input is longer than the limit of {} MiB", InputLines::longest_line >> 20));
}

}  // namespace

std::string_view command_in(std::string_view line) {
    line = trimmed(without_byte_order_mark(line));
    const bool has_several_lines = line.find('\n') != std::string_view::npos;  // as a formula in an argument may
    if (!has_several_lines && line.find('\r') != std::string_view::npos) {
        throw Error("the lines end in CR alone; save the file with LF or CRLF");
    }
    if (has_several_lines && line.starts_with('#')) {
        throw Error("this comment runs on over several lines; give one command in each argument");
    }
    return line.starts_with('#') ? "" : line;
}

bool InputLines::is_ready() {
    while (!has_line() && buffer_.size() - std::min(start_, buffer_.size()) <= longest_line && read_more(0)) {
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
    if (line.size() > longest_line) {
        refuse_length();
    }
    return line;
}

bool InputLines::read_more(int wait_ms) {
    buffer_.erase(0, start_);
    start_ = 0;
    if (buffer_.size() > longest_line) {
        buffer_.clear();
        is_dropping_line_ = true;
        refuse_length();
    }
    std::array<char, 65536> bytes;
    const std::optional<std::size_t> count = read_input(bytes, wait_ms);
    buffer_.append(bytes.data(), count.value_or(0));
    if (is_dropping_line_) {
        const std::size_t end = buffer_.find('\n');
        is_dropping_line_ = end == std::string::npos;
        buffer_.erase(0, is_dropping_line_ ? end : end + 1);
    }
    is_ended_ = !count;
    return count != 0;
}

}  // namespace fieldstone::cli
