"""level, median click to paint on the board, on a bare anywidget, ratio"""

import random
import statistics
from collections.abc import Iterator

from tests.browser.lab import Notebook, running_lab

CLICKS = 40

# As many buttons as the board has cells. A click goes to Python, which marks that one button.
BARE_WIDGET = '''
import anywidget, traitlets

class Bare(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        for (let index = 0; index < model.get("size"); index++) {
            const button = el.appendChild(document.createElement("button"));
            button.className = "bare";
            button.style = "width: 16px; height: 16px; padding: 0";
            button.onclick = () => { model.set("clicked", index); model.save_changes(); };
        }
        model.on("change:marked", () => {
            const button = el.children[model.get("marked")];
            button.dataset.owner = button.textContent = "X";
        });
    } }"""
    size = traitlets.Int().tag(sync=True)
    clicked = traitlets.Int(-1).tag(sync=True)
    marked = traitlets.Int(-1).tag(sync=True)

    @traitlets.observe("clicked")
    def mark(self, change):
        self.marked = change.new
'''

# A task queued from an animation frame runs once that frame has been painted.
TIME_A_CLICK = """button => new Promise((resolve) => {
    const start = performance.now();
    const painted = () => resolve(performance.now() - start);
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(painted)))
        .observe(button, { attributeFilter: ["data-owner"] });
    button.click();
})"""


def click_times(notebook: Notebook, level: int) -> Iterator[tuple[float, float]]:
    """Yield the milliseconds for a click on the board and one on the bare widget, in turn."""
    generator = random.Random(level)
    board = notebook.show(f"Board(level={level})")
    bare = notebook.run(f"{BARE_WIDGET}\nBare(size={9 ** (level + 1)})").locator(".bare")
    for index in range(CLICKS):
        times = []
        for button in (board.cell(generator.choice(board.wait_for_turn())), bare.nth(index)):
            # Let any zoom finish, and do not fall into step with the screen's frames.
            notebook.page.wait_for_timeout(800 + generator.uniform(0, 17))
            times.append(button.evaluate(TIME_A_CLICK))
        yield times[0], times[1]


def rows() -> Iterator[tuple[str, ...]]:
    with running_lab() as lab, lab.notebook(height=1600) as notebook:
        for level in (1, 2):
            ours, bare = map(statistics.median, zip(*click_times(notebook, level), strict=True))
            yield str(level), f"{ours:.0f} ms", f"{bare:.0f} ms", f"{ours / bare:.2f}"
