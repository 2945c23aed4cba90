#include "fuzz/targets/caller.hpp"

#include <algorithm>

/// The arguments are in braces, and so are chosen from left to right.
#define CALL(member, ...) call(#member, &World::member, {__VA_ARGS__})

namespace jostle::fuzz {
namespace {

/// An input adds no more bodies than this, which keeps it quick.
constexpr std::size_t kEnoughBodies = 64;
/// A world that starts with more bodies than this is a throng. No call takes all of those, since to put them
/// in one place would make millions of pairs.
constexpr std::size_t kMostWithoutThrong = 1024;

using WithVector = void (World::*)(BodyId, Vec2);
using WithVectorAtPoint = void (World::*)(BodyId, Vec2, Vec2);

template <class Tuple>
void trace_call(const char* name, const Tuple& arguments) {
  if (!is_tracing()) return;
  const auto spell = [](const auto&... values) { return joined({spelled(values)...}); };
  trace(std::string("world.") + name + '(' + std::apply(spell, arguments) + ");");
}

template <class Result, class AnyWorld, class Member, class Tuple>
void invoke(AnyWorld& world, Member member, const Tuple& arguments, Answers& answers) {
  const auto call = [&](const auto&... values) { return (world.*member)(values...); };
  if constexpr (std::is_void_v<Result>) {
    std::apply(call, arguments);
  } else {
    answers.add(std::apply(call, arguments));
  }
}

}  // namespace

template <class Result, class... Parameters>
bool Caller::call(const char* name, Result (World::*member)(Parameters...),
                  const Arguments<Parameters...>& arguments) {
  trace_call(name, arguments);
  return twins_.write(
      [&](World& world, Answers& answers) { invoke<Result>(world, member, arguments, answers); });
}

template <class Result, class... Parameters>
void Caller::call(const char* name, Result (World::*member)(Parameters...) const,
                  const Arguments<Parameters...>& arguments) {
  trace_call(name, arguments);
  twins_.read(
      [&](const World& world, Answers& answers) { invoke<Result>(world, member, arguments, answers); });
}

Caller::Caller(Twins& twins, Choices& choices, Calls calls)
    : twins_(twins),
      world_(twins.world()),
      in_(choices),
      calls_(calls),
      throng_(world_.size() > kMostWithoutThrong ? world_.size() : 0) {}

void Caller::run() {
  static constexpr std::array kKinds{&Caller::add,
                                     &Caller::add,
                                     &Caller::add,
                                     &Caller::add_terrain,
                                     &Caller::change_world,
                                     &Caller::change_body,
                                     &Caller::change_body,
                                     &Caller::move_character,
                                     &Caller::move_character,
                                     &Caller::call_in_bulk,
                                     &Caller::read,
                                     &Caller::query,
                                     &Caller::query_in_batch,
                                     &Caller::use_snapshot};
  while (!in_.used_up()) {
    if (calls_ == Calls::kRigidToo && in_.flag())
      accepts([&] { in_.flag() ? change_joint() : change_rigid_body(); });
    const unsigned kind = in_.below(kKinds.size() + 2);
    if (kind < kKinds.size()) {
      // Only the making of a shape may throw here: the world's refusals are seen to by the twins.
      accepts([&] { (this->*kKinds[kind])(); });
    } else {
      const double dt = in_.duration();
      for (unsigned left = kind == kKinds.size() ? 1 : 3; left > 0; --left) twins_.step(dt);
    }
  }
}

BodyId Caller::id() {
  return id_where([](BodyId) { return true; });
}

BodyId Caller::id_where(FunctionRef<bool(BodyId)> suits) {
  const unsigned choice = in_.byte();
  if (choice >= 248) return {in_.below(8), in_.below(3)};
  std::vector<BodyId> known = world_.bodies();
  for (const BodyId terrain : world_.terrain()) known.push_back(terrain);
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (const BodyId candidate = known[(choice + i) % known.size()]; suits(candidate)) return candidate;
  }
  return known.empty() ? BodyId{} : known[choice % known.size()];
}

std::vector<BodyId> Caller::ids() {
  return in_.one_in(4) && throng_ == 0 ? world_.bodies() : in_.list(in_.below(4), [&] { return id(); });
}

QueryFilter Caller::filter() { return in_.one_in(4) ? QueryFilter{in_.layers(), id()} : QueryFilter{}; }

NearestOptions Caller::nearest_options(bool limited) {
  NearestOptions options{.count = static_cast<std::size_t>(in_.index(8)), .filter = filter()};
  if (limited) options.max_distance = in_.size();
  return options;
}

BodyDef Caller::body() {
  BodyDef def = in_.body();
  if (def.tag % 16 == 15) def.ignore = id();
  def.rotates = calls_ == Calls::kRigidToo && !in_.one_in(4);
  return def;
}

void Caller::add() {
  if (world_.size() < throng_ + kEnoughBodies) CALL(add, body());
}

void Caller::add_terrain() {
  if (in_.flag()) {
    CALL(add_tiles, in_.tiles());
  } else {
    CALL(add_outline, in_.outline());
  }
}

void Caller::change_world() {
  const auto is_terrain = [&](BodyId id) { return world_.is_terrain(id) && id != world_.edges(); };
  // clang-format off
  switch (in_.below(6)) {
    case 0: CALL(set_gravity, in_.velocity()); break;
    case 1: CALL(set_tile, id_where(is_terrain), cell(), in_.flag()); break;
    case 2: case 3: CALL(set_rule, in_.layer(), in_.layer(), in_.rule()); break;
    case 4: CALL(set_rules, in_.layer(), in_.layers(), in_.rule()); break;
    default: CALL(remove, id());
  }
  // clang-format on
}

void Caller::change_body() {
  // clang-format off
  switch (in_.below(19)) {
    case 0: CALL(set_position, id(), in_.point()); break;
    case 1: CALL(set_velocity, id(), in_.velocity()); break;
    case 2: CALL(set_angle, id(), in_.angle()); break;
    case 3: CALL(set_shape, id(), in_.shape()); break;
    case 4: CALL(set_type, id(), in_.type()); break;
    case 5: CALL(set_mass, id(), in_.mass()); break;
    case 6: CALL(set_material, id(), in_.material()); break;
    case 7: CALL(set_layer, id(), in_.layer()); break;
    case 8: CALL(set_tag, id(), in_.byte()); break;
    case 9: CALL(set_gravity_scale, id(), in_.length()); break;
    case 10: CALL(set_damping, id(), in_.size()); break;
    case 11: CALL(set_push_priority, id(), in_.index(101)); break;
    case 12: CALL(set_bullet, id(), in_.flag()); break;
    case 13: CALL(set_ignore, id(), id()); break;
    case 14: CALL(set_one_way, id(), in_.one_way()); break;
    case 15: call("apply_impulse", WithVector{&World::apply_impulse}, {id(), in_.velocity()}); break;
    case 16: CALL(follow, id(), id(), in_.offset()); break;
    case 17: CALL(unfollow, id()); break;
    default: CALL(try_resize, id(), in_.shape(), in_.side());
  }
  // clang-format on
}

void Caller::change_rigid_body() {
  const auto is_grid = [&](BodyId id) { return world_.tile_grid(id).has_value(); };
  const auto material = [&] {
    return Material{in_.fraction(), in_.fraction(), in_.fraction(), in_.length()};
  };
  const auto part = [&] { return CompoundPart{in_.shape(), {in_.offset() / 4, in_.angle()}}; };
  // clang-format off
  switch (in_.below(13)) {
    case 0: CALL(set_rotates, id(), in_.flag()); break;
    case 1: CALL(set_angular_velocity, id(), in_.angle() * 20); break;
    case 2: CALL(set_angular_damping, id(), in_.size()); break;
    case 3: CALL(set_inertia, id(), in_.mass()); break;
    case 4: CALL(set_local_center_of_mass, id(), in_.offset() / 4); break;
    case 5: call("apply_impulse", WithVectorAtPoint{&World::apply_impulse}, {id(), in_.velocity(), in_.point()}); break;
    case 6: call("apply_force", WithVectorAtPoint{&World::apply_force}, {id(), in_.velocity(), in_.point()}); break;
    case 7: CALL(apply_blast, Blast{in_.point(), in_.size(), in_.length()}); break;
    case 8: CALL(set_material, id(), material()); break;
    case 9: CALL(set_tile_material, id_where(is_grid), cell(), material()); break;
    case 10: twins_.step(1); CALL(is_asleep, id()); break;  // A step so long lets bodies sleep.
    default: CALL(set_shape, id(), Compound(in_.list(1 + in_.below(3), part)));
  }
  // clang-format on
}

JointDef Caller::joint() {
  const auto sometimes = [&](auto setting) { return in_.one_in(3) ? std::optional(setting) : std::nullopt; };
  const BodyId a = in_.one_in(4) ? BodyId{} : id();
  const BodyId b = id();
  const Vec2 anchor = in_.point();
  const Vec2 way = in_.offset();
  const std::optional limits = sometimes(Limits{-in_.size(), in_.size()});
  const std::optional motor = sometimes(Motor{in_.length(), in_.size()});
  const std::optional spring = sometimes(Spring{in_.size(), in_.fraction()});
  const Strength strength{.force = in_.one_in(4) ? in_.size() : HUGE_VAL};
  const bool collide = in_.one_in(4);
  switch (in_.below(6)) {
    case 0:
      return RevoluteJoint{a, b, anchor, limits, motor, spring, strength, collide};
    case 1:
      return DistanceJoint{a, b, anchor, anchor + way, {}, limits, motor, spring, strength, collide};
    case 2:
      return PrismaticJoint{a, b, anchor, way, limits, motor, spring, strength, collide};
    case 3:
      return WeldJoint{a, b, anchor, spring, strength, collide};
    case 4:
      return WheelJoint{a, b, anchor, way, limits, motor, spring, strength, collide};
    default:
      return TargetJoint{b, anchor, anchor + way};
  }
}

void Caller::change_joint() {
  const std::vector<JointId> known = world_.joints();
  const JointId chosen = known.empty() ? JointId{} : known[in_.below(known.size())];
  // clang-format off
  switch (in_.below(8)) {
    case 0: CALL(remove_joint, chosen); break;
    case 1: CALL(set_joint_limits, chosen, Limits{in_.length(), in_.size()}); break;
    case 2: CALL(set_joint_motor, chosen, Motor{in_.length(), HUGE_VAL}); break;
    case 3: CALL(set_joint_length, chosen, in_.size()); break;
    case 4: CALL(joint_force, chosen); CALL(joint_torque, chosen); CALL(joint_travel, chosen); break;
    default: CALL(add_joint, joint());
  }
  // clang-format on
}

void Caller::move_character() {
  const BodyId character = id_where([&](BodyId id) { return world_.type(id) == PhysicsType::kKinematic; });
  const Vec2 displacement = in_.offset();
  MoveOptions options = in_.move_options();
  const unsigned responses = in_.one_in(4) ? in_.byte() : 0;
  if (responses != 0) {
    trace("// The filter gives MoveResponse((" + std::to_string(responses) +
          " >> hit.body.index % 4 * 2) & 3).");
    options.filter = [responses](const MoveHit& hit) {
      if (responses == 255) throw Error("the filter gives up");
      return static_cast<MoveResponse>(responses >> (hit.body.index % 4 * 2) & 3U);
    };
  }
  trace_call("move_and_slide", std::tie(character, displacement, options));
  twins_.write([&](World& world, Answers& answers) {
    Answers previewed;
    previewed.add(world.preview_move(character, displacement, options));
    answers.add(world.move_and_slide(character, displacement, options));
    expect(answers == previewed, "a move does what its preview says");
  });
}

void Caller::call_in_bulk() {
  using FromDefs = std::vector<BodyId> (World::*)(std::span<const BodyDef>);
  using FromPoints = std::vector<BodyId> (World::*)(std::span<const Vec2>, const BodyDef&);
  using SteerOne = void (World::*)(BodyId, Vec2, double, double);
  using SteerMany = void (World::*)(std::span<const BodyId>, std::span<const Vec2>, double, double);
  const unsigned kind = in_.below(7);
  if (kind < 3) {
    if (world_.size() >= throng_ + kEnoughBodies) return;
    if (kind == 0)
      call("add_many", FromDefs{&World::add_many}, {in_.list(in_.below(4), [&] { return body(); })});
    if (kind == 0) return;
    const BodyDef def = body();
    call("add_many", FromPoints{&World::add_many}, {in_.crowd(), def});
    return;
  }
  const std::vector<BodyId> chosen = ids();
  const std::vector<Vec2> vectors =
      in_.list(chosen.size() + (in_.one_in(16) ? 1 : 0), [&] { return in_.velocity(); });
  if (kind == 3) CALL(remove_many, chosen);
  if (kind == 4 && in_.flag()) CALL(set_positions, chosen, vectors);
  if (kind == 4) CALL(set_velocities, chosen, vectors);
  if (kind == 5) call("steer", SteerMany{&World::steer}, {chosen, vectors, in_.size(), in_.duration()});
  if (kind == 5) call("steer", SteerOne{&World::steer}, {id(), in_.velocity(), in_.size(), in_.duration()});
  if (kind != 6) return;
  twins_.read([&](const World& world, Answers& answers) {
    std::vector<Vec2> out(vectors.size());
    world.positions(chosen, out);
    answers.add(out);
    world.velocities(chosen, out);
    answers.add(out);
    std::vector<std::uint64_t> tags(vectors.size());
    world.tags(chosen, tags);
    answers.add(tags);
  });
}

void Caller::read() {
  const BodyId chosen = id();
  // clang-format off
  switch (in_.below(16)) {
    case 0: CALL(events_of, chosen); break;
    case 1: CALL(contacts_of, chosen); break;
    case 2: CALL(events_between, in_.layer(), in_.layer()); break;
    case 3: CALL(rule, in_.layer(), in_.layer()); break;
    case 4: CALL(tile, chosen, cell()); break;
    case 5: CALL(position, chosen); CALL(velocity, chosen); break;
    case 6: CALL(angle, chosen); CALL(shape, chosen); break;
    case 7: CALL(type, chosen); CALL(is_terrain, chosen); break;
    case 8: CALL(mass, chosen); CALL(material, chosen); break;
    case 9: CALL(layer, chosen); CALL(tag, chosen); break;
    case 10: CALL(definition, chosen); CALL(pose, chosen); CALL(one_way, chosen); break;
    case 11: CALL(tile_grid, chosen); CALL(outline, chosen); CALL(leader, chosen); CALL(ignore, chosen); break;
    case 12: CALL(gravity_scale, chosen); CALL(damping, chosen); CALL(push_priority, chosen);
             CALL(is_bullet, chosen); break;
    default: CALL(footing, chosen);
  }
  // clang-format on
}

void Caller::query() {
  // clang-format off
  switch (in_.below(8)) {
    case 0: CALL(query_point, in_.point(), filter()); break;
    case 1: CALL(query_box, in_.box(), filter()); break;
    case 2: CALL(query_shape, in_.shape(), in_.pose(), filter()); break;
    case 3: CALL(raycast, in_.point(), in_.point(), filter()); break;
    case 4: CALL(raycast_all, in_.point(), in_.point(), filter()); break;
    case 5: CALL(shape_cast, in_.shape(), in_.pose(), in_.offset(), filter()); break;
    case 6: CALL(nearest, in_.point(), nearest_options(false)); break;
    default: CALL(nearest, in_.point(), nearest_options(true));
  }
  // clang-format on
}

void Caller::query_in_batch() {
  const unsigned count = in_.below(3);
  const auto points = [&] { return in_.list(count, [&] { return in_.point(); }); };
  const auto boxes = [&] { return in_.list(count, [&] { return in_.box(); }); };
  const auto poses = [&] { return in_.list(count, [&] { return in_.pose(); }); };
  const auto rays = [&] { return in_.list(count, [&] { return Ray{in_.point(), in_.point()}; }); };
  const auto casts = [&] { return in_.list(count, [&] { return ShapeCast{in_.pose(), in_.offset()}; }); };
  // clang-format off
  switch (in_.below(7)) {
    case 0: CALL(query_point_batch, points(), filter()); break;
    case 1: CALL(query_box_batch, boxes(), filter()); break;
    case 2: CALL(query_shape_batch, in_.shape(), poses(), filter()); break;
    case 3: CALL(raycast_batch, rays(), filter()); break;
    case 4: CALL(raycast_all_batch, rays(), filter()); break;
    case 5: CALL(shape_cast_batch, in_.shape(), casts(), filter()); break;
    default: CALL(nearest_batch, points(), nearest_options(true));
  }
  // clang-format on
}

void Caller::use_snapshot() {
  const unsigned kind = in_.below(4);
  if (kind < 2) twins_.remake_twin();
  if (kind == 2) twins_.save();
  if (kind == 3) twins_.roll_back();
}

}  // namespace jostle::fuzz
