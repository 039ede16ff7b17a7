// Why a click on a view that needs the kernel did nothing, or less than was asked.
import type { Channel } from "../channel";

const KERNEL = {
  live: "",
  busy: "The kernel is busy, or gone. This view goes on when it answers.",
  gone: "The kernel was restarted or shut down. Run the cell again.",
};

export function Trouble<S, A extends { type: string }>({ channel }: { channel: Channel<S, A> }) {
  const { kernel, failure, refusal } = channel;
  const text = KERNEL[kernel] || (failure && `${failure.text} ${failure.detail}`) || refusal;
  return (
    <p class="uttt-refusal" role="alert">
      {text}
    </p>
  );
}
