#include "store/compression.h"

#include <memory>

#include <fmt/core.h>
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

}  // namespace

std::string compress(std::string_view bytes) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    frame.resize(checked(ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size())));
    frame.shrink_to_fit();
    return frame;
}

std::string decompress(std::string_view frame, std::size_t most) {
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());  // huge if there is none
    if (size > most) {
        throw Error("it is not a zstd frame of a possible size");
    }
    std::string bytes(size, '\0');
    bytes.resize(checked(ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), frame.data(), frame.size())));
    return bytes;
}

}  // namespace fieldstone::store
