"""The playground in a real browser."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE = 30_000  # milliseconds


@contextmanager
def running_playground(command, data_dir):
    """Start `wordplay playground`, and give its address."""
    env = os.environ | {"DATA_DIR": str(data_dir)}
    with subprocess.Popen([*command, "--no-browser"], env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(
                found[0] for line in process.stdout if (found := re.search(r"http://127\.0\.0\.1\S+", line))
            )
        finally:
            process.terminate()
    assert process.returncode == 0


class Player:
    def __init__(self, page):
        self.page, self.log = page, page.locator("#channel-timeline")
        self._done()

    def _done(self):
        """The page drops what is typed while it is busy, as it is in bursts while it loads."""
        calm_for, waited = 0, 0
        while calm_for < 400:
            self.page.wait_for_timeout(50)
            is_ready = self.page.evaluate(
                "window.simcordPreview?.ready && !window.simcordPreview.pendingAction"
            )
            calm_for, waited = (calm_for + 50 if is_ready else 0), waited + 50
            assert waited < PATIENCE, "the page never became ready"
        expect(self.page.locator("#channel-composer-input")).to_be_editable(timeout=PATIENCE)

    def scroll_down(self):
        if (newer := self.page.locator("#new-messages")).is_visible():
            newer.click()
        self.log.evaluate("log => log.scrollTop = log.scrollHeight")

    def become(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self._done()

    def say(self, *messages):
        for text in messages:
            self.page.locator("#channel-composer-input").fill(text)
            self.page.keyboard.press("Enter")
            self._done()

    def slash(self, command, /, **options):
        page = self.page
        page.locator("#channel-composer-input").fill(f"/{command}")
        page.get_by_role("option").filter(has=page.get_by_text(f"/{command}", exact=True)).click()
        for name, value in options.items():
            pill = page.locator(f".command-pill[data-option={name}]")
            if not pill.count():
                page.locator(".command-ghost").click()
                page.get_by_role("option", name=re.compile(rf"^{name}\b")).click()
            field = pill.locator("input")
            if isinstance(value, os.PathLike):
                field.set_input_files(value)
                continue
            field.fill(value)
            if field.get_attribute("role") == "combobox":
                page.locator("main").get_by_role("option", name=value).first.click()
        page.locator("#send-message").click()
        self._done()

    def press(self, label, beside=None):
        """Press the last button with this label; or, in a laid-out message, the one `beside` some text."""
        where = self.log.locator(".component-section", has_text=beside) if beside else self.log
        where.get_by_role("button", name=label, exact=True).last.click()
        self._done()

    def submit(self):
        """Send the form that is open."""
        self.page.get_by_role("dialog").get_by_role("button", name="Submit").click()
        self._done()

    def follow_link(self):
        """Tap the last link to a channel, a thread or a message, whether it is in text or is a button."""
        self.log.locator("[data-channel], a[href^='https://discord.com/channels/']").last.click()
        self._done()

    def go_to(self, channel):
        self.page.locator("#channel-tabs").get_by_role("button", name=channel).first.click()
        self._done()

    def has_in_view(self, text, button):
        """Check that the last message with this text shows it, and this button, with no scrolling."""
        message = self.log.locator(".channel-message", has_text=text).last
        for part in (message.get_by_text(text).first, message.get_by_role("button", name=button, exact=True)):
            expect(part).to_be_in_viewport(ratio=0.99)

    def sees(self, text):
        expect(self.log).to_contain_text(text, timeout=PATIENCE)


@contextmanager
def player_at(url, width=900, height=900, **device):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(viewport={"width": width, "height": height}, **device)
        page.goto(url)
        page.locator("#channel-composer-input").wait_for()
        yield Player(page)
        browser.close()
