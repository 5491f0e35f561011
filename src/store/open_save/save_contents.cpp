#include "store/open_save/save_contents.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "base/logging.h"
#include "store/database/history_tables.h"
#include "store/database/migration.h"
#include "store/database/summary_table.h"
#include "store/failure.h"

namespace fieldstone::store {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds reader_patience{1};
constexpr int rows_in_page = 1024;

}  // namespace

std::unique_ptr<Database> private_copy_of(Database& database) {
    auto copy = std::make_unique<Database>();
    database.copy_to(*copy);
    return copy;
}

SaveContents::SaveContents(fs::path file, std::unique_ptr<Database> reader, std::vector<BlockRecord> blocks)
    : file_(std::move(file)), reader_(std::move(reader)), waiting_{.blocks = std::move(blocks)} {}

SaveContents::Burst::Burst(const SaveContents& contents) : contents_(contents) {
    const std::lock_guard lock(contents_.mutex_);
    ++contents_.bursts_;
}

SaveContents::Burst::~Burst() {
    const std::lock_guard lock(contents_.mutex_);
    if (--contents_.bursts_ == 0) {
        contents_.end_shared_transaction();
    }
}

void SaveContents::share_transaction() const {
    if (bursts_ > 0 && reader_ && !reader_->is_in_transaction()) {
        trying_to("read", file_, [&] { reader_->run("BEGIN"); });
        has_shared_transaction_ = true;
    }
}

void SaveContents::end_shared_transaction() const {
    if (std::exchange(has_shared_transaction_, false) && reader_) {
        reader_->roll_back();
    }
}

template <typename Key, typename Value>
std::optional<Value> SaveContents::latest(std::map<Key, Value> Batch::*changes, const Key& key,
                                          std::optional<Value> (*read)(Database&, const Key&)) const {
    const std::lock_guard lock(mutex_);
    for (const Batch* batch : {&waiting_, &being_written_}) {
        if (const auto found = (batch->*changes).find(key); found != (batch->*changes).end()) {
            return found->second;
        }
    }
    share_transaction();
    return reader_ ? trying_to("read", file_, [&] { return read(*reader_, key); }) : std::nullopt;
}

RecipeRecord SaveContents::recipe_record() const {
    const std::lock_guard lock(mutex_);
    if (const std::optional<RecipeRecord>& changed = waiting_.recipe ? waiting_.recipe : being_written_.recipe) {
        return *changed;
    }
    RecipeRecord stored = trying_to("read", file_, [&] { return read_recipe(*reader_, assets_); });
    assets_ = stored.assets;
    return stored;
}

std::optional<PlayerRecord> SaveContents::player(const std::string& name) const {
    return latest(&Batch::players, name, read_player);
}

std::optional<std::string> SaveContents::setting(const std::string& name) const {
    return latest(&Batch::settings, name, read_setting);
}

std::optional<std::string> SaveContents::clipboard(const std::string& player) const {
    return latest(&Batch::clipboards, player, read_clipboard);
}

std::optional<std::string> SaveContents::step(StepId id) const {
    return latest(&Batch::steps, id, read_step);
}

std::map<StepId, StepHeader> SaveContents::history(const std::string& player) const {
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

std::int64_t SaveContents::world_id() const {
    const std::lock_guard lock(mutex_);
    return reader_ ? trying_to("read", file_, [&] { return read_world_id(*reader_); }) : 0;
}

StepId SaveContents::new_step() {
    const std::lock_guard lock(mutex_);
    if (!last_step_) {
        last_step_ = reader_ ? trying_to("read", file_, [&] { return read_last_step(*reader_); }) : 0;
    }
    return ++*last_step_;
}

/// Each batch, and the file, gives `most` layers besides any that the newer batches have changed or removed.
std::vector<StoredLayer> SaveContents::layers(const Subject& subject, StepId newest, std::size_t most) const {
    std::vector<StoredLayer> layers;
    std::vector<StepId> hidden;  // in descending order
    const auto is_hidden = [&](StepId step) { return std::ranges::binary_search(hidden, step, std::greater()); };
    const std::lock_guard lock(mutex_);
    share_transaction();
    for (const Batch* batch : {&waiting_, &being_written_}) {
        std::vector<StepId> seen;
        const std::size_t enough = layers.size() + std::min(most, batch->layers.size());
        for (auto next = std::make_reverse_iterator(batch->layers.upper_bound({subject, newest}));
             next != batch->layers.rend() && next->first.first == subject && layers.size() < enough; ++next) {
            seen.push_back(next->first.second);
            if (next->second && !is_hidden(next->first.second)) {
                layers.push_back(*next->second);
            }
        }
        const auto added = hidden.insert(hidden.end(), seen.begin(), seen.end());
        std::ranges::inplace_merge(hidden, added, std::greater());
    }
    if (reader_) {
        const auto read = [&] { return read_layers(*reader_, subject, newest, most, is_hidden); };
        std::ranges::move(trying_to("read", file_, read), std::back_inserter(layers));
    }
    std::ranges::sort(layers, std::greater(), &StoredLayer::step);
    layers.resize(std::min(layers.size(), most));
    return layers;
}

std::set<Subject> SaveContents::subjects_of(const std::string& player, Subject after) const {
    std::vector<Subject> subjects;
    std::unique_lock lock(mutex_);
    for (const Batch* batch : {&being_written_, &waiting_}) {
        for (auto next = batch->layers.upper_bound({after, newest_step}); next != batch->layers.end(); ++next) {
            if (next->second && next->second->player == player) {
                subjects.push_back(next->first.first);
            }
        }
    }
    lock.unlock();
    read_in_pages([&](Database& database) {
        const std::vector<Subject> page = read_subjects(database, player, after, rows_in_page);
        subjects.insert(subjects.end(), page.begin(), page.end());
        after = page.empty() ? after : page.back();
        return page.size();
    });
    return {subjects.begin(), subjects.end()};
}

void SaveContents::read_in_pages(const std::function<std::size_t(Database&)>& read_page) const {
    for (;; std::this_thread::sleep_for(std::chrono::microseconds(50))) {  // lets other threads take the lock
        const std::lock_guard lock(mutex_);
        if (!reader_ || trying_to("read", file_, [&] { return read_page(*reader_); }) < rows_in_page) {
            return;
        }
    }
}

std::vector<StoredChunk> SaveContents::stored_in(Stack stack) const {
    const std::lock_guard lock(mutex_);
    share_transaction();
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

std::vector<ChunkPos> SaveContents::edited_columns(ChunkPos low, ChunkPos high) const {
    std::vector<ChunkPos> columns;
    std::unique_lock lock(mutex_);
    for (const Batch* batch : {&being_written_, &waiting_}) {
        for_each_in_columns(batch->chunks, low, high, [&](ChunkPos at, const Packed&) {
            columns.push_back({at.x, 0, at.z});
        });
    }
    lock.unlock();
    ChunkPos after{low.x, 0, low.z - 1};
    read_in_pages([&](Database& database) -> std::size_t {
        const std::vector<ChunkPos> page = read_columns(database, low, high, after, rows_in_page);
        columns.insert(columns.end(), page.begin(), page.end());
        const bool has_gone_on = !page.empty() && ColumnOrder()(std::exchange(after, page.back()), page.back());
        return has_gone_on ? page.size() : 0;  // a damaged index may lead back
    });
    std::ranges::sort(columns, ColumnOrder());
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    return columns;
}

bool SaveContents::has_edits(ChunkPos low, ChunkPos high) const {
    const std::lock_guard lock(mutex_);
    share_transaction();
    return has_changes(low, high) || (reader_ && has_columns(*reader_, low, high));
}

PackedChunks SaveContents::chunks_in(ChunkPos low, ChunkPos high, bool& is_whole) const {
    const std::lock_guard lock(mutex_);
    share_transaction();
    PackedChunks chunks = reader_ ? read_chunks_in(*reader_, low, high, is_whole) : PackedChunks();
    for (const Batch* batch : {&being_written_, &waiting_}) {
        for (int x = low.x; x <= high.x; ++x) {
            std::for_each(batch->chunks.lower_bound(whole_column({x, 0, low.z}).low),
                          batch->chunks.lower_bound(whole_column({x, 0, high.z + 1}).low),
                          [&](const auto& changed) { chunks[changed.first] = changed.second; });
        }
    }
    std::erase_if(chunks, [](const auto& chunk) { return chunk.second.empty(); });
    return chunks;
}

std::optional<StoredSummary> SaveContents::summary(SummarySquare square) const {
    const std::lock_guard lock(mutex_);
    share_transaction();
    return reader_ && !has_changes(square.first(), square.last()) ? read_summary(*reader_, square) : std::nullopt;
}

bool SaveContents::has_changes(ChunkPos low, ChunkPos high) const {
    return has_in_columns(waiting_.chunks, low, high) || has_in_columns(being_written_.chunks, low, high);
}

void SaveContents::add(Batch batch) {
    const std::lock_guard lock(mutex_);
    if (batch.recipe) {
        assets_ = batch.recipe->assets;
    }
    work_count_ += batch.has_work() ? 1 : 0;
    waiting_.absorb(std::move(batch));
}

std::uint64_t SaveContents::work_count() const {
    const std::lock_guard lock(mutex_);
    return work_count_;
}

std::size_t SaveContents::unwritten_chunks() const {
    const std::lock_guard lock(mutex_);
    return waiting_.chunks.size() + being_written_.chunks.size();
}

const Batch& SaveContents::begin_write() {
    const std::lock_guard lock(mutex_);
    being_written_.absorb(std::exchange(waiting_, {}));
    return being_written_;
}

Batch SaveContents::end_write(std::unique_ptr<Database> new_reader) {
    const std::lock_guard lock(mutex_);
    end_shared_transaction();
    if (new_reader) {
        reader_ = std::move(new_reader);
    }
    return std::exchange(being_written_, {});
}

bool SaveContents::has_file() const {
    const std::lock_guard lock(mutex_);
    return reader_ != nullptr;
}

bool SaveContents::is_live() const {
    const std::lock_guard lock(mutex_);
    return reader_ && reader_->is_live();
}

void SaveContents::let_writer_pass() {
    const std::lock_guard lock(mutex_);
    std::error_code no_log;
    const fs::file_time_type logged_at = fs::last_write_time(log_of(file_), no_log);
    if (reader_->held() == nullptr || no_log || !has_log(file_) || logged_at < opened_at_ - reader_patience ||
        fs::file_time_type::clock::now() < opened_at_ + reader_patience) {
        return;
    }
    try {
        end_shared_transaction();
        reader_ = private_copy_of(*reader_);
    } catch (const Error& error) {
        log(LogLevel::debug, "cannot copy '{}' aside: {}", printable(file_.string()), error.what());
    }
}

std::uint64_t SaveContents::copy_to(Database& copy) const {
    const std::lock_guard lock(mutex_);
    if (reader_) {
        reader_->copy_to(copy);
        migrate(copy);
    }
    write_batch(copy, being_written_);
    write_batch(copy, waiting_);
    return work_count_;
}

void SaveContents::close() {
    const std::lock_guard lock(mutex_);
    reader_.reset();
}

}  // namespace fieldstone::store
