import type { ComponentChildren } from "preact";

interface Props {
  onClick(): void;
  children: ComponentChildren;
  /** For a button that shows a symbol. */
  label?: string;
  /** A tooltip for one that shows words. */
  hint?: string;
  isOff?: boolean;
  isPressed?: boolean;
  isCurrent?: boolean;
  isExpanded?: boolean;
  class?: string;
}

/** When off it keeps the focus. A `disabled` one would drop it, and the keyboard user's place. */
export function Button(props: Props) {
  return (
    <button
      type="button"
      class={`uttt-button ${props.class ?? ""}`}
      title={props.label ?? props.hint}
      aria-label={props.label}
      aria-disabled={props.isOff}
      aria-pressed={props.isPressed}
      aria-current={props.isCurrent}
      aria-expanded={props.isExpanded}
      onClick={() => props.isOff || props.onClick()}
    >
      {props.children}
    </button>
  );
}

export function Icon({ path }: { path: string }) {
  return (
    <svg class="uttt-icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}
