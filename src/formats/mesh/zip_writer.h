#pragma once

#include <exception>

#include "base/files/output_file.h"

namespace fieldstone::formats {

/// A ZIP archive that appears whole or not at all. Its bytes depend only on its content. It has no ZIP64 records, so it
/// and each of its entries must stay under 4 GiB. Every method throws `Error` with the cause.
class ZipWriter {
public:
    explicit ZipWriter(const std::filesystem::path& path);
    ~ZipWriter();

    ZipWriter(const ZipWriter&) = delete;
    ZipWriter& operator=(const ZipWriter&) = delete;

    /// Ends the entry before it.
    void begin_entry(const char* name);

    void write(std::string_view bytes);

    /// Gives the archive its name. Without this call nothing is left of it.
    void finish();

private:
    void end_entry();
    void put(std::string_view bytes) noexcept;
    void require_success(int status) const;

    OutputFile file_;
    std::uint64_t position_ = 0;
    std::exception_ptr failure_;  ///< it cannot pass through minizip
    void* archive_ = nullptr;
    bool has_entry_ = false;
};

}  // namespace fieldstone::formats
