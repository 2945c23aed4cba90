#include "world/character/walker.hpp"

#include "world/character/drop_through.hpp"
#include "world/character/make_way.hpp"
#include "world/character/move_log.hpp"
#include "world/character/shove.hpp"

#include <algorithm>
#include <cmath>

// A move is a series of straight casts. In the air, each goes until a hit turns it. On a floor, only the
// level part of the move is used, along the floor and at its full length, so that slopes neither slow the
// character nor let it creep. The downward part waits until the floor ends.

namespace jostle::detail {
namespace {

/// A move that needs more casts than this is going nowhere, and ends where it is.
constexpr int kMostCasts = 64;
/// A walk looks for the ground after each width that it goes. A longer walk takes this many longer strides.
constexpr int kMostStrides = 16;
/// A drop of this share of its width takes a character past the depth at which a platform counts as left.
constexpr double kWellInShare = 0.3;
/// The ground is followed down no slope steeper than this rise over run, whatever `max_slope` is.
constexpr double kSteepestFollowed = 12;
/// What is left of a walk, or what a pushed body gives, counts as nothing below this share.
constexpr double kNegligibleShare = 1e-3;

class Walker {
 public:
  Walker(const CharacterWorld& world, std::uint32_t handle, Vec2 displacement, const MoveOptions& options)
      : options_(options),
        stance_(stance_of(options)),
        shover_(world, handle, {.most_mass = options.max_push_mass, .keeps_to_ground = !options.top_down}),
        around_(world, handle, shover_.shoved()),
        senses_(around_, stance_, options.filter),
        log_(freed(world.bodies.motion(handle).position)),
        up_(senses_.up()),
        level_(perpendicular(up_)),
        touching_(around_.tolerance_at(log_.position())),
        stride_(std::max(around_.mover().width, std::abs(run_of(displacement)) / kMostStrides)),
        rest_(displacement),
        aim_(displacement),
        onward_(displacement) {}

  MovePlan run() {
    leave_platforms();
    if (rise_of(rest_) <= 0) stand_on(senses_.floor_at(log_.position()));
    for (int cast = 0; cast < kMostCasts && rest_ != Vec2{}; ++cast) floor_ ? walk() : fly();
    return finish();
  }

 private:
  [[nodiscard]] double rise_of(Vec2 v) const { return dot(v, up_); }
  [[nodiscard]] double run_of(Vec2 v) const { return dot(v, level_); }
  [[nodiscard]] Vec2 level_part(Vec2 v) const { return level_ * run_of(v); }
  [[nodiscard]] Vec2 upright_part(Vec2 v) const { return up_ * rise_of(v); }
  /// The unit vector along a floor that leads the way of `level_`.
  [[nodiscard]] static Vec2 along(const Encounter& floor) { return perpendicular(-floor.hit.normal); }
  [[nodiscard]] static bool is_walkable(const std::optional<Encounter>& found) {
    return found && found->surface == Surface::kFloor && found->hit.response == MoveResponse::kSlide;
  }

  Vec2 freed(Vec2 position) {
    senses_.ask_about_overlaps(position);
    leaving_ = platforms_being_left(around_, position);
    if (!leaving_.empty()) around_.mover().one_ways = OneWays::kNever;
    position = free_position(around_, position);
    around_.mover().one_ways = OneWays::kFromOpenSide;
    return position;
  }

  void leave_platforms() {
    const BodyStore& bodies = around_.world().bodies;
    if (rise_of(rest_) > 0) leaving_.clear();
    if (options_.drop_through) {
      for (const Encounter& touched : senses_.touching(log_.position())) {
        if (touched.surface == Surface::kFloor && bodies.one_way(bodies.traits(touched.hit.body.index)))
          leaving_.push_back(touched.hit.body);
      }
    }
    if (leaving_.empty()) return;
    const double well_in = kWellInShare * around_.mover().width;
    if (-rise_of(rest_) > well_in) return sink(up_ * -well_in);  // The same grid may have a ledge below.
    for (const BodyId id : leaving_) around_.pass(id);
  }

  /// The part of `motion` before its first hit.
  Vec2 free_part(Vec2 from, Vec2 motion) {
    const std::optional<Encounter> met = senses_.cast(from, motion);
    return met ? motion * met->hit.t : motion;
  }

  void sink(Vec2 motion) {
    around_.mover().one_ways = OneWays::kNever;
    motion = free_part(log_.position(), motion);
    around_.mover().one_ways = OneWays::kFromOpenSide;
    log_.go(motion);
    rest_ -= motion;
  }

  void stand_on(const std::optional<Encounter>& floor) {
    floor_ = is_walkable(floor) ? floor : std::nullopt;
    if (floor_ && rise_of(rest_) < 0) log_.meet(*floor_);
  }

  void fly() {
    const std::optional<Encounter> met = senses_.cast(log_.position(), rest_);
    const double t = met ? met->hit.t : 1;
    log_.go(rest_ * t, t);
    if (length(rest_ * t) > touching_) last_normal_ = {};
    rest_ *= 1 - t;
    if (met) respond(*met);
  }

  void walk() {
    const double run = run_of(rest_);
    if (std::abs(run) <= around_.slack_at(log_.position()) * kNegligibleShare) return stop();
    const double share = std::min(1.0, stride_ / std::abs(run));
    const Vec2 motion = along(*floor_) * (run * share);
    const std::optional<Encounter> met = senses_.cast(log_.position(), motion);
    const double used = met ? met->hit.t * share : share;
    log_.go(motion * (used / share), used);
    rest_ = upright_part(rest_) + level_ * (run * (1 - used));
    if (!met) return follow_ground(std::abs(run) * share);
    if (met->hit.response == MoveResponse::kSlide && met->surface != Surface::kFloor) {
      if (!step_up() && !push(*met)) stop_walking_at(*met, std::abs(run) * used);
    } else {
      respond(*met);
    }
  }

  /// Over a crest a stride ends above the ground by as much as it rose, and as the ground has fallen.
  void follow_ground(double walked) {
    const double steepest = std::sqrt(1 / (stance_.least_floor_rise * stance_.least_floor_rise) - 1);
    const double reach = options_.snap_distance.value_or(
        walked * (1 + std::min(steepest, kSteepestFollowed)) + stance_.step_height);
    const Vec2 down = up_ * -(reach + 4 * touching_);
    const std::optional<Encounter> below = senses_.cast(log_.position(), down);
    if (is_walkable(below)) log_.go(down * below->hit.t);
    stand_on(below);
  }

  void stop_walking_at(const Encounter& obstacle, double walked) {
    log_.meet(obstacle);
    onward_ = upright_part(onward_);
    rest_ = upright_part(rest_);
    if (walked > 0) follow_ground(walked);
  }

  /// Tries up, forward and down. Bodies rest a little into each other, so the least of ledges is always
  /// taken.
  bool step_up() {
    const double height = stance_.step_height + 2 * touching_;
    const Vec2 start = log_.position();
    const Vec2 lift = free_part(start, up_ * height);
    const Vec2 forward = free_part(start + lift, level_ * std::clamp(run_of(rest_), -stride_, stride_));
    if (length(forward) <= touching_ / 4) return false;
    const Vec2 down = -lift - up_ * touching_;
    const std::optional<Encounter> top = senses_.cast(start + lift + forward, down);
    if (!is_walkable(top) || senses_.height_of(top->hit.point, start) > height) return false;
    log_.go(lift);
    log_.go(forward, run_of(forward) / run_of(rest_));
    log_.go(down * top->hit.t);
    rest_ -= forward;
    stand_on(top);
    return true;
  }

  /// Returns whether the thing gave way.
  bool push(const Encounter& met) {
    if (met.surface == Surface::kFloor) return false;
    const Vec2 normal = met.hit.normal;
    const bool lifts = met.surface == Surface::kCeiling && !floor_;
    const Vec2 wanted = stance_.top_down || lifts ? normal * dot(rest_, normal) : level_part(rest_);
    if (dot(wanted, normal) <= 0) return false;
    const double given = dot(shover_.shove(met.hit.body.index, wanted), normal);
    if (given <= std::max(kNegligibleShare * dot(wanted, normal), around_.slack_at(log_.position())))
      return false;
    log_.meet(met);
    has_pushed_ = true;
    return true;
  }

  void respond(const Encounter& met) {
    log_.meet(met);
    const Vec2 normal = met.hit.normal;
    if (met.hit.response == MoveResponse::kStop) {
      onward_ = {};
      stop();
    } else if (met.hit.response == MoveResponse::kBounce) {
      for (Vec2* motion : {&rest_, &aim_, &onward_})
        *motion -= normal * (2 * std::max(0.0, dot(*motion, normal)));
      floor_.reset();
    } else if (met.surface == Surface::kFloor) {
      land(met);
    } else if (!push(met)) {
      glance_off(met);
    }
  }

  void land(const Encounter& floor) {
    has_landed_ = true;
    // Sliding down a steep slope has a level part, which the player did not ask for.
    if (run_of(rest_) * run_of(onward_) <= 0) rest_ = upright_part(rest_);
    if (rise_of(rest_) <= 0) {
      floor_ = floor;
    } else {  // A jump at a slope that rises faster than the jump does.
      const double run = run_of(rest_);
      rest_ = along(floor) * std::copysign(std::max(std::abs(run), std::abs(dot(rest_, along(floor)))), run);
    }
  }

  void glance_off(const Encounter& met) {
    const Vec2 normal = met.hit.normal;
    if (stance_.top_down) {
      onward_ -= normal * std::max(0.0, dot(onward_, normal));
    } else if (met.surface == Surface::kCeiling) {
      if (rise_of(onward_) > 0) onward_ = level_part(onward_);
    } else {
      // Without this, pushing at a steep slope would climb it.
      for (Vec2* motion : {&rest_, &onward_}) {
        if (run_of(*motion) * run_of(normal) > 0) *motion = upright_part(*motion);
      }
    }
    rest_ -= normal * std::max(0.0, dot(rest_, normal));
    const bool cornered = dot(rest_, last_normal_) > around_.slack_at(log_.position()) ||
                          (stance_.top_down && dot(rest_, aim_) <= 0);
    last_normal_ = normal;
    if (!cornered) return;
    if (stance_.top_down) onward_ = {};
    stop();
  }

  void stop() { rest_ = {}; }

  MovePlan finish() {
    MovePlan plan;
    // A jump that has just begun, or has just cleared a one-way platform, is not on the floor that it is
    // near.
    Footing footing = senses_.footing_at(log_.position());
    if (rise_of(onward_) > 0 && !has_landed_) {
      footing = {.on_wall = footing.on_wall,
                 .on_ceiling = footing.on_ceiling,
                 .crushed = footing.crushed,
                 .wall_normal = footing.wall_normal};
    }
    if (has_pushed_ && run_of(onward_) == run_of(aim_) && run_of(aim_) != 0) {  // What gives way is no wall.
      footing.on_wall = false;
      footing.wall_normal = {};
    }
    if (footing.on_floor && rise_of(onward_) < 0) onward_ = level_part(onward_);
    plan.result = {footing, around_.world().torus.folded(log_.position()), onward_ + Vec2{}};
    plan.encounters = log_.finish(around_, senses_);
    for (const Encounter& encounter : plan.encounters) plan.result.hits.push_back(encounter.hit);
    plan.passed = around_.passed();
    plan.shoved = shover_.shoved();
    return plan;
  }

  const MoveOptions& options_;
  Stance stance_;
  Shover shover_;
  Surroundings around_;
  Senses senses_;
  std::vector<BodyId> leaving_;  // One-way platforms.
  MoveLog log_;
  Vec2 up_;
  Vec2 level_;
  double touching_;
  double stride_;  // The most to walk before looking for the ground again.
  Vec2 rest_;      // What is left of the move.
  Vec2 aim_;       // The whole move, as bounces have turned it.
  Vec2 onward_;
  Vec2 last_normal_;  // Of the wall that the character is sliding along.
  std::optional<Encounter> floor_;
  bool has_landed_ = false;
  bool has_pushed_ = false;
};

}  // namespace

MovePlan plan_move(const CharacterWorld& world, std::uint32_t handle, Vec2 displacement,
                   const MoveOptions& options) {
  return Walker(world, handle, displacement, options).run();
}

}  // namespace jostle::detail
