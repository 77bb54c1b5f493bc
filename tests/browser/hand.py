"""Working a page by mouse or by touch, with a record of the controls that were shown and pressed."""

import re

from tests.browser.person import DESKTOP, PHONE

DEVICES = {"mouse": DESKTOP, "touch": PHONE}
CONTROLS = "a[href], button, input, select, textarea, [role=button]"
NAME = "one => one.ariaLabel || one.labels?.[0]?.textContent || one.title || one.textContent"
# A control may change its name, so each remembers all that it has had.
SHOWN = f"""all => all.filter(one => one.checkVisibility()).flatMap(one =>
    [...(one.names ??= new Set()).add(({NAME})(one))].map(name => [name, !!one.wasPressed]))"""


def kind_of(name):
    """The name without its numbers and its photo's text, so that the same control of two rows is one."""
    return re.sub(r"\d+|[\u4e00-\u9fff]+", "…", name)


class Hand:
    def __init__(self, person, device):
        self.person, self.page, self.touch = person, person.page, device == "touch"
        self._session = person.context.new_cdp_session(person.page)
        self._shown, self._pressed = set(), set()

    def press(self, control):
        """Click or tap a control, given as a locator or as a button's name."""
        if isinstance(control, str):
            control = self.person.button(control)
        control.evaluate("one => one.wasPressed = true")
        self._note_shown()
        if self.touch:
            control.tap()
        else:
            # The page is drawn again between the press and the release, as it is under a real hand.
            control.click(delay=30)

    def write(self, label, text):
        """Press a field, and replace its text."""
        self.press(self.page.get_by_label(label, exact=True))
        self.person.press("Control+a")
        self.person.type(text)

    def point_at(self, x, y):
        """Click or tap a place in the window."""
        if self.touch:
            self.page.touchscreen.tap(x, y)
        else:
            self.page.mouse.click(x, y, delay=30)

    def point(self, *points):
        for point in points:
            self.point_at(*self.person.on_screen(point))

    def drag(self, start, end):
        if self.touch:
            self.swipe([self.person.on_screen(start)], [self.person.on_screen(end)])
        else:
            self.person.drag(start, end)

    def swipe(self, *steps):
        """Move fingers over the window. A step has a place for each finger."""
        for number, fingers in enumerate(steps):
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            self._session.send(
                "Input.dispatchTouchEvent",
                {"type": "touchMove" if number else "touchStart", "touchPoints": points},
            )
        # A finger that leaves at speed flings, and Chromium takes the next tap as the end of the fling.
        self.page.wait_for_timeout(200)
        self._session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def unpressed(self):
        """The controls that were on the page at some press, and were never pressed themselves."""
        return self._shown - self._pressed

    def _note_shown(self):
        for name, pressed in self.page.locator(CONTROLS).evaluate_all(SHOWN):
            (self._pressed if pressed else self._shown).add(kind_of(name))
