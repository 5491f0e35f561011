#include "formats/elevation/tiff_input.h"

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstring>

#include <fmt/format.h>

#include "base/text.h"
#include "fieldstone/error.h"

namespace fieldstone::formats {
namespace {

/// No sound file within our limits makes libtiff ask for more at once.
constexpr tmsize_t largest_tiff_allocation = tmsize_t{1} << 27;

int keep_tiff_fault(TIFF* /*tiff*/, void* fault, const char* /*function*/, const char* format, va_list arguments) {
    std::array<char, 200> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    *static_cast<std::string*>(fault) = text.data();
    return 1;
}

}  // namespace

TiffInput::TiffInput(std::string_view bytes) : bytes_(bytes) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), largest_tiff_allocation);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_tiff_fault, &fault_);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    const auto write = [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; };
    const auto close = [](thandle_t) { return 0; };
    const auto size = [](thandle_t input) { return toff_t{static_cast<TiffInput*>(input)->bytes_.size()}; };
    tiff_.reset(TIFFClientOpenExt("TIFF", "rm", this, read, write, seek, close, size, nullptr, nullptr, options.get()));
    if (!tiff_) {
        fail();
    }
}

std::string_view TiffInput::text(std::uint32_t tag) const {
    const std::span<const char> letters = list<char>(tag, TIFF_ASCII);
    return {letters.begin(), std::ranges::find(letters, '\0')};
}

void TiffInput::fail() const {
    if (has_read_past_end_) {
        throw Error("it is cut off");
    }
    throw Error(fault_.empty() ? "it is damaged" : fmt::format("it is damaged: {}", printable(fault_)));
}

/// How libtiff hands a tag over depends on whether it, or another library of the program, has declared that tag.
TiffInput::Field TiffInput::field(std::uint32_t tag, TIFFDataType type) const {
    const TIFFField* const declared = TIFFFindField(handle(), tag, TIFF_ANY);
    if (declared == nullptr || TIFFFieldDataType(declared) != type) {
        return {};
    }
    const void* data = nullptr;
    const auto with_count = [&](auto count) {
        return TIFFGetField(handle(), tag, &count, &data) != 0 && data != nullptr ? Field{data, count} : Field{};
    };
    if (TIFFFieldPassCount(declared) != 0) {
        return TIFFFieldReadCount(declared) == TIFF_VARIABLE2 ? with_count(std::uint32_t{})
                                                              : with_count(std::uint16_t{});
    }
    const bool has_text = type == TIFF_ASCII && TIFFGetField(handle(), tag, &data) != 0 && data != nullptr;
    return has_text ? Field{data, std::strlen(static_cast<const char*>(data))} : Field{};
}

tmsize_t TiffInput::read(thandle_t input, void* out, tmsize_t count) {
    TiffInput& self = *static_cast<TiffInput*>(input);
    const auto start = static_cast<std::size_t>(std::min<std::uint64_t>(self.position_, self.bytes_.size()));
    const auto copied = static_cast<tmsize_t>(self.bytes_.copy(static_cast<char*>(out), count, start));
    self.position_ += copied;
    self.has_read_past_end_ = self.has_read_past_end_ || copied < count;
    return copied;
}

toff_t TiffInput::seek(thandle_t input, toff_t offset, int whence) {
    TiffInput& self = *static_cast<TiffInput*>(input);
    self.position_ = offset + (whence == SEEK_CUR ? self.position_ : whence == SEEK_END ? self.bytes_.size() : 0);
    return self.position_;
}

}  // namespace fieldstone::formats
