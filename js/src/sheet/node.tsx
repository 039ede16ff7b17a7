// One node of a tree, about its own origin, and the edge that leads to it.
import { inset, type Square } from "../board/geometry";
import { Marks, tile } from "../board/shapes";
import { BOARD, BOX, LINE, type Placed, shapeHeight, shapeWidth } from "./layout";
import { count, type DrawnNode, type Look } from "./parts";

const OWNERS = { X: "X", O: "O", "=": "draw" };

function partOf({ x, y, side }: Square, index: number, gap: number): Square {
  const stride = (side * (1 + gap)) / 3;
  const [column, row] = [index % 3, Math.floor(index / 3)];
  return { x: x + column * stride, y: y + row * stride, side: stride - side * gap };
}

const THUMB: Square = { x: -BOARD / 2, y: 0, side: BOARD };
const CELLS = Array.from({ length: 9 }, (_, index) => partOf(inset(THUMB, 0.08), index, 0.03));
const TILES = CELLS.map((cell) => tile(cell)).join("");

export function Edge({ to }: { to: Placed }) {
  const { parent: from, node } = to;
  if (!from) return null;
  const rows = from.node.captions.filter(Boolean).length;
  const top = from.y + shapeHeight(from.node.look) + (rows ? LINE * rows + 5 : 0);
  const bottom = to.y - (node.look.label ? LINE + 3 : 0);
  const middle = (top + bottom) / 2;
  return (
    <path
      class="uttt-edge"
      data-state={node.state}
      data-best={node.isBest}
      d={`M${from.x} ${top}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${bottom}`}
    />
  );
}

export function NodeBody({ node }: { node: DrawnNode }) {
  const { look, captions, folded } = node;
  const half = shapeWidth(look) / 2;
  return (
    <>
      <rect
        class="uttt-target"
        x={-half - 4}
        y={-4}
        width={2 * half + 8}
        height={shapeHeight(look) + 8}
      />
      <g class="uttt-body">
        <Shape look={look} />
      </g>
      {look.label && <Label look={look} />}
      {captions.map((caption, row) => (
        <text
          key={row}
          class="uttt-node-caption"
          data-row={row}
          y={shapeHeight(look) + LINE * (row + 1) + 1}
        >
          {caption}
        </text>
      ))}
      {folded > 0 && <Badge text={`+${count(folded)}`} x={half} />}
    </>
  );
}

export function Badge({ text, x }: { text: string; x: number }) {
  const width = 6 * text.length + 7;
  return (
    <g class="uttt-badge" transform={`translate(${x - 7} 0)`}>
      <rect y={-5} width={width} height={14} rx={7} />
      <text x={width / 2} y={5.5}>
        {text}
      </text>
    </g>
  );
}

function Shape({ look }: { look: Look }) {
  if (look.shape === "board") return <Thumb look={look} />;
  const half = shapeWidth(look) / 2;
  const outline = {
    max: `M0 0L${half} ${BOX}H${-half}z`,
    min: `M0 ${BOX}L${half} 0H${-half}z`,
  }[look.shape as string];
  return (
    <>
      {outline ? (
        <path class="uttt-shape" d={outline} />
      ) : (
        <rect class="uttt-shape" x={-half} width={2 * half} height={BOX} rx={6} />
      )}
      <text class="uttt-node-text" y={{ max: 24, min: 13 }[look.shape as string] ?? 18}>
        {look.text}
      </text>
    </>
  );
}

function Thumb({ look }: { look: Look }) {
  const spot = CELLS[look.spot];
  return (
    <>
      <path class="uttt-shape" d={tile(THUMB)} />
      <path class="uttt-tiles" d={TILES} />
      {spot && <path class="uttt-spot" d={tile(spot)} />}
      {Object.entries(OWNERS).map(([symbol, owner]) => (
        <Marks
          key={owner}
          owner={owner}
          squares={CELLS.filter((_, at) => look.text[at] === symbol).map((c) => inset(c, -0.12))}
        />
      ))}
    </>
  );
}

/** The move, after a tiny map of which board it is in. */
function Label({ look: { label, place } }: { look: Look }) {
  const map = { x: -3.5 * label.length - 8, y: -15, side: 11 };
  return (
    <>
      {place >= 0 && <path class="uttt-locator" d={tile(map, 0.1)} />}
      {place >= 0 && <path class="uttt-located" d={tile(partOf(map, place, 0), 0)} />}
      <text class="uttt-node-label" x={place >= 0 ? 6 : 0} y={-6}>
        {label}
      </text>
    </>
  );
}

/** What a screen reader says. */
export function nodeWords({ look, captions, state, isBest }: DrawnNode): string {
  const inside = look.shape === "board" ? "" : look.text;
  const status = { waiting: "not reached yet", running: "under way" }[state as string];
  const words = [look.label, inside, captions.join(" "), status, isBest && "on the best line"];
  return words.filter(Boolean).join(", ") || "empty";
}
