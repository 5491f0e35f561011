#include <utility>

#include "exchange/smooth/crossings.h"
#include "exchange/smooth/feature_guess.h"
#include "exchange/smooth/sharp_features.h"
#include "exchange/smooth/tangents.h"

namespace fieldstone::exchange {
namespace {

/// The cosine of the angle between its normals beyond which a link may have a sharp edge.
constexpr double widest_smooth_link = 0.95;

/// A round link that rises by fewer cells than this stays straight.
constexpr double least_arc = 0.08;

class BendFinder {
public:
    BendFinder(Shape& shape, const SmoothGrid& grid, Contours& contours, std::vector<Crossing>& crossings,
               Features& features)
        : shape_(shape), grid_(grid), contours_(contours), crossings_(crossings), features_(features) {}

    void find() {
        constexpr int most_splits = 2;
        std::vector<bool> is_open(contours_.links.size(), true);
        for (int splits = 0; !is_open.empty(); ++splits) {
            for (const Contours::Loop& loop : contours_.loops) {
                for (std::uint32_t i = 0; i < loop.size; ++i) {
                    if (is_open[loop.first + i]) {
                        guess_bend(loop.first + i, loop.first + (i + 1 == loop.size ? 0 : i + 1));
                    }
                }
            }
            check_guesses(shape_, grid_, guesses_);
            std::vector<FeatureGuess> missed;
            for (const FeatureGuess& guess : guesses_) {
                if (guess.miss && std::abs(*guess.miss) < (splits < most_splits ? FeatureGuess::near_miss * grid_.cell
                                                                                : 0.3 * guess.height())) {
                    features_.of_link[guess.owner] = features_.add({guess.settled(grid_), guess.way_out, true});
                } else if (splits < most_splits) {
                    missed.push_back(guess);
                }
            }
            guesses_.clear();
            is_open = split_links(missed);
        }
    }

private:
    /// The two loops that share a link must get the same bits, so its ends are put in order.
    void guess_bend(std::uint32_t link, std::uint32_t next) {
        const Crossing* from = &crossings_[contours_.links[link].crossing];
        const Crossing* to = &crossings_[contours_.links[next].crossing];
        if (glm::dot(from->normal, to->normal) > widest_smooth_link) {
            return;
        }
        const Face face = contours_.links[link].face;
        const glm::dvec3 outwards =
            glm::normalize(glm::cross(glm::dvec3(normal_of(face)), to->position - from->position));
        if (std::tie(to->position.x, to->position.y, to->position.z) <
            std::tie(from->position.x, from->position.y, from->position.z)) {
            std::swap(from, to);
        }
        const glm::dvec3 chord = to->position - from->position;
        const glm::dvec3 base = (from->position + to->position) / 2.0;
        if (glm::dot(from->normal, chord) * glm::dot(to->normal, chord) >= 0) {
            return;  // the surface turns both ways
        }
        Tangents in_face(base);
        Tangents tangents(base);
        for (const Crossing* end : {from, to}) {
            glm::dvec3 normal = end->normal;
            tangents.add(end->position, normal);
            normal[axis_of(face)] = 0;
            in_face.add(end->position, glm::normalize(normal));
        }
        const double reach = glm::length(chord) + FeatureGuess::farthest * grid_.cell;
        const double convexity = glm::sign(glm::dot(to->normal, chord));
        if (convexity * glm::dot(in_face.meeting() - base, outwards) <= 0) {  // it turns by half a circle or more
            guesses_.push_back({base + convexity * reach * outwards, outwards, base, link});
            return;
        }
        // The bend is the point of the edge nearest to the link. Where the edge meets the plane of the face could be
        // far along it, beyond the next link's bend, and the triangles between the two would fold over.
        const glm::dvec3 rise = tangents.meeting() - base;
        if (glm::length(glm::cross(rise, glm::normalize(chord))) >
            FeatureGuess::no_distance * grid_.cell + 4 * grid_.margin) {
            const bool is_square = is_along_an_axis(from->normal) && is_along_an_axis(to->normal);
            guesses_.push_back({base + std::min(reach / glm::length(rise), 1.0) * rise, tangents.way_out(), base, link,
                                is_square, contours_.links[link].is_crowded});
        }
    }

    /// Adds a crossing to each link where the surface lies between its middle and its guess, unless the link is a mere
    /// shallow arc. Returns which links are new, or nothing if none is.
    std::vector<bool> split_links(std::span<const FeatureGuess> missed) {
        std::vector<Segment> segments;
        segments.reserve(missed.size());
        for (const FeatureGuess& guess : missed) {
            const bool is_convex = glm::dot(guess.position - guess.base, guess.way_out) > 0;
            segments.push_back(is_convex ? Segment{guess.base, guess.position} : Segment{guess.position, guess.base});
        }
        const std::vector<Crossing> found = cross_segments(shape_, grid_, std::move(segments));
        std::vector<std::uint32_t> added(contours_.links.size(), Features::none);
        const std::size_t before = crossings_.size();
        for (std::size_t i = 0; i < missed.size(); ++i) {
            const FeatureGuess& guess = missed[i];
            const double rise = glm::distance(found[i].position, guess.base);
            const double way = rise / glm::distance(guess.position, guess.base);
            const bool is_arc = std::abs(way - 0.5) < 0.15 && glm::dot(found[i].normal, guess.way_out) > 0.9;
            if (way < 0.99 && rise > (is_arc ? least_arc : FeatureGuess::near_miss) * grid_.cell) {
                added[guess.owner] = static_cast<std::uint32_t>(crossings_.size());
                crossings_.push_back({pulled(grid_, found[i].position, guess.base), found[i].normal});
            }
        }
        return crossings_.size() == before ? std::vector<bool>() : insert_crossings(added);
    }

    std::vector<bool> insert_crossings(std::span<const std::uint32_t> added) {
        const std::vector<Contours::Link> links = std::exchange(contours_.links, {});
        const std::vector<std::uint32_t> bends = std::exchange(features_.of_link, {});
        std::vector<bool> is_new;
        for (Contours::Loop& loop : contours_.loops) {
            const auto first = static_cast<std::uint32_t>(contours_.links.size());
            for (std::uint32_t link = loop.first; link < loop.first + loop.size; ++link) {
                const bool is_split = added[link] != Features::none;
                contours_.links.insert(contours_.links.end(), is_split ? 2 : 1, links[link]);
                features_.of_link.resize(contours_.links.size(), bends[link]);
                is_new.resize(contours_.links.size(), is_split);
                if (is_split) {
                    contours_.links.back().crossing = added[link];
                    loop.needs_middle = true;
                }
            }
            loop.first = first;
            loop.size = static_cast<std::uint32_t>(contours_.links.size()) - first;
        }
        return is_new;
    }

    Shape& shape_;
    const SmoothGrid& grid_;
    Contours& contours_;
    std::vector<Crossing>& crossings_;
    Features& features_;
    std::vector<FeatureGuess> guesses_;
};

}  // namespace

Features find_bends(Shape& shape, const SmoothGrid& grid, Contours& contours, std::vector<Crossing>& crossings) {
    Features features;
    features.of_link.resize(contours.links.size(), Features::none);
    BendFinder(shape, grid, contours, crossings, features).find();
    return features;
}

}  // namespace fieldstone::exchange
