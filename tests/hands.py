"""Three ways to play in a browser: by mouse, by touch, and by keyboard alone. Each does only what a person could."""

from itertools import pairwise

from browsing import LAPTOP, PHONE, button

from puzzlesmith.puzzles.witness.svg import Canvas

ARROWS = {(0, -1): "ArrowUp", (1, 0): "ArrowRight", (0, 1): "ArrowDown", (-1, 0): "ArrowLeft"}
ON_SCREEN = """(own, points) => {
    own.closest("svg").scrollIntoView({block: "center"});
    return points.map(([x, y]) => new DOMPoint(x, y).matrixTransform(own.getScreenCTM())).map((p) => [p.x, p.y]);
}"""
HAS_FOCUS = "(own) => own.getRootNode().activeElement === own"


def point_of(name):
    return tuple(map(int, name.split(",")))


def points_of(panel):
    return dict(zip(panel.geometry.names, Canvas(panel).points, strict=True))


def line_of(panel, answer=None):
    """Return every place that the line passes, with its edges."""
    return [panel.geometry.names[spot] for spot in panel.drawing_of(answer or panel.solution).path]


class Mouse:
    device = LAPTOP

    def __init__(self, page, player=None):
        self.page, self.player = page, player or page.locator("puzzle-player")

    def pick(self, target):
        target.click()

    def pick_at(self, x, y):
        self.page.mouse.click(x, y)

    def press(self, name):
        self.pick(button(self.player, name))

    def on_panel(self, panel, places):
        points = points_of(panel)
        return self.player.get_by_role("application").evaluate(ON_SCREEN, [points[place] for place in places])

    def draw(self, panel, answer=None):
        first, *rest = self.on_panel(panel, line_of(panel, answer))
        self.pick_at(*first)
        for point in rest:
            self.page.mouse.move(*point, steps=2)
        self.pick_at(*rest[-1])

    def tick(self, box):
        self.pick(box)
        self.pick(box)

    def turn(self, how):
        self.press(how)

    def lay_on(self, cell):
        self.pick(self.player.locator(f'.cell[data-at="{cell[0]},{cell[1]}"]'))

    def walk(self, squares):
        """Go along these squares, of which the walker is on the first."""
        (point,) = self.player.locator(".map > g").evaluate(ON_SCREEN, [[at + 0.5 for at in squares[-1]]])
        self.pick_at(*point)


class Finger(Mouse):
    device = PHONE

    def pick(self, target):
        target.tap()

    def pick_at(self, x, y):
        self.page.touchscreen.tap(x, y)

    def drag(self, points):
        session = self.page.context.new_cdp_session(self.page)
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def draw(self, panel, answer=None):
        self.drag(self.on_panel(panel, line_of(panel, answer)))


class Keyboard(Mouse):
    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tab_to(self, target):
        own = target.element_handle()
        is_behind = "(own) => (own.getRootNode().activeElement?.compareDocumentPosition(own) & 2) > 0"
        key = "Shift+Tab" if own.evaluate(is_behind) else "Tab"
        for _ in range(200):
            if own.evaluate(HAS_FOCUS):
                return
            self.keys(key)
        raise AssertionError(f"Tab does not reach {target}")

    def arrow_to(self, grid, goal):
        """Go to a box of a grid: first to its left side, where it has every row."""
        self.tab_to(stop := grid.locator('[tabindex="0"]'))
        x, y = point_of(stop.get_attribute("data-at"))
        left = min(x, goal[0])
        self.keys(*["ArrowLeft"] * (x - left), *["ArrowUp"] * (y - goal[1]), *["ArrowDown"] * (goal[1] - y))
        self.keys(*["ArrowRight"] * (goal[0] - left))

    def pick(self, target):
        self.tab_to(target)
        self.keys("Enter")

    def draw(self, panel, answer=None):
        """On a grid, the arrows are plain. On streets, each way on shows its key."""
        line, points = line_of(panel, answer), points_of(panel)
        self.tab_to(self.player.get_by_role("application"))
        starts = panel.without_spoilers().starts
        self.keys("Escape", *["Enter"] * (starts.index(line[0]) + 1))
        for here, there in pairwise(line):
            if panel.geometry.is_edge(panel.geometry.spot[here]) and here != line[0]:
                continue
            if here[0].isdigit():
                dx, dy = (b - a for a, b in zip(point_of(here), point_of(there), strict=True))
                self.keys(ARROWS[dx if abs(dx) < 2 else -1 if dx > 0 else 1, dy])  # across a pillar's cut
            else:
                shown = self.player.locator(".guides text").evaluate_all(
                    "(all) => all.map((own) => [own.textContent, +own.getAttribute('x'), +own.getAttribute('y') - 8])"
                )
                sign = min(shown, key=lambda own: abs(complex(*own[1:]) - complex(*points[there])))[0]
                self.keys(dict(zip("↑→↓←", ARROWS.values(), strict=True)).get(sign, sign))
        self.keys("Enter")

    def tick(self, box):
        self.arrow_to(self.player.locator(".cross-off"), point_of(box.get_attribute("data-at")))
        self.keys("o")

    def turn(self, how):
        self.keys({"Turn": "r", "Flip": "f"}[how])

    def lay_on(self, cell):
        self.arrow_to(self.player.locator(".cells"), cell)
        self.keys("Enter")

    def walk(self, squares):
        self.tab_to(self.player.get_by_role("application"))
        self.keys(*(ARROWS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(squares)))


HANDS = (Mouse, Finger, Keyboard)
