#include "store/save_writer.h"

#include "store/failure.h"
#include "store/schema.h"

namespace fieldstone::store {

SaveWriter::SaveWriter(std::filesystem::path file) : file_(std::move(file)) {
    try {
        lock_.emplace(file_);
    } catch (const FileInUse&) {
        throw;
    } catch (const Error&) {
        return;  // `write` tries again, and gives the cause
    }
}

void SaveWriter::write(const Batch& batch, std::span<const std::string> block_names) {
    trying_to("write", file_, [&] {
        if (!database_) {
            connect();
        }
        if (database_->has_moved()) {
            throw Error("it has been moved or deleted");
        }
        write_batch(*database_, batch, block_names);
    });
}

void SaveWriter::connect() {
    if (!lock_) {
        lock_.emplace(file_);
    }
    auto database = std::make_unique<Database>(connect_to_write(file_));
    if (revision_ && read_revision(*database) != *revision_) {
        throw Error("another program has changed it since it was opened");
    }
    database_ = std::move(database);
}

}  // namespace fieldstone::store
