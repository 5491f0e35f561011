#include "formats/minecraft/contents/tag_tree.h"

#include <algorithm>

namespace fieldstone::formats {
namespace {

bool is_integer_tag(NbtType type) {
    return type >= NbtType::int8 && type <= NbtType::int64;
}

TagTree read_tag_tree(const Nbt& tag, int depth, int& count) {
    if (depth > TagTree::deepest || ++count > TagTree::most_tags || tag.payload().size() > TagTree::most_bytes) {
        throw Error("its tags are too many, too deep or too large");
    }
    TagTree tree{tag.type(), std::string(tag.name())};
    if (tag.type() == NbtType::list || tag.type() == NbtType::compound) {
        tree.bytes = tag.payload().substr(0, tag.type() == NbtType::list ? 1 : 0);
        tag.for_each_child([&](const Nbt& child) { tree.children.push_back(read_tag_tree(child, depth + 1, count)); });
    } else {
        tree.bytes = tag.type() == NbtType::string ? tag.content(NbtType::string) : tag.payload();
    }
    return tree;
}

void put_tag_text(std::string_view text, ByteWriter& out) {
    if (text.size() > UINT16_MAX) {
        throw Error("a text is too long for Minecraft's files");
    }
    out.put(static_cast<std::uint16_t>(text.size()));
    out.put_all<char>(text);
}

void put_tag_tree(const TagTree& tree, ByteWriter& out);

void put_named_tag(const TagTree& tree, std::string_view name, ByteWriter& out) {
    out.put(static_cast<std::uint8_t>(tree.type));
    put_tag_text(name, out);
    put_tag_tree(tree, out);
}

void put_tag_list(const TagTree& list, ByteWriter& out) {
    const NbtType first = list.children.empty() ? static_cast<NbtType>(list.bytes.at(0)) : list.children[0].type;
    const bool is_mixed = std::ranges::any_of(list.children, [&](const TagTree& it) { return it.type != first; });
    out.put(static_cast<std::uint8_t>(is_mixed ? NbtType::compound : first));
    out.put(static_cast<std::uint32_t>(list.children.size()));
    for (const TagTree& element : list.children) {
        if (is_mixed && element.type != NbtType::compound) {
            put_named_tag(element, "", out);
            out.put(static_cast<std::uint8_t>(NbtType::end));
        } else {
            put_tag_tree(element, out);
        }
    }
}

void put_tag_tree(const TagTree& tree, ByteWriter& out) {
    if (tree.type == NbtType::string) {
        put_tag_text(tree.bytes, out);
    } else if (tree.type == NbtType::list) {
        put_tag_list(tree, out);
    } else if (tree.type == NbtType::compound) {
        for (const TagTree& child : tree.children) {
            put_named_tag(child, child.name, out);
        }
        out.put(static_cast<std::uint8_t>(NbtType::end));
    } else {
        out.put_all<char>(tree.bytes);
    }
}

}  // namespace

TagTree TagTree::of(const Nbt& tag) {
    int count = 0;
    return read_tag_tree(tag, 0, count);
}

TagTree TagTree::of_integer(std::int64_t value, NbtType type) {
    ByteWriter out;
    out.put(value);
    const std::size_t width = std::size_t{1} << (static_cast<int>(type) - static_cast<int>(NbtType::int8));
    return {type, "", out.bytes().substr(sizeof value - width)};
}

TagTree TagTree::of_float(float value) {
    return {NbtType::float32, "", of_integer(std::bit_cast<std::int32_t>(value)).bytes};
}

TagTree TagTree::of_ints(std::span<const std::int32_t> values) {
    ByteWriter out;
    out.put(static_cast<std::uint32_t>(values.size()));
    out.put_all(values);
    return {NbtType::int32s, "", out.bytes()};
}

TagTree TagTree::of_list(std::vector<TagTree> elements) {
    return {NbtType::list, "", std::string(1, '\0'), std::move(elements)};
}

TagTree TagTree::wrapped_as(std::string_view key) && {
    TagTree parent;
    parent.set(key, std::move(*this));
    return parent;
}

std::string TagTree::payload() const {
    ByteWriter out;
    put_tag_tree(*this, out);
    return out.bytes();
}

TagTree* TagTree::find(std::string_view key) {
    const auto found = std::ranges::find(children, key, &TagTree::name);
    return type != NbtType::compound || found == children.end() ? nullptr : &*found;
}

TagTree* TagTree::find(std::string_view key, NbtType kind) {
    TagTree* const child = find(key);
    return child != nullptr && child->type == kind ? child : nullptr;
}

std::optional<std::int64_t> TagTree::integer(std::string_view key) {
    const TagTree* const child = find(key);
    if (child == nullptr || !is_integer_tag(child->type)) {
        return std::nullopt;
    }
    const char sign = static_cast<std::int8_t>(child->bytes[0]) < 0 ? '\xff' : '\0';
    const std::string wide = std::string(sizeof(std::int64_t) - child->bytes.size(), sign) + child->bytes;
    return ByteReader(wide).get<std::int64_t>();
}

std::string TagTree::text(std::string_view key) {
    const TagTree* const child = find(key, NbtType::string);
    return child == nullptr ? "" : child->bytes;
}

std::span<TagTree> TagTree::elements(std::string_view key) {
    TagTree* const list = find(key, NbtType::list);
    return list == nullptr ? std::span<TagTree>() : list->children;
}

TagTree& TagTree::set(std::string_view key, TagTree child) {
    child.name = key;
    TagTree* const old = find(key);
    return old == nullptr ? children.emplace_back(std::move(child)) : *old = std::move(child);
}

TagTree& TagTree::compound(std::string_view key) {
    TagTree* const child = find(key, NbtType::compound);
    return child == nullptr ? set(key, {}) : *child;
}

std::optional<TagTree> TagTree::take(std::string_view key) {
    TagTree* const child = find(key);
    if (child == nullptr) {
        return std::nullopt;
    }
    TagTree taken = std::move(*child);
    children.erase(children.begin() + (child - children.data()));
    return taken;
}

std::optional<TagTree> TagTree::take(std::string_view key, NbtType kind) {
    return find(key, kind) == nullptr ? std::nullopt : take(key);
}

std::optional<std::int64_t> TagTree::take_integer(std::string_view key) {
    const std::optional<std::int64_t> value = integer(key);
    if (value) {
        take(key);
    }
    return value;
}

void TagTree::move_to(TagTree& target, std::string_view key, std::string_view new_key) {
    if (std::optional<TagTree> child = take(key)) {
        target.set(new_key, std::move(*child));
    }
}

}  // namespace fieldstone::formats
