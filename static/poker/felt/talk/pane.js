// A list that stays at its end as it grows, unless its reader has scrolled back.
const NEAR_END_PX = 24;

export const isShown = (pane) => pane.getClientRects().length > 0;

/** Returns a function to call after each change. With `true`, it goes to the end in any case. */
export function followEnd(pane) {
  let follows = true;
  let top = 0;
  const follow = (force = false) => {
    follows ||= force;
    if (follows) pane.scrollTop = pane.scrollHeight;
    top = pane.scrollTop;
  };
  pane.addEventListener("scroll", () => {
    const isAtEnd = pane.scrollHeight - pane.scrollTop - pane.clientHeight < NEAR_END_PX;
    if (isAtEnd || pane.scrollTop < top) follows = isAtEnd;
    top = pane.scrollTop;
  });
  new ResizeObserver(() => follow()).observe(pane);
  return follow;
}
