#include "formats/mesh/glb_file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/little_endian.h"
#include "base/text.h"

namespace fieldstone::formats {
namespace {

std::string glb_word(std::uint64_t number) {
    std::string bytes;
    put_little(bytes, static_cast<std::uint32_t>(number));
    return bytes;
}

}  // namespace

GlbFile::GlbFile(std::filesystem::path path) : path_(std::move(path)), file_(path_), spool_name_(path_) {
    spool_.open(spool_name_.path(), std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc);
    check_spool();
}

std::size_t GlbFile::add(const char* list, const nlohmann::json& entry) {
    return add_text(list, entry.dump());
}

std::size_t GlbFile::add_text(const char* list, std::string_view entry) {
    List& entries = lists_[list];
    entries.text += entries.size > 0 ? "," : "";
    entries.text += entry;
    return entries.size++;
}

std::size_t GlbFile::add_view(std::string_view bytes, nlohmann::json view) {
    view.update({{"buffer", 0}, {"byteOffset", spooled_}, {"byteLength", bytes.size()}});
    const std::string padding(-bytes.size() % 4, '\0');
    spool_ << bytes << padding;
    check_spool();
    spooled_ += bytes.size() + padding.size();
    if (spooled_ > glb_format.most_bytes) {
        glb_format.refuse_size();
    }
    return add("bufferViews", view);
}

void GlbFile::finish() {
    add("buffers", {{"byteLength", spooled_}});
    std::string text = R"({"asset":{"generator":"Fieldstone","version":"2.0"},"scene":0)";
    for (const auto& [name, list] : lists_) {
        text += fmt::format(R"(,"{}":[{}])", name, list.text);
    }
    text += '}';
    text.append(-text.size() % 4, ' ');

    constexpr std::size_t bytes_of_headers = 12 + 8 + 8;
    const std::uint64_t total = bytes_of_headers + text.size() + spooled_;
    if (total > glb_format.most_bytes) {
        glb_format.refuse_size();
    }
    file_.write("glTF" + glb_word(2) + glb_word(total) + glb_word(text.size()) + "JSON");
    file_.write(text);
    file_.write(glb_word(spooled_) + "BIN" + '\0');
    copy_spool();
    file_.finish();
}

void GlbFile::check_spool() const {
    if (!spool_) {
        throw Error(
            fmt::format("cannot write '{}': {}", printable(path_.string()), std::generic_category().message(errno)));
    }
}

void GlbFile::copy_spool() {
    std::string bytes;
    spool_.seekg(0);
    for (std::uint64_t left = spooled_; left > 0; left -= bytes.size()) {
        bytes.resize(static_cast<std::size_t>(std::min<std::uint64_t>(left, 1 << 20)));
        spool_.read(bytes.data(), std::ssize(bytes));
        check_spool();
        file_.write(bytes);
    }
}

}  // namespace fieldstone::formats
