#include "store/open_save/save_rescuer.h"

#include "base/files/files.h"
#include "base/logging.h"
#include "base/text.h"
#include "store/save_folder.h"
#include "store/verify.h"

namespace fieldstone::store {

void SaveRescuer::copy_to(const std::filesystem::path& file, const std::filesystem::path& original) {
    make_folder(std::filesystem::absolute(file).parent_path());
    const std::lock_guard lock(mutex_);
    std::uint64_t copied_work = 0;
    const auto fill = [&](Database& copy) {
        copied_work = contents_.copy_to(copy);
        for (const std::string& fault : verify_save(copy).faults) {
            log(LogLevel::warning, "in the rescued copy: {}", fault);
        }
    };
    create_save(file, fill, original);
    rescued_work_ = copied_work;
}

void SaveRescuer::rescue_to(const std::filesystem::path& file, const std::filesystem::path& original) {
    copy_to(file, original);
    log(LogLevel::warning, "what is left of the file, with all that could not be saved, is kept in {}",
        printable(file.string()));
}

void SaveRescuer::rescue(std::string_view stem, const std::filesystem::path& original) {
    if (const std::lock_guard lock(mutex_); rescued_work_ == contents_.work_count()) {
        return;
    }
    for (const std::filesystem::path& file : rescue_paths(stem)) {
        try {
            return rescue_to(file, original);
        } catch (const Error& error) {
            log_line(LogLevel::error, error.what());
        }
    }
    throw Error("the latest changes could not be saved anywhere, and are lost");
}

}  // namespace fieldstone::store
