"""Uses the built playground in Chromium, by mouse and by touch, and judges it by its text and its pixels."""

import functools
import http.server
import io
import os
import re
import shutil
import threading
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray
from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

Point = tuple[float, float]

DESKTOP: dict[str, Any] = {"viewport": {"width": 1000, "height": 700}}
PHONE: dict[str, Any] = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# A busy machine takes seconds to draw a frame in software.
TIMEOUT_MS = 120_000
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="module")
def address() -> Iterator[str]:
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=os.environ["JOSTLE_PLAYGROUND"])
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    # The browser draws in software, so that it needs no graphics card, and can reach only this machine.
    flags = ["--enable-unsafe-swiftshader", "--no-proxy-server"]
    flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


class User:
    """Someone with a mouse on a desktop, or with fingers on a phone."""

    def __init__(self, page: Page, address: str, has_fingers: bool) -> None:
        self.page = page
        self.address = address
        self.has_fingers = has_fingers
        self._devtools = page.context.new_cdp_session(page)

    def open(self, scene: str) -> None:
        self.page.goto(f"{self.address}#{scene}")
        expect(self.page.locator("[aria-current]")).to_have_text(scene.capitalize())
        self.choose_fewest_bodies()

    def choose_fewest_bodies(self) -> None:
        if self.page.locator("#slider").is_enabled():
            self.page.locator("#slider").fill("0")

    def place(self, x: float, y: float, selector: str = "#stage") -> Point:
        """The pixel at these fractions of an element."""
        box = self.page.locator(selector).bounding_box()
        assert box is not None
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def touch(self, kind: str, *fingers: Point) -> None:
        points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def press(self, point: Point) -> None:
        if self.has_fingers:
            self.touch("touchStart", point)
        else:
            self.page.mouse.move(*point)
            self.page.mouse.down()

    def move(self, point: Point) -> None:
        if self.has_fingers:
            self.touch("touchMove", point)
        else:
            self.page.mouse.move(*point)

    def release(self) -> None:
        if self.has_fingers:
            self.touch("touchEnd")
        else:
            self.page.mouse.up()

    def tap(self, point: Point) -> None:
        self.press(point)
        self.release()

    def wait(self, frames: int) -> None:
        script = "async frames => { while (frames--) await new Promise(requestAnimationFrame); }"
        self.page.evaluate(script, frames)

    def wait_until(self, holds: Callable[[], bool]) -> None:
        for _ in range(60):
            if holds():
                return
            self.wait(20)
        pytest.fail("it did not come about in 1,200 frames")

    def picture(self) -> NDArray[np.int_]:
        stage = self.page.locator("#stage").bounding_box()
        png = self.page.screenshot(clip=stage, style="#hint { display: none }")
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)

    def bodies(self) -> NDArray[np.float64]:
        """The places of the bright pixels, as fractions of the stage. Walls and the ground are dark."""
        picture = self.picture()
        rows, columns = np.nonzero(picture.max(axis=2) > 128)
        return np.column_stack([columns / picture.shape[1], rows / picture.shape[0]])

    def figure(self, noun: str) -> int:
        return int(re.findall(rf"([\d,]+) {noun}", self.page.inner_text("footer"))[0].replace(",", ""))


@pytest.fixture(params=["mouse", "touch"])
def user(request: pytest.FixtureRequest, browser: Browser, address: str) -> Iterator[User]:
    has_fingers = request.param == "touch"
    with browser.new_context(**(PHONE if has_fingers else DESKTOP)) as context:
        page = context.new_page()
        page.set_default_timeout(TIMEOUT_MS)
        faults: list[str] = []
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
        yield User(page, address, has_fingers)
        assert faults == []


def test_every_scene_runs_and_is_drawn(user: User) -> None:
    user.open("invasion")
    links = user.page.locator("nav a").all()
    assert len(links) == 14
    for link in links:
        link.tap() if user.has_fingers else link.click()
        expect(link).to_have_attribute("aria-current", "page")
        user.choose_fewest_bodies()
        user.wait(3)
        assert len(user.bodies()) > 300, link.inner_text()
    expect(user.page.locator("#step-time")).to_have_text(re.compile(r"\d+\.\d\d ms"))
    expect(user.page.locator("#message")).to_be_hidden()


def test_the_controls_fit_the_screen(user: User) -> None:
    user.open("invasion")
    for control in ["#slider", "#pause", "#restart", "#step-time", "#frame-rate", "#status"]:
        expect(user.page.locator(control)).to_be_in_viewport(ratio=1)
    assert user.page.locator("#status").evaluate("text => text.scrollWidth <= text.clientWidth")
    assert user.page.evaluate("document.getElementById('stage').clientHeight / innerHeight") > 0.6


def test_the_slider_sets_the_count(user: User) -> None:
    user.open("invasion")
    user.press(user.place(0.03, 0.5, "#slider"))
    user.move(user.place(0.3, 0.5, "#slider"))
    user.move(user.place(0.5, 0.5, "#slider"))
    user.release()
    user.wait(2)
    assert 4000 < user.figure("bodies") < 6000
    assert sum(map(user.figure, ["humans", "zombies", "destroyed"])) == user.figure("bodies")


def test_a_tap_starts_an_outbreak_which_spreads(user: User) -> None:
    user.open("invasion")
    user.page.click("#pause")
    user.page.wait_for_timeout(500)  # The footer is written anew at least this often.
    user.wait(2)
    before = user.figure("zombies")
    user.tap(user.place(0.1, 0.1))
    user.wait_until(lambda: user.figure("zombies") == before + 12)
    user.page.click("#pause")
    user.wait_until(lambda: user.figure("zombies") > before + 60)


def test_the_horde_follows_the_pointer(user: User) -> None:
    user.open("horde")
    user.press(user.place(0.5, 0.5))
    for corner in [(0.2, 0.25), (0.8, 0.75)]:
        user.move(user.place(*corner))
        user.wait_until(lambda: np.allclose(np.median(user.bodies(), axis=0), corner, atol=0.1))  # noqa: B023


def test_a_body_can_be_dragged_and_dropped(user: User) -> None:
    user.open("pyramid")
    user.wait(5)
    bodies = user.bodies()
    top = bodies[:, 1].min()
    user.press(user.place(0.5, top + 0.03))
    user.wait_until(lambda: user.figure("joint") == 1)
    user.move(user.place(0.85, 0.12))
    user.wait_until(lambda: bool((np.abs(user.bodies() - (0.85, 0.12)).max(axis=1) < 0.01).any()))
    user.release()
    user.wait_until(lambda: user.figure("joint") == 0 and user.bodies()[:, 1].min() > top + 0.02)


def test_pausing_holds_the_picture_and_zooming_out_halves_it(user: User) -> None:
    user.open("tumbler")
    user.page.click("#pause")
    before = user.bodies()
    user.wait(10)
    assert np.array_equal(user.bodies(), before)
    if user.has_fingers:
        user.touch("touchStart", user.place(0.1, 0.5), user.place(0.9, 0.5))
        user.touch("touchMove", user.place(0.3, 0.5), user.place(0.7, 0.5))
        user.touch("touchEnd")
    else:
        user.move(user.place(0.5, 0.5))
        user.page.mouse.wheel(0, 1000)
    user.wait(5)
    assert np.ptp(user.bodies()[:, 0]) == pytest.approx(np.ptp(before[:, 0]) / 2, rel=0.1)


def test_a_missing_engine_is_explained(browser: Browser, address: str) -> None:
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/jostle.wasm", lambda route: route.fulfill(status=404))
        page.goto(address)
        expect(page.locator("#message")).to_contain_text("jostle.wasm could not be loaded")
