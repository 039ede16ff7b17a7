// Each depth of the recursion, outlined and labelled.
import { frameOf, placed, squareOf } from "../board/geometry";
import { Outlines } from "../board/shapes";
import type { Viewpoint } from "../board/viewpoint";
import { chainTo, compass, indices, keysInside } from "../keys";
import type { Key, Position } from "../state";

function tuple(key: Key): string {
  return `(${indices(key).join(", ")}${key.length === 1 ? "," : ""})`;
}

export function levelWords(cell: Key): string {
  const subscripts = indices(cell).map((index) => `[${index}]`);
  return `The path of ${compass(cell)} is ${tuple(cell)}: grid${subscripts.join("")}.`;
}

/** The grids in view that lead down to `key`. */
const gridsAround = (key: Key, { zoom, depth }: Viewpoint) =>
  chainTo(key).slice(zoom.length, depth);

export function LevelOutlines({ level, view }: { level: number; view: Viewpoint }) {
  const outlines = (keys: Key[], length: number, style = "") => (
    <Outlines
      key={length + style}
      class={`uttt-level uttt-level-${level - length} ${style}`}
      squares={keys.map((key) => squareOf(key, level))}
      margin={0.014}
    />
  );
  const lengths = Array.from({ length: view.depth }, (_, length) => length).slice(view.zoom.length);
  return (
    <>
      {lengths.map((length) => outlines(keysInside(view.zoom, length), length))}
      {view.pointed &&
        gridsAround(view.pointed, view).map((key) => outlines([key], key.length, "uttt-bold"))}
    </>
  );
}

/** A tag on one grid of each depth: those round the pointed cell, or else round the grid in play. */
export function LevelTags({ position, view }: { position: Position; view: Viewpoint }) {
  const { level, target } = position;
  const subject = [view.pointed, target].find((key) => key?.startsWith(view.zoom)) ?? view.zoom;
  return (
    <div class="uttt-tags" aria-hidden="true">
      {gridsAround(subject.padEnd(level, "4"), view).map((key) => (
        <div
          key={key.length}
          class={`uttt-level-${level - key.length}`}
          style={placed(squareOf(key, level), frameOf(view.zoom, level))}
        >
          <span>
            level {level - key.length} {tuple(key)}
          </span>
        </div>
      ))}
    </div>
  );
}

export function LevelsLegend({ level }: { level: number }) {
  const levels = Array.from({ length: level + 1 }, (_, depth) => level - depth);
  return (
    <p class="uttt-legend">
      {levels.map((each) => (
        <span key={each}>
          <i class={`uttt-swatch uttt-level-${each}`} /> Level {each}:{" "}
          {each === 0 ? "nine cells, the base case" : `nine level-${each - 1} grids`}
        </span>
      ))}
    </p>
  );
}
