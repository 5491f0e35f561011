#pragma once

#include <optional>
#include <set>

#include "cli/subcommand.h"
#include "fieldstone/still.h"
#include "link/link.h"

namespace fieldstone::cli {

/// The arguments of `shot` for its camera, for stills and for films.
class PhotoArguments {
public:
    /// Adds the options, and from then on notes which of all in the list are given. So add them last.
    void add_options(std::vector<Option>& options);

    /// Throws `UsageError` for options that contradict each other, or that do nothing without another.
    void require_consistent() const;

    [[nodiscard]] bool is_given(const std::string& option) const { return given_.contains(option); }

    /// Whether the options ask for a refined still instead of an ordinary frame.
    [[nodiscard]] bool is_still() const;

    /// Takes from a link's lens what the options leave open.
    void default_to(const link::Lens& lens);

    /// A frame with what the arguments say of its camera, and with the defaults of their projection.
    [[nodiscard]] Frame applied_to(Frame frame) const;

    StillOptions still;
    std::string path_file;  ///< empty for one picture
    double frames_per_second = 30;
    std::optional<double> seconds;

private:
    Camera camera_;
    double exposure_ = 0;
    std::set<std::string> given_;
};

}  // namespace fieldstone::cli
