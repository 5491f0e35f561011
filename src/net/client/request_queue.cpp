#include "net/client/request_queue.h"

#include "net/protocol/limits.h"

namespace fieldstone::net {

/// A server keeps operations in order, but runs a command beside them. So a command goes out only when all before it
/// are answered, and nothing follows it until it is answered too. Dependent operations stay below the server's limit,
/// past which it would not read a `Cancel`.
bool RequestQueue::is_turn_of(const Request& request) const {
    if (open_weight_ == 0) {
        return true;
    }
    const bool is_past_limit = request.place.is_dependent() && open_weight_ + request.weight >= limits::open_commands;
    return !request.is_command && !sent_.back().is_command && !is_past_limit;
}

std::optional<RequestQueue::Request> RequestQueue::take_to_send() {
    if (unsent_.empty() || !is_turn_of(unsent_.front())) {
        return std::nullopt;
    }
    Request next = std::move(unsent_.front());
    unsent_.pop_front();
    sent_.push_back({next.ticket, next.place, next.is_command, next.weight});
    open_weight_ += next.weight;
    return next;
}

void RequestQueue::answer(Ticket ticket, const CommandResult& result) {
    if (const auto found = std::ranges::find(sent_, ticket, &Sent::ticket); found != sent_.end()) {
        answer(*found, result);
    }
}

void RequestQueue::answer_all(const CommandResult& result) {
    std::ranges::for_each(sent_, [&](Sent& sent) { answer(sent, result); });
}

void RequestQueue::answer(Sent& sent, const CommandResult& result) {
    if (sent.result) {
        return;
    }
    sent.result = result;
    open_weight_ -= sent.weight;
    if (result.has_failed()) {
        sent.place.fail();
    }
}

std::optional<CommandResult> RequestQueue::take_result() {
    if (sent_.empty() || !sent_.front().result) {
        return std::nullopt;
    }
    std::optional<CommandResult> result = std::move(sent_.front().result);
    sent_.pop_front();
    return result;
}

}  // namespace fieldstone::net
