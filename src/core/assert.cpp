#include "core/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace jostle::detail {

void fail_assertion(const char* condition, const char* file, int line) noexcept {
  std::fprintf(stderr, "%s:%d: an invariant of Jostle is broken: %s\n", file, line, condition);
  std::abort();
}

}  // namespace jostle::detail
