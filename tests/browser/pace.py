"""The pace of somebody who looks before they press."""

GLANCE = """() => new Promise(done => requestAnimationFrame(() => setTimeout(done, 400)))"""


def glance(person):
    """Look at the photo or the sheet for as long as the editors ask before it can be finished untouched."""
    person.page.wait_for_timeout(150)  # the editor of a finished task may stay this long
    person.page.locator(".photo-canvas, .sheet").first.wait_for()
    person.page.evaluate(GLANCE)
    return person
