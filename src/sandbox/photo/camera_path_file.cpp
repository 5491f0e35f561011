// The text of a camera path: a first line that names the format, perhaps a line with the length, and a line of settings
// for each view.

#include <algorithm>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "base/files/files.h"
#include "base/text.h"
#include "fieldstone/error.h"
#include "sandbox/photo/camera_path.h"

namespace fieldstone::sandbox {
namespace {

constexpr std::string_view path_heading = "fieldstone camera path 1";
constexpr std::string_view length_prefix = "length=";

enum class ViewKey : std::uint8_t { at, look, fov, roll, time, day, season, seconds, weather, exposure, blur, focus };

/// In the order of `ViewKey`.
constexpr std::array<std::string_view, 12> view_keys{"at",     "look",    "fov",     "roll",     "time", "day",
                                                     "season", "seconds", "weather", "exposure", "blur", "focus"};

std::vector<double> numbers_of_key(std::string_view key, std::string_view text, std::size_t count) {
    std::vector<double> numbers = parse_numbers(text, std::string(count - 1, ','));
    if (numbers.empty()) {
        throw Error(fmt::format("{} must be {}{}, not {}", key, counted(count, "number"),
                                count > 1 ? " with commas between" : "", in_quotes(text)));
    }
    return numbers;
}

WeatherLevels weather_in(std::string_view text) {
    if (text.find(',') == std::string_view::npos) {
        return WeatherLevels::of(weather_named(text));
    }
    const std::vector<double> numbers = numbers_of_key("weather", text, weather_levels.size());
    WeatherLevels weather;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        weather.*weather_levels.at(i) = static_cast<float>(std::clamp(numbers[i], -1e9, 1e9));
    }
    return weather;
}

int day_in(std::string_view text) {
    const std::optional<std::int64_t> day = parse_whole_number(text);
    if (!day || !std::in_range<int>(*day)) {
        throw Error(fmt::format("day must be a whole number from 0 to 1000000000, not {}", in_quotes(text)));
    }
    return static_cast<int>(*day);
}

/// Changes a view by a word such as `fov=50`.
void apply_setting(std::string_view word, MarkedView& view) {
    const std::size_t equals = word.find('=');
    if (equals == std::string_view::npos) {
        throw Error(fmt::format("expected a setting such as at=0,80,0, not {}", in_quotes(word)));
    }
    const std::string_view key = word.substr(0, equals);
    const std::string_view text = word.substr(equals + 1);
    const auto number = [&] { return numbers_of_key(key, text, 1)[0]; };
    switch (static_cast<ViewKey>(index_of_name("setting", key, view_keys))) {
        case ViewKey::at: view.camera.eye = glm::make_vec3(numbers_of_key(key, text, 3).data()); break;
        case ViewKey::look: {
            const std::vector<double> angles = numbers_of_key(key, text, 2);
            view.camera.look = {angles[0], angles[1]};
            break;
        }
        case ViewKey::fov: view.camera.field_of_view = number(); break;
        case ViewKey::roll: view.camera.roll = number(); break;
        case ViewKey::time: view.moment.hours = parse_number(text) ? number() : parse_time(text); break;
        case ViewKey::day: view.moment.day = day_in(text); break;
        case ViewKey::season: view.moment.season = season_named(text); break;
        case ViewKey::seconds: view.moment.seconds = number(); break;
        case ViewKey::weather: view.moment.weather = weather_in(text); break;
        case ViewKey::exposure: view.exposure = number(); break;
        case ViewKey::blur: view.blur = number(); break;
        case ViewKey::focus: view.focus_distance = number(); break;
    }
}

std::string line_of_view(const MarkedView& view) {
    const Camera& camera = view.camera;
    std::string weather;
    for (const auto level : weather_levels) {
        weather += fmt::format("{}{}", weather.empty() ? "" : ",", view.moment.weather.*level);
    }
    return fmt::format(
        "at={},{},{} look={},{} fov={} roll={} time={} day={} season={} seconds={} weather={} exposure={} blur={} "
        "focus={}\n",
        camera.eye.x, camera.eye.y, camera.eye.z, camera.look.yaw, camera.look.pitch, camera.field_of_view, camera.roll,
        view.moment.hours, view.moment.day, season_names.at(static_cast<std::size_t>(view.moment.season)),
        view.moment.seconds, weather, view.exposure, view.blur, view.focus_distance);
}

}  // namespace

std::string CameraPath::text() const {
    std::string lines = fmt::format("{}\n", path_heading);
    if (length_) {
        lines += fmt::format("{}{}\n", length_prefix, *length_);
    }
    for (const MarkedView& view : views_) {
        lines += line_of_view(view);
    }
    return lines;
}

CameraPath CameraPath::parse(std::string_view text, std::string_view name, const Moment& start) {
    if (text.size() > most_file_bytes) {
        throw Error(fmt::format("{}: a camera path's file may have at most {} MiB", name, most_file_bytes >> 20));
    }
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    std::istringstream lines{std::string(text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0))};
    std::string line;
    if (!std::getline(lines, line) || trimmed(line) != path_heading) {
        throw Error(fmt::format("{}:1: a camera path starts with the line '{}'", name, path_heading));
    }
    CameraPath path;
    MarkedView view{.moment = start};
    for (int number = 2; std::getline(lines, line); ++number) {
        const std::string_view settings = trimmed(std::string_view(line).substr(0, line.find('#')));
        try {
            if (settings.starts_with(length_prefix)) {
                path.set_length(numbers_of_key("length", settings.substr(length_prefix.size()), 1)[0]);
                continue;
            }
            std::istringstream words{std::string(settings)};
            for (std::string word; words >> word;) {
                apply_setting(word, view);
            }
            if (!settings.empty()) {
                path.add(view);
            }
        } catch (const Error& error) {
            throw Error(fmt::format("{}:{}: {}", name, number, error.what()));
        }
    }
    return path;
}

CameraPath CameraPath::load(const std::filesystem::path& file, const Moment& start) {
    return parse(read_file(file, most_file_bytes + 1), file.string(), start);
}

void CameraPath::save(const std::filesystem::path& file) const {
    write_file(file, text());
}

}  // namespace fieldstone::sandbox
