// Why an agent played its last move: its scores on the cells, and their terms in a panel.
import { useMemo } from "preact/hooks";
import { SIZE } from "../board/geometry";
import type { Viewpoint } from "../board/viewpoint";
import { MarksOnBoard } from "../sheet/marks";
import { TableView } from "../sheet/table";
import { isOn, type Key, type State } from "../state";

const NOTHING_YET = "Once a built-in AI has moved, its reasons show here.";

export function Scores({ state, view }: { state: State; view: Viewpoint }) {
  const scores = view.isCollapsed ? null : state.why?.scores;
  const { level } = state.position;
  const smallest = SIZE / 40 / 3 ** view.zoom.length;
  return useMemo(
    () => scores && <MarksOnBoard marks={scores} level={level} smallestLabelled={smallest} />,
    [scores, level, smallest],
  );
}

export function scoreWords({ why }: State, cell: Key): string {
  const score = why?.scores?.find((mark) => mark.key === cell);
  return score ? `${why?.agent} scored this cell ${score.text}.` : "";
}

export function ScoresLegend({ state }: { state: State }) {
  const { why } = state;
  if (!isOn(state, "scores")) return null;
  return (
    <p class="uttt-legend">
      {why
        ? `${why.agent}'s scores when it played ${why.move}. Higher is better for it.`
        : NOTHING_YET}
    </p>
  );
}

export function WhyPanel({ state: { why } }: { state: State }) {
  if (!why) return <p class="uttt-panel uttt-why">{NOTHING_YET}</p>;
  return (
    <div class="uttt-panel uttt-why">
      <p>
        <strong>
          Why {why.agent} played {why.move}.
        </strong>{" "}
        {why.sentence}
      </p>
      <TableView table={why.table} />
    </div>
  );
}
