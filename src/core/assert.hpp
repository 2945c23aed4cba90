#pragma once

namespace jostle::detail {

/// Prints the broken invariant and aborts.
[[noreturn]] void fail_assertion(const char* condition, const char* file, int line) noexcept;

}  // namespace jostle::detail

/// States an invariant of Jostle's own code. It is checked where `JOSTLE_ASSERTIONS` is defined, as in the
/// debug and sanitized builds, and is only compiled elsewhere. A caller's mistake is an `Error` instead.
#ifdef JOSTLE_ASSERTIONS
#define JOSTLE_ASSERT(...) \
  ((__VA_ARGS__) ? void() : ::jostle::detail::fail_assertion(#__VA_ARGS__, __FILE__, __LINE__))
#else
#define JOSTLE_ASSERT(...) static_cast<void>(false && (__VA_ARGS__))
#endif
