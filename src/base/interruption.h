#pragma once

namespace fieldstone {

/// From now on SIGINT and SIGTERM only make `interruption` say so. A second one of the same kind ends the process as
/// usual.
void catch_interruptions();

/// The number of the signal that was caught; 0 for none.
[[nodiscard]] int interruption();

/// Makes a write to a pipe that nobody reads fail, and likewise a read of the terminal from a shell's background, where
/// they would end or stop the process.
void survive_lost_streams();

/// Makes a write past the limit on file sizes fail, as on a full disk, where it would end the process.
void survive_file_size_limit();

}  // namespace fieldstone
