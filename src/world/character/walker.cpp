#include "world/character/walker.hpp"

#include "world/character/drop_through.hpp"
#include "world/character/make_way.hpp"
#include "world/character/move_log.hpp"
#include "world/character/shove.hpp"
#include "world/character/support.hpp"
#include "world/character/tilt.hpp"
#include "world/terrain/one_way.hpp"

#include <algorithm>
#include <cmath>

// A move is a series of straight casts. In the air, each goes until a hit turns it. On a floor, only the
// level part of the move is used, along the floor and at its full length, so that slopes neither slow the
// character nor let it creep. The downward part waits until the floor ends.

namespace jostle::detail {
namespace {

/// A move that needs more casts than this ends where it is.
constexpr int kMostCasts = 1024;
/// A walk looks for the ground after each width that it goes. A longer walk takes this many longer strides.
constexpr int kMostStrides = 16;
/// A drop of this share of its width takes a character past the depth at which a platform counts as left.
constexpr double kWellInShare = 0.3;
static_assert(kWellInShare > kLeavingShare);
/// A step is climbed and left in strides of at most this share of the width. Long ones would reach past its
/// top to what lies beyond, so that a fast character climbed other things than a slow one.
constexpr double kStepStrideShare = 0.125;
/// Ground within this many tolerances below the end of a stride is the same ground.
constexpr double kSameGround = 4;
/// A move that gets no further in this many casts in a row is wedged.
constexpr int kMostIdleCasts = 32;
/// A pushed body that gives less than this share of the push has not given way. The rest of a walk counts as
/// nothing below this share of the slack.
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
    if (rise_of(rest_) <= 0 && (has_run_left() || is_borne())) stand_on(senses_.floor_at(log_.position()));
    for (int cast = 0, idle = 0; cast < kMostCasts && idle < kMostIdleCasts && rest_ != Vec2{}; ++cast) {
      const Vec2 before = log_.position();
      floor_ ? walk() : fly();
      idle = length(log_.position() - before) > touching_ ? 0 : idle + 1;
    }
    log_.go(way_off_surfaces(around_, log_.position()));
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
  /// Whether a floor is the riser of a step.
  [[nodiscard]] bool is_steep(const Encounter& floor) const {
    return -rise_of(floor.hit.normal) < stance_.least_floor_rise;
  }
  [[nodiscard]] bool has_run_left() const {
    return std::abs(run_of(rest_)) > around_.slack_at(log_.position()) * kNegligibleShare;
  }

  /// Over a shaft that it just fits, a character touches both rims, and neither holds it up.
  bool is_borne() {
    return !stance_.top_down && senses_.cast(log_.position(), up_ * -(kSameGround * touching_)).has_value();
  }

  Vec2 freed(Vec2 position) {
    position += lift_on_first_move(around_, position);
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

  /// Takes one stride along the floor, as far as the first hit or the end of the ground.
  void walk() {
    if (!has_run_left()) return stop();
    const bool on_riser = is_steep(*floor_);
    const double longest = on_riser ? kStepStrideShare * around_.mover().width : stride_;
    const double run = std::clamp(run_of(rest_), -std::max(longest, touching_), std::max(longest, touching_));
    const Vec2 motion = (on_riser ? level_ : along(*floor_)) * run;
    const std::optional<Encounter> met = senses_.cast(log_.position(), motion);
    const double free = met ? met->hit.t : 1;
    const double borne = on_riser || free == 0 ? 1 : share_on_ground(motion * free);
    advance(motion * (free * borne), run * (free * borne));
    if (borne < 1 || (on_riser && !met)) return leave_edge();
    if (!met) return keep_to_ground();
    if (met->hit.response != MoveResponse::kSlide || (met->surface == Surface::kFloor && !is_steep(*met)))
      return respond(*met);
    if (!step_up(*met) && !push(*met)) stop_walking_at(*met);
  }

  /// Goes by `motion`, which uses up `run` of the level part of the move.
  void advance(Vec2 motion, double run) {
    const double share = std::min(1.0, run / run_of(rest_));
    log_.go(motion, share);
    rest_ = upright_part(rest_) + level_part(rest_) * (1 - share);
  }

  /// A character with a `snap_distance` of its own does not follow a crest, but goes straight on and then
  /// looks that far down.
  double share_on_ground(Vec2 motion) {
    const double share = supported_share(around_, log_.position(), motion, up_);
    const bool passes_crest =
        share < 1 && options_.snap_distance && is_walkable(ground_below(log_.position() + motion * share, 0));
    return passes_crest ? 1 : share;
  }

  std::optional<Encounter> ground_below(Vec2 position, double reach) {
    return senses_.cast(position, up_ * -(reach + kSameGround * touching_));
  }

  /// Puts the character on the ground, if that is within `reach`. Returns whether anything is.
  bool snap_down(double reach) {
    const std::optional<Encounter> below = ground_below(log_.position(), reach);
    if (is_walkable(below)) log_.go(up_ * (-(reach + kSameGround * touching_) * below->hit.t));
    if (below) stand_on(below);
    return below.has_value();
  }

  /// After a stride that had ground all the way. If none is found now, it has ended just at an edge. The next
  /// stride tells whether that is a ledge or a shaft that it can walk across, and without one it only steps
  /// down.
  void keep_to_ground() {
    if (snap_down(options_.snap_distance.value_or(0))) return;
    if (options_.snap_distance) return floor_.reset();
    if (!has_run_left()) snap_down(stance_.step_height);
  }

  /// Steps down from the end of a floor, or begins to fall. A round foot has already sunk beside the edge,
  /// and that counts towards the step. The fall comes first, so that no speed skims over a pit.
  void leave_edge() {
    const double sunk = std::max(0.0, senses_.height_of(floor_->hit.point, log_.position()));
    floor_.reset();
    snap_down(options_.snap_distance.value_or(std::max(0.0, stance_.step_height - sunk)));
    if (floor_) return;
    const Vec2 fall = free_part(log_.position(), upright_part(rest_));
    log_.go(fall);
    rest_ -= fall;
  }

  void stop_walking_at(const Encounter& obstacle) {
    log_.meet(obstacle);
    onward_ = upright_part(onward_);
    rest_ = upright_part(rest_);
    if (!snap_down(options_.snap_distance.value_or(0)) || !floor_) stand_if_propped();
  }

  /// Between two steep walls, what is straight below is no floor, but the two together are.
  void stand_if_propped() { stand_on(is_borne() ? senses_.floor_at(log_.position()) : std::nullopt); }

  /// A round character can get its nose under a low overhang, and must back out before it can go up.
  Vec2 way_from_under(const Encounter& riser, double height) {
    const Vec2 from = log_.position();
    if (rise_of(riser.hit.normal) <= kNegligibleShare || senses_.height_of(riser.hit.point, from) > height)
      return {};
    return free_part(from, level_ * -std::copysign(around_.mover().width / 2, run_of(rest_)));
  }

  /// Tries up, forward and down. Bodies rest a little into each other, so the least of ledges is always
  /// taken.
  bool step_up(const Encounter& riser) {
    const double height = stance_.step_height + 2 * touching_;
    const Vec2 back = way_from_under(riser, height);
    const Vec2 start = log_.position() + back;
    const Vec2 lift = free_part(start, up_ * height);
    // A shorter stride than this would slip off the edge again.
    const double least_run = touching_ / 2;
    const double run =
        std::max(least_run, std::min(std::abs(run_of(rest_)), kStepStrideShare * around_.mover().width));
    const Vec2 forward = free_part(start + lift, level_ * std::copysign(run, run_of(rest_)) - back);
    if (length(forward) - length(back) <= least_run / 2) return false;
    const Vec2 down = -lift - up_ * touching_;
    const std::optional<Encounter> top = senses_.cast(start + lift + forward, down);
    if (!is_walkable(top)) return false;
    // On a slope, a round foot is lower than the foot of the riser that it has come to.
    const double rise = senses_.height_of(top->hit.point, start);
    if (rise > height && rise - senses_.foot_of_step(riser.hit, start).value_or(0) > height) return false;
    log_.go(back);
    log_.go(lift);
    advance(forward, run_of(forward + back));
    log_.go(down * top->hit.t);
    stand_on(top);
    return true;
  }

  /// Returns whether the thing gave way.
  bool push(const Encounter& met) {
    const Vec2 normal = met.hit.normal;
    const bool lifts = met.surface == Surface::kCeiling && !floor_;
    // Walking uphill, a character lifts what rests on it.
    const bool is_under = floor_ && !is_steep(*floor_) && rise_of(normal) > kNegligibleShare;
    const Vec2 onward = is_under ? along(*floor_) * run_of(rest_) : level_part(rest_);
    const Vec2 wanted = stance_.top_down || lifts ? normal * dot(rest_, normal) : onward;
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
  double stride_;     // The most to walk before looking for the ground again.
  Vec2 rest_;         // What is left of the move.
  Vec2 aim_;          // The whole move, as bounces have turned it.
  Vec2 onward_;       // The whole move, less what has been blocked.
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
