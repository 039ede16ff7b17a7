// The cells that would win a grid: a badge with X's mark on the left, and O's on the right.
import { inset, type Square, squareOf } from "../board/geometry";
import { Marks, tile } from "../board/shapes";
import { compass } from "../keys";
import type { Key, State } from "../state";

export function threatWords({ threats }: State, cell: Key): string {
  const players = threats?.[cell];
  return players ? `${compass(cell)} would win its board for ${[...players].join(" or ")}.` : "";
}

export function Threats({ state, root }: { state: State; root: Key }) {
  const cells = Object.entries(state.threats ?? {}).filter(([cell]) => cell.startsWith(root));
  return ["X", "O"].map((player) => {
    const badges = cells
      .filter(([, players]) => players.includes(player))
      .map(([cell]) => corner(squareOf(cell, state.position.level), player));
    if (badges.length === 0) return null;
    return (
      <g key={player} class={`uttt-threats uttt-ink-${player}`} data-count={badges.length}>
        <path fill="currentColor" d={badges.map((badge) => tile(badge, 0.3)).join("")} />
        <Marks owner={player} squares={badges} class="uttt-on-badge" />
      </g>
    );
  });
}

function corner(cell: Square, player: string): Square {
  const { x, y, side } = inset(cell, 0.05);
  const badge = side * 0.47;
  return { x: player === "X" ? x : x + side - badge, y, side: badge };
}
