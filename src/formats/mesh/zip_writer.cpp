// Only those calls of minizip are used that minizip-ng also has.

#include "formats/mesh/zip_writer.h"

#include <utility>

#include <fmt/format.h>
#include <minizip/zip.h>

#include "fieldstone/error.h"

namespace fieldstone::formats {

ZipWriter::ZipWriter(const std::filesystem::path& path) : file_(path) {
    zlib_filefunc64_def calls{};
    calls.opaque = this;
    calls.zopen64_file = [](void* self, const void*, int) { return self; };
    calls.zread_file = [](void*, void*, void*, unsigned long) { return 0UL; };
    calls.zwrite_file = [](void* self, void*, const void* bytes, unsigned long size) {
        static_cast<ZipWriter*>(self)->put({static_cast<const char*>(bytes), size});
        return size;
    };
    calls.ztell64_file = [](void* self, void*) -> ZPOS64_T { return static_cast<ZipWriter*>(self)->position_; };
    calls.zseek64_file = [](void* self, void*, ZPOS64_T offset, int origin) {
        ZipWriter& writer = *static_cast<ZipWriter*>(self);
        const std::uint64_t start = origin == ZLIB_FILEFUNC_SEEK_END ? writer.file_.size() : writer.position_;
        writer.position_ = (origin == ZLIB_FILEFUNC_SEEK_SET ? 0 : start) + offset;
        return 0L;
    };
    calls.zclose_file = [](void*, void*) { return 0; };
    calls.zerror_file = [](void*, void*) { return 0; };
    archive_ = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &calls);
    require_success(archive_ == nullptr ? ZIP_INTERNALERROR : ZIP_OK);
}

ZipWriter::~ZipWriter() {
    if (archive_ != nullptr) {
        zipClose(archive_, nullptr);
    }
}

void ZipWriter::begin_entry(const char* name) {
    end_entry();
    zip_fileinfo info{};
    info.tmz_date.tm_year = 2000;
    info.tmz_date.tm_mday = 1;
    constexpr int level = 3;  // the higher levels take several times as long, for little
    require_success(zipOpenNewFileInZip(archive_, name, &info, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, level));
    has_entry_ = true;
}

void ZipWriter::write(std::string_view bytes) {
    if (!bytes.empty()) {
        require_success(zipWriteInFileInZip(archive_, bytes.data(), static_cast<unsigned>(bytes.size())));
    }
}

void ZipWriter::finish() {
    end_entry();
    require_success(zipClose(std::exchange(archive_, nullptr), nullptr));
    file_.finish();
}

void ZipWriter::end_entry() {
    if (std::exchange(has_entry_, false)) {
        require_success(zipCloseFileInZip(archive_));
    }
}

/// minizip either adds bytes at the end, or goes back to fill in a header.
void ZipWriter::put(std::string_view bytes) noexcept {
    try {
        if (!failure_) {
            position_ == file_.size() ? file_.write(bytes) : file_.overwrite(position_, bytes);
        }
    } catch (...) {
        failure_ = std::current_exception();
    }
    position_ += bytes.size();
}

void ZipWriter::require_success(int status) const {
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    if (status != ZIP_OK) {
        throw Error(fmt::format("cannot compress the file: minizip reports error {}", status));
    }
}

}  // namespace fieldstone::formats
