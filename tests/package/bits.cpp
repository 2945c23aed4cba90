// Prints the version and the hash of a scene, which no flag of the project around Jostle may change.
#include <jostle/jostle.hpp>

#include <bit>
#include <cstdint>
#include <iostream>
#include <vector>

using namespace jostle;

namespace {

// The linker takes an inline function from the first file that has it, so an unoptimised Jostle calls these.
bool uses_inline_functions(Vec2 v) {
  return dot(v, v) + cross(v, v) + length(normalized(rotated(v, v.x))) + Random(1).uniform(v.x, v.y) > 0;
}

// Fast math would optimise the check away.
bool refuses_nan(World& world) {
  try {
    world.add({.position = {std::bit_cast<double>(std::uint64_t{0x7ff8} << 48U), 0}});
  } catch (const Error&) {
    return true;
  }
  return false;
}

// Every number here is exact, so that this file's own flags do not matter.
void fill(World& world) {
  const ConvexPolygon wedge({{-0.5, 0.5}, {0.5, 0.5}, {0, -0.5}});
  const Capsule capsule{{-0.25, 0}, {0.25, 0}, 0.25};
  const std::vector<Shape> shapes{Circle{0.5}, Box{0.75, 1}, wedge, capsule};
  for (unsigned i = 0; i < 200; ++i) {
    const unsigned row = i / 15;
    world.add({.shape = shapes[i % 4],
               .position = {1 + i % 15 * 1.25, 1 + row * 1.25},
               .angle = i * 0.125,
               .velocity = {i % 7 - 3.0, 0},
               .material = {.restitution = 0.25, .friction = 0.5}});
  }
}

}  // namespace

int main() {
  World world({.gravity = {0, 10}, .bounds = Aabb{{0, 0}, {20, 20}}});
  fill(world);
  for (int step = 0; step < 120; ++step) world.step(1.0 / 64);
  if (world.events().empty() || !refuses_nan(world) || !uses_inline_functions({1, 2})) return 1;
  std::cout << JOSTLE_VERSION << ' ' << world.hash() << '\n';
}
