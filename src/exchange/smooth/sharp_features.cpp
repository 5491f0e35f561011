#include "exchange/smooth/sharp_features.h"

#include <utility>

#include "exchange/smooth/crossings.h"
#include "exchange/smooth/tangents.h"

namespace fieldstone::exchange {
namespace {

/// The cosines of the angles between normals beyond which a link may have a sharp edge, and a loop a tip.
constexpr double widest_smooth_link = 0.95;
constexpr double widest_smooth_loop = 0.8;

// These lengths are in cells.
constexpr double farthest_feature = 0.4;  ///< beyond the size of its link or loop; the lattice would show a longer tip
constexpr double search_depth = 0.1;      ///< how far from a guess the surface may be
constexpr double no_distance = 0.004;
constexpr double near_miss = 0.01;
constexpr double least_arc = 0.08;
constexpr double least_bulge = 0.01;
constexpr double greatest_bulge = 0.15;

// These areas are in the faces of cells.
constexpr double no_fold = 0.001;
constexpr double most_fold_at_corner = 0.02;

bool is_along_an_axis(glm::dvec3 normal) {
    return std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z) == 1;
}

class FeatureFinder {
public:
    FeatureFinder(Shape& shape, const SmoothGrid& grid, Contours& contours, std::vector<Crossing>& crossings)
        : shape_(shape), grid_(grid), contours_(contours), crossings_(crossings) {
        features.of_link.resize(contours.links.size(), Features::none);
        features.of_loop.resize(contours.loops.size(), Features::none);
    }

    void find_bends() {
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
            check_guesses();
            std::vector<Guess> missed;
            for (const Guess& guess : guesses_) {
                if (guess.miss &&
                    std::abs(*guess.miss) < (splits < most_splits ? near_miss * grid_.cell : 0.3 * guess.height())) {
                    features.of_link[guess.owner] = add({settled(guess), guess.way_out, true});
                } else if (splits < most_splits) {
                    missed.push_back(guess);
                }
            }
            guesses_.clear();
            is_open = split_links(missed);
        }
    }

    void find_middles(bool has_bulges) {
        for (std::uint32_t loop = 0; loop < contours_.loops.size(); ++loop) {
            guess_middle(loop, has_bulges);
        }
        check_guesses();
        for (const Guess& guess : guesses_) {
            choose_middle(guess);
        }
    }

    Features features;

private:
    struct Guess {
        glm::dvec3 position;
        glm::dvec3 way_out;
        glm::dvec3 base;  ///< the middle of the link or the loop
        std::uint32_t owner = 0;

        bool is_square = false;   ///< whether it is between faces along the axes, and so within its link's square
        bool is_crowded = false;  ///< as its link is

        std::optional<double> miss;  ///< how far out from the guess the surface is, if it is near

        [[nodiscard]] double height() const { return std::abs(glm::dot(position - base, way_out)); }
    };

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
        const double reach = glm::length(chord) + farthest_feature * grid_.cell;
        const double convexity = glm::sign(glm::dot(to->normal, chord));
        if (convexity * glm::dot(in_face.meeting() - base, outwards) <= 0) {  // it turns by half a circle or more
            guesses_.push_back({base + convexity * reach * outwards, outwards, base, link});
            return;
        }
        // The bend is the point of the edge nearest to the link. Where the edge meets the plane of the face could be
        // far along it, beyond the next link's bend, and the triangles between the two would fold over.
        const glm::dvec3 rise = tangents.meeting() - base;
        if (glm::length(glm::cross(rise, glm::normalize(chord))) > no_distance * grid_.cell + 4 * grid_.margin) {
            const bool is_square = is_along_an_axis(from->normal) && is_along_an_axis(to->normal);
            guesses_.push_back({base + std::min(reach / glm::length(rise), 1.0) * rise, tangents.way_out(), base, link,
                                is_square, contours_.links[link].is_crowded});
        }
    }

    /// Adds a crossing to each link where the surface lies between its middle and its guess, unless the link is a mere
    /// shallow arc. Returns which links are new, or nothing if none is.
    std::vector<bool> split_links(std::span<const Guess> missed) {
        std::vector<Segment> segments;
        segments.reserve(missed.size());
        for (const Guess& guess : missed) {
            const bool is_convex = glm::dot(guess.position - guess.base, guess.way_out) > 0;
            segments.push_back(is_convex ? Segment{guess.base, guess.position} : Segment{guess.position, guess.base});
        }
        const std::vector<Crossing> found = cross_segments(shape_, grid_, std::move(segments));
        std::vector<std::uint32_t> added(contours_.links.size(), Features::none);
        const std::size_t before = crossings_.size();
        for (std::size_t i = 0; i < missed.size(); ++i) {
            const Guess& guess = missed[i];
            const double rise = glm::distance(found[i].position, guess.base);
            const double way = rise / glm::distance(guess.position, guess.base);
            const bool is_arc = std::abs(way - 0.5) < 0.15 && glm::dot(found[i].normal, guess.way_out) > 0.9;
            if (way < 0.99 && rise > (is_arc ? least_arc : near_miss) * grid_.cell) {
                added[guess.owner] = static_cast<std::uint32_t>(crossings_.size());
                crossings_.push_back({pulled(found[i].position, guess.base), found[i].normal});
            }
        }
        return crossings_.size() == before ? std::vector<bool>() : insert_crossings(added);
    }

    std::vector<bool> insert_crossings(std::span<const std::uint32_t> added) {
        const std::vector<Contours::Link> links = std::exchange(contours_.links, {});
        const std::vector<std::uint32_t> bends = std::exchange(features.of_link, {});
        std::vector<bool> is_new;
        for (Contours::Loop& loop : contours_.loops) {
            const auto first = static_cast<std::uint32_t>(contours_.links.size());
            for (std::uint32_t link = loop.first; link < loop.first + loop.size; ++link) {
                const bool is_split = added[link] != Features::none;
                contours_.links.insert(contours_.links.end(), is_split ? 2 : 1, links[link]);
                features.of_link.resize(contours_.links.size(), bends[link]);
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

    /// What the vertices around a loop have in common.
    struct Rim {
        glm::dvec3 middle{};
        glm::dvec3 normal{0, 1e-9, 0};
        glm::dvec3 sharp_sum{};
        int sharp_bends = 0;
        int bends = 0;
    };

    [[nodiscard]] Rim rim_of(const Contours::Loop& loop) const {
        Rim rim;
        for (std::uint32_t link = loop.first; link < loop.first + loop.size; ++link) {
            rim.middle += crossings_[contours_.links[link].crossing].position;
            rim.normal += crossings_[contours_.links[link].crossing].normal;
            if (features.of_link[link] != Features::none) {
                const Feature& bend = features.all[features.of_link[link]];
                ++rim.bends;
                rim.sharp_bends += bend.is_sharp ? 1 : 0;
                rim.sharp_sum += bend.is_sharp ? bend.position : glm::dvec3(0);
            }
        }
        rim.middle /= loop.size;
        rim.normal = glm::normalize(rim.normal);
        return rim;
    }

    void guess_middle(std::uint32_t index, bool has_bulges) {
        const Contours::Loop& loop = contours_.loops[index];
        const Rim rim = rim_of(loop);
        double bulge = 0;  // exact for a sphere
        double widest = 1;
        for (const Contours::Link& link : contours_.links_of(loop)) {
            const auto& [position, normal] = crossings_[link.crossing];
            bulge += glm::dot(position - rim.middle, normal) / (2 * loop.size * grid_.cell);
            widest = std::min(widest, glm::dot(normal, rim.normal));
        }
        const bool may_be_sharp = rim.sharp_bends > 0 || widest < widest_smooth_loop;
        if (may_be_sharp || rim.bends > 0 || loop.needs_middle || (has_bulges && std::abs(bulge) > least_bulge)) {
            const double lift = may_be_sharp ? 0 : std::clamp(bulge, -greatest_bulge, greatest_bulge) * grid_.cell;
            features.of_loop[index] = add({within_box(rim.middle + lift * rim.normal), rim.normal});
        }
        if (may_be_sharp) {
            guess_tip(index, rim);
        }
    }

    /// The middle of an edge is half way between its two bends. Least squares would slide along an edge that is curved.
    void guess_tip(std::uint32_t index, const Rim& rim) {
        const Contours::Loop& loop = contours_.loops[index];
        const glm::dvec3 start =
            rim.sharp_bends >= 2 ? rim.sharp_sum / static_cast<double>(rim.sharp_bends) : rim.middle;
        Tangents tangents(start);
        double radius = 0;
        double farthest_plane = 0;
        bool is_square = true;
        for (const Contours::Link& link : contours_.links_of(loop)) {
            const auto& [position, normal] = crossings_[link.crossing];
            tangents.add(position, normal);
            farthest_plane = std::max(farthest_plane, std::abs(glm::dot(position - start, normal)));
            radius = std::max(radius, glm::distance(position, rim.middle));
            is_square = is_square && is_along_an_axis(normal);
        }
        const glm::dvec3 position = rim.sharp_bends == 2 && farthest_plane < 0.1 * radius ? start : tangents.meeting();
        if (is_square && rim.sharp_bends >= 2 && glm::distance(position, rim.middle) < 2 * radius) {
            // The corner of a block needs no check, which would fail where it touches another.
            features.all[features.of_loop[index]] = {loop.is_alone ? position : pulled(position, rim.middle), {}, true};
        } else if (glm::distance(position, start) < 2 * radius + farthest_feature * grid_.cell) {
            guesses_.push_back({position, tangents.way_out(), rim.middle, index});
        }
    }

    /// How much of a fan around a point would face the wrong way.
    [[nodiscard]] double folded_area(const Contours::Loop& loop, glm::dvec3 middle) const {
        double folded = 0;
        const auto add_triangle = [&](glm::dvec3 from, glm::dvec3 to, glm::dvec3 normal) {
            folded += std::max(-glm::dot(glm::cross(from - middle, to - middle), normal) / 2, 0.0);
        };
        const std::span links = contours_.links_of(loop);
        for (std::uint32_t i = 0; i < loop.size; ++i) {
            const Crossing& from = crossings_[links[i].crossing];
            const Crossing& to = crossings_[links[(i + 1) % loop.size].crossing];
            if (const std::uint32_t bend = features.of_link[loop.first + i]; bend != Features::none) {
                add_triangle(from.position, features.all[bend].position, from.normal);
                add_triangle(features.all[bend].position, to.position, to.normal);
            } else {
                add_triangle(from.position, to.position, (from.normal + to.normal) / 2.0);
            }
        }
        return folded;
    }

    /// A loop gets its tip, unless that lies so far to one side that a point between its bends folds less.
    void choose_middle(const Guess& guess) {
        const Contours::Loop& loop = contours_.loops[guess.owner];
        Feature& middle = features.all[features.of_loop[guess.owner]];
        const Rim rim = rim_of(loop);
        if (rim.sharp_bends > 0) {
            const glm::dvec3 sum = rim.sharp_sum + (rim.sharp_bends == 1 ? rim.middle : glm::dvec3(0));
            const glm::dvec3 between = pulled(sum / std::max<double>(rim.sharp_bends, 2), rim.middle);
            if (folded_area(loop, between) <= folded_area(loop, middle.position)) {
                middle = {between, {}, true};
            }
        }
        const bool may_be_corner = guess.miss == 0.0 && rim.sharp_bends >= 2;
        const double allowance = (may_be_corner ? most_fold_at_corner : no_fold) * grid_.cell * grid_.cell;
        if (guess.miss && folded_area(loop, settled(guess)) < folded_area(loop, middle.position) + allowance) {
            // The tangents of a dome meet twice as far from its base as its top is.
            const bool is_sharp = std::abs(*guess.miss) < std::max(0.3 * guess.height(), near_miss * grid_.cell);
            middle = {settled(guess), guess.way_out, is_sharp};
        }
    }

    /// Looks for the surface near each guess.
    void check_guesses() {
        constexpr int steps = 7;
        std::erase_if(guesses_, [](const Guess& guess) { return !std::isfinite(guess.way_out.x); });
        const double depth = search_depth * grid_.cell;
        std::vector<Segment> probes;
        probes.reserve(guesses_.size());
        for (const Guess& guess : guesses_) {
            probes.push_back({guess.position - depth * guess.way_out, guess.position + depth * guess.way_out});
        }
        const std::vector<double> ways = bisect(shape_, grid_, probes, steps);
        for (std::size_t i = 0; i < guesses_.size(); ++i) {
            if (const double miss = (2 * ways[i] - 1) * depth; std::abs(ways[i] - 0.5) < 0.5 - 1.0 / (1 << steps)) {
                guesses_[i].miss = std::abs(miss) < no_distance * grid_.cell ? 0 : miss;
            } else if (guesses_[i].is_square && guesses_[i].is_crowded && miss > 0) {
                guesses_[i].miss = 0;  // two blocks touch by an edge
            }
        }
    }

    [[nodiscard]] glm::dvec3 settled(const Guess& guess) const {
        const glm::dvec3 position = guess.position + guess.miss.value_or(0) * guess.way_out;
        return guess.is_square && !guess.is_crowded && guess.miss == 0.0 ? within_box(position)
                                                                         : pulled(position, guess.base);
    }

    /// Several links or loops may find one corner. Each moves it a little towards itself, so that they differ.
    [[nodiscard]] glm::dvec3 pulled(glm::dvec3 position, glm::dvec3 base) const {
        const double least = 2 * grid_.margin;
        return glm::mix(within_box(position), base,
                        least / std::max(glm::distance(position, base), 2 * least) + 1.0 / 512);
    }

    [[nodiscard]] glm::dvec3 within_box(glm::dvec3 point) const { return glm::clamp(point, glm::dvec3(0), grid_.size); }

    std::uint32_t add(const Feature& feature) {
        features.all.push_back(feature);
        return static_cast<std::uint32_t>(features.all.size() - 1);
    }

    Shape& shape_;
    const SmoothGrid& grid_;
    Contours& contours_;
    std::vector<Crossing>& crossings_;
    std::vector<Guess> guesses_;
};

}  // namespace

Features find_features(Shape& shape, const SmoothGrid& grid, Contours& contours, std::vector<Crossing>& crossings,
                       bool has_bulges) {
    FeatureFinder finder(shape, grid, contours, crossings);
    finder.find_bends();
    finder.find_middles(has_bulges);
    return std::move(finder.features);
}

}  // namespace fieldstone::exchange
