#include "formula/syntax/plain_notation.h"

#include <algorithm>
#include <array>
#include <optional>

#include "base/lookup.h"
#include "base/utf8.h"

namespace fieldstone::formula {
namespace {

// clang-format off
constexpr auto keyboard_spellings = std::to_array<std::pair<char32_t, std::string_view>>({
    {U'−', "-"}, {U'–', "-"}, {U'—', "-"}, {U'‐', "-"}, {U'‑', "-"},
    {U'·', "*"}, {U'⋅', "*"}, {U'×', "*"}, {U'∗', "*"}, {U'∙', "*"}, {U'•', "*"},
    {U'÷', "/"}, {U'⁄', "/"}, {U'∕', "/"}, {U'∣', "|"}, {U'≔', "="},
    {U'≤', "<="}, {U'⩽', "<="}, {U'≦', "<="}, {U'≥', ">="}, {U'⩾', ">="}, {U'≧', ">="}, {U'≠', "!="},
    {U'∧', "\\land "}, {U'∨', "\\lor "}, {U'¬', "\\neg "},
    {U'⌊', "\\lfloor "}, {U'⌋', "\\rfloor "}, {U'⌈', "\\lceil "}, {U'⌉', "\\rceil "},
    {U'∛', "√[3]"}, {U'∜', "√[4]"}, {U'ℎ', "h"}, {U'ℯ', "e"}, {U'ⅇ', "e"}, {U'𝜋', "π"},
    {U'½', "\\frac{1}{2}"}, {U'⅓', "\\frac{1}{3}"}, {U'⅔', "\\frac{2}{3}"}, {U'¼', "\\frac{1}{4}"},
    {U'¾', "\\frac{3}{4}"}, {U'⅕', "\\frac{1}{5}"}, {U'⅖', "\\frac{2}{5}"}, {U'⅗', "\\frac{3}{5}"},
    {U'⅘', "\\frac{4}{5}"}, {U'⅙', "\\frac{1}{6}"}, {U'⅚', "\\frac{5}{6}"}, {U'⅐', "\\frac{1}{7}"},
    {U'⅛', "\\frac{1}{8}"}, {U'⅜', "\\frac{3}{8}"}, {U'⅝', "\\frac{5}{8}"}, {U'⅞', "\\frac{7}{8}"},
    {U'⅑', "\\frac{1}{9}"}, {U'⅒', "\\frac{1}{10}"},
});
// clang-format on

/// Characters that are written above or below the line, and the same on the line.
struct Script {
    std::u32string_view shifted;
    std::string_view plain;
    std::string_view opener;
};

constexpr std::array scripts{
    Script{U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᐟ˙ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", "0123456789+-()/.abcdefghijklmnoprstuvwxyz", "^{"},
    Script{U"₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", "0123456789aehijklmnoprstuvx", "_{"},
};

bool is_between(char32_t code, char32_t first, char32_t last) {
    return code >= first && code <= last;
}

/// Web pages put invisible operators and spaces of many widths between the parts of a formula.
bool is_blank(char32_t code) {
    return code == 0xa0 || is_between(code, 0x2000, 0x200d) || code == 0x202f || is_between(code, 0x205f, 0x2064) ||
           code == 0x3000 || code == 0xfeff;
}

std::optional<std::string> spelling_of(char32_t code, const Source& source) {
    constexpr char32_t first_styled_letter = 0x1d400;  // 13 styles, such as italic, of A to Z and then a to z
    constexpr char32_t full_width_shift = U'！' - U'!';
    if (source.is_version_1() && (code == U'²' || code == U'³')) {
        return code == U'²' ? "\\squared " : "\\cubed ";
    }
    if (const auto* const found = find_row(keyboard_spellings, code, &std::pair<char32_t, std::string_view>::first)) {
        return std::string(found->second);
    }
    if (is_between(code, first_styled_letter, first_styled_letter + 13 * 52 - 1)) {
        const char32_t letter = (code - first_styled_letter) % 52;
        return encode_utf8(letter < 26 ? U'A' + letter : U'a' + letter - 26);
    }
    if (const std::size_t variant = std::u32string_view(U"ϕϵϑ").find(code);
        variant != std::u32string_view::npos && !source.is_version_1()) {
        return encode_utf8(std::u32string_view(U"φεθ")[variant]);
    }
    if (is_between(code, U'！', U'～') && !source.is_version_1()) {
        return encode_utf8(code - full_width_shift);
    }
    return is_blank(code) ? std::optional<std::string>(" ") : std::nullopt;
}

/// In version 1, some raised letters can be part of a name.
const Script* script_of(char32_t code, const Source& source) {
    const auto has_it = [&](const Script& script) { return script.shifted.find(code) != std::u32string_view::npos; };
    return code < 0x80 || source.is_version_1() ? nullptr : find_row(scripts, true, has_it);
}

}  // namespace

PlainNotation plain_notation_of(Source source) {
    PlainNotation plain;
    std::string_view rest = source.text;
    std::uint32_t offset = 0;
    const auto append = [&](std::string_view text) {
        plain.text += text;
        plain.offsets.resize(plain.text.size(), offset);
    };
    const Script* open_script = nullptr;
    while (true) {
        offset = static_cast<std::uint32_t>(source.text.size() - rest.size());
        const Utf8Character character = take_character(rest);
        const char32_t code = character.code_point.value_or(0);
        if (const Script* const script = script_of(code, source); script != open_script) {
            append(open_script != nullptr ? "}" : "");
            append(script != nullptr ? script->opener : "");
            open_script = script;
        }
        if (character.bytes.empty()) {
            plain.offsets.push_back(offset);
            return plain;
        }
        if (open_script != nullptr) {
            append(open_script->plain.substr(open_script->shifted.find(code), 1));
        } else if (const std::optional<std::string> spelling = code < 0x80 ? std::nullopt : spelling_of(code, source)) {
            append(*spelling);
        } else {
            append(character.bytes);
        }
    }
}

}  // namespace fieldstone::formula
