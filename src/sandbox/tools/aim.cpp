#include "sandbox/tools/aim.h"

#include "terrain/ground.h"

namespace fieldstone::sandbox {
namespace {

/// A grid as a tool's ray sees it. It notes whether a ray has come to its end.
class AimedBlocks final : public BlockView {
public:
    using Source = std::function<std::optional<Block>(BlockPos)>;

    AimedBlocks(Source source, ToolInfo::Aims aims) : source_(std::move(source)), aims_(aims) {}

    [[nodiscard]] std::optional<Block> block_at(BlockPos position) const override {
        const std::optional<Block> block = source_(position);
        has_ended = has_ended || !block;
        return block && aims_ == ToolInfo::Aims::at_ground && !terrain::is_ground(*block) ? blocks::air : block;
    }

    mutable bool has_ended = false;

private:
    Source source_;
    ToolInfo::Aims aims_;
};

}  // namespace

std::optional<RayHit> Aim::cast(const Ray& ray, ToolInfo::Aims aims, const CommandPreview& shown) {
    const auto without_preview = [&](BlockPos position) {
        const std::optional<Block> before = shown.before(position);
        return before ? before : world_.block_at(position);
    };
    const AimedBlocks near(without_preview, aims);
    const std::optional<RayHit> hit = cast_ray(near, ray, world_.view());
    const std::optional<std::optional<RayHit>> found = casting_.take();
    if (hit || !near.has_ended) {
        casting_.request_stop();
        is_far_ = false;
        far_hit_.reset();
        return hit;
    }
    if (found && is_far_) {
        far_hit_ = *found;
    }
    const FarCast cast{ray.origin, ray.direction, aims, site_.event_count(), world_.terrain().compiled()};
    if (!casting_.is_busy() && (!is_far_ || cast != started_)) {
        start(cast);
    }
    return far_hit_;
}

void Aim::start(const FarCast& cast) {
    if (cast.event_count != started_.event_count || cast.terrain != started_.terrain) {
        far_blocks_ = std::make_shared<terrain::BlockCache>(world_.terrain(), site_.region({}, world_.terrain()).edits);
    }
    started_ = cast;
    is_far_ = true;
    casting_.start([cast, blocks = far_blocks_, reach = world_.stats().view](const std::stop_token& stop) {
        const auto until_stopped = [&](BlockPos at) {
            return stop.stop_requested() ? std::nullopt : blocks->block_at(at);
        };
        try {
            return cast_ray(AimedBlocks(until_stopped, cast.aims), {cast.origin, cast.direction}, reach);
        } catch (const Error&) {  // the world reports damage and a lost connection by itself
            return std::optional<RayHit>();
        }
    });
}

}  // namespace fieldstone::sandbox
