// The panel that copies, downloads and opens games.
import { useState } from "preact/hooks";
import { compass } from "../keys";
import type { Act, State } from "../state";
import { Button } from "./button";

const NOTATIONS = {
  compass: "C/C C/NW",
  digits0: "44 40",
  digits1: "55 51",
  numpad: "55 57",
  letters: "ee ea",
  rowcol: "4 4, 3 3",
  algebraic: "E5 D6",
  index: "40 36",
};
/** One more than Python reads, so that it refuses a longer text and reads no part of one. */
const MOST_SENT = 2_000_001;

export function Keep({ state, act, close }: { state: State; act: Act; close(): void }) {
  const [text, setText] = useState("");
  const [notation, setNotation] = useState("");
  const [refusal, setRefusal] = useState("");

  const open = (game: string) =>
    act({ type: "paste", text: game.slice(0, MOST_SENT), notation }, (why) =>
      why ? setRefusal(why) : close(),
    );

  const openFile = (file: File | undefined) => {
    if (!file) return;
    const reader = new FileReader(); // unlike file.text(), it knows UTF-16
    reader.onload = () => {
      setText(String(reader.result));
      open(String(reader.result));
    };
    reader.readAsText(file.slice(0, 4 * MOST_SENT));
  };

  return (
    <div class="uttt-panel">
      <p class="uttt-heading">Keep this game</p>
      <TakeAway state={state} />
      <p class="uttt-heading">Open another</p>
      <textarea
        class="uttt-text"
        aria-label="Game to open"
        placeholder="Paste moves, a position or a saved game"
        rows={3}
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="uttt-row">
        <select aria-label="Notation" onChange={(event) => setNotation(event.currentTarget.value)}>
          <option value="">Any notation</option>
          {Object.entries(NOTATIONS).map(([name, example]) => (
            <option key={name} value={name}>
              {name}: {example}
            </option>
          ))}
        </select>
        <Button class="uttt-primary" onClick={() => open(text)}>
          Open
        </Button>
      </div>
      <input
        type="file"
        aria-label="File to open"
        onChange={(event) => openFile(event.currentTarget.files?.[0])}
      />
      <p class="uttt-refusal" role="alert">
        {refusal}
      </p>
    </div>
  );
}

/** These need no kernel. */
export function TakeAway({ state }: { state: State }) {
  const [copied, setCopied] = useState<{ text: string; hasWorked: boolean } | null>(null);
  const copy = async (text: string) => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied({ text, hasWorked: true });
    } catch {
      setCopied({ text, hasWorked: false }); // browsers allow it only on https and localhost
    }
  };
  return (
    <>
      <div class="uttt-row">
        <Button hint="As a file, which Game.load reads" onClick={() => download(state.record)}>
          Download
        </Button>
        <Button hint="With its variations and comments" onClick={() => copy(state.record)}>
          Copy game
        </Button>
        <Button hint="Up to the current one" onClick={() => copy(movesText(state))}>
          Copy moves
        </Button>
        <Button hint="On one line, without its history" onClick={() => copy(state.positionText)}>
          Copy position
        </Button>
      </div>
      {copied && (
        <>
          <span role="status">{copied.hasWorked ? "Copied:" : "Select this, and copy it:"}</span>
          <textarea class="uttt-text" aria-label="Text to copy" readOnly value={copied.text} />
        </>
      )}
    </>
  );
}

/** The moves, below those lines of the record that they would be misread without. */
function movesText({ record, line }: State): string {
  const start = record.split("\n").filter((row) => /^(Start:|Rules: (?!standard))/.test(row));
  return [...start, line.moves.slice(0, line.cursor).map(compass).join(" ")].join("\n");
}

function download(record: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([record], { type: "text/plain" }));
  link.download = "game.uttt";
  link.click();
  window.setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
