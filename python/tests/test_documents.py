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


def test_contact_durations(run_example, tmp_path):
    gaps = [0.3, 0.3, 5, 0.3]
    lines = [f"9 {frame} 0 0 1.8\n4\t{frame}\t{gap}\t0\t1.7\n" for frame, gap in enumerate(gaps)]
    (tmp_path / "tracks.txt").write_text("# id frame x y z\n" + "".join(lines))
    run_example("contact_durations.py", "tracks.txt", "--frame-rate", 2, "--out", "out.csv")
    expected = ["src,dst,first_frame,frames,seconds", "4,9,0,2,1.0", "4,9,3,1,0.5"]
    assert (tmp_path / "out.csv").read_text().splitlines() == expected


def test_contact_durations_at_a_bottleneck(run_example, data):
    table = data / "tables" / "juelich_bottleneck_040_c_56_h-.txt"
    assert "over 44781 frames" in run_example("contact_durations.py", table)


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
        assert {name for name in names if name[0] != "_"} == {name for name in dir(owner) if name[0] != "_"}
        for node in nodes:
            if isinstance(node, ast.ClassDef):
                check(node.body, getattr(owner, node.name))

    check(ast.parse((root / "python" / "jostle" / "_core.pyi").read_text()).body, jostle._core)
