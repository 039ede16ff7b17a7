// The entry point that anywidget loads.
import { render } from "preact";
import { App } from "./app";
import { Channel, type Model } from "./channel";
import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/picture.css";
import "./styles/overlays.css";
import "./styles/controls.css";

export default () => {
  let channel: Channel;
  return {
    initialize({ model }: { model: Model }) {
      channel = new Channel(model);
      return () => channel.close();
    },
    render({ el }: { el: HTMLElement }) {
      el.classList.add("uttt-host");
      const draw = () => render(<App channel={channel} />, el);
      const unsubscribe = channel.subscribe(draw);
      draw();
      return () => {
        unsubscribe();
        render(null, el);
      };
    },
  };
};
