"""A made-up marker at the review page, and a class to mark."""

from playwright.sync_api import expect

from grader.gradebook.store import open_gradebook
from grader.reports.publish import publish
from tests.gradebook.made_up import fill, read_csv, slope, why

MARKUP = "<img src=x onerror='document.title=1'><script>document.title=1</script> [a](javascript:alert(1))"
SAME = why("Since $J$ is convex.")


def grade(folder, work, **options):
    with open_gradebook(folder, create=True) as book:
        fill(book, work, **options)
        publish(book)
    return folder


def essays(folder):
    """They start at 6, 0 and 6. Ada and Bob gave one answer to `why`."""
    work = {"ada": [slope(), SAME], "bob": [slope(1), SAME], "cy": [slope(), why(MARKUP)]}
    return grade(folder, work, ada={"name": "Ada Byron"}, cy={"name": MARKUP})


def scores(folder):
    return [row[1] for row in read_csv(folder / "grades.csv")[1:]]


class Marker:
    def __init__(self, page, address, name):
        self.page, self.dialog = page, page.locator("dialog[open]")
        self.open(address)
        page.fill("#who", name)
        page.keyboard.press("Escape")
        self.rest()

    def open(self, address):
        self.page.goto(address)
        self.rest()

    def rest(self):
        """Until the page has caught up, or asks something."""
        expect(self.page.locator("body[aria-busy=false], dialog[open]").first).to_be_attached()

    def type(self, *runs):
        """Each run as fast as it can be typed. ⎋ is Esc."""
        for run in runs:
            for key in run:
                self.page.keyboard.press({"\n": "Enter", "⎋": "Escape", "↓": "ArrowDown"}.get(key, key))
            self.rest()

    def click(self, name):
        self.page.get_by_role("button", name=name).last.click()
        self.rest()

    def glance(self):
        expect(self.page.locator("#save")).not_to_contain_class("early")

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text, use_inner_text=True)

    def saved(self, students):
        self.sees("#message", f"Saved for {students} student")
        self.rest()
