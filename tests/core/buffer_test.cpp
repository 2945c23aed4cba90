#include "core/buffer.hpp"

#include <gtest/gtest.h>

#include <optional>

#include <cstdint>
#include <vector>

namespace jostle::detail {
namespace {

std::vector<int> contents(const Buffer<int>& buffer) { return {buffer.begin(), buffer.end()}; }

TEST(Buffer, KeepsItsValuesAndAlignmentAsItGrows) {
  Buffer<int> buffer;
  std::vector<int> expected;
  for (int i = 0; i < 1000; ++i) {
    buffer.push_back(i);
    expected.push_back(i);
    ASSERT_EQ(reinterpret_cast<std::uintptr_t>(buffer.data()) % 64, 0U);
  }
  buffer.reserve(std::size_t{1} << 21U);  // Large enough for huge pages.
  EXPECT_EQ(contents(buffer), expected);
}

TEST(Buffer, AssignsAppendsAndMoves) {
  Buffer<int> buffer;
  buffer.assign(2, 7);
  buffer.append(std::vector{1, 2, 3});
  buffer.resize(4);
  const Buffer<int> moved = std::move(buffer);
  EXPECT_EQ(contents(moved), (std::vector{7, 7, 1, 2}));
}

TEST(Buffer, RefusesASizeWhoseBytesWouldWrapRound) {
  Buffer<int> buffer;
  buffer.assign(2, 7);
  for (const std::size_t size : {SIZE_MAX / sizeof(int) + 1, SIZE_MAX / sizeof(int), std::size_t{SIZE_MAX}})
    EXPECT_THROW(buffer.resize(size), std::bad_alloc) << size;
  EXPECT_EQ(contents(buffer), (std::vector{7, 7}));
}

TEST(Buffer, ClearingKeepsTheMemory) {
  Buffer<int> buffer;
  buffer.resize(100);
  const int* memory = buffer.data();
  buffer.clear();
  EXPECT_TRUE(buffer.empty());
  buffer.resize(100);
  EXPECT_EQ(buffer.data(), memory);
}

TEST(Buffer, ReusesARecycledBlockOfItsSizeAndFreesTheOthers) {
  const auto fill_and_recycle = [](std::size_t megabytes) {
    std::optional<Buffer<char>> buffer(std::in_place);
    buffer->assign(megabytes << 20U, 1);
    const void* memory = buffer->data();
    const Recycling recycling;
    buffer.reset();
    return memory;
  };
  for (const std::size_t megabytes : {3, 9, 3, 1, 5}) {
    const void* first = fill_and_recycle(megabytes);
    Buffer<char> other;
    other.resize((megabytes + 2) << 20U);
    if (megabytes > 2) {
      EXPECT_EQ(fill_and_recycle(megabytes), first);
    }
  }
}

}  // namespace
}  // namespace jostle::detail
