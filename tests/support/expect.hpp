#pragma once

#include <jostle/core/error.hpp>
#include <jostle/core/vec2.hpp>

#include <gtest/gtest.h>

#include <ostream>
#include <string_view>

namespace jostle {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) { return out << '(' << v.x << ", " << v.y << ')'; }

/// For `EXPECT_TRUE(is_near(actual, expected))`.
inline testing::AssertionResult is_near(Vec2 actual, Vec2 expected, double tolerance = 1e-9) {
  if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << actual << " is " << length(actual - expected) << " from " << expected;
}

/// For `EXPECT_TRUE(fails_with("words", call))`: `call` must throw an `Error` whose message holds the words.
template <class Call>
testing::AssertionResult fails_with(std::string_view words, const Call& call) {
  try {
    static_cast<void>(call());
  } catch (const Error& error) {
    if (std::string_view(error.what()).find(words) != std::string_view::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message is: " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace jostle
