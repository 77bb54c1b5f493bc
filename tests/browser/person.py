"""Somebody at a browser."""

import os
import shutil
from html import escape
from pathlib import Path

from playwright.sync_api import expect

from mlcore import fonts

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
SETTLED = """() => document.getAnimations().every(
    one => one.playState != 'running' || one.effect.getTiming().iterations == Infinity)"""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
FONTCONFIG = """<fontconfig><cachedir>{cache}</cachedir><dir>{fonts}</dir>
    <include ignore_missing="yes">/etc/fonts/fonts.conf</include></fontconfig>"""
DESKTOP = {"viewport": {"width": 1600, "height": 900}, "locale": "en-GB"}
PHONE = {
    "viewport": {"width": 390, "height": 760},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}


def chromium():
    names = (os.environ.get("STREETSCRIBE_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright, font_folder=None):
    """Given a scratch folder, Chromium finds a Chinese font installed, as it does on its users' systems."""
    env = dict(os.environ)
    if font_folder:
        env["FONTCONFIG_FILE"] = str(settings := font_folder / "fonts.conf")
        settings.write_text(
            FONTCONFIG.format(fonts=escape(str(fonts.SANS.parent)), cache=escape(str(font_folder)))
        )
    return playwright.chromium.launch(executable_path=chromium(), args=QUIET, env=env)


class Person:
    def __init__(self, browser, url, client=None, **options):
        self.url, self.faults = url, []
        self.context = browser.new_context(base_url=url, reduced_motion="reduce", **DESKTOP | options)
        self.context.set_default_timeout(20_000)
        if client:
            self.context.add_cookies([{"name": n, "value": v, "url": url} for n, v in client.cookies.items()])
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.context.on("request", self._check_host)
        self.context.on("console", self._check_console)
        self.page = self.context.new_page()

    def _check_host(self, request):
        if not request.url.removeprefix("blob:").startswith((self.url, "data:")):
            self.faults.append(f"asked for {request.url}")

    def _check_console(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def button(self, name, exact=True):
        return self.page.get_by_role("button", name=name, exact=exact)

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def fill(self, label, text):
        self.page.get_by_label(label).fill(str(text))

    def sees(self, text, **options):
        expect(self.page.get_by_text(text).first).to_be_visible(**options)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.insert_text(text)

    def on_screen(self, point):
        """Where a point of the photo is in the window."""
        return self._on_screen([point])[0]

    def _on_screen(self, points):
        view, box = self.page.locator(".photo-canvas").evaluate(
            "one => [one.dataset.view, one.getBoundingClientRect()]"
        )
        scale, left, top = map(float, view.split())
        return [(box["x"] + left + x * scale, box["y"] + top + y * scale) for x, y in points]

    def wait_for_photo(self):
        self.page.locator(".photo-canvas").wait_for()
        return self

    def click(self, *points):
        for x, y in self._on_screen(points):
            self.page.mouse.click(x, y)

    def drag(self, start, end):
        (x, y), to = self._on_screen([start, end])
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(*to, steps=4)
        self.page.mouse.up()

    def field(self, number):
        return self.page.get_by_label(f"Text of line {number}", exact=True)

    def texts(self):
        return self.page.locator("input.line-text").evaluate_all("fields => fields.map(field => field.value)")

    def inspect(self, name):
        """Fail on what axe finds. If STREETSCRIBE_SCREENSHOTS names a folder, leave a picture there."""
        expect(self.page.get_by_role("status", name="Loading")).to_have_count(0)
        self.page.wait_for_function(SETTLED)
        if folder := os.environ.get("STREETSCRIBE_SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{name}.png", full_page=True)
        self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        self.faults += [
            f"{name}: {rule['id']}: {node['html'][:200]} {node['failureSummary'][:300]}"
            for rule in found
            for node in rule["nodes"][:2]
        ]


class InputMethod:
    """Chromium's own composition, driven as a system's input method drives it."""

    def __init__(self, person):
        self.session = person.context.new_cdp_session(person.page)

    def compose(self, text):
        self.session.send(
            "Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)}
        )

    def swallow(self, key):
        self.session.send(
            "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229}
        )

    def commit(self, text):
        self.session.send("Input.insertText", {"text": text})
