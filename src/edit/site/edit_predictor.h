#pragma once

#include <map>
#include <set>

#include "edit/preview.h"
#include "edit/site/site_state.h"
#include "fieldstone/world.h"
#include "world/edit_sink.h"

namespace fieldstone::edit {

/// Ties a `World` to its site. The world shows a block as soon as it is set; this class settles that prediction when
/// the authority has answered, and reloads whatever else the authority has changed.
class EditPredictor final : public world::EditSink {
public:
    /// The world must outlive this. Throws `Error` if the site has a world already.
    EditPredictor(std::shared_ptr<SiteState> site, World& world);
    ~EditPredictor() override;

    EditPredictor(const EditPredictor&) = delete;
    EditPredictor& operator=(const EditPredictor&) = delete;

    /// From now on, `update` gives the world the terrain of the site's recipe.
    void follow_recipe() { follows_recipe_ = true; }

    void submit(std::span<const PlacedBlock> blocks) override;
    [[nodiscard]] std::vector<Edit> update() override;

    /// Takes in an event. For the answer to a `submit`, `predicted` is what was submitted, and otherwise empty.
    void follow(const EditEvent& event, std::span<const PlacedBlock> predicted);

    /// Shows a stroke without making it, until the next call. An empty stroke shows nothing.
    void preview(const Stroke& stroke);
    void preview_changes(const std::shared_ptr<const ChunkChanges>& changes);

    [[nodiscard]] bool has_predictions() const { return !times_predicted_.empty(); }

private:
    std::shared_ptr<SiteState> site_;
    World& world_;
    std::shared_ptr<Preview> preview_ = std::make_shared<Preview>(site_->channel().edits());
    bool follows_recipe_ = false;
    std::map<std::array<int, 3>, int> times_predicted_;  ///< for each position that awaits an answer
    std::vector<Edit> accepted_;                         ///< since the last update
    std::set<std::string> known_damage_;
};

}  // namespace fieldstone::edit
