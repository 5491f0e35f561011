#include "store/save.h"

#include <utility>

#include "base/files.h"
#include "store/failure.h"
#include "store/save_folder.h"
#include "store/schema.h"

namespace fieldstone::store {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds retry_interval{500};

std::unique_ptr<Database> reader_of(const fs::path& file) {
    return std::make_unique<Database>(connect_to_read(file));
}

}  // namespace

std::shared_ptr<Save> Save::open_to_read(const fs::path& file) {
    return trying_to("open", file, [&] {
        std::unique_ptr<Database> reader = reader_of(file);
        reader->run("BEGIN");  // never ended, so all reads see one moment
        return std::shared_ptr<Save>(new Save(file, std::move(reader), nullptr));
    });
}

std::shared_ptr<Save> Save::open_to_write(const fs::path& file) {
    return trying_to("open", file, [&] {
        auto writer = std::make_unique<SaveWriter>(file);
        std::unique_ptr<Database> reader = reader_of(file);
        writer->expect_revision(read_revision(*reader));
        return std::shared_ptr<Save>(new Save(file, std::move(reader), std::move(writer)));
    });
}

std::shared_ptr<Save> Save::begin(const Recipe& recipe, const fs::path& folder) {
    std::shared_ptr<Save> save(new Save(folder / file_stem_for(recipe.name()), nullptr, nullptr));
    save->write({.recipe = RecipeRecord::of(recipe)});
    return save;
}

Save::Save(fs::path file, std::unique_ptr<Database> reader, std::unique_ptr<SaveWriter> writer)
    : file_(std::move(file)),
      codec_(reader ? read_block_names(*reader) : std::vector<std::string>()),
      writer_(std::move(writer)),
      reader_(std::move(reader)),
      is_kept_(reader_ != nullptr),
      status_{reader_ ? std::optional(file_) : std::nullopt} {
    if (writer_ || !reader_) {
        thread_ = std::jthread([this](const std::stop_token& stop) { keep_writing(stop); });
    }
}

Save::~Save() = default;

template <typename Key, typename Value>
std::optional<Value> Save::latest(std::map<Key, Value> Batch::*changes, const Key& key,
                                  std::optional<Value> (*read)(Database&, const Key&)) const {
    const std::lock_guard lock(mutex_);
    for (const Batch* batch : {&waiting_, &being_written_}) {
        if (const auto found = (batch->*changes).find(key); found != (batch->*changes).end()) {
            return found->second;
        }
    }
    return reader_ ? trying_to("read", file_, [&] { return read(*reader_, key); }) : std::nullopt;
}

Recipe Save::recipe() const {
    return recipe_record().read(file_.filename().string());
}

RecipeRecord Save::recipe_record() const {
    const std::lock_guard lock(mutex_);
    if (const std::optional<RecipeRecord>& changed = waiting_.recipe ? waiting_.recipe : being_written_.recipe) {
        return *changed;
    }
    RecipeRecord stored = trying_to("read", file_, [&] { return read_recipe(*reader_, assets_); });
    assets_ = stored.assets;
    return stored;
}

std::optional<PlayerRecord> Save::player(const std::string& name) const {
    return latest(&Batch::players, name, read_player);
}

std::optional<std::string> Save::setting(const std::string& name) const {
    return latest(&Batch::settings, name, read_setting);
}

std::optional<std::string> Save::clipboard(const std::string& player) const {
    return latest(&Batch::clipboards, player, read_clipboard);
}

std::optional<std::string> Save::step(StepId id) const {
    return latest(&Batch::steps, id, read_step);
}

std::map<StepId, StepHeader> Save::history(const std::string& player) const {
    const std::lock_guard lock(mutex_);
    std::map<StepId, StepHeader> history;
    if (reader_) {
        history = trying_to("read", file_, [&] { return read_history(*reader_, player); });
    }
    for (const Batch* batch : {&being_written_, &waiting_}) {
        for (const auto& [id, header] : batch->headers) {
            history.erase(id);
            if (header && header->player == player) {
                history[id] = *header;
            }
        }
    }
    return history;
}

StepId Save::last_step() const {
    const std::lock_guard lock(mutex_);
    StepId last = reader_ ? trying_to("read", file_, [&] { return read_last_step(*reader_); }) : 0;
    for (const Batch* batch : {&being_written_, &waiting_}) {
        last = std::max(last, batch->headers.empty() ? 0 : batch->headers.rbegin()->first);
    }
    return last;
}

std::vector<StoredChunk> Save::stored_in(Stack stack) const {
    const std::lock_guard lock(mutex_);
    std::vector<StoredChunk> chunks = reader_ ? read_chunks(*reader_, stack) : std::vector<StoredChunk>();
    for (const Batch* batch : {&being_written_, &waiting_}) {
        const auto end = batch->chunks.upper_bound({stack.low.x, stack.high_y, stack.low.z});
        for (auto changed = batch->chunks.lower_bound(stack.low); changed != end; ++changed) {
            std::erase_if(chunks, [&](const StoredChunk& chunk) { return chunk.position == changed->first; });
            if (!changed->second.empty()) {
                chunks.push_back({changed->first, changed->second});
            }
        }
    }
    std::ranges::sort(chunks, ColumnOrder(), &StoredChunk::position);
    return chunks;
}

std::vector<EditedChunk> Save::edits_in(Stack stack) const {
    std::vector<EditedChunk> chunks;
    for (const auto& [position, packed, damage] : stored_in(stack)) {
        try {
            chunks.push_back({position, damage.empty() ? codec_.unpack(packed) : nullptr, damage});
        } catch (const Error& error) {
            chunks.push_back({position, nullptr, damage_message(position, error)});
        }
    }
    return chunks;
}

std::vector<ChunkPos> Save::edited_columns(ChunkPos low, ChunkPos high) const {
    const std::lock_guard lock(mutex_);
    std::vector<ChunkPos> columns = reader_ ? read_columns(*reader_, low, high) : std::vector<ChunkPos>();
    for (const Batch* batch : {&being_written_, &waiting_}) {
        for_each_in_columns(batch->chunks, low, high, [&](ChunkPos at, const Packed&) {
            columns.push_back({at.x, 0, at.z});
        });
    }
    std::ranges::sort(columns, ColumnOrder());
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    return columns;
}

void Save::write(Batch batch) {
    if (!thread_.joinable()) {
        throw std::logic_error("a save that was opened to read was written to");
    }
    const std::lock_guard lock(mutex_);
    is_kept_ = is_kept_ || !batch.chunks.empty();
    if (batch.recipe) {
        assets_ = batch.recipe->assets;
    }
    waiting_.absorb(std::move(batch));
    ++written_;
    changed_.notify_all();
}

void Save::keep() {
    const std::lock_guard lock(mutex_);
    is_kept_ = true;
    changed_.notify_all();
}

void Save::flush() {
    std::unique_lock lock(mutex_);
    const std::uint64_t wanted = is_kept_ ? written_ : 0;
    const std::uint64_t earlier_tries = tries_;
    is_hurried_ = true;
    changed_.notify_all();
    changed_.wait(lock, [&] { return durable_ >= wanted || last_failed_try_ > earlier_tries; });
    if (durable_ < wanted) {
        throw Error(status().fault);
    }
}

void Save::rescue_to(const fs::path& file) {
    const std::lock_guard lock(mutex_);
    create_save(file, [&](Database& copy) {
        if (reader_) {
            reader_->copy_to(copy);
        }
        write_batch(copy, being_written_, codec_.names());
        write_batch(copy, waiting_, codec_.names());
    });
}

SaveStatus Save::status() const {
    const std::lock_guard lock(status_mutex_);
    return status_;
}

void Save::keep_writing(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    for (bool is_last = false; !is_last;) {
        changed_.wait(lock, stop, [this] { return has_work(); });
        is_last = stop.stop_requested();
        if (has_work()) {
            try_writing(lock);
        }
        if (tries_ > 0 && last_failed_try_ == tries_) {
            changed_.wait_for(lock, stop, retry_interval, [this] { return is_hurried_; });
        }
    }
}

void Save::try_writing(std::unique_lock<std::mutex>& lock) {
    being_written_.absorb(std::exchange(waiting_, {}));
    const std::uint64_t covered = written_;
    ++tries_;
    is_hurried_ = false;
    lock.unlock();

    std::string fault;
    std::unique_ptr<Database> new_reader;
    try {
        new_reader = write_out();
    } catch (const std::exception& error) {
        fault = error.what();
    }

    lock.lock();
    if (new_reader) {
        reader_ = std::move(new_reader);
    }
    if (fault.empty()) {
        being_written_ = {};
        durable_ = covered;
    } else {
        last_failed_try_ = tries_;
    }
    const std::lock_guard status_lock(status_mutex_);
    status_ = {reader_ ? std::optional(writer_->file()) : std::nullopt, fault};
    changed_.notify_all();
}

/// Returns a reader if it takes a new one to see what was written: there was none, or it was one for a read-only file.
std::unique_ptr<Database> Save::write_out() {
    if (!writer_) {
        make_folder(file_.parent_path());
        const fs::path file = unused_path(file_.parent_path(), file_.filename().string(), save_extension);
        create_save(file, [&](Database& draft) { write_batch(draft, {.recipe = being_written_.recipe}, {}); });
        writer_ = std::make_unique<SaveWriter>(file);
    }
    writer_->write(being_written_, codec_.names());
    if (reader_ && !reader_->is_unchanging()) {
        return nullptr;
    }
    return trying_to("open", writer_->file(), [&] { return reader_of(writer_->file()); });
}

}  // namespace fieldstone::store
