#include "world/bodies/checks.hpp"
#include "world/snapshot/sections.hpp"

namespace jostle::detail {
namespace {

/// The first four are those of `PhysicsType`.
enum class Kind : std::uint8_t { kNone, kStatic, kKinematic, kDynamic, kGap, kEdges, kTiles, kOutline };
enum class Form : std::uint8_t { kCircle, kBox, kCapsule, kPolygon, kCompound };

constexpr unsigned kIsBullet = 1;
constexpr unsigned kIsPlaced = 2;
constexpr unsigned kHasDetails = 4;
constexpr unsigned kIsAsleep = 8;
constexpr std::uint8_t kTwoWay = 4;

void write_shape(const Shape& shape, ByteWriter& out) {
  if (const auto* compound = shape.as<Compound>()) {
    out.put(Form::kCompound, static_cast<std::uint32_t>(compound->parts().size()));
    for (const CompoundPart& part : compound->parts()) {
      write_shape(part.shape, out);
      out.put(part.pose);
    }
    return;
  }
  if (const auto* circle = shape.as<Circle>()) return out.put(Form::kCircle, *circle);
  if (const auto* box = shape.as<Box>()) return out.put(Form::kBox, *box);
  if (const auto* capsule = shape.as<Capsule>()) return out.put(Form::kCapsule, *capsule);
  out.put(Form::kPolygon);
  out.put_list(shape.as<ConvexPolygon>()->points());
}

Shape read_convex_shape(ByteReader& in) {
  const auto form = in.get<Form>();
  if (form == Form::kCircle) return in.get<Circle>();
  if (form == Form::kBox) return in.get<Box>();
  if (form == Form::kCapsule) return in.get<Capsule>();
  require(form == Form::kPolygon, "a shape is of no known kind");
  std::vector<Vec2> points;
  in.get_list(points);
  return ConvexPolygon(std::move(points));
}

Shape read_shape(ByteReader& in) {
  if (in.peek<Form>(0) != Form::kCompound) return read_convex_shape(in);
  static_cast<void>(in.get<Form>());
  std::vector<CompoundPart> parts;
  for (std::uint32_t left = in.get_count(sizeof(Pose)); left > 0; --left)
    parts.push_back({read_convex_shape(in), in.get<Pose>()});
  return Compound(parts);
}

Kind kind_of(const WorldData& world, const BodyTraits& body) {
  if (!body.is(flag::kFixed)) return body.is(flag::kKinematic) ? Kind::kKinematic : Kind::kDynamic;
  if (!body.is(flag::kTerrain)) return body.is(flag::kInert) ? Kind::kNone : Kind::kStatic;
  if (body.handle == world.terrain.edges()) return Kind::kEdges;
  return world.terrain.tiles(body.handle) != nullptr ? Kind::kTiles : Kind::kOutline;
}

void write_terrain(const Terrain& terrain, std::uint32_t handle, ByteWriter& out) {
  if (const TileGrid* grid = terrain.tiles(handle)) {
    out.put(grid->size(), grid->cell_size(), grid->bounds().min);
    out.put_list(grid->tiles());
  } else if (const Outline* outline = terrain.outline(handle)) {
    out.put(static_cast<std::uint8_t>(outline->closed() ? 1 : 0));
    out.put_list(outline->points());
  }
}

/// A body may hold details that equal the defaults. Those are not written, so that a restored world's
/// snapshot is the same bytes.
bool are_defaults(const BodyDetails& details, const BodyStore& bodies) {
  return details.geometry.angle == 0 && details.restitution == 0 && details.friction == 0 &&
         details.gravity_scale == 1 && details.damping == 0 && details.push_priority == 0 &&
         !bodies.contains(details.ignore) && !details.one_way;
}

void write_body(const WorldData& world, const BodyTraits& body, const Motion& motion, ByteWriter& out) {
  if (body.is(flag::kRemoved)) return out.put(Kind::kGap);
  const BodyRecord& record = world.bodies.record(body.handle);
  const BodyDetails& details = world.bodies.details(body);
  const bool detailed = body.details != kNothing && !are_defaults(details, world.bodies);
  const unsigned bits = (body.is(flag::kBullet) ? kIsBullet : 0) | (body.is(flag::kPlaced) ? kIsPlaced : 0) |
                        (detailed ? kHasDetails : 0) | (body.is(flag::kAsleep) ? kIsAsleep : 0);
  out.put(kind_of(world, body), static_cast<std::uint8_t>(body.layer), static_cast<std::uint8_t>(bits),
          body.handle, motion, record.mass, record.tag);
  if (body.is(flag::kShaped)) {
    write_shape(details.geometry.shape, out);
  } else {
    out.put(Form::kCircle, body.radius);
  }
  if (detailed) {
    out.put(details.geometry.angle, details.restitution, details.friction, details.gravity_scale,
            details.damping, static_cast<std::uint8_t>(details.push_priority),
            world.bodies.contains(details.ignore) ? details.ignore : BodyId{},
            details.one_way ? static_cast<std::uint8_t>(*details.one_way) : kTwoWay);
  }
  if (body.is(flag::kTerrain)) write_terrain(world.terrain, body.handle, out);
}

void read_details(ByteReader& in, BodyDef& def) {
  def.angle = in.get<double>();
  def.material = {in.get<double>(), in.get<double>()};
  def.gravity_scale = in.get<double>();
  def.damping = in.get<double>();
  def.push_priority = in.get<std::uint8_t>();
  def.ignore = in.get<BodyId>();
  if (const auto side = in.get<std::uint8_t>(); side != kTwoWay) def.one_way = static_cast<Side>(side);
}

void read_terrain(ByteReader& in, Kind kind, std::uint32_t handle, Terrain& terrain) {
  if (kind == Kind::kTiles) {
    const auto size = in.get<Cell>();
    TileGridDef def{
        .columns = size.column, .rows = size.row, .cell_size = in.get<Vec2>(), .origin = in.get<Vec2>()};
    in.get_list(def.solid);
    require(!def.solid.empty(), "a tile grid has no tiles");
    terrain.add_tiles(handle, TileGrid(def));
  } else if (kind == Kind::kOutline) {
    OutlineDef def{.closed = in.get<std::uint8_t>() != 0};
    in.get_list(def.points);
    terrain.add_outline(handle, Outline(def));
  }
}

/// A crowd is nearly all plain circles, so they skip the making of a `BodyDef`.
void read_plain_circle(ByteReader& in, const Motion& motion, const BodyRecord& record, BodyTraits body,
                       BodyStore& bodies) {
  // The ids come in no order, so a later one is loaded ahead of time. This finds it if the entries between
  // are plain circles too.
  constexpr std::size_t kEntrySize = 64;
  constexpr std::size_t kToNextId = 12;
  bodies.prefetch_identity(
      std::min(in.peek<std::uint32_t>(kToNextId + 16 * kEntrySize), bodies.handle_count() - 1));
  static_cast<void>(in.get<Form>());
  body.radius = in.get<double>();
  check_size("radius", body.radius);
  check_vector("position", motion.position);
  check_vector("velocity", motion.velocity);
  check_range("mass", record.mass, limits::kMinMass, limits::kMaxMass);
  bodies.restore_circle(motion, record, body);
}

void read_body(ByteReader& in, WorldData& world) {
  const auto kind = in.get<Kind>();
  require(kind <= Kind::kOutline, "a body is of no known kind");
  if (kind == Kind::kGap) return world.bodies.restore_gap();
  const auto [layer, bits] = in.get<std::array<std::uint8_t, 2>>();
  const auto handle = in.get<std::uint32_t>();
  const auto [position, velocity] = in.get<Motion>();
  const auto mass = in.get<double>();
  const auto tag = in.get<std::uint64_t>();
  require(world.bodies.is_vacant(handle), "two bodies have one id, or an id is out of range");
  require((kind == Kind::kEdges) == (handle == world.terrain.edges()), "the edges do not match the bounds");
  check_layer("layer", layer);
  if (kind == Kind::kDynamic && bits == 0 && in.peek<Form>(0) == Form::kCircle) {
    read_plain_circle(in, {position, velocity}, {.tag = tag, .mass = mass},
                      {.layer = layer, .handle = handle}, world.bodies);
    return check_reach(world.torus, world.bodies.moving.traits.back().radius);
  }
  const bool is_terrain = kind > Kind::kGap;
  BodyDef def{.type = is_terrain ? PhysicsType::kStatic : static_cast<PhysicsType>(kind),
              .shape = read_shape(in),
              .position = position,
              .velocity = velocity,
              .mass = mass,
              .layer = layer,
              .tag = tag,
              .bullet = (bits & kIsBullet) != 0};
  if ((bits & kHasDetails) != 0) read_details(in, def);
  check_def_values(def);
  check_fit(world.torus, def.type, def.shape);
  world.bodies.restore_body(
      handle, def, (is_terrain ? flag::kTerrain : 0) | ((bits & kIsPlaced) != 0 ? flag::kPlaced : 0));
  world.bodies.has_placed_bodies |= (bits & kIsPlaced) != 0;
  if ((bits & kIsAsleep) != 0) {
    require(kind == Kind::kDynamic, "a body that is not dynamic sleeps");
    world.bodies.set_asleep(handle, true);
  }
  if (is_terrain) read_terrain(in, kind, handle, world.terrain);
  if (!world.bodies.is_moving(handle)) world.placement().place(handle);
}

/// The id of a body that is not there could be given to a later one, which would then be ignored.
void check_ignored_bodies(const BodyStore& bodies) {
  for (const BodyArray* array : {&bodies.moving, &bodies.asleep, &bodies.fixed}) {
    for (const BodyTraits& body : array->traits) {
      if (!body.is(flag::kSelective)) continue;
      const BodyId ignored = bodies.details(body).ignore;
      require(!ignored || bodies.contains(ignored), "a body ignores one that is not there");
    }
  }
}

void read_followers(ByteReader& in, WorldData& world) {
  BodyStore& bodies = world.bodies;
  const auto is_body = [&](std::uint32_t handle) {
    return handle < bodies.handle_count() && !bodies.is_vacant(handle) &&
           !bodies.traits(handle).is(flag::kTerrain | flag::kFollower);
  };
  constexpr std::size_t kTieSize = 24;
  for (std::uint32_t left = in.get_count(kTieSize); left > 0; --left) {
    const auto [follower, leader] = in.get<std::array<std::uint32_t, 2>>();
    const auto offset = in.get<Vec2>();
    check_vector("half of a follower's offset", offset / 2);
    require(is_body(follower) && is_body(leader) && follower != leader &&
                !world.followers.first_of(follower) && !bodies.traits(follower).is(flag::kAsleep) &&
                bodies.type(follower) != PhysicsType::kStatic,
            "a body follows one that it cannot");
    world.followers.tie(follower, {leader, offset});
    bodies.traits(follower).set(flag::kFollower);
    bodies.refresh(follower);
  }
}

}  // namespace

void write_bodies(const WorldData& world, ByteWriter& out) {
  const BodyStore& bodies = world.bodies;
  out.put(bodies.handle_count());
  for (std::uint32_t handle = 0; handle < bodies.handle_count(); ++handle)
    out.put(bodies.id(handle).generation);
  out.put_list(bodies.free_handles());

  constexpr std::uint32_t kAhead = 16;
  out.put(bodies.moving.size() + bodies.asleep.size() + bodies.fixed.size());
  for (const BodyArray* array : {&bodies.moving, &bodies.asleep, &bodies.fixed}) {
    for (std::uint32_t slot = 0; slot < array->size(); ++slot) {
      if (slot + kAhead < array->size()) bodies.prefetch_identity(array->traits[slot + kAhead].handle);
      write_body(world, array->traits[slot], array->motions[slot], out);
    }
  }
  out.put(bodies.held_slots(), static_cast<std::uint32_t>(world.followers.ties().size()));
  for (const auto& [follower, tie] : world.followers.ties()) out.put(follower, tie.leader, tie.offset);
  out.put_list(world.terrain.changes());
}

void read_bodies(ByteReader& in, WorldData& world) {
  Buffer<std::uint32_t> generations;
  Buffer<std::uint32_t> free_handles;
  in.get_list(generations);
  in.get_list(free_handles);
  const std::uint32_t count = in.get_count(1);
  world.bodies.begin_restoring(generations, std::min<std::size_t>(count, generations.size()));
  for (std::uint32_t i = 0; i < count; ++i) read_body(in, world);
  require(world.terrain.edges() == kNothing ||
              (!generations.empty() && !world.bodies.is_vacant(world.terrain.edges())),
          "the edges are missing");
  require(world.bodies.end_restoring(std::move(free_handles), in.get<std::uint32_t>()),
          "the ids do not add up");
  check_ignored_bodies(world.bodies);
  read_followers(in, world);

  std::vector<Aabb> changes;
  in.get_list(changes);
  world.terrain.forget_changes();
  for (const Aabb& change : changes) world.terrain.note_change(change);
}

}  // namespace jostle::detail
