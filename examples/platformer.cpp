// A character runs and jumps through a Tiled map, from its object "start" to its object "exit".
#include <jostle/formats/tiled.hpp>
#include <jostle/jostle.hpp>

#include <iostream>

using namespace jostle;

int main(int argc, char** argv) {
  const formats::TiledMap map = formats::read_tiled_map(argc > 1 ? argv[1] : "platformer.tmx");
  World world;
  formats::add_to_world(world, map);
  const Vec2 start = map.object("start").bounds.center();
  const BodyId hero = world.add({.type = PhysicsType::kKinematic, .shape = Box{12, 16}, .position = start});

  const double dt = 1.0 / 60;
  Vec2 velocity;
  for (int frame = 0; frame < 600; ++frame) {
    velocity = {120, velocity.y + 900 * dt};  // In a game, the keys would choose the run and the jump.
    const MoveResult moved = world.move_and_slide(hero, velocity * dt);
    velocity = moved.onward / dt;
    if (moved.on_floor && !world.preview_move(hero, {4, 0}).on_floor) velocity.y = -300;  // A gap is ahead.
    if (moved.on_floor && moved.on_wall) velocity.y = -300;
    world.step(dt);

    if (map.object("exit").bounds.contains(moved.position)) {
      std::cout << "Reached the exit after " << frame * dt << " s\n";
      return 0;
    }
  }
  return 1;
}
