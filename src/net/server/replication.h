#pragma once

#include "edit/authority.h"
#include "net/server/connections.h"

namespace fieldstone::net {

/// Keeps the clients' copies of the world up to date: its blocks, its recipe with its files, and its clock. It belongs
/// to the loop's thread.
class Replication {
public:
    /// Both must outlive this. Throws `Error` if the recipe cannot be read.
    Replication(Connections& clients, edit::Authority& authority);

    /// The recipe that the clients have been told of.
    [[nodiscard]] const store::RecipeRecord& recipe() const { return recipe_; }

    /// The message that gives a new client the recipe's files; empty if there are none.
    [[nodiscard]] const std::string& encoded_assets() const { return encoded_assets_; }

    /// Adds the data that a client has left out, because the server has it.
    void fill_in(recipe::Assets& assets) const;

    /// Starts to tell a client of single blocks.
    void welcome(ClientConnection& client) const;

    /// Tells of a change, but holds single blocks back for `send_cells`. `author` is 0 for a player of this process.
    void publish(const edit::EditResult& change, ConnectionId author);
    void send_cells(ClientConnection& client) const;

    /// Reports the chunks in which single blocks were set out of the client's sight.
    void send_distant_changes(ClientConnection& client);

    void tick(std::uint64_t ticks);

private:
    void share_assets(const recipe::Assets& assets);
    void encode_assets(const recipe::Assets& assets);
    void share_clock();
    void send_changes(ClientConnection& client, const std::string& encoded) const;

    Connections& clients_;
    edit::Authority& authority_;
    store::RecipeRecord recipe_;
    recipe::Assets earlier_assets_;  ///< which an admin who has yet to hear of the change may refer to
    std::string encoded_assets_;
    BlockLog blocks_;
};

}  // namespace fieldstone::net
