import type { RefObject } from "preact";
import { Button, Icon } from "./button";

export function FullScreen({ root }: { root: RefObject<HTMLElement | null> }) {
  if (!document.fullscreenEnabled) return null;
  const toggle = () =>
    document.fullscreenElement ? document.exitFullscreen() : root.current?.requestFullscreen();
  return (
    <Button label="Full screen" onClick={toggle}>
      <Icon path="M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4" />
    </Button>
  );
}
