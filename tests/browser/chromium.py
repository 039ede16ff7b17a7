"""Finding a browser. Run as a module, this downloads Playwright's own if there is no other."""

import os
import shutil
import subprocess
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_browser():
    """Return the path of an installed Chromium, or None to use Playwright's own."""
    return os.environ.get("UTTT_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)


if __name__ == "__main__" and not find_browser():
    sys.exit(subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]))
