// A ball falls onto a crate and bounces.
#include <jostle/jostle.hpp>

#include <iostream>

using namespace jostle;

int main(int argc, char** argv) {
  const bool quadtree = argc > 1 && std::string_view(argv[1]) == "quadtree";
  Scene scene({.world = {.gravity = {0, 10}, .index = quadtree ? Index::kQuadtree : Index::kGrid}});

  scene.add("crate", {.type = PhysicsType::kStatic, .shape = Box{4, 2}, .position = {0, 6}});
  Entity& ball = scene.add("ball", {.shape = Circle{0.5}, .material = {.restitution = 0.5}});

  int bounces = 0;
  ball.on_collision_begin([&](const Collision& hit) {
    std::cout << "The ball's " << to_string(hit.side) << " hit the " << hit.dst->name() << " at speed "
              << hit.event.approach_speed << '\n';
    ++bounces;
  });

  for (int frame = 0; frame < 300; ++frame) scene.update(1.0 / 60);
  std::cout << "It rests at y = " << ball.position().y << '\n';
  return bounces > 1 && std::abs(ball.position().y - 4.5) < 0.01 ? 0 : 1;
}
