#pragma once

#include <deque>

#include "sandbox/building/placer.h"
#include "store/clipboard_folder.h"

namespace fieldstone::sandbox {

/// The clipboards that the player keeps by name, for a panel and for the command `clipboard`. Their files are read and
/// written in the background, one request after another. Every outcome comes in the transcript.
class KeptClipboards {
public:
    /// The site, the placer and the transcript must outlive this. It adds the command to the site.
    KeptClipboards(Site& site, Placer& placer, Transcript& transcript, const std::filesystem::path& folder);

    KeptClipboards(const KeptClipboards&) = delete;
    KeptClipboards& operator=(const KeptClipboards&) = delete;

    /// Call it every frame.
    void update();

    /// Waits for all the requests. Call it when the site's changes have ended.
    void finish();

    /// Looks at the folder again, as every change does. The list is empty until the first look.
    void refresh();

    /// Keeps the player's clipboard, as it is once their changes have ended. An empty name gives one such as
    /// "Clipboard 3".
    void keep(std::string name = "");
    void rename(std::string name, std::string new_name);
    void remove(std::string name);

    /// Makes a kept clipboard the player's clipboard, and shows it in the placer.
    void load(std::string_view name);

    /// With the newest first.
    [[nodiscard]] const std::vector<store::KeptClipboard>& list() const { return list_; }

    /// A number that grows with each new list. A change to the files has ended by then.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    [[nodiscard]] bool is_busy() const { return task_.is_busy() || !requests_.empty(); }

private:
    struct Request {
        std::function<std::string()> change;  ///< returns the answer, which may be empty
        bool needs_clipboard = false;
    };

    struct Outcome {
        CommandResult result;
        std::vector<store::KeptClipboard> list;
    };

    void add_command(const std::filesystem::path& folder);
    void start_next();

    Site& site_;
    Placer& placer_;
    Transcript& transcript_;
    store::ClipboardFolder folder_;
    std::vector<store::KeptClipboard> list_;
    std::uint64_t revision_ = 0;
    std::deque<Request> requests_;
    jobs::Task<Outcome> task_;
};

}  // namespace fieldstone::sandbox
