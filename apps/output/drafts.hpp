#pragma once

#include <filesystem>

namespace jostle::cli {

/// Has the file removed if the program is interrupted, as by Ctrl-C. `path` must not change until
/// `forget_draft`.
void remember_draft(const std::filesystem::path& path);
void forget_draft(const std::filesystem::path& path);

/// From now on, Ctrl-C or a request to terminate only sets `interruption`, so that the work so far can be
/// saved. Another, a second or more later, ends the program at once.
void defer_interruptions();
/// The number of the signal that has been deferred, or 0.
[[nodiscard]] int interruption();

}  // namespace jostle::cli
