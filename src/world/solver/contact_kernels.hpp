#pragma once

#include "world/narrow_phase/manifolds.hpp"
#include "world/solver/solver_body.hpp"

#include <cstdint>

namespace jostle::detail {

/// The kinds of pass that the solver makes over its constraints.
enum class SolverPass : std::uint8_t {
  kWarmStart,  ///< Applies the impulses of the last step.
  kSolve,      ///< Keeps gaps from closing past 0, and carries loads like a stiff, damped spring.
  /// After the last substep: takes out the velocity that is left in closed gaps, and moves bodies out of the
  /// overlap that no load accounts for.
  kRelax,
};

struct SubstepSize {
  float step_ratio = 1;  ///< This step's duration over that of the longest recent one.
  float length = 1;      ///< The `substep_length`.
};

/// One pass over the contact constraints between the moving bodies of one chunk: the normal impulse, then
/// friction.
void solve_contacts(SolverPass pass, SubstepSize size, BatchRange range, Manifolds& manifolds,
                    SolverBody* bodies);

}  // namespace jostle::detail
