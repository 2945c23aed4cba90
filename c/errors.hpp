#pragma once

#include <jostle/jostle.h>
#include <jostle/core/error.hpp>

namespace jostle::c {

/// A list does not fit into the caller's array.
class TooSmall : public Error {
 public:
  using Error::Error;
};

/// Keeps the message of the exception that is being handled, and returns its status.
[[nodiscard]] jostle_status note_exception() noexcept;

/// Runs `work`, and turns whatever it throws into a status. Every function that can fail is one call of this.
template <class Work>
[[nodiscard]] jostle_status guarded(Work&& work) noexcept {
  try {
    work();
    return JOSTLE_OK;
  } catch (...) {
    return note_exception();
  }
}

}  // namespace jostle::c
