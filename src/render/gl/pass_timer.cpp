#include "render/gl/pass_timer.h"

#include <algorithm>

#include "base/process.h"

namespace fieldstone::render {
namespace {

GLuint query_value(const TimerQuery& query, GLenum parameter) {
    GLuint answer = 0;
    glGetQueryObjectuiv(query.name(), parameter, &answer);
    return answer;
}

/// A timer query that ends even if the pass throws.
struct RunningQuery {
    explicit RunningQuery(const TimerQuery& query) { glBeginQuery(GL_TIME_ELAPSED, query.name()); }
    ~RunningQuery() { glEndQuery(GL_TIME_ELAPSED); }

    RunningQuery(const RunningQuery&) = delete;
    RunningQuery& operator=(const RunningQuery&) = delete;
};

}  // namespace

void PassTimer::time(const std::string& name, const std::function<void()>& draw) {
    Timing& timing = current_.emplace_back(Timing{{name}});
    if (is_software_) {
        glFinish();
        const double start = seconds_since_start();
        draw();
        glFinish();
        timing.time.milliseconds = 1000 * (seconds_since_start() - start);
    } else {
        const RunningQuery running(timing.query.emplace());
        draw();
    }
}

void PassTimer::end_frame(FrameStats& stats) {
    stats.blocking_reads += is_software_ ? 2 * current_.size() : 0;
    pending_.push_back(std::exchange(current_, {}));
    const auto is_known = [](const Timing& timing) {
        return !timing.query || query_value(*timing.query, GL_QUERY_RESULT_AVAILABLE) != 0;
    };
    for (; !pending_.empty() && std::ranges::all_of(pending_.front(), is_known); pending_.pop_front()) {
        latest_.clear();
        for (const auto& [time, query] : pending_.front()) {
            const auto same = std::ranges::find(latest_, time.name, &PassTime::name);
            PassTime& sum = same == latest_.end() ? latest_.emplace_back(PassTime{time.name}) : *same;
            sum.milliseconds +=
                query ? 1e-6 * static_cast<double>(query_value(*query, GL_QUERY_RESULT)) : time.milliseconds;
        }
    }
    stats.passes = latest_;
}

}  // namespace fieldstone::render
