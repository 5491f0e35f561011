#include "game/screenshot.h"

#include <ctime>

#include <fmt/chrono.h>

#include "base/files.h"

namespace fieldstone::game {

std::filesystem::path save_screenshot(const Image& image) {
    const std::filesystem::path folder = user_data_folder() / "screenshots";
    std::error_code ignored;  // writing the file reports the cause
    std::filesystem::create_directories(folder, ignored);

    const std::time_t now = std::time(nullptr);
    const std::string stem = fmt::format("{:%Y-%m-%d_%H-%M-%S}", *std::localtime(&now));
    std::filesystem::path file = folder / (stem + ".png");
    for (int copy = 2; std::filesystem::exists(file, ignored); ++copy) {
        file = folder / fmt::format("{}_{}.png", stem, copy);
    }
    image.save_png(file);
    return file;
}

}  // namespace fieldstone::game
