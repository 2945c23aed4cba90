#include "steering/crowd/census.hpp"

#include <jostle/core/random.hpp>

namespace jostle::detail {
namespace {

/// Those who gather leave this share of the ground covered. Packed closely, they would cover 0.91.
constexpr double kGatheredCoverage = 0.76;
/// An agent chooses again before it has gone this share of its radius, and at least in every fourth step. One
/// that was clear waits twice as long.
constexpr double kMostTravelInRadii = 0.6;
/// An agent sees no further across a seam than this many typical radii.
constexpr double kSeamInRadii = 12;
/// New orders past the first few are spread over this many steps.
constexpr std::uint32_t kStepsToStart = 16;
constexpr std::size_t kFewPlans = 4096;

/// Whether agents step round a body. A long one is not taken for the circle around it, and is only bumped
/// into.
bool is_seen(const BodyStore& bodies, const BodyTraits& body) {
  constexpr double kMostRadiusInWidths = 1.5;
  if (!body.is(flag::kShaped | flag::kBullet | flag::kFollower)) return true;
  return !body.is(flag::kBullet | flag::kFollower) && body.radius <= kMostRadiusInWidths * bodies.width(body);
}

}  // namespace

void Tally::add(Vec2 position, double radius, double speed) {
  if (count++ == 0) bounds = {origin = position, position};
  area += radius * radius;
  top_speed = std::max(top_speed, speed);
  sum += position - origin;
  sum_of_squares += length_squared(position - origin);
  bounds = merged(bounds, {position, position});
}

void Tally::add(const Tally& other) {
  if (count == 0) origin = other.origin;
  const Vec2 shift = other.origin - origin;
  count += other.count;
  area += other.area;
  sum += other.sum + shift * other.count;
  sum_of_squares += other.sum_of_squares + 2 * dot(other.sum, shift) + length_squared(shift) * other.count;
}

template <class Visit>
void AgentCensus::for_each_image(Vec2 position, const Visit& visit) const {
  visit(position);
  if (!torus_.wraps() || inside_seams_.contains(position)) return;
  const Aabb seen = expanded(torus_.domain(), kSeamInRadii * typical_radius_);
  torus_.for_each_neighbor([&](Vec2 shift) {
    const Vec2 image = position + shift;
    if ((shift.x == 0 || (image.x >= seen.min.x && image.x <= seen.max.x)) &&
        (shift.y == 0 || (image.y >= seen.min.y && image.y <= seen.max.y)))
      visit(image);
  });
}

/// The grid suits the bodies of a sample, and leaves out the furthest few of those. So a stray costs nothing.
void AgentCensus::measure(const BodyStore& bodies) {
  constexpr std::size_t kSample = 256;
  constexpr std::size_t kStrayShare = 64;
  std::array<std::array<double, kSample>, 3> values;
  const std::size_t all = std::size_t{bodies.moving.size()} + bodies.asleep.size();
  std::size_t count = 0;
  for (std::size_t i = 0; i < std::min(all, kSample); ++i) {
    const std::size_t at = all <= kSample ? i : mix_bits(i) % all;
    const bool is_awake = at < bodies.moving.size();
    const BodyArray& array = is_awake ? bodies.moving : bodies.asleep;
    const std::size_t slot = is_awake ? at : at - bodies.moving.size();
    if (array.traits[slot].is(flag::kRemoved | flag::kBullet) || array.traits[slot].radius == 0) continue;
    values[0][count] = array.motions[slot].position.x;
    values[1][count] = array.motions[slot].position.y;
    values[2][count++] = array.traits[slot].radius;
  }
  const auto ranked = [&](std::size_t kind, std::size_t rank) {
    std::nth_element(values[kind].data(), &values[kind][rank], values[kind].data() + count);
    return values[kind][rank];
  };
  typical_radius_ = count > 0 ? ranked(2, count / 2) : 1;
  const std::size_t strays = count / kStrayShare;
  bounds_ = count > 0 ? Aabb{{ranked(0, strays), ranked(1, strays)},
                             {ranked(0, count - 1 - strays), ranked(1, count - 1 - strays)}}
                      : Aabb{};
  constexpr double kMarginShare = 0.15;
  const Vec2 margin = bounds_.size() * kMarginShare + Vec2{typical_radius_, typical_radius_};
  bounds_ = {bounds_.min - margin, bounds_.max + margin};
  inside_seams_ = expanded(torus_.domain(), -kSeamInRadii * typical_radius_);
  grid_.start(typical_radius_, bounds_, all);
}

void AgentCensus::show(const Orders& orders, const Agent* agent, const BodyTraits& body,
                       const Motion& motion) {
  static constexpr Agent kNobody;
  const Agent& own = agent != nullptr ? *agent : kNobody;
  const unsigned flags = (agent != nullptr ? Bystander::kIsAgent : 0U) |
                         (own.is(agent_flag::kResting) ? Bystander::kRests : 0U) |
                         (own.is(agent_flag::kYields) ? Bystander::kYields : 0U);
  for_each_image(motion.position, [&](Vec2 position) {
    Bystander& one = grid_.place(position, body.radius);
    one.velocity_x = static_cast<float>(motion.velocity.x);
    one.velocity_y = static_cast<float>(motion.velocity.y);
    one.group = own.route != kNothing ? orders.routes[own.route].group : kNothing;
    one.heading = own.heading;
    one.priority = own.priority;
    one.layer_and_flags = static_cast<std::uint8_t>(body.layer | flags);
  });
}

void AgentCensus::give_turn(const Orders& orders, const Agent& agent, const BodyTraits& body,
                            std::uint32_t slot, double dt) {
  // This counts the doublings without a branch, as neighbours differ in size and in whether they are clear.
  const double travel = agent.speed * dt / kMostTravelInRadii;
  const unsigned doublings =
      (2 * travel <= body.radius ? 1U : 0U) + (4 * travel <= body.radius ? 1U : 0U) +
      ((agent.flags & agent_flag::kIsClear) / agent_flag::kIsClear & (2 * travel <= body.radius ? 1U : 0U));
  const unsigned steps = 1U << doublings;
  if (((orders.steps + body.handle) & (steps - 1)) != 0 && !agent.is(agent_flag::kIsNew)) return;
  if (agent.is(agent_flag::kIsNew) && ++newcomers_ > kFewPlans &&
      (orders.steps + body.handle) % kStepsToStart != 0)
    return;
  turns_.emplace_back(agent, slot, static_cast<std::uint8_t>(steps), body.is(flag::kAsleep),
                      agent.route != kNothing && agent.until_plan <= 0);
}

void AgentCensus::find_formations(const Orders& orders) {
  by_group_.assign(orders.routes.size(), {});
  formations_.resize(orders.routes.size());
  for (std::size_t route = 0; route < orders.routes.size(); ++route) {
    if (tallies_[route].count > 0) by_group_[orders.routes[route].group].add(tallies_[route]);
  }
  for (std::size_t group = 0; group < by_group_.size(); ++group) {
    const Tally& all = by_group_[group];
    if (all.count == 0) continue;
    const double radius = std::sqrt(all.area / kGatheredCoverage);
    // A disc's points lie at a root mean square of its radius over √2 from its centre.
    const double spread =
        std::sqrt(2 * std::max(0.0, all.sum_of_squares / all.count - length_squared(all.sum / all.count)));
    formations_[group] = {all.middle(), radius, spread > radius ? radius / spread : 1};
  }
}

void AgentCensus::take(const BodyStore& bodies, const Torus& torus, const Orders& orders, double dt) {
  torus_ = torus;
  turns_.clear();
  tallies_.assign(orders.routes.size(), {});
  measure(bodies);
  for (const BodyArray* array : {&bodies.moving, &bodies.asleep}) {
    for (std::uint32_t slot = 0; slot < array->size(); ++slot) {
      const BodyTraits& body = array->traits[slot];
      if (!body.is(flag::kRemoved) && is_seen(bodies, body))
        for_each_image(array->motions[slot].position,
                       [&](Vec2 position) { grid_.count(position, body.radius); });
    }
  }
  grid_.finish_counting();
  has_agent_.assign(std::size_t{bodies.moving.size()} + bodies.asleep.size(), 0);
  agent_count_ = newcomers_ = 0;
  for_each_moving_body(bodies, orders, [&](const BodyTraits& body, const Motion& motion, std::uint32_t slot) {
    const Agent* agent = agent_of(bodies, orders, body);
    if (is_seen(bodies, body)) show(orders, agent, body, motion);
    if (agent == nullptr) return;
    has_agent_[slot + (body.is(flag::kAsleep) ? bodies.moving.size() : 0)] = 1;
    ++agent_count_;
    if (agent->route != kNothing) tallies_[agent->route].add(motion.position, body.radius, agent->speed);
    give_turn(orders, *agent, body, slot, dt);
  });
  find_formations(orders);
  has_one_goal_ = std::ranges::find(by_group_, agent_count_, &Tally::count) != by_group_.end();
}

}  // namespace jostle::detail
