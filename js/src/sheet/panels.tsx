// The source and the boards of a sheet. Everything here is drawn as text, never as markup.
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { inset, squareOf } from "../board/geometry";
import { Picture } from "../board/picture";
import { MarksOnBoard } from "./marks";
import type { Figure, Listing } from "./parts";

export function FigureView({ figure }: { figure: Figure }) {
  const { heading, position, marks, caption } = figure;
  const frame = inset(squareOf("", position.level), -0.035);
  return (
    <section class="uttt-figure" data-level={position.level}>
      <p class="uttt-heading">{heading}</p>
      <div class="uttt-map">
        <Picture position={position} root="" depth={position.level + 1} frame={frame}>
          <MarksOnBoard marks={marks} level={position.level} />
        </Picture>
      </div>
      <p class="uttt-footnote">{caption}</p>
    </section>
  );
}

export function ListingView({ listing }: { listing: Listing }) {
  const { firstLine, lines } = listing;
  const [first, last] = listing.lit;
  const box = useRef<HTMLDivElement>(null);
  const code = useMemo(
    () =>
      lines.map((tokens) =>
        tokens.map(([kind, text], index) => (
          <span key={index} class={kind && `uttt-token-${kind}`}>
            {text}
          </span>
        )),
      ),
    [lines],
  );

  // Not scrollIntoView, which would scroll the notebook as well.
  useLayoutEffect(() => {
    const element = box.current;
    const line = element?.querySelector<HTMLElement>("[aria-current]");
    if (!element || !line) return;
    const [top, margin] = [line.offsetTop, 3 * line.offsetHeight];
    const lowest = top + margin + line.offsetHeight - element.clientHeight;
    element.scrollTop = Math.min(top - margin, Math.max(lowest, element.scrollTop));
  }, [lines, first]);

  return (
    <section class="uttt-source">
      <p class="uttt-heading">Source</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div class="uttt-listing" ref={box} tabIndex={0}>
        {code.map((tokens, index) => {
          const number = firstLine + index;
          return (
            <div key={index} aria-current={(first <= number && number <= last) || undefined}>
              <small>{number || ""}</small>
              <code>{tokens}</code>
            </div>
          );
        })}
      </div>
    </section>
  );
}
