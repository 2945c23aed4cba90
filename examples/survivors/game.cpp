#include "game.hpp"

namespace survivors {

using namespace jostle;

// The zombies find their way round the walls, but do not step round each other: they just press.
Game::Game(Index index)
    : scene_({.world = {.bounds = kArena, .index = index},
              .navigation = {.avoid = false, .max_acceleration = 20}}) {
  set_rules();
  build_walls();
  add_player();
  add_boss();
  for (int i = 0; i < 600; ++i) add_zombie();

  // An entity of type kNone takes no part in collisions, and is a home for the game's own logic.
  scene_.add("director", {.type = PhysicsType::kNone}).on_update([this](Entity&, double) {
    if (scene_.steps() % 5 == 0) add_zombie();
  });
}

void Game::set_rules() {
  constexpr Rule kSilent{.report = false};
  constexpr Rule kSensor{.solid = false, .stay = false};
  World& world = scene_.world();
  world.set_rule(kEnemy, kEnemy, kSilent);
  world.set_rule(kEnemy, kTerrainLayer, kSilent);
  world.set_rule(kBullet, kEnemy, kSensor);
  world.set_rule(kPickup, kPlayer, kSensor);
  world.set_rule(kPickup, kEnemy, Rule::none());
  world.set_rules(kBullet, {kPlayer, kBullet, kPickup}, Rule::none());
}

void Game::build_walls() {
  World& world = scene_.world();
  const BodyId tiles =
      world.add_tiles({.columns = 60, .rows = 60, .cell_size = {2, 2}, .origin = kArena.min});
  for (int column = 24; column < 36; ++column) world.set_tile(tiles, {column, 22}, true);
  world.add_outline({.points = {{-16, -4}, {-13, -4}, {-13, 12}, {-2, 12}, {-2, 15}, {-16, 15}}});
}

void Game::add_player() {
  // With a higher push priority than theirs, the player wades through any number of zombies.
  player_ = &scene_.add("player", {.position = {0, -6}, .layer = kPlayer, .push_priority = 1});
  player_->on_update([this](Entity&, double) {
    walk();
    if (scene_.steps() % 3 == 0) shoot();
  });
  player_->on_collision_begin([this](const Collision& hit) {
    if (hit.is_with("gem") && hit.dst->remove()) ++score_.gems_collected;
    if (hit.is_with("zombie")) ++score_.bites_begun;
  });
  player_->on_collision_end([this](const Collision& hit) {
    if (hit.is_with("zombie")) ++score_.bites_ended;
  });
}

void Game::add_boss() {
  const BodyDef def{
      .shape = Circle{50 * kZombieRadius}, .position = {40, 0}, .layer = kEnemy, .push_priority = 2};
  scene_.add("boss", def).on_update([this](Entity& boss, double) {
    boss.set_velocity(normalized(player_->position() - boss.position()) * 1.5);
  });
}

void Game::add_zombie() {
  const Circle shape{kZombieRadius};
  Vec2 place;
  do {
    place = random_.direction() * random_.uniform(15, 55);
  } while (!scene_.world().query_shape(shape, {place}).empty());
  const Entity& zombie = scene_.add("zombie", {.shape = shape, .position = place, .layer = kEnemy});
  // One order lasts for life. Those with the same goal share the search for the way.
  scene_.navigator().send(zombie.id(), Goal::body(player_->id()), 5);
  ++score_.zombies_spawned;
}

void Game::walk() {
  const double time = static_cast<double>(scene_.steps()) * scene_.time_step();
  player_->set_velocity(direction(time * 0.6) * 4);
}

void Game::shoot() {
  const Vec2 muzzle = player_->position();
  const std::vector<Neighbor> targets = scene_.world().nearest(muzzle, {.filter = {.layers = {kEnemy}}});
  const bool fire_at_will = targets.empty() || score_.bullets_fired % 2 == 0;
  const Vec2 aim =
      fire_at_will ? random_.direction() : normalized(scene_.world().position(targets[0].body) - muzzle);
  const BodyDef def{
      .shape = Circle{0.05}, .position = muzzle, .velocity = aim * 120, .layer = kBullet, .bullet = true};
  scene_.add("bullet", def).on_collision_begin([this](const Collision& hit) { land_bullet(hit); });
  ++score_.bullets_fired;
}

// A bullet that has removed itself hears of nothing further along its way, so each is spent once.
void Game::land_bullet(const Collision& hit) {
  hit.src->remove();
  ++(hit.dst == nullptr ? score_.bullets_in_walls : score_.bullets_in_enemies);
  if (hit.is_with("boss")) ++score_.boss_wounds;
  if (!hit.is_with("zombie")) return;
  hit.dst->remove();
  ++score_.zombies_killed;
  scene_.add(
      "gem",
      {.type = PhysicsType::kStatic, .shape = Box{1, 1}, .position = hit.dst->position(), .layer = kPickup});
}

}  // namespace survivors
