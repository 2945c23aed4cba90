#include "world/bodies/checks.hpp"
#include "world/snapshot/sections.hpp"

namespace jostle::detail {
namespace {

constexpr std::size_t kRigidStateSize = 86;

/// A pair of parts in the section `kParts`.
using PartNumbers = std::array<std::uint16_t, 2>;

/// The bodies and terrain that `has(traits)` holds for, in the order of the snapshot's bodies.
template <class Has>
std::vector<std::uint32_t> handles_where(const BodyStore& bodies, const Has& has) {
  std::vector<std::uint32_t> handles;
  for (const BodyArray* array : {&bodies.moving, &bodies.asleep, &bodies.fixed}) {
    for (const BodyTraits& body : array->traits) {
      if (body.details != kNothing || body.is(flag::kTerrain)) {
        if (!body.is(flag::kRemoved) && has(body)) handles.push_back(body.handle);
      }
    }
  }
  return handles;
}

bool has_rigid_settings(const WorldData& world, const BodyTraits& body) {
  return world.bodies.rigid_state(body).has_settings();
}

bool has_tile_materials(const WorldData& world, const BodyTraits& body) {
  const TileGrid* grid = body.is(flag::kTerrain) ? world.terrain.tiles(body.handle) : nullptr;
  return grid != nullptr && !grid->materials.empty();
}

/// Calls `visit(part, other part)` for each event, and then for each hit of each character.
template <class World, class Visit>
void for_each_part_pair(World& world, const Visit& visit) {
  for (auto& event : world.log.current.events) visit(event.src_part, event.dst_part);
  for (auto& [handle, character] : world.characters) {
    for (auto& [key, touch] : character.touches) visit(touch.part, touch.other_part);
  }
}

bool names_parts(const WorldData& world) {
  bool any = false;
  for_each_part_pair(world, [&](int part, int other) { any |= (part | other) != 0; });
  return any;
}

void write_rigid_states(const WorldData& world, ByteWriter& out) {
  const std::vector handles =
      handles_where(world.bodies, [&](const BodyTraits& body) { return has_rigid_settings(world, body); });
  if (handles.empty()) return;
  out.put(Extra::kRigidStates, static_cast<std::uint32_t>(handles.size()));
  for (const std::uint32_t handle : handles) {
    const RigidState& state = world.bodies.rigid_state(handle);
    out.put(handle, static_cast<std::uint8_t>(state.rotates), static_cast<std::uint8_t>(state.has_own_center),
            state.angular_velocity, state.angular_damping, state.rolling_resistance, state.surface_speed,
            state.own_inertia, state.has_own_center != 0 ? state.center : Vec2{}, state.force, state.torque);
  }
}

void read_rigid_state(ByteReader& in, WorldData& world) {
  BodyStore& bodies = world.bodies;
  const auto handle = in.get<std::uint32_t>();
  require(names_something(bodies, handle) && !bodies.traits(handle).is(flag::kHasRigidState),
          "a rigid state belongs to no body");
  const auto [rotates, has_own_center] = in.get<std::array<std::uint8_t, 2>>();
  BodyDef def{
      .rotates = rotates != 0, .angular_velocity = in.get<double>(), .angular_damping = in.get<double>()};
  def.material.rolling_resistance = in.get<double>();
  def.material.surface_speed = in.get<double>();
  if (const auto inertia = in.get<double>(); inertia != 0) def.inertia = inertia;
  if (const auto center = in.get<Vec2>(); has_own_center != 0) def.local_center_of_mass = center;
  check_def_values(def);
  require(def.angular_velocity == 0 || !world.characters.contains(handle), "a character spins");
  bodies.edit_rigid_state(handle, [&](RigidState& state) { state = rigid_state_of(def); });
  const auto force = in.get<Vec2>();
  const auto torque = in.get<double>();
  check_vector("force", force);
  check_number("torque", torque);
  if (force != Vec2{} || torque != 0) bodies.add_force(handle, force, torque);
}

void write_tile_materials(const WorldData& world, ByteWriter& out) {
  const std::vector handles =
      handles_where(world.bodies, [&](const BodyTraits& body) { return has_tile_materials(world, body); });
  if (handles.empty()) return;
  out.put(Extra::kTileMaterials, static_cast<std::uint32_t>(handles.size()));
  for (const std::uint32_t handle : handles) {
    TileGridDef def;
    world.terrain.tiles(handle)->materials.describe_in(def);
    out.put(handle);
    out.put_list<Material>(def.tile_materials);
    out.put_list<std::uint8_t>(def.material_numbers);
  }
}

void read_tile_materials(ByteReader& in, WorldData& world) {
  static_assert(sizeof(Material) == 32, "a new field of Material needs a section of its own");
  const auto handle = in.get<std::uint32_t>();
  require(names_something(world.bodies, handle) && world.terrain.tiles(handle) != nullptr,
          "tile materials belong to no grid");
  TileGridDef def;
  in.get_list(def.tile_materials);
  in.get_list(def.material_numbers);
  world.terrain.restore_tile_materials(handle,
                                       TileMaterials(def, world.terrain.tiles(handle)->tiles().size()));
}

}  // namespace

void check_rigid_contacts(std::span<const CachedRigidContact> contacts, const BodyStore& bodies) {
  for (const CachedRigidContact& contact : contacts) {
    const auto [normal, tangent, rolling] = contact.impulses;
    require(contact.b.index < bodies.handle_count() &&
                are_moderate({normal[0], normal[1], tangent, rolling}) && std::min(normal[0], normal[1]) >= 0,
            "a rigid contact has a value out of range");
  }
}

bool has_rigid_extras(const WorldData& world) {
  const auto needs_extras = [&](const BodyTraits& body) {
    return body.is(flag::kCompound) || has_rigid_settings(world, body) || has_tile_materials(world, body);
  };
  return !world.joints.entries().empty() || !world.rigid_contacts.empty() || names_parts(world) ||
         !handles_where(world.bodies, needs_extras).empty();
}

void write_rigid_extras(const WorldData& world, ByteWriter& out) {
  write_rigid_states(world, out);
  write_tile_materials(world, out);
  write_joints(world.joints, out);
  if (!world.rigid_contacts.empty()) {
    out.put(Extra::kRigidContacts);
    out.put_list<CachedRigidContact>(world.rigid_contacts);
  }
  if (!names_parts(world)) return;
  out.put(Extra::kParts);
  for_each_part_pair(world, [&](int part, int other) {
    out.put(static_cast<std::uint16_t>(part), static_cast<std::uint16_t>(other));
  });
}

void read_rigid_extras(ByteReader& in, WorldData& world) {
  if (starts(in, Extra::kRigidStates)) {
    for (std::uint32_t left = in.get_count(kRigidStateSize); left > 0; --left) read_rigid_state(in, world);
  }
  if (starts(in, Extra::kTileMaterials)) {
    for (std::uint32_t left = in.get_count(sizeof(std::uint32_t)); left > 0; --left)
      read_tile_materials(in, world);
  }
  if (starts(in, Extra::kJoints)) read_joints(in, world);
  if (starts(in, Extra::kRigidContacts)) in.get_list(world.rigid_contacts);
  check_rigid_contacts(world.rigid_contacts, world.bodies);
  if (!starts(in, Extra::kParts)) return;
  for_each_part_pair(world, [&](int& part, int& other) {
    const auto numbers = in.get<PartNumbers>();
    require(std::max(numbers[0], numbers[1]) < limits::kMaxCompoundParts,
            "a contact names a part that no compound can have");
    part = numbers[0];
    other = numbers[1];
  });
}

}  // namespace jostle::detail
