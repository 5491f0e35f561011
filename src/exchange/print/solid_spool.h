#pragma once

#include <fstream>

#include "base/files/draft_file.h"
#include "exchange/print/solid.h"

namespace fieldstone::exchange {

/// A solid's parts in a hidden file beside the export, where they wait to be measured and written. Every method throws
/// `Error` with the cause.
class SolidSpool {
public:
    /// About the least that a triangle takes here.
    static constexpr std::uint64_t triangle_bytes = 22;

    /// The job must outlive the spool.
    explicit SolidSpool(const ExportJob& job);

    void add(const SolidPart& part);

    /// Visits the parts in order, unless the job is cancelled. None may be added afterwards.
    void read(const SolidVisitor& visit);

private:
    template <typename Value>
    void put(const std::vector<Value>& values);
    template <typename Value>
    void get(std::vector<Value>& values);
    void check() const;

    const ExportJob& job_;
    DraftFile name_;
    std::fstream stream_;
    std::uint64_t parts_ = 0;
};

}  // namespace fieldstone::exchange
