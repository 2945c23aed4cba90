#include <gtest/gtest.h>

#include <cmath>

namespace jostle {
namespace {

// The root lies just short of halfway from this number to 1. Rounded twice, it would become 1.
TEST(Rounding, ASquareRootIsRoundedOnce) {
  constexpr double kJustUnderOne = 1 - 0x1p-53;
  const volatile double unknown_to_the_compiler = kJustUnderOne;
  EXPECT_EQ(std::sqrt(unknown_to_the_compiler), kJustUnderOne);
}

TEST(Rounding, JustUnderAHalfRoundsToZero) {
  const volatile double half = 0.5;
  EXPECT_EQ(std::round(half - 0x1p-54), 0);
  EXPECT_EQ(std::lround(half - 0x1p-54), 0);
  EXPECT_EQ(std::round(half), 1);
  EXPECT_EQ(std::round(-half), -1);
}

}  // namespace
}  // namespace jostle
