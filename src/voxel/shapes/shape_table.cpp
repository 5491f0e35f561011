#include "voxel/shapes/shape_table.h"

#include <atomic>
#include <map>

#include <fmt/format.h>

#include "base/embedded_file.h"
#include "base/text.h"
#include "fieldstone/custom_block.h"
#include "fieldstone/error.h"
#include "voxel/block_types.h"

namespace fieldstone {

std::span<const EmbeddedFile> embedded_shapes();

namespace shapes {
namespace {

constexpr std::size_t longest_definition = 8192;
constexpr std::size_t most_custom_shapes = 64;

class ShapeTable {
public:
    ShapeTable() {
        constexpr std::string_view heading = "\nshape ";
        const std::string_view text = embedded_shapes()[0].text;
        const auto next_heading = [&](std::size_t from) {
            std::size_t at = text.find(heading, from);
            while (at != std::string_view::npos && text[at + heading.size()] == '=') {  // a property of that name
                at = text.find(heading, at + 1);
            }
            return at;
        };
        for (std::size_t at = next_heading(0); at != std::string_view::npos;) {
            const std::size_t name = at + heading.size();
            const std::size_t body = text.find('\n', name);
            at = next_heading(body);
            keep(std::make_unique<const Shape>(ShapeDefinition::parse(
                     std::string(trimmed(text.substr(name, body - name))), text.substr(body, at - body))),
                 /*is_offered=*/true);
        }
    }

    /// Throws `Error`.
    void add_custom(std::string_view name, std::string_view definition, bool is_offered) {
        const std::scoped_lock lock(mutex_);
        if (const std::string fault = fault_of_custom_name(name); !fault.empty()) {
            throw Error(fault);
        }
        if (by_name_.contains(name)) {
            throw Error("it is known already");
        }
        if (definition.size() > longest_definition || custom_count_ == most_custom_shapes) {
            throw Error(
                fmt::format("the limit is {} shapes, of {} bytes each", most_custom_shapes, longest_definition));
        }
        auto shape = std::make_unique<const Shape>(ShapeDefinition::parse(std::string(name), definition));
        make_all_geometry(*shape);
        ++custom_count_;
        keep(std::move(shape), is_offered);
    }

    std::vector<const Shape*> list(bool is_for_offer) const {
        const std::scoped_lock lock(mutex_);
        return is_for_offer ? offered_ : known_;
    }

    const Shape* find(std::string_view name) const {
        const std::scoped_lock lock(mutex_);
        const auto found = by_name_.find(name);
        return found == by_name_.end() ? nullptr : found->second.get();
    }

private:
    /// The engine's own shapes number their polygons first, so that they are never the ones to find no room.
    void make_all_geometry(const Shape& custom) const {
        std::vector<const Shape*> all = known_;
        all.push_back(&custom);
        for (const Shape* const shape : all) {
            for (State state = 0; state < shape->state_count(); ++state) {
                const Geometry& geometry = shape->geometry(state);
                if (geometry.faces.empty() || geometry.bulk.empty()) {
                    throw Error(fmt::format("its state {} needs a box, or a face and a bulk", shape->spelling(state)));
                }
            }
        }
    }

    void keep(std::unique_ptr<const Shape> shape, bool is_offered) {
        known_.push_back(shape.get());
        if (is_offered) {
            offered_.push_back(shape.get());
        }
        by_name_[known_.back()->name] = std::move(shape);
    }

    mutable std::mutex mutex_;
    std::map<std::string, std::unique_ptr<const Shape>, std::less<>> by_name_;
    std::vector<const Shape*> known_;
    std::vector<const Shape*> offered_;
    std::size_t custom_count_ = 0;
};

/// The table is never destroyed, because blocks point into it and workers may outlive `main`.
ShapeTable& shape_table() {
    static auto* const table = new ShapeTable;
    return *table;
}

constinit std::atomic<bool> has_registered_shapes = false;

}  // namespace

std::vector<const Shape*> registered_shapes() {
    std::vector<const Shape*> shapes = has_registered_shapes ? offered_shapes() : std::vector<const Shape*>();
    std::erase_if(shapes, [](const Shape* shape) { return !is_custom(*shape); });
    return shapes;
}

std::vector<const Shape*> offered_shapes() {
    return shape_table().list(/*is_for_offer=*/true);
}

std::vector<const Shape*> known_shapes() {
    return shape_table().list(/*is_for_offer=*/false);
}

const Shape* find_shape(std::string_view name) {
    return shape_table().find(name);
}

void adopt_shape(std::string_view name, std::string_view definition) {
    try {
        shape_table().add_custom(name, definition, /*is_offered=*/false);
    } catch (const Error&) {
        return;  // a chunk that holds the shape says that it is missing
    }
}

}  // namespace shapes

void register_shape(std::string_view name, std::string_view definition) {
    try {
        shapes::shape_table().add_custom(name, definition, /*is_offered=*/true);
        shapes::has_registered_shapes = true;
    } catch (const Error& error) {
        throw Error(fmt::format("cannot register the shape {}: {}", in_quotes(name), error.what()));
    }
}

}  // namespace fieldstone
