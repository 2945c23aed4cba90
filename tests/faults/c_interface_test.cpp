// A DLL has its own allocation functions, which this program does not replace.
#if defined(JOSTLE_WITH_C) && !defined(_WIN32)

#include "faults/allocator.hpp"

#include <jostle/jostle.h>

#include <gtest/gtest.h>

#include <array>

namespace jostle::faults {
namespace {

TEST(CInterfaceFaults, RunningOutOfMemoryIsAStatusAndChangesNothing) {
  jostle_world* world = nullptr;
  ASSERT_EQ(jostle_world_create(nullptr, &world), JOSTLE_OK);
  const std::array<jostle_vec2, 3> positions{{{0, 0}, {2, 0}, {4, 0}}};
  jostle_status status = JOSTLE_FAILED;
  const auto add = [&] {
    status = jostle_bodies_add(world, nullptr, positions.data(), positions.size(), nullptr);
  };
  std::size_t failures = 0;
  while (attempt(failures, add, Shortage::kLasting).reached && status != JOSTLE_OK) {
    EXPECT_EQ(status, JOSTLE_OUT_OF_MEMORY);
    EXPECT_STREQ(jostle_last_error(), "out of memory");
    EXPECT_EQ(jostle_world_size(world), 0U);
    ++failures;
  }
  EXPECT_GT(failures, 0U);
  EXPECT_EQ(jostle_world_size(world), 3U);
  jostle_world_destroy(world);
}

}  // namespace
}  // namespace jostle::faults

#endif
