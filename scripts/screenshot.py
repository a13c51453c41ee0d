"""Take the README's picture of the review page. Needs the dev extra and Chromium.

python scripts/screenshot.py [--out FILE] [--width N] [--dark]
"""

import argparse
import shutil
import subprocess
import sys

from playwright.sync_api import expect, sync_playwright

LETTER = """\
Dear resident,

We are writing to notify you that we will commence repairs to your building on 4 March. Prior to that date, please \
remove all items from the balcony in order to facilitate access for our staff.

The work will take approximately three weeks, and we will endeavour to keep any disruption to a minimum during that \
period of time. In the event that you require additional assistance, please do not hesitate to contact us.

Tenants who have purchased their own satellite equipment and attached it to an outside wall of the building are \
responsible for taking it down before the scaffolding goes up and for putting it back afterwards.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", default="docs/review.png")
    parser.add_argument("--width", type=int, default=1180)
    parser.add_argument("--dark", action="store_true")
    arguments = parser.parse_args()
    command = [sys.executable, "-m", "plainer", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(
                viewport={"width": arguments.width, "height": 760}, color_scheme="dark" if arguments.dark else "light"
            )
            page.goto(server.stderr.readline().split()[2])
            page.get_by_label("Paste your text").fill(LETTER)
            page.get_by_role("button", name="Find plainer words").click()
            expect(page.get_by_role("status")).to_contain_text("Found", timeout=30_000)
            for name in ("Accept", "Accept", "Refuse"):
                page.get_by_role("button", name=name, exact=True).click()
            page.wait_for_timeout(500)
            page.screenshot(path=arguments.out)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
