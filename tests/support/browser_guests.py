"""Scripted guests, who play in a real browser by touch, by mouse or by keys. They need only a table's URL.

with chromium() as browser:
    guests = [Phone(browser, url).sit("Ann"), Desktop(browser, url).sit("Ben")]
    play_match(guests)
"""

import time

PATIENCE_S, STEP_MS = 60, 40
# Few pixels and no motion that is only for show, since a browser without a graphics card draws slowly.
FRUGAL = {"device_scale_factor": 0.25, "reduced_motion": "reduce"}
_READ = "async () => {{ const table = await (await import('./main.js')).ready; return {}; }}"
_CUP = """(async (cup) => {{
    const [{{ readScene }}, {{ placed }}] = [await import("./stage/scene.js"), await import("./stage/geometry.js")];
    const {{ manifest }} = table.stage;
    return placed(readScene(table.view, manifest).cups[cup], 0, 0.5 * manifest.blocks[cup].height);
}})({})"""  # its middle, in cm


class Guest:
    """`problems` gathers the page's errors, and its requests to anywhere but the table. `options` are the context's."""

    easing_steps = 100  # with only a few, it drops its pieces, and games are short

    def __init__(self, browser, url, taught=True, context=None, **options):
        self.context = context or browser.new_context(**(self.device | options))
        self.context.set_default_timeout(1000 * PATIENCE_S)
        if taught:
            self.context.add_init_script("try { localStorage.setItem('archsim taught', 'yes') } catch {}")
        self.page, self.problems = self.context.new_page(), []
        own = url.partition("#")[0], url.partition("#")[0].replace("http", "ws", 1), "blob:", "data:"
        for kind in ("request", "websocket"):
            self.page.on(kind, lambda asked: asked.url.startswith(own) or self.problems.append(asked.url))
        self.page.on("pageerror", lambda error: self.problems.append(error.stack))
        self.page.on("console", lambda said: said.type == "error" and self.problems.append(said.text))
        self.page.goto(url)

    def read(self, expression):
        """JavaScript, in which `table` is the page's own. It is only for looking."""
        return self.page.evaluate(_READ.format(expression))

    def until(self, condition):
        """Of JavaScript as in `read`, or a function. Returns its value."""
        deadline = time.monotonic() + PATIENCE_S
        while not (value := condition() if callable(condition) else self.read(condition)):
            assert time.monotonic() < deadline, f"never {condition}; {self.problems}; {self.page.inner_text('body')}"
            self.page.wait_for_timeout(20)
        return value

    @property
    def task(self):
        return self.read("table.task")

    @property
    def ring(self):
        return self.read("table.ring")

    @property
    def interrupted(self):
        return self.page.locator("[data-notice=take_hold]").count() > 0

    def wait_for_task(self, *tasks):
        self.until(lambda: self.task in tasks)

    def wait_for_notice(self, words):
        self.until(lambda: words in "".join(self.page.locator("#notice:visible").all_inner_texts()))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def cup_on_screen(self, cup):
        self.until("!table.stage.moving")
        return tuple(self.read(f"table.stage.toScreen(await {_CUP.format(cup)})").values())

    def highest_cup(self):
        return min(map(self.cup_on_screen, self.read("table.view.move.cups")), key=lambda point: point[1])

    def misplaced_buttons(self, within="body"):
        """The names of those that are too small for a finger, off the screen, or under something else."""
        return self.read(
            f"[...document.querySelectorAll('{within} button')]"
            + """.filter((button) => {
            const { x, y, width, height, right, bottom } = button.getBoundingClientRect();
            const reached = button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
            const fits = x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight;
            const shown = width > 0 && getComputedStyle(button).visibility === "visible";
            return shown && !(reached && fits && Math.min(width, height) >= 44);
        }).map((button) => button.ariaLabel ?? button.textContent)"""
        )

    def sit(self, name):
        self.page.get_by_role("textbox", name="Your name").fill(name)
        self.page.keyboard.press("Enter")
        self.until("table.seat !== null")
        return self

    def in_menu(self, *names):
        for name in ("Menu", *names):
            self.press(name)

    def move(self):
        """Do what the page asks, if anything, and wait until the host has heard. Says whether it did."""
        task, before = self.read(f"[table.task, {self._POSITION}]")
        if task == "wait":
            return False
        getattr(self, task)()
        if task not in ("hold", "take", "lift"):  # A loaded machine may lose those, and then they are done again.
            self.until(lambda: self.read(self._POSITION) != before)
        return True

    _POSITION = "JSON.stringify([table.task, table.view?.turn, table.view?.prompt?.line, table.view?.tray])"

    def hold(self):
        """Ease the piece down and let go, on green if that comes; or lift it out."""
        if self.read("table.view.turn.removal"):
            self.put_back()
        else:
            self.ease()
            self.let_go()
        for _ in range(25):
            if self.task == "hold":
                self.page.wait_for_timeout(20)

    def ease(self):
        """Sideways until it is in line with the cup's middle, and down. Returns the last state of the ring."""
        if self.interrupted:
            self.take_hold_again()
        cup = self.read(_CUP.format("table.view.sceneChosen ?? 0"))
        for _ in range(self.easing_steps):
            task, ring, hand = self.read("[table.task, table.ring, table.stage.hand]")
            if task != "hold" or ring in ("safe", "away"):
                break
            aside_cm = cup["x"] - hand["x"] if hand and ring == "free" else 0
            down = 25 if hand and ring == "free" and hand["y"] > cup["y"] - 0.5 else 10
            if abs(aside_cm) > 0.5:
                self.push(max(min(20 * aside_cm, 25), -25), 0)
            else:
                self.push(0, -down if ring == "pressing" else down)
        return ring

    def take(self):
        self.take_piece()
        self.until("table.task !== 'take' && table.task !== 'lift'")

    lift = take


class Phone(Guest):
    """Real touches, as the browser gets them from a screen."""

    device = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}  # noqa: RUF012

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._screen, self.finger = self.context.new_cdp_session(self.page), None

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self._screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
        self.finger = points[0] if points else None

    def tap(self, point):
        self.touch("Start", point)
        self.touch("End")

    def slide(self, right, down, steps=1):
        for _ in range(steps):
            self.touch("Move", (self.finger[0] + right / steps, self.finger[1] + down / steps))

    def spread_fingers(self, x, y):
        self.touch("Start", (x - 20, y), (x + 20, y))
        for apart in range(40, 160, 20):
            self.touch("Move", (x - apart, y), (x + apart, y))
        self.touch("End")

    def touch_pad(self):
        pad = self.until("document.getElementById('pad').getBoundingClientRect().toJSON()")
        self.touch("Start", (pad["x"] + pad["width"] / 2, pad["y"] + 10))

    def press(self, name):
        self.button(name).tap()

    def roll(self):
        self.press("Roll")

    def cup(self):
        self.tap(self.highest_cup())
        self.page.locator("#go").tap()

    def colour(self):
        self.page.locator("#tray button").first.tap()
        self.page.locator("#go").tap()

    def aim(self):
        self.press("Place it")

    def take_piece(self):
        self.touch_pad()
        self.slide(0, 12)

    def take_hold_again(self):
        self.touch_pad()

    def push(self, right, down):
        width, height = self.page.viewport_size.values()
        if self.finger and not (0 < self.finger[0] + right < width and self.finger[1] + down < height):
            self.touch("Cancel")
        if not self.finger:
            self.touch_pad()
        self.slide(right, down)
        self.page.wait_for_timeout(STEP_MS)

    def let_go(self):
        green = self.ring == "safe"
        if self.finger:
            self.touch("End")
            if green:
                return
        self._tap_while_holding("Let go")

    def put_back(self):
        if self.finger:
            self.touch("Cancel")
        self._tap_while_holding("Put back", "Lift out")

    def go_on(self):
        self.page.locator("#go-on").tap()

    def _tap_while_holding(self, *names):
        button = f"[...document.querySelectorAll('#actions button')].find((b) => {list(names)}.includes(b.textContent))"
        if box := self.read(f"table.task === 'hold' && {button}.getBoundingClientRect()"):
            self.tap((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))


class Desktop(Guest):
    """The mouse alone, once it has a seat."""

    device = {"viewport": {"width": 960, "height": 540}}  # noqa: RUF012
    pointer = 480, 200

    def point(self, x, y):
        self.pointer = x, y
        self.page.mouse.move(x, y)

    def click(self, button="left"):
        self.page.mouse.down(button=button)
        self.page.mouse.up(button=button)

    def press(self, name):
        self.button(name).click()

    def roll(self):
        self.press("Roll")

    def cup(self):
        self.point(*self.highest_cup())
        self.click()

    def colour(self):
        self.page.locator("#tray button").first.click()

    def take_piece(self):
        piece = self.until("!table.stage.moving && table.stage.pieceOnScreen()")
        self.point(piece["x"], piece["y"])
        self.click()

    aim = take_piece

    def take_hold_again(self):
        self.point(480, 200)
        self.click()

    def push(self, right, down):
        self.point(self.pointer[0] + right, self.pointer[1] + down)
        self.page.wait_for_timeout(STEP_MS)

    def let_go(self):
        if self.task == "hold":
            self.click()

    def put_back(self):
        if self.interrupted:
            self.take_hold_again()
        self.click("right")

    def go_on(self):
        self.page.locator("#go-on").click()


class Typist(Guest):
    """The keys alone."""

    device = Desktop.device

    def keys(self, *names):
        for name in names:
            self.page.keyboard.press(name)

    def press(self, name):
        self.button(name).press("Enter")

    def enter(self):
        self.keys("Enter")

    roll = aim = take_piece = take_hold_again = go_on = enter

    def cup(self):
        self.keys("ArrowRight", "Enter")

    colour = cup

    def push(self, right, down):
        key = ("ArrowDown" if down > 0 else "ArrowUp") if down else "ArrowRight" if right > 0 else "ArrowLeft"
        self.page.keyboard.press(key, delay=10 * abs(right or down))

    def let_go(self):
        if self.task == "hold":
            self.enter()

    def put_back(self):
        self.keys(*["Backspace"] * (1 + self.interrupted))


def play_until(guests, done, meanwhile=lambda: None):
    """`meanwhile` is called whenever no guest has a move, so that another seat can make its own."""
    deadline = time.monotonic() + PATIENCE_S
    while not done():
        if any(guest.move() for guest in guests):
            deadline = time.monotonic() + PATIENCE_S
        else:
            assert time.monotonic() < deadline, [guest.page.inner_text("body") for guest in guests]
            meanwhile()
            guests[0].page.wait_for_timeout(20)


def play_game(guests, meanwhile=lambda: None):
    """Returns the verdict."""
    play_until(guests, lambda: all(guest.read("table.view.verdict") for guest in guests), meanwhile)
    return guests[0].read("table.view.verdict")


def next_game(guests):
    guests[0].until("document.body.dataset.screen === 'result' && table.may('go_on')")
    guests[0].go_on()
    for guest in guests:
        guest.until("!table.view.verdict")


def play_match(guests, meanwhile=lambda: None):
    """Returns the last verdict."""
    while (verdict := play_game(guests, meanwhile))["offer"] == "Next game":
        next_game(guests)
    return verdict
