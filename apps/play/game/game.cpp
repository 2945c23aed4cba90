#include "play/game/game.hpp"

#include "play/game/props.hpp"

#include <algorithm>
#include <utility>

namespace jostle::cli {

Game::Game(Level level) : level_(std::move(level)) { restart(); }

void Game::update(double elapsed, const Controls& controls) {
  controls_ = controls;
  scenes_.update(elapsed);
}

void Game::restart() {
  scenes_.remove("level");
  scenes_.remove("end");
  score_ = {};
  enter("level", level_);
}

Vec2 Game::shown_position(const Entity& entity) const {
  const auto last = last_positions_.find(entity.id());
  if (last == last_positions_.end()) return entity.position();
  return last->second + (entity.position() - last->second) * scene().interpolation();
}

// The sides of a level are walls. Its top and bottom are open.
Scene& Game::enter(const std::string& name, const Level& level) {
  Scene& scene = scenes_.add(name, {.world = {.gravity = {0, kGravity * level.tile},
                                              .bounds = level.map.bounds,
                                              .edges_y = EdgeMode::kOpen,
                                              .threads = 1}});
  add_terrain(scene, level);
  // Updates go in order of id, so this one sees each step before anything has moved.
  scene.add("referee", {.type = PhysicsType::kNone}).on_update([this](Entity& self, double dt) {
    before_step(self.scene(), dt);
  });
  for (const Prop& prop : level.props) add_prop(scene, prop, level);

  hero_ = &scene.add("hero", {.type = PhysicsType::kKinematic, .layer = kHeroLayer});
  hero_->add_behavior<Hero>(controls_, level.tile, level.start).send_home(*hero_);
  hero_->on_collision_begin([this](const Collision& hit) { meet(hit); });
  last_positions_.clear();
  scenes_.switch_to(name);
  return scene;
}

void Game::before_step(Scene& scene, double dt) {
  if (!is_won()) score_.time += dt;
  if (hero_->footing().crushed || has_fallen_out(*hero_, level())) hurt();
  for (const Entity* entity : scene.entities()) {
    if (entity->type() != PhysicsType::kStatic) last_positions_[entity->id()] = entity->position();
  }
}

void Game::meet(const Collision& hit) {
  if (is_won()) return;
  Hero& hero = *hero_->behavior<Hero>();
  if (hit.is_with("coin")) {
    hit.dst->remove();
    if (++score_.coins == coins_in_level() && level_.count(Prop::Kind::kExit) == 0) win();
  } else if (hit.is_with("enemy") && hit.side == Side::kBottom) {
    hit.dst->remove();
    ++score_.enemies;
    hero.rebound();
  } else if (hit.is_with("enemy") || hit.is_with("spikes")) {
    hurt();
  } else if (hit.is_with("checkpoint")) {
    hero.set_home(foot_of(bounding_box(hit.dst->shape(), {hit.dst->position()})));
    hit.dst->set_name("reached checkpoint");
  } else if (hit.is_with("exit")) {
    win();
  }
}

void Game::hurt() {
  ++score_.mishaps;
  hero_->behavior<Hero>()->send_home(*hero_);
  last_positions_.erase(hero_->id());
}

void Game::win() {
  constexpr int kMostPrizes = 200;
  add_fountain(enter("end", last_room_), last_room_.start - Vec2{0, 4}, std::min(score_.coins, kMostPrizes));
}

}  // namespace jostle::cli
