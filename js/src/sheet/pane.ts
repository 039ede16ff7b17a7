// Panning and zooming a picture inside a box that scrolls.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const [SMALLEST, LARGEST] = [0.15, 3];
/** Left to itself, a picture stays legible, and scrolls if it must. */
const [SMALLEST_UNASKED, LARGEST_UNASKED] = [0.85, 1.3];
const [PHONE_PX, SMALLEST_ON_A_PHONE] = [340, 0.65];
const LOWEST_PX = 300;
const DRAG_PX = 5;

interface Size {
  width: number;
  height: number;
}

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

/** `isSteady` says that the picture keeps its size, so that it may be enlarged to fill the box. */
export function usePane(picture: Size, isSteady: boolean) {
  const box = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Size>({ width: 600, height: 400 });
  const [chosen, setChosen] = useState<number | "fit" | null>(null);
  const drag = useRef<{ x: number; y: number; hasMoved: boolean } | null>(null);

  useLayoutEffect(() => {
    const element = box.current as HTMLDivElement;
    const measure = () => {
      const limit = Number.parseFloat(getComputedStyle(element).maxHeight) || 400;
      setRoom({ width: element.offsetWidth - 4, height: limit - 4 });
    };
    measure();
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const fit = Math.min(room.width / picture.width, room.height / picture.height);
  const smallest = room.width < PHONE_PX ? SMALLEST_ON_A_PHONE : SMALLEST_UNASKED;
  const unasked = clamp(fit, smallest, isSteady ? LARGEST_UNASKED : 1.1);
  // The box only ever grows, so that what lies below it does not bob up and down.
  const tallest = useRef(0);
  tallest.current = Math.max(
    tallest.current,
    isSteady ? 0 : LOWEST_PX,
    picture.height * unasked + 4,
  );
  const scale = chosen === "fit" ? clamp(fit, 0.02, LARGEST_UNASKED) : (chosen ?? unasked);
  const zoomBy = (factor: number) => setChosen(clamp(scale * factor, SMALLEST, LARGEST));

  /** Scroll no more than is needed to show a point of the picture, with room around it. */
  const reveal = (x: number, y: number) => {
    const element = box.current as HTMLDivElement;
    const { clientWidth: width, clientHeight: height, scrollLeft, scrollTop } = element;
    const [across, down] = [Math.min(width / 2, 170 * scale), Math.min(height / 2, 150 * scale)];
    element.scrollLeft = clamp(scrollLeft, x * scale + across - width, x * scale - across);
    element.scrollTop = clamp(scrollTop, y * scale + down - height, y * scale - down);
  };

  const handlers = {
    onPointerDown(event: PointerEvent) {
      const isOnScrollbar = event.target === box.current;
      const isDrag = event.pointerType === "mouse" && !isOnScrollbar; // a finger scrolls by itself
      drag.current = isDrag ? { x: event.clientX, y: event.clientY, hasMoved: false } : null;
    },
    onPointerMove(event: PointerEvent) {
      const from = drag.current;
      if (!from || event.buttons !== 1) return;
      const [dx, dy] = [from.x - event.clientX, from.y - event.clientY];
      if (!from.hasMoved && Math.hypot(dx, dy) < DRAG_PX) return;
      box.current?.scrollBy(dx, dy);
      drag.current = { x: event.clientX, y: event.clientY, hasMoved: true };
    },
    onClickCapture(event: MouseEvent) {
      if (drag.current?.hasMoved) event.stopPropagation(); // the end of a drag is not a click
      drag.current = null;
    },
    onWheel(event: WheelEvent) {
      if (!event.ctrlKey) return; // a pinch on a touchpad arrives as this too
      event.preventDefault();
      zoomBy(event.deltaY < 0 ? 1.1 : 1 / 1.1);
    },
  };
  const toggleFit = () => setChosen(chosen === "fit" ? null : "fit");
  const height = Math.ceil(tallest.current);
  return {
    box,
    room,
    height,
    scale,
    zoomBy,
    toggleFit,
    isFitted: chosen === "fit",
    reveal,
    handlers,
  };
}
