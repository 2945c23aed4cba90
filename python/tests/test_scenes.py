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
    scene = Scene(step=0.25)
    scene.world.add_all(np.column_stack([2 * np.arange(bystanders), np.full(bystanders, 50)]))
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
    assert (scene.entities(), len(scene), scene.steps()) == ([player], 1, 2)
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
    assert (entity.removed, entity.active, entity.remove(), entity.collisions()) == (True, False, False, [])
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
    assert (contact.src, contact.dst, contact.event.dst) == (hero, None, scene.world.edges())
    hero.active, hero.velocity = False, (1, 0)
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
    scene = Scene(step=1)
    scene.add("faulty").on_update(lambda entity, dt: {}["first"])
    scene.add("meddler", position=(5, 0)).on_update(lambda entity, dt: scene.step())
    mover = scene.add("mover", position=(9, 0), velocity=(1, 0))
    diary = mover.add_behavior(Diary())
    with pytest.raises(KeyError, match="first"):
        scene.step()
    scene.find("faulty").remove()
    with pytest.raises(jostle.Error, match="hooks"):
        scene.step()
    assert (mover.position, len(diary.lines), scene.running()) == ((11, 0), 2, False)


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
    with pytest.raises(jostle.Error, match="scene's world"):
        world.restore(world.snapshot())
    pickle.loads(pickle.dumps(world)).step(1)


def test_a_hook_may_switch_and_remove_scenes():
    scenes = jostle.SceneManager()
    level, shop = scenes.add("level", step=1), scenes.add("shop", step=1, max_steps=2)
    level.add("door").on_update(lambda entity, dt: (scenes.switch_to("shop"), scenes.remove("level")))
    scenes.update(5)
    assert (level.steps(), shop.steps(), scenes.current_name(), scenes.find("level")) == (1, 0, "shop", None)
    assert scenes.update(3.5) == 0.5
    assert (shop.steps(), shop.dropped_time(), shop.step_duration()) == (2, 1, 1)
    assert scenes.remove("shop")
    with pytest.raises(jostle.Error, match="no current scene"):
        scenes.update(1)


def test_ctrl_c_is_not_lost_behind_another_hooks_error():
    scene = Scene()
    entity = scene.add("a")
    entity.on_update(lambda entity, dt: 1 / 0)
    entity.on_update(lambda entity, dt: signal.default_int_handler(signal.SIGINT, None))
    with pytest.raises(KeyboardInterrupt):
        scene.step()


def test_what_a_dropped_exception_holds_is_freed_after_the_step():
    scene = Scene()
    scene.world.add_all(np.random.default_rng(1).uniform(0, 900, (9000, 2)))
    seen = []

    class Log:
        def __del__(self):
            seen.append((scene.running(), len(scene.world.snapshot()) > 0))

    def fail(entity, dt):
        raise RuntimeError(Log())

    for name in "ab":
        scene.add(name).on_update(fail)
    with pytest.raises(RuntimeError):
        scene.step()
    gc.collect()
    assert seen == [(False, True)] * 2
