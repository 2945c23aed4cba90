import copy
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import jostle


def test_two_threads_take_turns_at_a_world(crowd):
    expected = copy.copy(crowd)
    for _ in range(20):
        expected.step(0.01)

    def work():
        for _ in range(10):
            crowd.step(0.01)
            assert len(crowd.nearest_batch(crowd.positions()[:100], 2)) == 200
            with crowd.lock:
                crowd.restore(crowd.snapshot())

    with ThreadPoolExecutor(2) as pool:
        for future in [pool.submit(work), pool.submit(work)]:
            future.result()
    assert crowd.hash() == expected.hash()


def test_one_thread_may_add_and_remove_while_another_steps(crowd):
    with ThreadPoolExecutor(1) as pool:
        stepping = pool.submit(lambda: [crowd.step(0.01) for _ in range(20)])
        while not stepping.done():
            assert crowd.remove_many(crowd.add_many(np.linspace((5, 5), (145, 145), 200))) == 200
        stepping.result()
    assert len(crowd.positions()) == 6000


def test_python_can_exit_while_a_daemon_thread_steps():
    program = """
import threading, jostle
world, started = jostle.World(), threading.Event()
def spin():
    while True:
        world.step(1)
        started.set()
threading.Thread(target=spin, daemon=True).start()
started.wait()
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=120).returncode == 0


def in_fork(work):
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=lambda: sender.send(work()))
    child.start()
    sender.close()
    try:
        assert receiver.poll(120), "the child hangs"
        return receiver.recv()
    finally:
        child.kill()
        child.join()


def test_a_forked_child_goes_on_after_the_parent_has_used_threads(crowd):
    def work():
        crowd.step(0.1)
        fresh = copy.copy(crowd)
        fresh.step(0.1)
        return (
            fresh.hash(),
            len(jostle.pairs(fresh.positions(), 1)),
            jostle.zombies(humans=3000, steps=2).hash,
        )

    work()
    assert in_fork(work) == work()


def test_a_world_that_was_in_use_at_a_fork_is_refused(crowd):
    def work():
        with pytest.raises(jostle.Error) as refusal:
            crowd.step(0.1)
        return str(refusal.value)

    with crowd.lock, ThreadPoolExecutor(1) as pool:
        assert "forked" in pool.submit(in_fork, work).result()


def pile(count):
    return np.random.default_rng(1).random((count, 2))


def many_queries():
    world = jostle.World()
    world.add_many(pile(20_000), radius=2)
    world.nearest_batch(pile(2_000_000))


def steps():
    world = jostle.World()
    world.add_many(300 * pile(20_000))
    for _ in range(10**7):
        world.step(0.01)


# Each would take many minutes. The signal comes from a thread, which runs only if the GIL is released.
@pytest.mark.parametrize(
    "work",
    [
        lambda: jostle.count_pairs(pile(1_000_000), 1, threads=1),
        lambda: jostle.count_pairs(100 * pile(2_000_000), 10, threads=2),
        lambda: jostle.zombies(humans=2000, bite_rate=0, kill_rate=0, steps=10**7),
        lambda: jostle.sweep(lambda seed: time.sleep(1000), {}, 3),
        many_queries,
        steps,
    ],
    ids=["pairs", "pairs on threads", "zombies", "sweep", "queries", "steps"],
)
def test_long_calls_answer_ctrl_c(work):
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            work()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, usual)
    assert not multiprocessing.active_children()


def test_many_hooks_do_not_each_give_up_the_gil():
    scene, go, order = jostle.Scene(), threading.Event(), []

    def hook(entity, dt):
        go.set()
        order.append("hook")

    for position in 900 * pile(3000):
        scene.add("a", position=position).on_update(hook)
    other = threading.Thread(target=lambda: (go.wait(), order.append("thread")))
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        scene.step()
        order.append("stepped")
    finally:
        sys.setswitchinterval(usual)
        go.set()
        other.join()
    assert order[-2:] == ["stepped", "thread"]
