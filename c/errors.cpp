#include "errors.hpp"

#include <jostle/core/version.hpp>

#include <array>
#include <cstdio>
#include <new>

namespace jostle::c {
namespace {

/// The message has a fixed place, so that keeping it cannot fail when memory has run out.
thread_local std::array<char, 1024> last_message{};

jostle_status note(jostle_status status, const char* message) {
  std::snprintf(last_message.data(), last_message.size(), "%s", message);
  return status;
}

}  // namespace

jostle_status note_exception() noexcept {
  try {
    throw;
  } catch (const TooSmall& error) {
    return note(JOSTLE_TOO_SMALL, error.what());
  } catch (const Error& error) {
    return note(JOSTLE_BAD_INPUT, error.what());
  } catch (const std::bad_alloc&) {
    return note(JOSTLE_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return note(JOSTLE_FAILED, error.what());
  } catch (...) {
    return note(JOSTLE_FAILED, "an exception of an unknown type");
  }
}

}  // namespace jostle::c

const char* jostle_last_error() { return jostle::c::last_message.data(); }

const char* jostle_version() { return JOSTLE_VERSION; }
