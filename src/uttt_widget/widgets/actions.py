"""What the browser can ask of a game. js/src/state.ts lists the same actions."""

from typing import Any

from ..core.errors import IllegalMoveError
from ..core.rules import CHOICES, Rules
from ..core.vocabulary import Path
from ..game.players import display_name
from .driver import Driver
from .wire import Json

# These mean something else once the game has moved on. The others, such as Pause, must always land.
_NEED_A_FRESH_PICTURE = ("play", "branch", "restore", "rematch")


def perform(driver: Driver, action: Json) -> str:
    """Carry out an action, under the lock. Return why it was refused, or ""."""
    game, tree = driver.game, driver.game._tree
    if action["type"] in _NEED_A_FRESH_PICTURE and action["revision"] != driver.revision:
        return ""
    match action:
        case {"type": "play", "move": move}:
            return _play(driver, _path(move))
        case {"type": "undo"}:
            game.undo()
        case {"type": "redo"}:
            game.redo()
        case {"type": "go", "number": number}:
            game.go_to(min(number, tree.length))
        case {"type": "move by", "offset": offset}:
            game.go_to(max(0, min(tree.cursor + offset, tree.length)))
        case {"type": "branch", "number": number, "move": move}:
            game.moves = (*tree.line[number - 1].position._moves(), _path(move))
        case {"type": "player", "side": side, "choice": choice}:
            game._seat(side, driver.player_menu[choice])
        case {"type": "new game", "level": level, "houseRules": chosen}:
            options: dict[str, Any] = {rule: CHOICES[rule][1] for rule in chosen}
            game.reset(level=level, rules=Rules(**options))
        case {"type": "rematch"}:
            driver.rematch()
        case {"type": "restore", "index": index}:
            game.restore(index)
        case {"type": "run"}:
            driver.run()
        case {"type": "pause"}:
            driver.pause()
        case {"type": "step"}:
            driver.step()
        case _:
            return "This page is older than the kernel's uttt_widget. Reload it."
    return ""


def _play(driver: Driver, move: Path) -> str:
    game = driver.game
    if game._is_agents_turn():
        turn = game.position.turn
        name = display_name(game._players[turn])
        return f"It is {turn}'s turn, and {name} plays {turn}."
    try:
        after = game.position.after(move)
    except IllegalMoveError as error:
        return f"{error}."
    game._add(after, "human move")
    return ""


def _path(key: str) -> Path:
    return tuple(map(int, key))
