"""The examples and the manual run, and the stub is complete."""

import ast
import re
import runpy
import sys

import pytest

import jostle


@pytest.fixture
def run_example(root, tmp_path, monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(root / "examples" / name, run_name="__main__")
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("frames", "touching", "expected"),
    [
        ([0, 1, 2, 3], [0, 1, 3], ["0,2,1.0", "3,1,0.5"]),
        ([100, 105, 110, 115], [100, 105, 115], ["100,2,5.0", "115,1,2.5"]),
        ([0, 3, 7, 10, 13], [0, 3, 7], ["0,3,5.0"]),
        ([0, 1, 2, 4, 5], [1, 2, 4], ["1,3,2.0"]),
        ([0, 1, 2, 50, 51], [1, 2, 50], ["1,2,1.0", "50,1,0.5"]),
        ([7], [7], ["7,1,0.5"]),
        ([0, 5], [], []),
    ],
    ids=["all", "every fifth", "uneven", "one dropped", "a break", "one frame", "no contact"],
)
def test_contact_durations(run_example, tmp_path, frames, touching, expected):
    lines = [
        f"9 {frame} 0 0 1.8\n4\t{frame}\t{0.3 if frame in touching else 5}\t0\t1.7\n" for frame in frames
    ]
    (tmp_path / "tracks.txt").write_text("# id frame x y z\n" + "".join(reversed(lines)))
    run_example("contact_durations.py", "tracks.txt", "--frame-rate", 2, "--out", "out.csv")
    header, *rows = (tmp_path / "out.csv").read_text().splitlines()
    assert header == "src,dst,first_frame,frames,seconds"
    assert rows == [f"4,9,{row}" for row in expected]


def test_contact_durations_at_a_bottleneck(run_example, data):
    table = data / "tables" / "juelich_bottleneck_040_c_56_h-.txt"
    assert "over 44781 frames" in run_example("contact_durations.py", table)


def test_evacuation(run_example):
    def evacuate(door_width):
        printed = run_example("evacuation.py", "--people", 100, "--door-width", door_width)
        people, time, flow, flow_per_metre = map(float, re.findall(r"[\d.]+", printed))
        assert people == 100
        assert 0.5 < flow_per_metre < 3
        return time, flow

    (narrow_time, narrow_flow), (wide_time, wide_flow) = evacuate(0.9), evacuate(2)
    assert wide_time < narrow_time < 90
    assert wide_flow > narrow_flow


@pytest.mark.slow
def test_epidemic(run_example, tmp_path):
    pytest.importorskip("matplotlib").use("agg")
    assert 80 < int(run_example("epidemic.py").split("%")[0]) < 100
    assert (tmp_path / "epidemic.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_code_of_the_manual_runs(root, page):
    blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {"__name__": "manual"})


def test_the_stub_lists_what_the_extension_has(root):
    def check(nodes, owner):
        names = {
            node.name if hasattr(node, "name") else node.target.id
            for node in nodes
            if hasattr(node, "name") or hasattr(node, "target")
        }
        assert {name for name in names if name[0] != "_"} == {name for name in vars(owner) if name[0] != "_"}
        for node in nodes:
            if isinstance(node, ast.ClassDef):
                check(node.body, getattr(owner, node.name))

    check(ast.parse((root / "python" / "jostle" / "_core.pyi").read_text()).body, jostle._core)
