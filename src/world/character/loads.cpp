#include "world/character/loads.hpp"

#include "world/character/shove.hpp"

#include <algorithm>
#include <set>

namespace jostle::detail {
namespace {

/// A contact bears a load if its normal is within 60° of gravity. This is that angle's cosine.
constexpr double kLeastBearingCosine = 0.5;

/// What a load lies on.
struct Support {
  Vec2 normal;  ///< From the load to the support.
  Vec2 shift;   ///< Of the support.
  double friction = 0;
};

/// One step's carrying. Loads are taken from the bottom up, so that each finds its support already moved.
class LoadCarrier {
 public:
  LoadCarrier(const CharacterWorld& world, const StepContext& context, const Placement& placement,
              VectorsByHandle& shifts, VectorsByHandle& slides)
      : world_(world),
        context_(context),
        placement_(placement),
        shifts_(shifts),
        slides_(slides),
        down_(normalized(context.gravity)) {}

  void run() {
    for (const auto& [handle, shift] : shifts_) enqueue_loads_of(handle, shift);
    for (const auto& [handle, slide] : slides_) queue_.try_emplace(key_of(handle));
    while (!queue_.empty()) {
      const auto next = queue_.extract(queue_.begin());
      const std::uint32_t handle = next.key().second;
      if (done_.insert(handle).second)
        carry(handle, next.mapped() ? next.mapped() : still_support_of(handle));
    }
  }

 private:
  [[nodiscard]] std::pair<double, std::uint32_t> key_of(std::uint32_t handle) const {
    return {-dot(world_.bodies.motion(handle).position, down_), handle};
  }

  /// The base has moved already, so this looks all along its way.
  void enqueue_loads_of(std::uint32_t base, Vec2 shift) {
    const BodyTraits& body = world_.bodies.traits(base);
    if (body.friction_root == 0 || down_ == Vec2{}) return;
    Surroundings around(world_, base);
    for (const Wall& wall : around.all_walls(world_.bodies.motion(base).position - shift, shift)) {
      const BodyTraits& load = *wall.obstacle.owner;
      if (load.is(flag::kUnpushed | flag::kFixed) || -dot(wall.normal, down_) < kLeastBearingCosine) continue;
      std::optional<Support>& support = queue_[key_of(load.handle)];
      if (!support) support = {-wall.normal, shift, mixed_friction(body, load)};
    }
  }

  [[nodiscard]] std::optional<Support> still_support_of(std::uint32_t handle) const {
    Surroundings around(world_, handle);
    for (const Wall& wall : around.walls(world_.bodies.motion(handle).position, {})) {
      if (dot(wall.normal, down_) >= kLeastBearingCosine)
        return Support{wall.normal, {}, mixed_friction(around.body(), *wall.obstacle.owner)};
    }
    return std::nullopt;
  }

  void carry(std::uint32_t handle, const std::optional<Support>& support) {
    const auto old = slides_.extract(handle);
    const Vec2 slide = old ? old.mapped() : Vec2{};
    const Vec2 gain = context_.gravity_gain(world_.bodies, world_.bodies.traits(handle));
    const double grip = support ? support->friction * dot(gain, support->normal) : 0;
    if (!support || grip <= 0) {
      Vec2& velocity = placement_.bodies.motion(handle).velocity;
      velocity = within_limits(velocity + slide);
      return;
    }
    const Vec2 tangent = perpendicular(support->normal);
    const Vec2 own = shifts_.contains(handle) ? shifts_.at(handle) : Vec2{};
    const double surface = dot(support->shift, tangent);
    const double pushed = dot(own, tangent);
    // What is pushed as far as its support needs no friction, and stops with it.
    const double touching = tolerance(world_.bodies.width(world_.bodies.traits(handle)), {});
    if (pushed * surface > 0 && std::abs(surface) - std::abs(pushed) <= kRoundingShare * touching) return;

    double speed = dot(slide, tangent);
    speed += std::clamp(surface / context_.dt - speed, -grip, grip);
    const double along = speed * context_.dt;
    const double still_to_go =
        along * pushed > 0 ? std::copysign(std::max(0.0, std::abs(along) - std::abs(pushed)), along) : along;
    const double sinking = std::max(0.0, dot(support->shift - own, support->normal));
    const Vec2 moved = push(handle, tangent * still_to_go + support->normal * sinking);
    // What stands in the load's way takes its speed.
    speed -= (still_to_go - dot(moved, tangent)) / context_.dt;
    if (std::abs(speed * context_.dt) > kRoundingShare * touching)
      slides_[handle] = within_limits(tangent * speed);
  }

  /// Returns how far the load went.
  Vec2 push(std::uint32_t load, Vec2 displacement) {
    if (displacement == Vec2{}) return {};
    Shover shover(world_, load, {});
    const Vec2 moved = shover.shove(load, within_limits(displacement));
    for (const auto& [handle, position] : shover.shoved()) {
      const Vec2 change = position - world_.bodies.motion(handle).position;
      if (change == Vec2{}) continue;
      placement_.teleport(handle, position);
      enqueue_loads_of(handle, shifts_[handle] += change);
    }
    return moved;
  }

  /// A distance below this share of the tolerance is only rounding.
  static constexpr double kRoundingShare = 1e-3;

  const CharacterWorld& world_;
  const StepContext& context_;
  const Placement& placement_;
  VectorsByHandle& shifts_;
  VectorsByHandle& slides_;
  Vec2 down_;
  /// By height and handle. A load without a support here lies on nothing that has moved.
  std::map<std::pair<double, std::uint32_t>, std::optional<Support>> queue_;
  std::set<std::uint32_t> done_;
};

}  // namespace

const VectorsByHandle& Loads::carry(const CharacterWorld& world, const StepContext& context,
                                    const Placement& placement, Pushes& pushes) {
  shifts_.clear();
  shifts_.swap(pushes.shifts);
  if (!shifts_.empty() || !pushes.slides.empty())
    LoadCarrier(world, context, placement, shifts_, pushes.slides).run();
  return shifts_;
}

}  // namespace jostle::detail
