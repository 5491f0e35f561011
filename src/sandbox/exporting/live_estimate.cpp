#include "sandbox/exporting/live_estimate.h"

#include "base/process.h"
#include "jobs/scheduler.h"

namespace fieldstone::sandbox {
namespace {

/// With no threads a job holds up the next frame, so it ends with the first sample that passes this time.
constexpr double estimate_slice_seconds = 0.01;

std::optional<exchange::ExportEstimate> sample_for_a_while(exchange::ExportEstimator& estimator) {
    const double end = seconds_since_start() + estimate_slice_seconds;
    std::optional<exchange::ExportEstimate> estimate = estimator.step();
    while (!estimate && (jobs::has_threads() || seconds_since_start() < end)) {
        estimate = estimator.step();
    }
    return estimate;
}

}  // namespace

void LiveEstimate::start(Region region, const std::string& name, const ExportOptions& options) {
    stop();
    wanted_ = std::make_shared<exchange::ExportEstimator>(std::move(region), name, options);
}

void LiveEstimate::stop() {
    if (wanted_) {
        wanted_->cancel();
    }
    wanted_.reset();
    result_.reset();
}

void LiveEstimate::update() {
    const bool is_current = wanted_ && running_ == wanted_;
    try {
        if (const auto sampled = sampling_.take(); sampled && is_current) {
            result_ = *sampled;
        }
    } catch (const std::exception& error) {
        if (is_current) {
            stop();
            throw Error(error.what());
        }
    }
    if (!sampling_.is_busy()) {
        running_ = result_ ? nullptr : wanted_;
        if (running_) {
            sampling_.start([estimator = running_](const std::stop_token&) { return sample_for_a_while(*estimator); });
        }
    }
}

}  // namespace fieldstone::sandbox
