// The calls of the `rigid` target, in a world of more than one chunk of bodies, whose twin has threads.

#include <jostle/core/random.hpp>

#include "fuzz/targets/caller.hpp"
#include "support/thread_executor.hpp"
#include "world/bodies/step_context.hpp"

namespace jostle::fuzz {
namespace {

constexpr unsigned kSide = 47;
static_assert(kSide * kSide > detail::kChunkSize);

/// One kind of body, about `size` wide.
BodyDef kind_of_member(Choices& choices, double size) {
  const std::array<Shape, 6> shapes{
      Circle{size / 2},
      Circle{size / 3},
      Box{size, 0.75 * size},
      Capsule{{-size / 4, 0}, {size / 4, 0}, size / 4},
      ConvexPolygon({{-size / 2, 0}, {0, -size / 2}, {size / 2, size / 3}}),
      Compound({{Circle{size / 4}, {{-size / 4, 0}}}, {Box{size / 2, size / 2}, {{size / 4, 0}}}})};
  const unsigned bits = choices.byte();
  const auto has = [&](unsigned bit) { return (bits >> bit & 1U) != 0; };
  return {
      .type = has(0) && has(1) && has(2) ? PhysicsType::kKinematic : PhysicsType::kDynamic,
      .shape = choices.one_of(shapes),
      .material = {.restitution = has(3) && has(4) ? 1.0 : (has(3) ? 0.5 : 0), .friction = has(5) ? 0.6 : 0},
      .layer = static_cast<int>(choices.below(3)),
      .push_priority = has(1) && has(4) ? 1 : 0,
      .rotates = has(6) || has(7)};
}

/// A square lattice of three kinds of body, added in no order of place.
World throng_of(Choices& choices) {
  constexpr unsigned kStride = 1021;  // A prime, so that it reaches every place.
  const double size = choices.scale();
  const double pitch = size * choices.one_of(std::array{1.0, 0.875, 1.25, 2.0});
  const Aabb square = expanded({choices.origin(), choices.origin()}, pitch * kSide / 2);
  World world({.gravity = {0, choices.flag() ? 10 * size : 0},
               .bounds = square,
               .edges_x = static_cast<EdgeMode>(choices.below(3)),
               .index = choices.flag() ? Index::kQuadtree : Index::kGrid,
               .threads = 1,
               .sleep = choices.flag()});
  world.set_rule(0, 1, choices.rule());
  const std::vector kinds = choices.list(3, [&] { return kind_of_member(choices, size); });
  const double speed = size * choices.one_of(std::array{0.0, 1.0, 10.0});
  Random random(choices.byte());
  for (unsigned i = 0; i < kSide * kSide; ++i) {
    const unsigned place = i * kStride % (kSide * kSide);
    const unsigned row = place / kSide;
    BodyDef def = kinds[random.below(3)];
    def.position = square.min + Vec2{place % kSide + 0.5, row + 0.5} * pitch;
    def.velocity = random.direction() * speed;
    world.add(def);
  }
  return world;
}

}  // namespace

void try_throng(Bytes input) {
  Choices choices(input);
  Twins twins(throng_of(choices), std::make_shared<ThreadExecutor>(3));
  twins.remake_twin();
  twins.step(kDt);
  Caller(twins, choices, Calls::kRigidToo).run();
  twins.step(kDt);
}

}  // namespace jostle::fuzz
