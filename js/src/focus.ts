// Keeping the keyboard's focus in the widget, and the notebook's shortcuts out of it.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Returns the root's handler for `focusin`. */
export function useFocusKeeper(root: RefObject<HTMLElement | null>): (event: FocusEvent) => void {
  const focused = useRef<Element | null>(null);

  // A button that is pressed and so goes away, such as "Try again", hands the focus to the board.
  useLayoutEffect(() => {
    if (focused.current?.isConnected !== false) return;
    focused.current = null;
    if (document.activeElement !== document.body) return;
    const cursor = root.current?.querySelector<HTMLElement>('[data-path][tabindex="0"]');
    cursor?.focus({ preventScroll: true });
  });

  return (event) => {
    focused.current = event.target as Element;
    // JupyterLab looks for this on the focused element. Without it, "d d" deletes the cell.
    focused.current.setAttribute("data-lm-suppress-shortcuts", "true");
  };
}
