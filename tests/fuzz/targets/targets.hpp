#pragma once

#include <jostle/core/error.hpp>

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

// Each target takes any bytes. It returns if the library kept its promises, and otherwise throws or crashes.

namespace jostle::fuzz {

using Bytes = std::span<const std::byte>;

void try_table(Bytes input);
void try_map(Bytes input);
void try_scenario(Bytes input);
void try_starts(Bytes input);
void try_tracks(Bytes input);
void try_snapshot(Bytes input);
void try_world(Bytes input);
void try_rigid(Bytes input);
void try_throng(Bytes input);

/// What it throws is no `Error`, so that nothing takes it for a refusal of bad input.
inline void expect(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(std::string("broken promise: ") + promise);
}

/// Whether `call` ran to its end, and did not throw `Error`. Any other exception goes on.
template <class Call>
bool accepts(const Call& call) {
  try {
    call();
    return true;
  } catch (const Error& error) {
    expect(*error.what() != '\0', "an error has a message");
    return false;
  }
}

inline std::string_view text_of(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace jostle::fuzz
