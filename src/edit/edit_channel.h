#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <span>

#include "edit/operation.h"
#include "fieldstone/command.h"
#include "fieldstone/player_lists.h"
#include "voxel/edit_source.h"

namespace fieldstone::edit {

class Authority;

/// Something that the authority has done, for this player or for others.
struct EditEvent {
    CommandResult result;          ///< of an answer; otherwise any text is a notice for the player
    bool is_answer = false;        ///< to the oldest of this player's operations that has none yet
    std::optional<Recipe> recipe;  ///< the new recipe, if it has changed
    std::vector<Stack> changed;
    std::vector<Edit> edits;  ///< the same changes, as listeners hear of them

    /// Adds to both lists. `cells` is all that was set in those stacks, or empty.
    void add_edits(std::span<const Stack> stacks, std::span<const PlacedBlock> cells);
};

/// One player's way to the authority over a world. This is the one place where a local world (`LocalChannel`) differs
/// from a remote one (`net::Client`). Use it from one thread.
class EditChannel {
public:
    virtual ~EditChannel() = default;

    /// Null if the authority is in another process.
    [[nodiscard]] virtual std::shared_ptr<Authority> authority() const = 0;

    [[nodiscard]] virtual PlayerRole role() const = 0;
    [[nodiscard]] virtual Recipe recipe() const = 0;
    [[nodiscard]] virtual WorldClock clock() const = 0;

    /// By the time that an event is taken, this source has its changes.
    [[nodiscard]] virtual std::shared_ptr<const EditSource> edits() const = 0;

    /// A function that gives this player's clipboard as it is then, with its air. Any thread may call it, also once the
    /// channel has gone, and it may wait for a server. It throws `Error` if there is no clipboard.
    [[nodiscard]] virtual std::function<Import()> clipboard_reader() const = 0;

    /// Every operation gets one answer, in order.
    virtual void submit(Operation operation) = 0;

    /// The same, but it is answered as cancelled unless the request before it has succeeded; see `Sequence`.
    virtual void submit_dependent(Operation operation) = 0;
    [[nodiscard]] virtual std::vector<EditEvent> take_events() = 0;

    /// Returns when there is an answer to take, if not before.
    virtual void await_events(std::chrono::milliseconds most) = 0;

    /// From 0 to 1, while one of this player's operations is known to run.
    [[nodiscard]] virtual std::optional<double> progress() const = 0;

    /// Stops this player's operation that runs, if `may_be_cancelled` allows it, and the dependent ones that wait.
    virtual void cancel() = 0;

    [[nodiscard]] virtual std::optional<PlayerRecord> remembered_player() const = 0;
    virtual void remember_player(const PlayerRecord& record) = 0;
    [[nodiscard]] virtual std::vector<NamedPlace> remembered_places() const = 0;
    virtual void remember_places(const std::vector<NamedPlace>& places) = 0;

    /// Waits until all that was answered or remembered is durable. Throws `Error`.
    virtual void flush() = 0;
};

/// What is done by hand, such as setting a block, takes no time to speak of, and is never cancelled.
[[nodiscard]] inline bool may_be_cancelled(const Operation& operation) {
    return !std::holds_alternative<SetBlocks>(operation) && !std::holds_alternative<SetClock>(operation) &&
           !std::holds_alternative<Use>(operation);
}

/// The block that an operation sets, if it is one plain block and nothing else.
[[nodiscard]] std::optional<PlacedBlock> single_block_of(const Operation& operation);

/// Whether a save and a server would take a record.
[[nodiscard]] bool is_sound(const PlayerRecord& record);

}  // namespace fieldstone::edit
