#pragma once

#include "edit/authority.h"
#include "jobs/serial_queue.h"
#include "net/server/connections.h"

namespace fieldstone::net {

/// Answers what clients ask of the save. The loop's thread calls it, and jobs do the reading.
class SaveReader {
public:
    /// Both must outlive this.
    SaveReader(Connections& clients, const edit::Authority& authority)
        : clients_(clients), save_(*authority.save()), simd_(authority.options().simd) {}

    void handle(ClientConnection& client, const FetchColumn& fetch);
    void handle(ClientConnection& client, const FetchSummaries& fetch);
    void handle(ClientConnection& client, const FetchClipboard& fetch);

    /// Lists the edited columns for a client that has just been welcomed with this recipe, and ends with `Ready`.
    void send_overview(ClientConnection& client, const store::RecipeRecord& recipe);

private:
    /// `read` runs in the queue, and gives encoded messages. It counts as `weight` of the client's open reads.
    void read_for(ClientConnection& client, jobs::SerialQueue& queue, std::function<std::string()> read,
                  int weight = 1);

    Connections& clients_;
    const store::Save& save_;
    std::string simd_;
    std::optional<std::pair<store::RecipeRecord, std::vector<std::uint64_t>>> probed_;  ///< only `overviews_` uses it
    jobs::SerialQueue overviews_;
    jobs::SerialQueue fetches_;
};

}  // namespace fieldstone::net
