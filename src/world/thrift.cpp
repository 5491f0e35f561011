#include "world/thrift.h"

#include <algorithm>
#include <cmath>

#include "world/detail_range.h"

namespace fieldstone::world {
namespace {

/// Each cut about halves the memory.
constexpr double detail_kept = 0.75;
constexpr double least_detail = DetailRange::least_detail;
constexpr int least_view = 32;

}  // namespace

Thrift::Allowance Thrift::allow(Allowance wanted) const {
    for (int cut = 0; cut < cuts_; ++cut) {
        if (wanted.detail > least_detail) {
            wanted.detail = std::max(wanted.detail * detail_kept, least_detail);
        } else {
            wanted.view = std::min(wanted.view, std::max(wanted.view / 2, least_view));
        }
    }
    return wanted;
}

bool Thrift::note(Allowance wanted, std::size_t used_bytes, std::size_t budget_bytes, double progress) {
    const Allowance before = allow(wanted);
    const double load = static_cast<double>(used_bytes) / static_cast<double>(budget_bytes);
    const int cuts_before = cuts_;
    const double load_when_made = load / std::max(progress, 0.001);
    if (load > 1 || (load > 0.25 && load_when_made > 4)) {
        cuts_ += std::clamp(static_cast<int>(std::log2(load_when_made)), 1, 5);
        fewest_cuts_ = cuts_before + 1;
    } else if (progress >= 1 && load < 0.4 && cuts_ > fewest_cuts_) {
        --cuts_;
    }
    cuts_ = allow(wanted) == before && cuts_ > cuts_before ? cuts_before : cuts_;
    return allow(wanted) != before;
}

}  // namespace fieldstone::world
