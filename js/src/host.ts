// What anywidget asks of a front end: something for each model, and a view of it in each output.
import { type ComponentChild, render } from "preact";
import type { Model } from "./channel";

/** Holds a widget's state, for all of its views. */
export interface Store {
  subscribe(listener: () => void): () => void;
  close(): void;
}

export function widget(open: (model: Model) => [Store, () => ComponentChild]) {
  return () => {
    let store: Store;
    let view: () => ComponentChild;
    return {
      initialize({ model }: { model: Model }) {
        [store, view] = open(model);
        return () => store.close();
      },
      render({ el }: { el: HTMLElement }) {
        el.classList.add("uttt-host");
        const draw = () => render(view(), el);
        const unsubscribe = store.subscribe(draw);
        draw();
        return () => {
          unsubscribe();
          render(null, el);
        };
      },
    };
  };
}
