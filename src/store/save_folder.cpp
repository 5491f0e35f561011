#include "store/save_folder.h"

#include "base/draft_file.h"
#include "base/files.h"
#include "store/chunk_codec.h"
#include "store/failure.h"
#include "store/schema.h"
#include "store/tables.h"
#include "store/verify.h"

namespace fieldstone::store {
namespace {

namespace fs = std::filesystem;

bool is_taken(const fs::path& file) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(file, ignored));
}

void require_unused(const fs::path& file) {
    if (!file.has_filename()) {
        throw Error("that is not the name of a file");
    }
    if (is_taken(file)) {
        throw Error("it exists already, and is never overwritten");
    }
}

/// SQLite would lay the log of a file that has gone over a new one of the same name.
void remove_log(const fs::path& file) {
    for (const char* const suffix : {"-wal", "-shm"}) {
        std::error_code ignored;
        fs::remove(file.string() + suffix, ignored);
    }
}

/// Leaves the file whole by itself, with no log beside it. The caller holds its lock.
void fold_in_log(const fs::path& file) {
    const std::string log = file.string() + "-wal";
    if (is_taken(log)) {
        std::ignore = connect_to_write(file);  // the last connection to close does it
    }
    if (is_taken(log)) {
        throw Error("another program is reading it");
    }
}

void write_draft(const DraftFile& draft, const std::function<void(Database&)>& fill) {
    Database database = create_draft(draft.path());
    fill(database);
    database.run_script("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL");
}

}  // namespace

fs::path user_saves_folder() {
    return user_data_folder() / "saves";
}

bool looks_like_save(const fs::path& file) {
    try {
        std::error_code ignored;
        return lower_case(file.extension().string()) == save_extension ||
               (fs::is_regular_file(file, ignored) &&
                Database(file, Database::Mode::unchanging).header().starts_with("SQLite format 3"));
    } catch (const Error&) {
        return false;
    }
}

void create_save(const fs::path& file, const Recipe& recipe) {
    create_save(file, [&](Database& database) {
        write_batch(database, {.recipe = RecipeRecord::of(recipe)}, ChunkCodec().names());
    });
}

void create_save(const fs::path& file, const std::function<void(Database&)>& fill) {
    trying_to("create", file, [&] {
        require_unused(file);
        const FileLock lock(file);
        require_unused(file);
        const DraftFile draft(file);
        write_draft(draft, fill);
        remove_log(file);
        draft.become_new_target();
    });
}

void copy_save(const fs::path& from, const fs::path& to) {
    Database source = trying_to("open", from, [&] { return connect_to_read(from); });
    trying_to("write", to, [&] {
        std::error_code ignored;
        if (fs::equivalent(from, to, ignored)) {
            throw Error("it is the save itself");
        }
        const fs::path target = fs::is_symlink(to, ignored) ? fs::weakly_canonical(to, ignored) : to;
        const FileLock lock(target);
        const bool replaces =
            is_taken(target) && !(fs::is_regular_file(target, ignored) && fs::is_empty(target, ignored));
        if (replaces) {
            std::ignore = connect_to_write(target);
            fold_in_log(target);
        }
        const DraftFile draft(target);
        write_draft(draft, [&](Database& copy) { source.copy_to(copy); });
        if (replaces && !verify_save(draft.path()).faults.empty()) {
            throw Error(fmt::format("'{}' is damaged, so its copy may not replace a save; see 'fieldstone check'",
                                    printable(from.string())));
        }
        remove_log(target);
        draft.replace_target();
    });
}

void rename_save(const fs::path& from, const fs::path& to) {
    trying_to("create", to, [&] { require_unused(to); });
    trying_to("rename", from, [&] {
        const FileLock old_lock(from);
        const FileLock new_lock(to);
        require_unused(to);
        fold_in_log(from);
        remove_log(to);
        rename_to_new(from, to);
    });
}

void delete_save(const fs::path& file) {
    trying_to("delete", file, [&] {
        const FileLock lock(file);
        if (std::error_code error; !fs::remove(file, error)) {
            throw Error(error ? error.message() : "there is no such file");
        }
        remove_log(file);
    });
}

}  // namespace fieldstone::store
