#include "world/solver/solver.hpp"

#include "world/solver/contact_kernels.hpp"
#include "world/solver/depenetration.hpp"
#include "world/solver/integrator.hpp"
#include "world/stages/rig.hpp"

#include <set>

namespace jostle::detail {
namespace {

/// One pass over one manifold, whose normal is +y, between two bodies of equal mass. Only the second moves.
SolverBody solve_one(float separation, float friction, Vec2 velocity) {
  Buffer<SolverBody> bodies;
  bodies.assign(2, {});
  bodies[1] = {static_cast<float>(velocity.x), static_cast<float>(velocity.y)};
  Manifolds manifolds;
  manifolds.batches.assign(1, {{0}, {1}, {0}, {1}, {separation}, {0.5}, {0}});
  manifolds.frictions.assign(1, {{friction}, {0}});
  solve_contacts(SolverPass::kSolve, {}, {.overflow_count = 1}, manifolds, bodies.data());
  // Momentum is kept.
  EXPECT_NEAR(bodies[0].velocity_x + bodies[1].velocity_x, velocity.x, 1e-6);
  EXPECT_NEAR(bodies[0].velocity_y + bodies[1].velocity_y, velocity.y, 1e-6);
  return {bodies[1].velocity_x - bodies[0].velocity_x, bodies[1].velocity_y - bodies[0].velocity_y};
}

TEST(ContactConstraint, LetsAPairCloseItsGapAndNoMoreAndNeverPulls) {
  EXPECT_EQ(solve_one(3, 0, {0, -2}).velocity_y, -2);
  EXPECT_EQ(solve_one(3, 0, {0, -8}).velocity_y, -3);
  EXPECT_EQ(solve_one(-1, 0, {0, 5}).velocity_y, 5);
}

TEST(ContactConstraint, HasCoulombFriction) {
  // The normal impulse is 8 − 3 = 5, so friction of 0.5 can take out 2.5 of the sliding.
  EXPECT_EQ(solve_one(3, 0.5, {2, -8}).velocity_x, 0);
  EXPECT_EQ(solve_one(3, 0.5, {4, -8}).velocity_x, 1.5);
  EXPECT_EQ(solve_one(3, 0.5, {-4, -8}).velocity_x, -1.5);
  EXPECT_EQ(solve_one(3, 0.5, {4, -2}).velocity_x, 4);
}

/// Runs the solver and the integrator on what the rig's stages find.
struct SolverRig : Rig {
  using Rig::Rig;

  void step() {
    const CandidatePairs& pairs = find_pairs();
    Manifolds& manifolds = collide(pairs);
    SweptBodies swept = bodies();
    Clearances known = clearances();
    integrator.integrate(solver.solve(swept, pairs, manifolds, cache, without_rigid_bodies(swept)), {},
                         manifolds, index, swept, known);
  }

  RigidSolver& without_rigid_bodies(const SweptBodies& swept) {
    rigid.gather(swept, {}, {});
    rigid_solver.prepare(swept, 1, rigid, rigid_contacts, joints);
    return rigid_solver;
  }

  RigidBodies rigid;
  RigidContacts rigid_contacts;
  JointStore joints;
  RigidSolver rigid_solver;
  Solver solver;
  Integrator integrator;
};

TEST(Solver, WarmStartsUntilEachContactOfAStackCarriesItsLoad) {
  SolverRig rig({.gravity = {0, 10}});
  rig.add(block(-9, 0, 9, 1));
  for (int i = 0; i < 4; ++i) rig.add(crate(0, -i - 1, 1, -i));
  for (int step = 0; step < 200; ++step) rig.step();
  // An impulse is that of one substep, over the effective mass: 1 at the floor, and 1/2 between two boxes.
  const double weight = 10 * kDt / kSubsteps;
  ASSERT_EQ(rig.cache.walls.size(), 1U);
  EXPECT_NEAR(rig.cache.walls[0].normal_impulse, 4 * weight, 1e-4);
  for (std::uint32_t lower = 1; lower < 4; ++lower) {
    const std::uint32_t pair = rig.cache.find(rig.store.slot(lower), rig.store.slot(lower + 1));
    EXPECT_NEAR(rig.cache.normal_impulses[pair], 2 * (4 - lower) * weight, 1e-4);
  }
}

TEST(Integrator, MovesAFreeBodyInFullPrecision) {
  SolverRig rig({.gravity = {0, 10}});
  rig.add(ball({1e9, 0}, 0.5, {1.0 / 3, 0}));
  rig.step();
  EXPECT_EQ(rig.store.motion(0).position, (Vec2{1e9 + kDt / 3, 0.75 * (10 * kDt) * kDt}));
  EXPECT_TRUE(is_near(rig.store.motion(0).velocity, {1.0 / 3, 10 * kDt}, 1e-16));
}

TEST(Integrator, HoldsABodyToAWallWhateverTheSolverSays) {
  Rig rig;
  rig.add(block(3, -9, 3.01, 9));
  const std::uint32_t handle = rig.add(ball({}, 0.5));
  const Manifolds& manifolds = rig.collide(rig.find_pairs());
  Solution wild;
  wild.bodies.assign(1, {.velocity_x = 1000, .moved_x = 2000});
  SweptBodies bodies = rig.bodies();
  Clearances clearances = rig.clearances();
  Integrator integrator;
  EXPECT_EQ(
      integrator.integrate(wild, {}, manifolds, rig.index, bodies, clearances).touching_terrain[0].size(),
      1U);
  EXPECT_TRUE(is_near(rig.store.motion(handle).position, {2.5, 0}));
  EXPECT_EQ(rig.store.motion(handle).velocity, Vec2{});
}

TEST(ChunkColoring, NeverRunsTwoChunksThatShareABodyAtOnce) {
  Rig rig;
  Random random(2);
  for (int i = 0; i < 9000; ++i)
    rig.add(ball(random.point_in({{0, 0}, {100, 100}}), i % 3000 == 0 ? 9 : 0.5));
  const CandidatePairs& pairs = rig.find_pairs();
  ChunkColoring coloring;
  coloring.color(pairs, 9000);
  std::size_t chunks = 0;
  for (std::size_t color = 0; color < coloring.color_count(); ++color) {
    std::vector<std::uint32_t> owners(9000, kNothing);
    for (const std::uint32_t chunk : coloring.chunks_of(color)) {
      ++chunks;
      for (const auto [a, b] : pairs.chunks[chunk].pairs) {
        for (const std::uint32_t slot : {a, b}) {
          const std::uint32_t owner = std::exchange(owners[slot], chunk);
          ASSERT_TRUE(owner == kNothing || owner == chunk);
        }
      }
    }
  }
  EXPECT_EQ(chunks, 5U);
  EXPECT_LT(coloring.color_count(), 5U);
}

TEST(Depenetration, LiftsABuriedBodyOutByTheShortestWayAndReportsTheDepth) {
  Rig rig;
  rig.add(block(-9, 0, 9, 5));
  const std::uint32_t buried = rig.add(ball({0, 1}, 0.5));
  Depenetration stage;
  const TouchingPairs& lifted = stage.lift_out(rig.filter(), rig.context, rig.store, rig.terrain);
  EXPECT_TRUE(is_near(rig.store.motion(buried).position, {0, -0.5}));
  ASSERT_EQ(lifted.size(), 1U);
  EXPECT_NEAR(lifted[0].event.depth, 1.5, 1e-9);
}

}  // namespace
}  // namespace jostle::detail
