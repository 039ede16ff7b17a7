// A switch for each overlay, the collapse control that comes with "levels", and the way to the why panel.
import type { Viewpoint } from "../board/viewpoint";
import type { Act, State } from "../state";
import { Button } from "./button";

const TITLES = new Map([
  ["send-target", "Send target"],
  ["levels", "Levels"],
  ["threats", "Threats"],
  ["scores", "Scores"],
]);

interface Props {
  state: State;
  view: Viewpoint;
  act: Act;
  showsWhy: boolean;
  setShowsWhy(isOn: boolean): void;
}

export function Switches({ state, view, act, showsWhy, setShowsWhy }: Props) {
  const { level } = state.position;
  return (
    <div class="uttt-section">
      <p class="uttt-heading">Show</p>
      <div class="uttt-row">
        {state.switches.map(({ name, on }, index) => (
          <Button
            key={index}
            isPressed={on}
            onClick={() => act({ type: "switch", index, on: !on })}
          >
            {TITLES.get(name) ?? name}
          </Button>
        ))}
        <Button
          hint="The reasons for the AI's last move"
          isExpanded={showsWhy}
          onClick={() => setShowsWhy(!showsWhy)}
        >
          Why?
        </Button>
      </div>
      {view.showsLevels && level > 0 && (
        <div class="uttt-row">
          <span class="uttt-quiet">See it as level</span>
          {Array.from({ length: level + 1 }, (_, each) => (
            <Button
              key={each}
              label={`See it as level ${each}`}
              isPressed={view.depth === each + 1}
              onClick={() => view.collapseTo(each === level ? null : each)}
            >
              {each}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
