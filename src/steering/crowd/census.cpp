#include "steering/crowd/census.hpp"

#include <jostle/core/random.hpp>

#include "core/division.hpp"

namespace jostle::detail {
namespace {

/// Those who gather leave this share of the ground covered. Packed closely, they would cover 0.91.
constexpr double kGatheredCoverage = 0.72;
/// An agent looks far ahead in one of this many turns.
constexpr unsigned kTurnsPerFarLook = 4;
/// An agent sees no further across a seam than this many typical radii.
constexpr double kSeamInRadii = 12;
/// New orders past the first few are spread over this many steps.
constexpr std::uint32_t kStepsToStart = 16;
constexpr std::size_t kFewPlans = 4096;
/// The first plan of a route needs a search, which takes as long as this many others.
constexpr std::size_t kPlansPerSearch = 128;
/// No two velocities differ by more than this.
constexpr double kAnyChange = 4 * limits::kMaxCoordinate;

/// Whether agents step round a body. A long one is not taken for the circle around it, and is only bumped
/// into.
bool is_seen(const BodyStore& bodies, const BodyTraits& body) {
  constexpr double kMostRadiusInWidths = 1.5;
  if (!body.is(flag::kShaped | flag::kBullet | flag::kFollower)) return true;
  return !body.is(flag::kBullet | flag::kFollower) && body.radius <= kMostRadiusInWidths * bodies.width(body);
}

/// The points of a disc have a deviation of half its radius along each axis. So the matrix is that times the
/// inverse square root of the covariance, which for two dimensions has a closed form.
Formation formation_from(const Tally& all) {
  const double radius = std::sqrt(all.area / kGatheredCoverage);
  const Vec2 mean = all.sum / all.count;
  // Each body adds the spread of its own disc, so that a line of them has some width.
  const double own = all.area / all.count / 4;
  const double xx = std::max(0.0, all.sum_of_squares.x / all.count - mean.x * mean.x) + own;
  const double yy = std::max(0.0, all.sum_of_squares.y / all.count - mean.y * mean.y) + own;
  const double xy = all.sum_of_products / all.count - mean.x * mean.y;
  const double root = std::sqrt(std::max(xx * yy - xy * xy, own * own));
  const double scale = radius / 2 / (root * std::sqrt(xx + yy + 2 * root) + kTinyDivisor);
  return {all.middle(), radius, {Vec2{yy + root, -xy} * scale, Vec2{-xy, xx + root} * scale}};
}

}  // namespace

inline void Tally::add(Vec2 position, double radius, double speed) {
  if (count++ == 0) bounds = {origin = position, position};
  area += radius * radius;
  top_speed = std::max(top_speed, speed);
  sum += position - origin;
  const auto [x, y] = position - origin;
  sum_of_squares += {x * x, y * y};
  sum_of_products += x * y;
  bounds = merged(bounds, {position, position});
}

void Tally::add(const Tally& other) {
  if (count == 0) origin = other.origin;
  const Vec2 shift = other.origin - origin;
  count += other.count;
  area += other.area;
  sum += other.sum + shift * other.count;
  const Vec2 across = other.sum * 2 + shift * other.count;
  sum_of_squares += other.sum_of_squares + Vec2{across.x * shift.x, across.y * shift.y};
  sum_of_products += other.sum_of_products + (across.x * shift.y + across.y * shift.x) / 2;
}

template <class Visit>
void AgentCensus::for_each_image(Vec2 position, double radius, const Visit& visit) const {
  if (rota_.may_be_seen(position, radius)) visit(position);
  if (!torus_.wraps() || inside_seams_.contains(position)) return;
  const Aabb seen = expanded(torus_.domain(), kSeamInRadii * typical_radius_);
  torus_.for_each_neighbor([&](Vec2 shift) {
    const Vec2 image = position + shift;
    if ((shift.x == 0 || (image.x >= seen.min.x && image.x <= seen.max.x)) &&
        (shift.y == 0 || (image.y >= seen.min.y && image.y <= seen.max.y)) &&
        rota_.may_be_seen(image, radius))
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
}

void AgentCensus::show(const Orders& orders, const Agent* agent, const BodyTraits& body,
                       const Motion& motion) {
  static constexpr Agent kNobody;
  const Agent& own = agent != nullptr ? *agent : kNobody;
  const unsigned flags = (own.is(agent_flag::kMeetsStream) ? Bystander::kMeetsStream : 0U) |
                         (own.is(agent_flag::kResting) ? Bystander::kRests : 0U) |
                         (own.is(agent_flag::kYields) ? Bystander::kYields : 0U);
  for_each_image(motion.position, body.radius, [&](Vec2 position) {
    Bystander& one = grid_.place(position, body.radius);
    one.velocity_x = static_cast<float>(motion.velocity.x);
    one.velocity_y = static_cast<float>(motion.velocity.y);
    one.group = own.route != kNothing ? orders.routes[own.route].group : kNothing;
    one.heading = own.is(agent_flag::kQueues) ? Heading{} : own.heading;
    one.priority = own.priority;
    one.layer_and_flags = static_cast<std::uint8_t>(body.layer | flags);
    one.rank = own.rank();
    one.is_stranded = own.is(agent_flag::kUnreachable);
  });
}

void AgentCensus::give_turn(const Orders& orders, const Agent& agent, const BodyTraits& body, Vec2 position,
                            std::uint32_t slot) {
  const unsigned period = rota_.period_of(agent, body.radius);
  const std::uint32_t count = rota_.count_for(body.handle, position);
  if (agent.is(agent_flag::kIsNew)) {
    const bool is_first_of_route = agent.route != kNothing && tallies_[agent.route].count == 1;
    newcomers_ += is_first_of_route ? kPlansPerSearch : 1;
    if (newcomers_ > kFewPlans && count % kStepsToStart != 0) return;
  } else if ((count & (period - 1)) != 0) {
    return;
  }
  const bool looks_far = (count / period + body.handle / 8) % kTurnsPerFarLook == 0;
  turns_.emplace_back(agent, slot, static_cast<std::uint8_t>(period), body.is(flag::kAsleep),
                      agent.route != kNothing && agent.until_plan <= 0, looks_far);
  rota_.note_sight(position, kSightInRadii * body.radius + agent.speed * orders.config.headway);
}

void AgentCensus::count_agents(const BodyStore& bodies, const Orders& orders) {
  turns_.clear();
  tallies_.assign(orders.routes.size(), {});
  drives_.assign(std::size_t{bodies.moving.size()} + bodies.asleep.size(), {});
  agent_count_ = newcomers_ = 0;
  for_each_moving_body(bodies, orders, [&](const BodyTraits& body, const Motion& motion, std::uint32_t slot) {
    const Agent* agent = agent_of(bodies, orders, body);
    if (agent == nullptr) return;
    ++agent_count_;
    const double most_change = acceleration_of(orders.config, agent->speed, leading_radius(body)) * dt_;
    drives_[slot + (body.is(flag::kAsleep) ? bodies.moving.size() : 0)] = {
        agent->desired_x, agent->desired_y, static_cast<float>(std::min(most_change, kAnyChange))};
    headings_.mark(motion.position, *agent);
    if (agent->route != kNothing) tallies_[agent->route].add(motion.position, body.radius, agent->speed);
    give_turn(orders, *agent, body, motion.position, slot);
  });
}

void AgentCensus::fill_grid(const BodyStore& bodies, const Orders& orders) {
  constexpr std::size_t kBodiesAhead = 16;
  const std::uint32_t awake = bodies.moving.size();
  const auto array_of = [&](std::uint32_t number) {
    return number < awake ? &bodies.moving : &bodies.asleep;
  };
  const auto slot_of = [&](std::uint32_t number) { return number < awake ? number : number - awake; };
  grid_.start(typical_radius_, bounds_, drives_.size());
  shown_.clear();
  for (std::uint32_t number = 0; number < drives_.size(); ++number) {
    const BodyTraits& body = array_of(number)->traits[slot_of(number)];
    bool is_shown = false;
    for_each_image(array_of(number)->motions[slot_of(number)].position, body.radius, [&](Vec2 position) {
      is_shown = !body.is(flag::kRemoved) && is_seen(bodies, body);
      if (is_shown) grid_.count(position, body.radius);
    });
    if (is_shown) shown_.push_back(number);
  }
  grid_.finish_counting();
  for (std::size_t i = 0; i < shown_.size(); ++i) {
    const std::uint32_t coming = shown_[std::min(i + kBodiesAhead, shown_.size() - 1)];
    prefetch_all(orders.agents.data(), array_of(coming)->traits[slot_of(coming)].handle);
    const std::uint32_t number = shown_[i];
    const BodyTraits& body = array_of(number)->traits[slot_of(number)];
    show(orders, drives_[number].most_change >= 0 ? &orders.agents[body.handle] : nullptr, body,
         array_of(number)->motions[slot_of(number)]);
  }
}

void AgentCensus::find_formations(const Orders& orders) {
  by_group_.assign(orders.routes.size(), {});
  formations_.resize(orders.routes.size());
  for (std::size_t route = 0; route < orders.routes.size(); ++route) {
    if (tallies_[route].count > 0) by_group_[orders.routes[route].group].add(tallies_[route]);
  }
  for (std::size_t group = 0; group < by_group_.size(); ++group) {
    if (by_group_[group].count > 0) formations_[group] = formation_from(by_group_[group]);
  }
}

void AgentCensus::take(const BodyStore& bodies, const Torus& torus, const Orders& orders, double dt) {
  torus_ = torus;
  dt_ = dt;
  measure(bodies);
  const std::size_t count = std::size_t{bodies.moving.size()} + bodies.asleep.size();
  rota_.start(orders.steps, dt, typical_radius_, count);
  headings_.start(typical_radius_, bounds_, count);
  count_agents(bodies, orders);
  rota_.finish();
  fill_grid(bodies, orders);
  find_formations(orders);
  has_one_goal_ = std::ranges::find(by_group_, agent_count_, &Tally::count) != by_group_.end();
}

}  // namespace jostle::detail
