#pragma once

#include <vector>

#include "mesh/quad.h"

namespace fieldstone::mesh {

/// Appends to a vector of quads with no check for each, and writes over its old quads instead of clearing them first.
/// The vector has its right size again when the list is destroyed.
class QuadList {
public:
    /// The first `kept` quads stay.
    explicit QuadList(std::vector<Quad>& quads, std::size_t kept = 0) : quads_(quads), size_(kept) {}
    ~QuadList() { quads_.resize(size_); }

    QuadList(const QuadList&) = delete;
    QuadList& operator=(const QuadList&) = delete;

    /// Returns the end of the list, after which `most` quads may be written.
    [[nodiscard]] Quad* make_room(std::size_t most) {
        if (size_ + most > quads_.size()) {
            quads_.resize(size_ + most);
        }
        return quads_.data() + size_;
    }

    /// Takes in the quads that were written up to `end`.
    void extend_to(const Quad* end) { size_ = end - quads_.data(); }

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(size_); }

private:
    std::vector<Quad>& quads_;
    std::size_t size_;
};

}  // namespace fieldstone::mesh
