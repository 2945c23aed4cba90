import dataclasses
import gc
import pickle
import signal
import weakref

import numpy as np
import pytest

import jostle
from jostle import Phase, Scene, Side


class Diary(jostle.Behavior):
    def __init__(self):
        self.lines = []

    def on_update(self, entity, dt):
        self.lines.append(("update", entity.name, dt))

    def on_collision_begin(self, collision):
        self.lines.append(("begin", collision.dst.name, collision.side))

    def on_collision(self, collision):
        self.lines.append(("during", collision.phase))

    def on_collision_end(self, collision):
        self.lines.append(("end", collision.dst.name))


@pytest.mark.parametrize("bystanders", [0, 3000], ids=["holding the GIL", "releasing it"])
def test_a_coin_is_collected_once(bystanders):
    scene = Scene(time_step=0.25)
    scene.world.add_many(np.column_stack([2 * np.arange(bystanders), np.full(bystanders, 50)]))
    scene.world.set_rule(0, 1, solid=False)
    player = scene.add("player", velocity=(4, 0))
    coin = scene.add("coin", type="static", position=(1.5, 0), layer=1)
    diary = player.add_behavior(Diary())
    coin.on_collision_begin(lambda hit: hit.is_with("player") and hit.src.remove())
    assert scene.update(0.625) == 0.5
    update = ("update", "player", 0.25)
    assert diary.lines == [
        update,
        ("begin", "coin", Side.RIGHT),
        ("during", Phase.BEGIN),
        update,
        ("end", "coin"),
    ]
    assert (scene.entities(), len(scene), scene.steps) == ([player], 1, 2)
    assert scene.find("player") is scene.find(player.id) is player
    assert scene.find("coin") is scene.find(coin.id) is None


def test_an_entity_that_is_gone_raises():
    scene = Scene()
    entity = scene.add("gone", position=(1, 2))
    diary = entity.add_behavior(Diary())
    assert entity.remove()
    assert entity.position == (1, 2)
    scene.step()
    scene.add("heir")
    assert (entity.is_removed, entity.is_active, entity.remove(), entity.collisions()) == (
        True,
        False,
        False,
        [],
    )
    assert not entity.remove_behavior(diary)
    for use in lambda: entity.position, lambda: entity.type, lambda: entity.on_update(print):
        with pytest.raises(jostle.Error, match=str(entity.id)):
            use()


def test_properties_and_terrain():
    scene = Scene(bounds=(10, 10))
    hero = scene.add("hero")
    hero.position, hero.shape, hero.type = (5, 5), jostle.Box(2, 2), "kinematic"
    assert hero.preview_move((0, 9)) == hero.move_and_slide((0, 9))
    assert hero.footing().on_floor
    assert hero.try_resize(jostle.Box(2, 1))
    scene.step()
    (contact,) = hero.collisions()
    assert (contact.src, contact.dst, contact.event.dst) == (hero, None, scene.world.edges)
    hero.is_active, hero.velocity = False, (1, 0)
    scene.step()
    assert (hero.position.x, hero.type) == (5, jostle.PhysicsType.KINEMATIC)


def test_a_behavior_may_remove_itself():
    class Once(Diary):
        def on_update(self, entity, dt):
            self.lines.append(entity.remove_behavior(self))

    scene = Scene()
    entity = scene.add("entity")
    once = entity.add_behavior(Once())
    assert entity.behavior(Diary) is once
    scene.step()
    scene.step()
    assert once.lines == [True]
    assert entity.behavior(Diary) is None


def test_a_hook_that_raises_lets_the_step_finish():
    scene = Scene(time_step=1)
    scene.add("faulty").on_update(lambda entity, dt: {}["first"])
    scene.add("meddler", position=(5, 0)).on_update(lambda entity, dt: scene.step())
    mover = scene.add("mover", position=(9, 0), velocity=(1, 0))
    diary = mover.add_behavior(Diary())
    with pytest.raises(KeyError, match="first"):
        scene.step()
    scene.find("faulty").remove()
    with pytest.raises(jostle.Error, match="hooks"):
        scene.step()
    assert (mover.position, len(diary.lines)) == ((11, 0), 2)


def test_a_scene_is_collected_and_its_world_outlives_it():
    def make():
        scene = Scene()
        scene.add("entity", position=(1, 2)).on_update(lambda entity, dt: scene)
        scene.step()
        return weakref.ref(scene), scene.world

    scene, world = make()
    gc.collect()
    assert scene() is None
    assert world.positions().tolist() == [[1, 2]]
    with pytest.raises(jostle.Error, match=r"[sS]cene"):
        world.restore(world.snapshot())
    pickle.loads(pickle.dumps(world)).step(1)


def test_a_hook_may_switch_and_remove_scenes():
    scenes = jostle.SceneManager()
    level, shop = scenes.add("level", time_step=1), scenes.add("shop", time_step=1, max_steps_per_update=2)
    door = level.add("door")
    door.on_update(lambda entity, dt: (scenes.switch_to("shop"), scenes.remove("level")))
    diary = door.add_behavior(Diary())
    door.on_update(lambda entity, dt: diary.lines.append(entity.position))
    scenes.update(5)
    assert diary.lines == [("update", "door", 1), (0, 0)]
    assert (shop.steps, scenes.current_name, scenes.current, scenes.find("level")) == (0, "shop", shop, None)
    assert scenes.update(3.5) == 0.5
    assert (shop.steps, shop.dropped_time, shop.time_step) == (2, 1, 1)
    assert scenes.remove("shop")
    assert scenes.current is scenes.current_name is None
    with pytest.raises(jostle.Error, match="no current scene"):
        scenes.update(1)


@pytest.mark.parametrize("remover", ["outside", "the manager's update", "its own step"])
def test_nothing_of_a_removed_scene_dangles(remover):
    scenes = jostle.SceneManager()
    scene = scenes.add("level")
    world, entity = scene.world, scene.add("a")
    entity.on_update(lambda entity, dt: scenes.remove("level"))
    {
        "outside": lambda: scenes.remove("level"),
        "the manager's update": lambda: scenes.update(1),
        "its own step": scene.step,
    }[remover]()
    assert (entity.is_removed, entity.is_active, entity.remove()) == (True, False, False)
    for use in scene.step, scene.entities, world.positions, lambda: entity.position:
        with pytest.raises(jostle.Error, match="removed from its SceneManager"):
            use()


def test_a_managed_scene_outlives_a_filter_and_its_manager():
    scenes = jostle.SceneManager()
    scene = scenes.add("level", bounds=(9, 9))
    hero = scene.add("hero", type="kinematic", position=(4, 4))
    with pytest.raises(jostle.Error, match="filter"):
        hero.move_and_slide((9, 0), filter=lambda hit, scenes=scenes: scenes.remove("level"))
    del scenes
    gc.collect()
    scene.step()
    assert hero.position == (4, 4)


def test_every_field_of_a_definition_is_an_attribute():
    scene = Scene()
    other, entity = scene.add("other"), scene.add("entity", data={"health": 3})
    wanted = {"type": "kinematic", "shape": jostle.Box(1, 2), "position": (3, 4), "angle": 5}
    wanted |= {"velocity": (6, 7), "mass": 8, "material": jostle.Material(friction=9), "layer": 10, "tag": 11}
    wanted |= {"gravity_scale": 12, "damping": 13, "push_priority": 14, "bullet": True, "one_way": "top"}
    wanted |= {"rotates": True, "angular_velocity": 15, "angular_damping": 16, "inertia": 17}
    wanted |= {"local_center_of_mass": (18, 19), "ignore": other.id}
    assert set(wanted) == {field.name for field in dataclasses.fields(jostle.BodyDef)}
    for name, value in wanted.items():
        setattr(entity, name, value)
        assert getattr(entity, name) == value
    assert scene.world.definition(entity) == jostle.BodyDef(**wanted)
    entity.name = "renamed"
    assert (scene.find("renamed"), scene.find("entity"), entity.data) == (entity, None, {"health": 3})


@pytest.mark.parametrize(
    ("name", "message"),
    [("velocty", "did you mean 'velocity'"), ("hp", "`data`"), ("id", "no setter"), ("scene", "no setter")],
)
def test_an_entity_takes_no_other_attribute(name, message):
    with pytest.raises(AttributeError, match=message):
        setattr(Scene().add("entity"), name, 1)


def test_an_entity_stands_for_its_id():
    scene = Scene()
    near, far = scene.add("near", position=(2, 0)), scene.add("far", position=(5, 0))
    assert scene.world.raycast((0, 0), (9, 0), ignore=near).body == far.id
    assert scene.world.positions([far, near])[:, 0].tolist() == [5, 2]
    near.steer((30, 40), 10, 0.5)
    assert near.velocity == pytest.approx((3, 4))
    assert near in scene.world
    assert scene.world.remove(near)
    assert (near.is_removed, scene.entities()) == (True, [far])
    with pytest.raises(jostle.Error, match=r"[sS]cene"):
        scene.world.step(1)


def test_a_saved_scene_goes_on():
    scene = Scene(gravity=(0, 9), bounds=(9, 9))
    ball = scene.add("ball", position=(4, 8))
    scene.step()
    saved = scene.world.snapshot()
    for twin in Scene(snapshot=saved), jostle.SceneManager().add("saved", snapshot=saved):
        assert twin.adopt("ball", ball.id).position == ball.position
        with pytest.raises(jostle.Error, match="no entity"):
            twin.adopt("again", ball.id)
        twin.step()
    scene.step()
    assert twin.world.hash() == scene.world.hash()
    with pytest.raises(jostle.Error, match="gravity cannot be given beside snapshot"):
        Scene(snapshot=saved, gravity=(0, 1))


def test_ctrl_c_is_not_lost_behind_another_hooks_error():
    scene = Scene()
    entity = scene.add("a")
    entity.on_update(lambda entity, dt: 1 / 0)
    entity.on_update(lambda entity, dt: signal.default_int_handler(signal.SIGINT, None))
    with pytest.raises(KeyboardInterrupt):
        scene.step()


def test_what_a_dropped_exception_holds_is_freed_after_the_step():
    scene = Scene()
    scene.world.add_many(np.random.default_rng(1).uniform(0, 900, (9000, 2)))
    seen = []

    class Log:
        def __del__(self):
            seen.append((scene.steps, len(scene.world.snapshot()) > 0))

    def fail(entity, dt):
        raise RuntimeError(Log())

    for name in "ab":
        scene.add(name).on_update(fail)
    with pytest.raises(RuntimeError):
        scene.step()
    gc.collect()
    assert seen == [(1, True)] * 2
