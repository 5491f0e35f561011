#pragma once

#include <stop_token>

#include "edit/authority.h"
#include "edit/edit_channel.h"

namespace fieldstone::edit {

/// The channel of a player in the authority's own process.
class LocalChannel final : public EditChannel {
public:
    /// A request through `stop` ends the operations that are under way, and makes later ones throw `Cancelled`.
    LocalChannel(std::shared_ptr<Authority> authority, std::string player, const Permissions& permissions = {},
                 std::stop_token stop = {});

    /// Waits for the player's operations, but cancels any that takes seconds.
    ~LocalChannel() override { authority_->leave(listener_); }

    LocalChannel(const LocalChannel&) = delete;
    LocalChannel& operator=(const LocalChannel&) = delete;

    [[nodiscard]] std::shared_ptr<Authority> authority() const override { return authority_; }
    [[nodiscard]] PlayerRole role() const override { return permissions_.role; }
    [[nodiscard]] Recipe recipe() const override { return authority_->save()->recipe(); }
    [[nodiscard]] WorldClock clock() const override { return authority_->clock().now(); }
    [[nodiscard]] std::shared_ptr<const EditSource> edits() const override { return authority_->save(); }
    [[nodiscard]] std::function<Import()> clipboard_reader() const override;

    void submit(Operation operation) override { pass_on(std::move(operation), /*is_dependent=*/false); }
    void submit_dependent(Operation operation) override { pass_on(std::move(operation), /*is_dependent=*/true); }
    [[nodiscard]] std::vector<EditEvent> take_events() override;
    void await_events(std::chrono::milliseconds most) override;
    [[nodiscard]] std::optional<double> progress() const override;
    void cancel() override;

    [[nodiscard]] std::optional<PlayerRecord> remembered_player() const override;
    void remember_player(const PlayerRecord& record) override;
    [[nodiscard]] std::vector<NamedPlace> remembered_places() const override;
    void remember_places(const std::vector<NamedPlace>& places) override;
    void flush() override;

private:
    void pass_on(Operation operation, bool is_dependent);
    void revoke() const;

    std::shared_ptr<Authority> authority_;
    std::string player_;
    Permissions permissions_;
    Sequence sequence_;
    mutable std::optional<PlayerRecord> remembered_;  ///< the latest that was read or written

    std::mutex mutex_;
    std::condition_variable has_results_;
    std::vector<std::shared_ptr<const EditResult>> results_;
    int listener_;

    std::stop_token stop_;
    std::stop_callback<std::function<void()>> on_stop_{stop_, [this] { revoke(); }};
};

}  // namespace fieldstone::edit
