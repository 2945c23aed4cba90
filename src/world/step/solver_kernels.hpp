#pragma once

#include "world/step/contact_batch.hpp"

#include <cstdint>

namespace jostle::detail {

enum class Pass : std::uint8_t {
  kWarmStart,  ///< Applies the pushes of the last step.
  kSolve,      ///< Keeps gaps from closing past 0, and opens overlaps like a stiff, damped spring.
  kRelax,      ///< After the bodies have moved, takes back the velocity that opened overlaps.
};

/// One pass over one chunk's contacts.
void solve_pairs(SolverData& solver, BatchRange batches, Pass pass);

}  // namespace jostle::detail
