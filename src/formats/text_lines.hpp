#pragma once

#include <string>

namespace jostle::detail {

/// Decodes whole lines from any place in a file that is not UTF-16. It throws as `decode_text` does, but
/// looks for no byte-order mark or Markdown fence, since those count only at the start of a file.
[[nodiscard]] std::string decode_lines(const std::string& name, std::string bytes);

}  // namespace jostle::detail
