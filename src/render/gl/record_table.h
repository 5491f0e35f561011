#pragma once

#include <span>

#include "render/gl/shader_program.h"

namespace fieldstone::render {

/// An array of records on the device, each of four 32-bit words. Shaders read it with `record_at` of records.glsl.
class RecordTable {
public:
    static constexpr std::size_t record_bytes = 16;

    virtual ~RecordTable() = default;

    /// The most that the driver can address, whatever memory the device has.
    [[nodiscard]] virtual std::uint32_t most_records() const = 0;

    /// Makes room for some records in all, and keeps those that there are. Returns false, and changes nothing, if the
    /// device has no memory for them.
    [[nodiscard]] virtual bool grow_to(std::uint32_t records) = 0;

    /// Writes whole records from the index `first` on, after the draws so far have read what was there.
    virtual void upload(std::uint32_t first, std::span<const std::byte> bytes) = 0;

    /// Reads whole records from the index `first` on. This waits for a graphics card, and WebGL cannot do it.
    virtual void read(std::uint32_t first, std::span<std::byte> bytes) const = 0;

    virtual void bind(Unit unit) const = 0;
    [[nodiscard]] virtual const Texture& texture() const = 0;
};

}  // namespace fieldstone::render
