#include "world/character/shove.hpp"

#include "world/character/senses.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

/// A pushed body that has been turned this often is wedged.
constexpr int kMostSlides = 8;
/// A pushed body follows the ground down slopes of up to about 53°. These are the sine over the cosine of
/// that angle, rounded down, and its cosine.
constexpr double kFallPerRun = 1.25;
constexpr double kLeastGroundRise = 0.6;
/// A push that rises by more than this share of its length lifts a body, which then leaves the ground.
constexpr double kLeastLift = 1e-3;

}  // namespace

bool Shover::can_shove(std::uint32_t handle) const {
  if (world_.bodies.type(handle) != PhysicsType::kDynamic)
    return rules_.moves_characters && world_.characters.contains(handle);
  // A body that was moved by itself would tear at its joints. The next step gives it an impulse instead.
  if (world_.bodies.rigid_state(handle).joint_count > 0) return false;
  double mass = world_.bodies.record(handle).mass;
  for (const std::uint32_t pushed : std::span(row_).subspan(1)) mass += world_.bodies.record(pushed).mass;
  return mass <= rules_.most_mass;
}

/// In a crowd the pushes branch without end. The last bodies are pushed into their neighbours instead.
bool Shover::is_left_to_the_step(std::uint32_t handle) const {
  // Each shove is a few casts, so these bound a move at the cost of about a hundred plain ones.
  constexpr std::size_t kLongestRow = 16;
  constexpr int kMostShoves = 48;
  return (shoves_ >= kMostShoves || row_.size() > kLongestRow) && can_shove(handle);
}

/// To follow a push through a crowd would take every shove that a move may have, and would end by pushing the
/// last bodies into their neighbours all the same. Only terrain could stop it, and only if that is near.
bool Shover::is_deep_in_a_crowd(std::uint32_t handle, Vec2 position, Vec2 displacement) const {
  constexpr int kLeastNeighbors = 3;   // A body in a row has one, besides its pusher.
  constexpr double kNearShare = 0.25;  // Of its radius, between the circles around two bodies.
  constexpr double kClearRadii = 6;
  const BodyTraits& body = world_.bodies.traits(handle);
  if (rules_.most_mass != HUGE_VAL || body.is(flag::kKinematic) || is_fast(body, displacement)) return false;
  const LayerBits layers = world_.filter.layers.solid(body.layer);
  const double reach = body.radius * (1 + kNearShare);
  const double distance = length(displacement);
  int neighbors = 0;
  bool is_hemmed_in = false;
  // The region must hold all that the test accepts, or the count would depend on what else the index offers.
  world_.index.for_each_near(
      region_around(position, reach + distance, {}, layers),
      [&](const BodyTraits& other, Vec2 at, const Region& image) {
        const Vec2 offset = at - image.origin;
        const double near = reach + other.radius + distance;
        if (length_squared(offset) >= near * near || other.handle == handle ||
            is_beyond(world_.bodies, other, offset, reach + distance) ||
            std::ranges::find(row_, other.handle) != row_.end() || !world_.filter.between(body, other).solid)
          return;
        const bool may_be_ahead = other.is(flag::kShaped) || dot(offset, displacement) > 0;
        is_hemmed_in |= may_be_ahead && (other.is(flag::kKinematic) || !can_shove(other.handle));
        neighbors += other.is(flag::kRigid) ? 0 : 1;
      });
  const double clear = kClearRadii * body.radius;
  return neighbors >= kLeastNeighbors && !is_hemmed_in &&
         world_.terrain.clearance(position, 2 * clear, layers) > clear;
}

Vec2 Shover::shove(std::uint32_t handle, Vec2 displacement) {
  if (!can_shove(handle)) return {};
  ++shoves_;
  const auto place =
      static_cast<std::size_t>(std::ranges::find(shoved_, handle, &Placing::handle) - shoved_.begin());
  if (place == shoved_.size()) shoved_.push_back({handle, world_.bodies.motion(handle).position});
  const Vec2 start = shoved_[place].position;
  if (is_deep_in_a_crowd(handle, start, displacement)) {
    shoved_[place].position += displacement;
    return displacement;
  }

  Surroundings around(world_, handle, shoved_);
  around.recall_last_move();
  for (const std::uint32_t behind : row_) around.pass(world_.bodies.id(behind));
  row_.push_back(handle);
  const Vec2 end = slide(around, start, displacement);
  row_.pop_back();
  const bool is_lifted = dot(displacement, normalized(world_.up)) > kLeastLift * length(displacement);
  shoved_[place].position = rules_.keeps_to_ground && !is_lifted ? on_the_ground(around, start, end) : end;
  return shoved_[place].position - start;
}

Vec2 Shover::slide(Surroundings& around, Vec2 position, Vec2 displacement) {
  Vec2 rest = displacement;
  // A body that has given way in full is passed until the path turns. If the two overlap a little, as resting
  // bodies do, another cast would meet it again at once.
  const std::size_t always_passed = around.passed().size();
  for (int turns = 0; turns < kMostSlides && dot(rest, displacement) > 0;) {
    const std::optional<Block> block = around.first_block(position, rest);
    if (!block) {
      position += rest;
      break;
    }
    const std::uint32_t next = block->wall.obstacle.owner->handle;
    const Vec2 normal = block->wall.normal;
    position += rest * block->t;
    rest *= 1 - block->t;
    const double closing = dot(rest, normal);
    const double given = is_left_to_the_step(next) ? closing : dot(shove(next, normal * closing), normal);
    if (closing - given <= around.slack_at(position) && can_shove(next)) {
      around.pass(world_.bodies.id(next));
    } else {
      rest = turned_by(normal, rest, closing - std::clamp(given, 0.0, closing));
      around.keep_passing(always_passed);
      ++turns;
    }
  }
  around.keep_passing(always_passed);
  return position;
}

Vec2 Shover::turned_by(Vec2 normal, Vec2 motion, double excess) const {
  const Vec2 down = -normalized(world_.up);
  const double rise = dot(normal, down);
  // Going straight up from a floor keeps the level part, so the body stays ahead of its pusher on a slope.
  return motion - (rules_.keeps_to_ground && rise > kLeastGroundRise ? down / rise : normal) * excess;
}

Vec2 Shover::on_the_ground(Surroundings& around, Vec2 start, Vec2 end) const {
  const Vec2 down = -normalized(world_.up);
  const double touching = 2 * around.tolerance_at(start);
  if (!around.first_block(start, down * touching)) return end;
  const Vec2 fall = down * (kFallPerRun * length(end - start) + touching);
  const std::optional<Block> ground = around.first_block(end, fall);
  return ground && dot(ground->wall.normal, down) > kLeastGroundRise ? end + fall * ground->t : end;
}

}  // namespace jostle::detail
