#pragma once

#include <deque>

#include "edit/sequence.h"
#include "net/protocol/messages.h"

namespace fieldstone::net {

/// A client's operations, and its commands that may build, from when they are submitted until their results are taken.
/// It decides when each is sent, and gives the results in order.
class RequestQueue {
public:
    struct Request {
        Ticket ticket = 0;
        edit::Sequence::Place place;
        bool is_command = false;
        double weight = 1;    ///< in the server's limit on open commands
        std::string bytes;    ///< its messages
        std::string refusal;  ///< why it must not be sent; it fails in its turn
    };

    void add(Request request) { unsent_.push_back(std::move(request)); }

    /// The next request, if its turn has come. From now on it awaits an `answer`.
    [[nodiscard]] std::optional<Request> take_to_send();

    /// Does nothing for a ticket that awaits no answer.
    void answer(Ticket ticket, const CommandResult& result);

    /// Answers all the requests that await that.
    void answer_all(const CommandResult& result);

    /// The result of the oldest request, once it has one.
    [[nodiscard]] std::optional<CommandResult> take_result();

private:
    struct Sent {
        Ticket ticket = 0;
        edit::Sequence::Place place;
        bool is_command = false;
        double weight = 1;
        std::optional<CommandResult> result;  ///< which waits for those before it
    };

    [[nodiscard]] bool is_turn_of(const Request& request) const;
    void answer(Sent& sent, const CommandResult& result);

    std::deque<Request> unsent_;
    std::deque<Sent> sent_;
    double open_weight_ = 0;  ///< of the requests that await an answer
};

}  // namespace fieldstone::net
