#pragma once

// The pictures and models that a recipe uses. They travel with it, into saves and over the network.

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <typeindex>

namespace fieldstone::formula {
class Picture;
enum class PictureUse : std::uint8_t;
}  // namespace fieldstone::formula

namespace fieldstone::formats {
struct Elevation;
}

namespace fieldstone::recipe {

// The limits on all the files of one recipe together.
inline constexpr std::size_t most_assets = 32;
inline constexpr std::size_t most_asset_bytes = std::size_t{33} << 20;

inline constexpr std::size_t longest_asset_name = 1024;

/// The bytes of a file, decoded once, when first asked for. Any thread may use it.
class AssetData {
public:
    explicit AssetData(std::string bytes) : bytes_(std::move(bytes)) {}

    [[nodiscard]] const std::string& bytes() const { return bytes_; }

    /// The result of `decode(bytes())`, which is kept for later calls that ask for the same type and `variant`.
    template <class Decoded, class Decode>
    [[nodiscard]] std::shared_ptr<const Decoded> decoded(const Decode& decode, std::string variant = {}) const {
        const std::lock_guard lock(mutex_);
        std::shared_ptr<const void>& kept = decoded_[{typeid(Decoded), std::move(variant)}];
        if (!kept) {
            kept = std::make_shared<const Decoded>(decode(bytes_));
        }
        return std::static_pointer_cast<const Decoded>(kept);
    }

    /// The file as a picture. Its name tells a format that has no header, and the latitude of an .hgt.
    /// Throws `Error` with the cause, such as "it is cut off".
    [[nodiscard]] std::shared_ptr<const formula::Picture> picture(std::string_view name, formula::PictureUse use) const;

    /// A text that is equal for two names and uses if `picture` decodes the file only once for both.
    [[nodiscard]] std::string picture_variant(std::string_view name, formula::PictureUse use) const;

    /// Keeps heights that have been read from these bytes under this name, so that `picture` need not read them again.
    void keep_elevation(std::string_view name, formats::Elevation land) const;

private:
    const std::string bytes_;
    mutable std::mutex mutex_;
    mutable std::map<std::pair<std::type_index, std::string>, std::shared_ptr<const void>> decoded_;
};

/// A file's content. Copies share it, and two are equal if their digests are.
struct Asset {
    std::uint64_t digest = 0;
    std::shared_ptr<const AssetData> data;  ///< null where a record or a message has left it out

    [[nodiscard]] static Asset of(std::string bytes);

    friend bool operator==(const Asset& a, const Asset& b) { return a.digest == b.digest; }
};

/// A recipe's files, by the names that its text gives them.
struct Assets : std::map<std::string, Asset, std::less<>> {
    /// The data of any file that has a digest, or null.
    [[nodiscard]] std::shared_ptr<const AssetData> data_of(std::uint64_t digest) const;

    /// The same files, without the data that `known` has too.
    [[nodiscard]] Assets leaving_out(const Assets& known) const;

    /// Takes the data that was left out from `known`, wherever `known` has that data.
    void fill_in(const Assets& known);

    /// The size of the data that was not left out.
    [[nodiscard]] std::size_t bytes() const;
};

}  // namespace fieldstone::recipe
