// A `World` that shows a `Site`.

#include <utility>

#include "base/logging.h"
#include "edit/site_state.h"
#include "edit/workshop.h"
#include "fieldstone/site.h"
#include "world/keeper.h"
#include "world/streamer.h"

namespace fieldstone {
namespace edit {
namespace {

/// The world's share of a site's agent.
class WorldAgent final : public Agent {
public:
    explicit WorldAgent(std::shared_ptr<SiteState> site) : site_(std::move(site)) { site_->add_world(); }
    ~WorldAgent() override { site_->remove_world(); }

    WorldAgent(const WorldAgent&) = delete;
    WorldAgent& operator=(const WorldAgent&) = delete;

    [[nodiscard]] std::shared_ptr<const EditSource> edits() const override { return site_->edits(); }

    void submit(Command command, bool /*is_by_hand*/) override {
        site_->submit(std::move(command), SiteState::Asker::world);
    }

    [[nodiscard]] std::vector<News> take_news() override {
        std::vector<News> all = site_->take_news_for_world();
        for (const News& news : all) {
            seen_.insert(seen_.end(), news.edits.begin(), news.edits.end());
        }
        return all;
    }

    /// Of the news that was taken.
    [[nodiscard]] std::vector<Edit> take_edits() { return std::exchange(seen_, {}); }

    // A world only sets blocks, and never waits.
    void record(store::Batch /*batch*/) override {}
    void await_news(std::chrono::milliseconds /*most*/) override {}
    [[nodiscard]] std::optional<double> progress() const override { return std::nullopt; }
    void cancel() override {}

private:
    std::shared_ptr<SiteState> site_;
    std::vector<Edit> seen_;
};

class SiteKeeper final : public world::Keeper {
public:
    SiteKeeper(std::shared_ptr<SiteState> site, World& world) : site_(std::move(site)), world_(world) {}

    void set_block(BlockPos position, Block block) override {
        site_->require_writable();
        workshop_.set_block(position, block);
    }

    [[nodiscard]] std::vector<Edit> update() override {
        for (const Report& report : workshop_.update()) {
            if (report.has_failed && !report.text.empty()) {
                log(LogLevel::warning, "{}", report.text);
            }
        }
        if (const Terrain& latest = site_->terrain(); latest.blueprint() != world_.terrain().blueprint()) {
            world_.streamer().set_terrain(latest);
        }
        site_->feed().tell();  // first, so that the world's edits stay if this throws
        return agent_->take_edits();
    }

private:
    std::shared_ptr<SiteState> site_;
    World& world_;
    std::shared_ptr<WorldAgent> agent_ = std::make_shared<WorldAgent>(site_);
    Workshop workshop_{agent_, world_};
};

}  // namespace
}  // namespace edit

World::World(const Site& site, const WorldOptions& options) : World(site.terrain(), options) {
    keeper_ = std::make_unique<edit::SiteKeeper>(site.state(), *this);
}

}  // namespace fieldstone
