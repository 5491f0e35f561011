#include "exchange/print/solid_spool.h"

#include <cerrno>

#include <fmt/format.h>

#include "base/text.h"

namespace fieldstone::exchange {

SolidSpool::SolidSpool(const ExportJob& job)
    : job_(job),
      name_(job.file),
      stream_(name_.path(), std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc) {
    check();
}

template <typename Value>
void SolidSpool::put(const std::vector<Value>& values) {
    const std::size_t count = values.size();
    stream_.write(reinterpret_cast<const char*>(&count), sizeof(count));
    stream_.write(reinterpret_cast<const char*>(values.data()), static_cast<std::streamsize>(count * sizeof(Value)));
    check();
}

template <typename Value>
void SolidSpool::get(std::vector<Value>& values) {
    std::size_t count = 0;
    stream_.read(reinterpret_cast<char*>(&count), sizeof(count));
    check();
    values.resize(count);
    stream_.read(reinterpret_cast<char*>(values.data()), static_cast<std::streamsize>(count * sizeof(Value)));
    check();
}

void SolidSpool::add(const SolidPart& part) {
    stream_.write(reinterpret_cast<const char*>(&part.shell_triangles), sizeof(part.shell_triangles));
    put(part.positions);
    put(part.indices);
    put(part.colours);
    put(part.components);
    ++parts_;
}

void SolidSpool::read(const SolidVisitor& visit) {
    stream_.seekg(0);
    SolidPart part;
    for (std::uint64_t i = 0; i < parts_; ++i) {
        job_.progress.require_not_cancelled();
        stream_.read(reinterpret_cast<char*>(&part.shell_triangles), sizeof(part.shell_triangles));
        get(part.positions);
        get(part.indices);
        get(part.colours);
        get(part.components);
        visit(part);
    }
}

void SolidSpool::check() const {
    if (!stream_) {
        throw Error(fmt::format("cannot write '{}': {}", printable(job_.file.string()),
                                std::generic_category().message(errno)));
    }
}

}  // namespace fieldstone::exchange
