#include "store/compression.h"

#include <mutex>
#include <vector>

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include "fieldstone/error.h"

namespace fieldstone::store {
namespace {

std::size_t checked(std::size_t result) {
    if (ZSTD_isError(result) != 0) {
        throw Error(fmt::format("zstd says '{}'", ZSTD_getErrorName(result)));
    }
    return result;
}

/// Contexts are costly to make, so they are kept. They are not in a `thread_local`, because MinGW destroys such
/// variables after freeing them.
template <typename Context, auto Create, auto Free>
class Borrowed {
public:
    Borrowed() {
        const std::lock_guard lock(spares().mutex);
        if (std::vector<Context*>& kept = spares().kept; !kept.empty()) {
            context_ = kept.back();
            kept.pop_back();
        }
        context_ = context_ != nullptr ? context_ : Create();
        if (context_ == nullptr) {
            throw std::bad_alloc();
        }
    }

    ~Borrowed() {
        const std::lock_guard lock(spares().mutex);
        spares().kept.size() < most_kept ? spares().kept.push_back(context_) : void(Free(context_));
    }

    Borrowed(const Borrowed&) = delete;
    Borrowed& operator=(const Borrowed&) = delete;

    [[nodiscard]] Context* get() const { return context_; }

private:
    static constexpr std::size_t most_kept = 64;

    struct Spares {
        Spares() { kept.reserve(most_kept); }  // so that a destructor never allocates

        std::mutex mutex;
        std::vector<Context*> kept;
    };

    /// The pool is never destroyed, since a save may be closed after `main`.
    static Spares& spares() {
        static auto* const all = new Spares;
        return *all;
    }

    Context* context_ = nullptr;
};

}  // namespace

std::string compress(std::string_view bytes, int level) {
    const Borrowed<ZSTD_CCtx, ZSTD_createCCtx, ZSTD_freeCCtx> context;
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    frame.resize(checked(ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size())));
    frame.shrink_to_fit();
    return frame;
}

std::string decompress(std::string_view frame, std::size_t most) {
    const Borrowed<ZSTD_DCtx, ZSTD_createDCtx, ZSTD_freeDCtx> context;
    const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());  // huge if the frame states no size
    if (size > most) {
        throw Error("it is not a zstd frame of a possible size");
    }
    std::string bytes(static_cast<std::size_t>(size), '\0');
    bytes.resize(checked(ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), frame.data(), frame.size())));
    return bytes;
}

std::uint64_t decompressed_size(std::string_view frame) {
    const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    return size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR ? 0 : size;
}

std::int64_t crc_of(std::string_view bytes, std::int64_t earlier) {
    const auto* const data = reinterpret_cast<const Bytef*>(bytes.empty() ? "" : bytes.data());
    return static_cast<std::int64_t>(crc32_z(static_cast<uLong>(earlier), data, bytes.size()));
}

}  // namespace fieldstone::store
