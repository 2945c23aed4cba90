#pragma once

#include "world/step/contact_batch.hpp"

#include <cstdint>

namespace jostle::detail {

enum class Pass : std::uint8_t {
  kWarmStart,  ///< Applies the pushes of the last step.
  kSolve,      ///< Keeps gaps from closing past 0, and carries loads like a stiff, damped spring.
  /// After the bodies have moved: takes out the velocity that is left in closed gaps, and moves bodies out of
  /// the overlap that no load accounts for.
  kFinish,
};

/// One pass over one chunk's contacts.
void solve_pairs(SolverData& solver, BatchRange batches, Pass pass);

}  // namespace jostle::detail
