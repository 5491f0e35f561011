#pragma once

#include <stop_token>
#include <utility>

namespace fieldstone::edit {

/// One sender's latest operation, with the *dependent* operations that have followed it. A dependent operation is
/// carried out only if the one before it has succeeded, so a sender need not wait for that answer.
class Sequence {
public:
    /// One operation's part in a sequence. Any thread may use it.
    class Place {
    public:
        /// The place of an operation that is in no sequence.
        Place() = default;

        [[nodiscard]] bool is_dependent() const { return is_dependent_; }

        /// Whether the operation must be answered as cancelled, instead of being carried out.
        [[nodiscard]] bool is_skipped() const {
            return is_dependent_ && (stopped_.stop_requested() || cancelled_.stop_requested());
        }

        /// Notes that the operation has failed.
        void fail() const { std::stop_source(stopped_).request_stop(); }

    private:
        friend class Sequence;

        std::stop_source stopped_{std::nostopstate};
        std::stop_token cancelled_;
        bool is_dependent_ = false;
    };

    /// The place of the sender's next operation. One that is not dependent begins the sequence anew.
    [[nodiscard]] Place next(bool is_dependent) {
        if (!is_dependent) {
            stopped_ = {};
        }
        Place place;
        place.stopped_ = stopped_;
        place.cancelled_ = cancelled_.get_token();
        place.is_dependent_ = is_dependent;
        return place;
    }

    /// Has the dependent operations skipped that have not begun, also those of the sender's earlier sequences.
    void stop() {
        stopped_.request_stop();
        std::exchange(cancelled_, {}).request_stop();
    }

private:
    std::stop_source stopped_;    ///< for the latest sequence
    std::stop_source cancelled_;  ///< for all operations since the last `stop`
};

}  // namespace fieldstone::edit
