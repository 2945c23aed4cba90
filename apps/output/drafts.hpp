#pragma once

namespace jostle::cli {

/// Has the file removed if the program is interrupted, as by Ctrl-C. `path` must live until `forget_draft`.
void remember_draft(const char* path);
void forget_draft(const char* path);

}  // namespace jostle::cli
