#pragma once

#include <memory>

namespace fieldstone::render {

/// A core context that shows no window, and is current while this lives. A driver gives the newest version that is
/// compatible with 3.3.
class HeadlessContext {
public:
    /// Throws `Error` with what to do.
    HeadlessContext();
    ~HeadlessContext();

    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

}  // namespace fieldstone::render
