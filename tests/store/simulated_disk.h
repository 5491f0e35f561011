#pragma once

#include <array>
#include <mutex>
#include <string>
#include <vector>

#include <sqlite3.h>

#include "support/random.h"

namespace fieldstone::testing {

/// While it lives, SQLite's default VFS is one that also records what is done to one database and its log. From that it
/// can tell what a disk might hold had the power been cut at any moment.
class SimulatedDisk {
public:
    struct Files {
        std::string database;
        std::string log;
    };

    /// The file is on the disk already, with no log.
    explicit SimulatedDisk(const std::string& file);
    ~SimulatedDisk();

    SimulatedDisk(const SimulatedDisk&) = delete;
    SimulatedDisk& operator=(const SimulatedDisk&) = delete;

    /// How many operations there have been.
    [[nodiscard]] std::size_t now() const;

    /// What was synced is kept. The rest is dropped, reordered, and torn at sectors, with garbage where a file has
    /// grown.
    [[nodiscard]] Files after_cut(std::size_t moment, Random& random, bool honours_sync = true) const;

private:
    struct Operation {
        enum class Kind : std::uint8_t { write, truncate, sync };

        Kind kind = Kind::write;
        bool is_log = false;
        std::size_t offset = 0;
        std::string bytes;
    };

    static int open(sqlite3_vfs* vfs, const char* name, sqlite3_file* file, int flags, int* out_flags);
    static void apply(const Operation& operation, std::string& file, Random* tearing);
    void note(sqlite3_file* file, Operation operation);

    static inline SimulatedDisk* current = nullptr;

    std::string name_;
    std::string first_bytes_;
    sqlite3_vfs* real_vfs_ = sqlite3_vfs_find(nullptr);
    sqlite3_vfs vfs_ = *real_vfs_;

    /// By whether they are a log's, which has no locks and so other methods.
    std::array<const sqlite3_io_methods*, 2> real_methods_{};
    std::array<sqlite3_io_methods, 2> methods_{};

    mutable std::mutex mutex_;
    std::vector<Operation> operations_;
};

}  // namespace fieldstone::testing
