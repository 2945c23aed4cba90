#include "support/aligned_memory.hpp"
#include "workloads/crowd_world.hpp"
#include "world/fixtures.hpp"

#include <atomic>
#include <new>

namespace {

std::atomic<std::size_t> allocations = 0;

[[maybe_unused]] void* counted(std::size_t bytes, std::size_t alignment) {
  ++allocations;
  void* memory = jostle::allocate_aligned(bytes + 1, alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

// The sanitizers have their own.
#if !defined(JOSTLE_SANITIZED)
void* operator new(std::size_t bytes) { return counted(bytes, alignof(std::max_align_t)); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return counted(bytes, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { jostle::free_aligned(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { jostle::free_aligned(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { jostle::free_aligned(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  jostle::free_aligned(memory);
}
#endif

namespace jostle {
namespace {

TEST(Allocation, ASteadyStepMakesNone) {
  const workloads::Crowd crowd = workloads::horde({.bodies = 9000});
  const std::size_t at_first = allocations;
  workloads::CrowdWorld scene(crowd, {.threads = 1});
  if (allocations == at_first) GTEST_SKIP() << "allocations are not counted in this build";
  scene.run(crowd, crowd.warm_up_steps);
  workloads::Motion motion;
  for (int step = 0; step < 60; ++step) {
    scene.read(scene.bodies, motion);
    workloads::steer(crowd.goals, motion);
    const std::size_t before = allocations;
    scene.world.set_velocities(scene.bodies, motion.velocities);
    scene.world.step(kDt);
    ASSERT_EQ(allocations, before) << step;
  }
}

}  // namespace
}  // namespace jostle
