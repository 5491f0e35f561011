#pragma once

#include "net/server/connections.h"
#include "store/save.h"

namespace fieldstone::net {

/// What players see and hear of each other: who is here, where they are, and chat. It belongs to the loop's thread.
class Presence {
public:
    /// Both must outlive this.
    Presence(Connections& clients, store::Save& save) : clients_(clients), save_(save) {}

    void handle(ClientConnection& client, const Leave& leave);
    static void handle(ClientConnection& client, const Ping& ping);
    static void handle(ClientConnection& client, const Move& move);
    void handle(ClientConnection& client, const Say& say);
    void handle(ClientConnection& client, const Remember& remember);
    void handle(ClientConnection& client, const MarkedPlaces& places);

    /// Tells a new client who is here, and the others of the new player.
    void introduce(ClientConnection& client);

    /// Sends each player the poses of those within sight, or in a crowd, often only those of the nearest.
    void share_poses(std::uint64_t ticks);

private:
    Connections& clients_;
    store::Save& save_;
};

}  // namespace fieldstone::net
