#pragma once

// Tells the files of Minecraft's Bedrock Edition, which are not read, so that they can be refused by name.

#include <filesystem>
#include <string_view>

namespace fieldstone::formats {

/// Throws `Error`, saying what they are, for the bytes of such a file. The start of a long file is enough.
void refuse_if_bedrock_file(std::string_view bytes);

/// Likewise for a world's folder.
void refuse_if_bedrock_folder(const std::filesystem::path& folder);

}  // namespace fieldstone::formats
