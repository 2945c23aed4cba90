#include "workloads/crowd_world.hpp"

#include <utility>

namespace jostle::workloads {
namespace {

constexpr int kBodyLayer = 0;
constexpr int kBulletLayer = 1;

Shape shape_of(const Figure& figure) {
  if (figure.form == Form::kCircle) return Circle{figure.radius};
  if (figure.form == Form::kHexagon) return ConvexPolygon(figure.corners());
  const Vec2 size = figure.corners().front() * 2;
  return Box{size.x, size.y};
}

WorldConfig with_walls(WorldConfig config, const Aabb& walls) {
  config.bounds = walls;
  return config;
}

BodyId add_member(World& world, BodyDef def, const Motion& motion, std::size_t member) {
  def.position = motion.positions[member];
  def.velocity = motion.velocities[member];
  def.tag = member;
  return world.add(def);
}

}  // namespace

CrowdWorld::CrowdWorld(const Crowd& crowd, WorldConfig config, bool report)
    : world(with_walls(std::move(config), crowd.walls)),
      bodies(crowd.figures.size()),
      bullets(crowd.bullets.positions.size()) {
  world.set_rule(kBodyLayer, kBodyLayer, {.report = report});
  world.set_rule(kBodyLayer, kTerrainLayer, {.report = report});
  world.set_rule(kBulletLayer, kTerrainLayer, {.report = report});
  world.set_rule(kBulletLayer, kBodyLayer, {.solid = false, .report = true, .stay = report});
  world.set_rule(kBulletLayer, kBulletLayer, {.solid = false, .report = false});

  const Material material{.restitution = crowd.restitution};
  for (std::size_t i = 0; i < bodies.size(); ++i)
    bodies[i] =
        add_member(world, {.shape = shape_of(crowd.figures[i]), .material = material}, crowd.start, i);

  const BodyDef bullet{
      .shape = Circle{kBulletRadius}, .material = {.restitution = 1}, .layer = kBulletLayer, .bullet = true};
  for (std::size_t i = 0; i < bullets.size(); ++i) bullets[i] = add_member(world, bullet, crowd.bullets, i);
}

void CrowdWorld::read(std::span<const BodyId> ids, Motion& motion) const {
  motion.positions.resize(ids.size());
  motion.velocities.resize(ids.size());
  world.positions(ids, motion.positions);
  world.velocities(ids, motion.velocities);
}

std::vector<Pair> CrowdWorld::hits() const {
  std::vector<Pair> pairs;
  for (const CollisionEvent& event : world.events()) {
    if (event.phase == Phase::kBegin && event.src_layer == kBulletLayer && event.dst_layer == kBodyLayer)
      pairs.push_back({static_cast<std::uint32_t>(event.src_tag), static_cast<std::uint32_t>(event.dst_tag)});
  }
  return pairs;
}

void CrowdWorld::steer_bodies(const Crowd& crowd) {
  if (crowd.goals.empty()) return;
  read(bodies, motion_);
  steer(crowd.goals, motion_);
  world.set_velocities(bodies, motion_.velocities);
}

void CrowdWorld::run(const Crowd& crowd, int steps) {
  for (int i = 0; i < steps; ++i) {
    steer_bodies(crowd);
    world.step(kStep);
  }
}

}  // namespace jostle::workloads
