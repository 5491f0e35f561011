#include "sandbox/autosave.h"

#include <cmath>
#include <utility>

#include <glm/common.hpp>

#include "base/logging.h"
#include "sandbox/launch.h"
#include "store/save.h"
#include "store/save_folder.h"

namespace fieldstone::sandbox {
namespace {

constexpr double seconds_between_records = 3;

Hotbar hotbar_from(const PlayerRecord& record, Hotbar hotbar) {
    std::copy_n(record.hotbar.begin(), std::min(record.hotbar.size(), hotbar.blocks.size()), hotbar.blocks.begin());
    hotbar.selected = std::clamp(record.selected, 0, hotbar_size - 1);
    return hotbar;
}

}  // namespace

Autosave::Autosave(Site& site, Gameplay& gameplay) : site_(site), gameplay_(gameplay) {
    if (const std::optional<PlayerRecord> record = site.remembered_player()) {
        gameplay.hotbar() = hotbar_from(*record, gameplay.hotbar());
    }
}

std::optional<std::filesystem::path> Autosave::update(double seconds) {
    const SaveStatus before = std::exchange(status_, site_.status());
    const bool is_new = status_.file && !before.file;
    if (status_.fault != before.fault) {
        log_line(LogLevel::warning, status_.fault.empty() ? "saving works again" : status_.fault);
    }
    seconds_since_record_ += seconds;
    if (is_new || seconds_since_record_ >= seconds_between_records) {
        seconds_since_record_ = 0;
        remember_player();
    }
    return is_new ? status_.file : std::nullopt;
}

void Autosave::remember_player() {
    const Hotbar& hotbar = gameplay_.hotbar();
    PlayerRecord record = record_of(gameplay_.player());
    record.hotbar.assign(hotbar.blocks.begin(), hotbar.blocks.end());
    record.selected = hotbar.selected;
    site_.remember_player(record);
}

void Autosave::flush() {
    remember_player();
    site_.flush();
}

std::vector<std::filesystem::path> Autosave::rescue_paths() const {
    return store::rescue_paths(site_.save()->stem());
}

}  // namespace fieldstone::sandbox
