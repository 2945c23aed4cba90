#pragma once

#include "support/thread_executor.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

// Stand-ins for other machines: more threads than this one has, and each of its vector widths.

namespace jostle {

/// Runs `check` once for each vector instruction set that this processor has.
template <class Check>
void on_each_vector_target(const Check& check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace jostle
