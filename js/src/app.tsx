// One view of a board: the stage on the left, and the controls beside or below it.
import { useEffect, useRef, useState } from "preact/hooks";
import { Caption } from "./board/caption";
import { Overview } from "./board/overview";
import { Stage } from "./board/stage";
import { useViewpoint } from "./board/viewpoint";
import type { Channel } from "./channel";
import { ReviewPanel } from "./coach/review";
import { Comment } from "./controls/comment";
import { GameButtons } from "./controls/game-buttons";
import { MoveList } from "./controls/move-list";
import { NORMAL_PACE_MS, Players } from "./controls/players";
import { Switches } from "./controls/switches";
import { useFocusKeeper } from "./focus";
import { Notices } from "./notices";
import { WhyPanel } from "./overlays/scores";
import { usePolling } from "./polling";
import type { Act } from "./state";
import { Status } from "./status";

export function App({ channel }: { channel: Channel }) {
  const { state } = channel;
  const root = useRef<HTMLDivElement>(null);
  const [paceMs, setPaceMs] = useState(NORMAL_PACE_MS);
  const [showsWhy, setShowsWhy] = useState(false);
  const view = useViewpoint(state, paceMs);
  const act: Act = (action, onReply) => channel.act(action, state.revision, onReply);
  const isLive = channel.kernel !== "gone";
  const onFocusIn = useFocusKeeper(root);
  usePolling(channel, state, paceMs);

  // The way out of full screen is among the controls, which a dead kernel turns off.
  useEffect(() => {
    if (!isLive && root.current?.matches(":fullscreen")) document.exitFullscreen();
  }, [isLive]);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these handlers only fence off the notebook
    <div
      class="uttt-widget uttt-board"
      ref={root}
      data-kernel={channel.kernel}
      onFocusIn={onFocusIn}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div class="uttt-main">
        <Status state={state} isLive={isLive} />
        <Stage state={state} view={view} isLive={isLive} act={act} />
        <Caption state={state} view={view} channel={channel} />
        <Notices channel={channel} act={act} />
      </div>
      <div class="uttt-side">
        <Overview state={state} view={view} />
        <fieldset class="uttt-controls" disabled={!isLive} aria-label="Controls">
          <Players state={state} act={act} paceMs={paceMs} setPaceMs={setPaceMs} />
          <GameButtons state={state} act={act} isLive={isLive} root={root} />
          <Switches
            state={state}
            view={view}
            act={act}
            showsWhy={showsWhy}
            setShowsWhy={setShowsWhy}
          />
          <MoveList line={state.line} destination={channel.destination} act={act} />
          <Comment line={state.line} act={act} />
        </fieldset>
      </div>
      {isLive && <ReviewPanel state={state} act={act} />}
      {showsWhy && <WhyPanel state={state} />}
    </div>
  );
}
