#include "base/logging.h"

#include <array>
#include <memory>

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

namespace fieldstone {
namespace {

spdlog::level::level_enum to_spdlog(LogLevel level) {
    constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err,
                                spdlog::level::off};
    return levels.at(static_cast<std::size_t>(level));
}

spdlog::logger& logger() {
    static spdlog::logger instance = [] {
        spdlog::logger made("fieldstone", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
        made.set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$: %v");
        made.set_level(spdlog::level::warn);
        return made;
    }();
    return instance;
}

}  // namespace

void set_log_level(LogLevel level) {
    logger().set_level(to_spdlog(level));
}

bool log_enabled(LogLevel level) {
    return logger().should_log(to_spdlog(level));
}

void log_line(LogLevel level, std::string_view message) {
    logger().log(to_spdlog(level), spdlog::string_view_t(message.data(), message.size()));
}

}  // namespace fieldstone
