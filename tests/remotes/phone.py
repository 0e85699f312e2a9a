"""Phones and a TV in real Chromium."""

import json

from playwright.sync_api import expect

from tests.remotes.party import CODE, PATIENCE, Seat

expect.set_options(timeout=PATIENCE * 1000)

# Otherwise each new window starts a process to draw an address bar that nobody sees.
BROWSERS_OWN_PAGES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI"
FRUGAL = ["--disable-gpu", f"--disable-features={BROWSERS_OWN_PAGES}"]
SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "is_mobile": True, "has_touch": True}
PHONE = SMALL_PHONE | {"viewport": {"width": 390, "height": 720}}
TV = {"viewport": {"width": 1920, "height": 1080}}
TABLET = {"viewport": {"width": 1024, "height": 768}}
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""

# The next change to the page makes it look at the time again.
HURRY = """() => {
    document.querySelector("#stage button")?.click();
    return Promise.resolve().then(() => {
        const now = performance.now.bind(performance);
        window.ahead ??= (performance.now = () => now() + ahead, 0);
        window.ahead += 1300;
        document.getElementById("announcer").replaceChildren("");
    });
}"""


class Screens:
    """Notes script errors, breaches of the content policy, and requests to anywhere else."""

    def __init__(self, browser):
        self._browser = browser
        self.faults = []

    def open(self, party, path, device=SMALL_PHONE, script="", frozen=False):
        """The clock of a `frozen` page moves only by `page.clock.run_for`."""
        page = self._browser.new_context(**{"reduced_motion": "reduce", **device}).new_page()
        if frozen:
            page.clock.install(time=0)
            page.clock.pause_at(3600)
        if script:
            page.add_init_script(script)
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda m: "Security Policy" in m.text and self.faults.append(m.text))
        page.on("request", lambda r: r.url.startswith(party.url) or self.faults.append(r.url))
        page.goto(party.url + path)
        return page

    def tv(self, party):
        return self.open(party, f"/board?code={CODE}", TV)

    def phone(self, party, name, device=SMALL_PHONE):
        """Scans the QR code, and taps the name or types it."""
        page = self.open(party, f"/?code={CODE}", device)
        if name in [seat["name"] for seat in party.view()["seats"]]:
            page.get_by_role("button", name=name, exact=True).tap()
        else:
            page.get_by_label("Your name").fill(name)
            page.get_by_role("button", name="Let me in").tap()
        return Phone(party, page, name)


class Phone:
    """Acts only by tapping. It reads the API just to know what ought to be on the screen."""

    def __init__(self, party, page, name):
        self.party, self.page, self.name = party, page, name
        self.expect_seated()

    def expect_seated(self):
        expect(self.page.locator("#me bdi")).to_have_text(self.name)
        expect(self.page.locator("#table")).to_be_visible()
        expect(self.page.locator("#offline")).to_be_hidden()

    @property
    def token(self):
        return json.loads(self.page.evaluate("localStorage.getItem('party-host')"))["token"]

    def view(self):
        return Seat(self.party.http, self.name, self.token).view()

    def hurry(self):
        """Past a reveal, and past the moment in which new buttons ignore taps."""
        self.page.evaluate(HURRY)

    def choose(self, ask, choice):
        group = f"[data-ask={json.dumps(ask['id'])}]"
        button = self.page.locator(f"{group} [data-choice={json.dumps(choice)}]")
        button.or_(self.page.locator("#stage button")).first.wait_for(state="attached")
        self.hurry()
        button.wait_for(state="attached")
        if button.is_hidden():
            self.page.locator(f"details{group} > summary").tap()
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.width
        assert min(button.bounding_box()[side] for side in ("width", "height")) >= 36
        with self.page.expect_response("**/answers") as reply:
            button.tap()
            if any(each["confirm"] for each in ask["choices"] if each["id"] == choice):
                self.page.get_by_role("alertdialog").get_by_role("button", name="Yes").tap()
        assert reply.value.ok, reply.value.text()

    @property
    def width(self):
        return self.page.viewport_size["width"]

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()

    def open_menu(self, section):
        self.tap("More")
        self.page.get_by_text(section, exact=True).tap()

    def lock(self, locked=True):
        self.page.evaluate(SET_HIDDEN, locked)
