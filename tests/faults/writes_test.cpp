// Any write that runs out of memory leaves its object as it was. Each is made on two objects: with every one
// of its allocations failing in turn, and on a twin with none failing.

#include "faults/allocator.hpp"
#include "faults/busy_world.hpp"

#include <functional>
#include <map>

namespace jostle::faults {
namespace {

using Write = std::function<void(World&)>;

/// Makes random writes that are valid for a world as it is. Their arguments are made beforehand, so that a
/// write allocates only inside Jostle.
class Writer {
 public:
  Writer(const World& world, WorldSave earlier, Random& random)
      : world_(world), earlier_(std::move(earlier)), random_(random), bodies_(world.bodies()) {}

  std::pair<std::string, Write> next() {
    std::map<std::string, Write> writes;
    add_additions(writes);
    add_removals(writes);
    add_setters(writes);
    add_moves(writes);
    add_rigid_writes(writes);
    return *std::next(writes.begin(), random_.below(static_cast<std::uint32_t>(writes.size())));
  }

 private:
  BodyId any() { return bodies_[random_.below(static_cast<std::uint32_t>(bodies_.size()))]; }
  std::vector<BodyId> some(std::size_t count) {
    std::vector<BodyId> ids(count);
    for (BodyId& id : ids) id = any();
    return ids;
  }
  std::vector<Vec2> places(std::size_t count) {
    std::vector<Vec2> points(count);
    for (Vec2& point : points) point = random_.point_in(kYard);
    return points;
  }

  void add_additions(std::map<std::string, Write>& writes) {
    std::vector<BodyDef> defs(1 + random_.below(12));
    for (BodyDef& def : defs) def = any_body(random_);
    const Vec2 at = random_.point_in(kYard);
    writes["add"] = [def = defs[0]](World& world) { world.add(def); };
    writes["add_many of defs"] = [defs](World& world) { world.add_many(defs); };
    writes["add_many of places"] = [points = places(40)](World& world) { world.add_many(points); };
    writes["add_tiles"] = [def = tiles({"#.", "##"}, 1, at)](World& world) { world.add_tiles(def); };
    writes["add_outline"] = [def = OutlineDef{{at, at + Vec2{2, 0}, at + Vec2{1, 1}}}](World& world) {
      world.add_outline(def);
    };
  }

  void add_removals(std::map<std::string, Write>& writes) {
    if (bodies_.size() < 60) return;
    writes["remove"] = [id = any()](World& world) { world.remove(id); };
    writes["remove_many"] = [ids = some(bodies_.size() / 4)](World& world) { world.remove_many(ids); };
    if (const BodyId last = world_.terrain().back(); last != world_.edges())
      writes["remove of terrain"] = [last](World& world) { world.remove(last); };
  }

  void add_setters(std::map<std::string, Write>& writes) {
    const BodyId id = any();
    const BodyDef def = any_body(random_);
    writes["set_shape"] = [=](World& world) { world.set_shape(id, def.shape); };
    writes["set_angle"] = [=](World& world) { world.set_angle(id, def.position.x); };
    writes["set_type"] = [=](World& world) { world.set_type(id, def.type); };
    writes["set_layer"] = [=](World& world) { world.set_layer(id, def.layer); };
    writes["set_material"] = [=](World& world) { world.set_material(id, def.material); };
    writes["set_damping"] = [=](World& world) { world.set_damping(id, 0.5); };
    writes["set_gravity_scale"] = [=](World& world) { world.set_gravity_scale(id, 0.5); };
    writes["set_push_priority"] = [=](World& world) { world.set_push_priority(id, 1); };
    writes["set_ignore"] = [id, other = any()](World& world) { world.set_ignore(id, other); };
    writes["set_one_way"] = [=](World& world) { world.set_one_way(id, Side::kTop); };
    writes["set_rule"] = [=](World& world) { world.set_rule(1, def.layer, {.report = def.bullet}); };
    writes["try_resize"] = [=](World& world) { static_cast<void>(world.try_resize(id, def.shape)); };
    writes["restore"] = [bytes = world_.snapshot()](World& world) { world.restore(bytes); };
    writes["save"] = [](World& world) { static_cast<void>(world.save()); };
    writes["rollback"] = [save = earlier_](World& world) { world.rollback(save); };
    writes["set_angle by a little"] = [=](World& world) { world.set_angle(id, world.angle(id) + 0.1); };
  }

  void add_moves(std::map<std::string, Write>& writes) {
    const BodyId id = any();
    const BodyId leader = any();
    const Vec2 way = random_.direction() * 8;
    writes["set_position"] = [id, at = places(1)[0]](World& world) { world.set_position(id, at); };
    writes["set_positions"] = [ids = some(80), points = places(80)](World& world) {
      world.set_positions(ids, points);
    };
    writes["unfollow"] = [=](World& world) { world.unfollow(id); };
    const bool leads = std::ranges::any_of(bodies_, [&](BodyId other) { return world_.leader(other) == id; });
    if (!leads && id != leader && !world_.leader(leader) && world_.type(id) != PhysicsType::kStatic)
      writes["follow"] = [=](World& world) { world.follow(id, leader, way); };
    for (const BodyId hero : some(20)) {
      if (world_.type(hero) == PhysicsType::kKinematic && !world_.leader(hero))
        writes["move_and_slide"] = [=](World& world) { world.move_and_slide(hero, way); };
    }
  }

  void add_rigid_writes(std::map<std::string, Write>& writes) {
    const BodyId id = any();
    const BodyId other = any();
    const Vec2 at = world_.position(id);
    writes["add_joint"] = [def = random_joint(random_, other == id ? BodyId{} : other, id, at, at)](
                              World& world) { world.add_joint(def); };
    if (!world_.joints().empty())
      writes["remove_joint"] = [joint = world_.joints().back()](World& world) { world.remove_joint(joint); };
    writes["set_rotates"] = [=](World& world) { world.set_rotates(id, !world.rotates(id)); };
    writes["apply_forces"] = [ids = some(9), forces = places(9)](World& world) {
      world.apply_forces(ids, forces);
    };
    writes["apply_blast"] = [=](World& world) { world.apply_blast({at, 9, 2}); };
    for (const BodyId grid : world_.terrain()) {
      if (world_.tile_grid(grid))
        writes["set_tile_material"] = [=](World& world) {
          world.set_tile_material(grid, {0, 0}, Material{.surface_speed = at.x});
        };
    }
  }

  const World& world_;
  WorldSave earlier_;
  Random& random_;
  std::vector<BodyId> bodies_;
};

TEST(OutOfMemory, AWriteToAWorldChangesNothing) {
  std::map<std::string, std::size_t> failures;
  for (const Index index : {Index::kGrid, Index::kQuadtree}) {
    const WorldConfig config{.bounds = kYard,
                             .edges_x = index == Index::kGrid ? EdgeMode::kSolid : EdgeMode::kWrap,
                             .index = index,
                             .threads = 1,
                             .sleep = index == Index::kQuadtree};
    World world(config);
    World twin(config);
    fill(world, 30);
    fill(twin, 30);
    Random random(static_cast<std::uint64_t>(index));
    WorldSave earlier;
    for (int round = 0; round < 300; ++round) {
      if (round % 10 == 0) earlier = twin.save();
      const auto [name, write] = Writer(twin, earlier, random).next();
      SCOPED_TRACE(name + " in round " + std::to_string(round));
      if (round % 2 == 0) {  // A new world has no spare room, so its first write must allocate.
        world = World(config);
        world.restore(twin.snapshot());
      }
      const auto before = observe(twin);
      failures[name] += fail_each_allocation([&, &call = write] { call(world); },
                                             [&] { ASSERT_TRUE(observe(world) == before); });
      write(twin);
      for (World* one : {&world, &twin}) run(*one, round % 5 == 0 ? 1 : 0, round % 50 == 0 ? 0.6 : kDt);
      ASSERT_TRUE(observe(world) == observe(twin));
    }
  }
  for (const char* name :
       {"add", "add_many of defs", "add_many of places", "add_tiles", "add_outline", "remove", "remove_many",
        "set_shape", "set_type", "set_position", "set_positions", "follow", "move_and_slide", "try_resize",
        "restore", "save", "rollback", "add_joint", "apply_forces"})
    EXPECT_GT(failures[name], 0U) << name;
}

/// The first query after a write files it in the index, and the first reading of events builds a table.
TEST(OutOfMemory, AReadLosesNoWrite) {
  for (const Index index : {Index::kGrid, Index::kQuadtree}) {
    World world({.index = index, .threads = 1});
    World twin({.index = index, .threads = 1});
    for (World* one : {&world, &twin}) {
      fill(*one, 50);
      one->step(kDt);
      fill(*one, 300);
    }
    std::vector<BodyId> found;
    EXPECT_GT(fail_each_allocation([&] { found = world.query_box(kYard); }, [] {}), 0U);
    EXPECT_EQ(found, twin.query_box(kYard));
    const BodyId id = twin.events().front().src;
    std::size_t events = 0;
    EXPECT_GT(fail_each_allocation([&] { events = world.events_of(id).size(); }, [] {}), 0U);
    EXPECT_EQ(events, twin.events_of(id).size());
  }
}

template <class Index>
void expect_safe_index() {
  Index index;
  Index twin;
  Random random(5);
  std::size_t failures = 0;
  for (int round = 0; round < 600; ++round) {
    const Shape shape = random_shape(random, round % 50 == 0 ? 20 : 1);
    const Pose pose{random.point_in(kYard), random.uniform(0, 6)};
    const IndexItemId id = twin.empty() ? IndexItemId{} : twin.begin()[round % std::ssize(twin)].id;
    const auto write = [&](Index& target) {
      if (!id || round % 4 < 2) {
        target.insert(shape, pose);
      } else if (round % 4 == 2) {
        target.move(id, pose);
      } else {
        target.remove(id);
      }
    };
    const auto expect_alike = [&] {
      ASSERT_EQ(index.size(), twin.size());
      ASSERT_EQ(index.overlapping(Box{30, 30}, pose), twin.overlapping(Box{30, 30}, pose)) << round;
    };
    failures += fail_each_allocation([&] { write(index); }, expect_alike);
    write(twin);
    expect_alike();
  }
  EXPECT_GT(failures, 300U);
}

TEST(OutOfMemory, AWriteToAnIndexChangesNothing) {
  expect_safe_index<HashGrid>();
  expect_safe_index<Quadtree>();
}

TEST(OutOfMemory, NewGoalsLeaveAFlowFieldAsItWas) {
  FlowField field(TileGridDef{.columns = 600, .rows = 600});
  field.set_goals({{0, 0}});
  EXPECT_GT(fail_each_allocation(
                [&] {
                  field.set_goals({{300, 300}});
                },
                [&] {
                  ASSERT_EQ(field.distance({9, 0}), 9);
                }),
            0U);
  EXPECT_EQ(field.distance({309, 300}), 9);
}

TEST(OutOfMemory, AWriteToASceneChangesNothing) {
  Scene scene({.world = {.threads = 1}});
  Scene twin({.world = {.threads = 1}});
  const auto expect_alike = [&] {
    ASSERT_TRUE(observe(scene.world()) == observe(twin.world()));
    ASSERT_EQ(scene.size(), twin.size());
    for (const Entity* entity : twin.entities())
      ASSERT_EQ(scene.find(entity->id())->is_active(), entity->is_active());
  };
  Random random(8);
  std::size_t failures = 0;
  const auto apply = [&](const std::function<void(Scene&)>& write) {
    failures += fail_each_allocation([&] { write(scene); }, expect_alike);
    write(twin);
    expect_alike();
  };
  for (int round = 0; round < 100; ++round) {
    std::vector<BodyId> ids;
    for (int i = 0; i < 4; ++i) {
      apply([def = any_body(random)](Scene& target) {
        target.add("a name too long to be stored in place", def);
      });
      ids.push_back(twin.entities().back()->id());
    }
    apply([&](Scene& target) { target.find(ids[0])->set_active(false); });
    apply([&](Scene& target) { target.find(ids[0])->on_update([](Entity&, double) {}); });
    const std::array saves{scene.save(), twin.save()};
    if (round % 16 == 0) apply([](Scene& target) { static_cast<void>(target.save()); });
    apply([&](Scene& target) { target.find(ids[1])->set_type(PhysicsType::kStatic); });
    if (round % 3 == 0) apply([&](Scene& target) { target.find(ids[0])->remove(); });
    if (round % 3 == 1) apply([&](Scene& target) { target.world().remove_many(ids); });
    for (Scene* one : {&scene, &twin}) one->update(round % 10 == 0 ? kDt : 0);
    if (round % 16 == 0) apply([&](Scene& target) { target.rollback(saves.at(&target == &scene ? 0 : 1)); });
  }
  EXPECT_GT(failures, 400U);
}

TEST(OutOfMemory, ASceneManagerAndAnAdoptionChangeNothing) {
  SceneManager scenes;
  const std::string name = "a name too long to be stored in place";
  EXPECT_GT(
      fail_each_allocation([&] { scenes.add(name, {.world = {.threads = 1}}); },
                           [&] { ASSERT_TRUE(scenes.find(name) == nullptr && scenes.current() == nullptr); }),
      0U);
  Scene& scene = *scenes.find(name);
  const BodyId id = scene.world().add({});
  EXPECT_GT(fail_each_allocation([&] { scene.adopt(name, id); }, [&] { ASSERT_EQ(scene.size(), 0U); }), 0U);
  std::size_t updates = 0;
  const Behavior& counter = scene.find(id)->on_update([&](Entity&, double) { ++updates; });
  const std::size_t failures =
      fail_each_allocation([&] { scene.find(id)->remove_behavior(counter); }, [&] { scene.step(); });
  scene.step();
  EXPECT_EQ(updates, failures);
}

/// Returns how many allocations a save and a rollback make, after a step among `walls` pieces of each kind.
std::size_t allocations_of_a_rollback(int walls) {
  World world({.threads = 1});
  fill(world, 10);
  for (int i = 0; i < walls; ++i) {
    const Vec2 at{100.0 + 4 * i, 0};
    world.add_tiles(tiles({"#.", "##"}, 1, at));
    world.add_outline({.points = {at + Vec2{0, 4}, at + Vec2{2, 4}, at + Vec2{1, 5}}});
    world.add(
        {.type = PhysicsType::kStatic, .shape = ConvexPolygon({{0, 8}, {2, 8}, {1, 9}}), .position = at});
  }
  static_cast<void>(world.save());
  world.step(kDt);
  WorldSave save;
  const std::size_t of_save = fail_each_allocation([&] { save = world.save(); }, [] {});
  return of_save + fail_each_allocation([&] { world.rollback(save); }, [] {});
}

TEST(Rollback, CopiesNoTerrainThatIsUnchanged) {
  EXPECT_LT(allocations_of_a_rollback(1000), allocations_of_a_rollback(1) + 30);
}

}  // namespace
}  // namespace jostle::faults
