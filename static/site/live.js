// A page's one line to the site: a socket when there is one, and polling when there is not.
// ganbate/live/socket.py is the other end. A quiet socket gets a frame every 4 s.
const PROTOCOL = "feeds.1";
const CUT = "><";
const FRAME_DUE_MS = 4500;
// Silence is shown well before the socket is given up for it.
const LOST_MS = 5500;
const SILENT_MS = 10000;
export const ANSWER_MS = 8000;
// After a restart every page comes back at once. To give up and ask again would only lengthen the queue.
const HANDSHAKE_MS = 30000;
// A first socket that takes longer than this has polling beside it.
const FIRST_POLL_MS = 2500;
const POLL_MS = 1000;
const SLOW_POLL_MS = 4000;
// A site that is slow to answer is asked less often, so that a crowd of pages cannot hold up play.
const REST_PER_WAIT = 3;
// Ticks come twice a second, so a gap this long means that the device slept.
const SLEPT_MS = 3000;
const TICK_MS = 500;

/** Its events are "time", "state" (one of "live", "polling" and "lost") and "tick", each with its `detail`. */
export const line = new EventTarget();
const feeds = new Map();
const waiting = new Map();
let socket = null;
// By feed, the address that this socket was last told to follow.
let told = new Map();
let [heardAt, framedAt, tickedAt] = [0, Date.now(), Date.now()];
let [failures, retryAt, pollAt, restUntil, commands] = [0, 0, Date.now() + FIRST_POLL_MS, 0, 0];

const say = (type, detail) => line.dispatchEvent(new CustomEvent(type, { detail }));
export const isLive = () => socket?.readyState === WebSocket.OPEN;

/**
 * Follows a feed, such as "table?id=…", in place of any other of that name.
 * `onChange` gets all its fragments and the names of those that changed, and `onRefusal` the refusal that ended it.
 */
export function follow(address, onChange, onRefusal = () => {}) {
  const name = address.split("?")[0];
  feeds.set(name, { address, onChange, onRefusal, fragments: {}, isRefused: false });
  told.delete(name);
  if (isLive()) tellSocket();
  // Whatever else is followed just now goes into the socket's address too.
  else if (!socket && !failures) setTimeout(() => socket || open());
}

export function unfollow(name) {
  feeds.delete(name);
  if (isLive()) tellSocket();
}

/** Sends a command to a feed up the socket. Resolves to the answer, or to null if none comes. */
export function sendUp(fields) {
  const id = ++commands;
  return new Promise((resolve) => {
    waiting.set(id, resolve);
    setTimeout(resolve, ANSWER_MS, null);
    socket.send(JSON.stringify({ ...fields, id }));
  }).finally(() => waiting.delete(id));
}

function tellSocket() {
  for (const name of told.keys()) {
    if (!feeds.has(name) && told.delete(name)) sendUp({ unfollow: name });
  }
  for (const [name, { address }] of feeds) {
    if (told.get(name) === address) continue;
    told.set(name, address);
    const asked = socket;
    sendUp({ follow: address }).then((answer) => (answer && !answer.error) || asked !== socket || drop());
  }
}

const following = () => [...feeds.values()].map(({ address }) => ["follow", address]);

function open() {
  heardAt = Date.now();
  told = new Map([...feeds].map(([name, { address }]) => [name, address]));
  try {
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/live?${new URLSearchParams(following())}`, PROTOCOL);
  } catch {
    return drop();
  }
  // What this socket was sent, which its patches refer to.
  const sent = new Map();
  socket.onopen = () => {
    heardAt = Date.now();
    tellSocket();
  };
  socket.onclose = drop;
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    [heardAt, framedAt, failures] = [Date.now(), Date.now(), 0];
    say("state", "live");
    if (frame.now) say("time", frame.now);
    if ("answers" in frame) waiting.get(frame.answers)?.(frame);
    if (!frame.feed) return;
    if (frame.begins) sent.set(frame.feed, { begins: frame.begins, values: {} });
    const whole = sent.get(frame.feed);
    Object.assign(whole.values, frame.values);
    for (const [name, patch] of Object.entries(frame.patches ?? {})) whole.values[name] = patched(whole.values[name], patch);
    take({ ...frame, ...whole });
  };
}

/** As ganbate/live/patches.py describes. */
function patched(html, patch) {
  const parts = typeof html === "string" ? html.split(CUT) : [];
  return patch.flatMap((each) => (Array.isArray(each) ? parts.slice(...each) : each)).join(CUT);
}

function take({ feed: name, begins, values, digest, error, message }) {
  const feed = feeds.get(name);
  if (feed?.address !== begins) return;
  const [before, wasRefused] = [feed.fragments, feed.isRefused];
  Object.assign(feed, { fragments: { ...values }, digest, isRefused: Boolean(error) });
  if (error) return wasRefused || feed.onRefusal({ error, message });
  const differs = (a, b) => a !== b && (typeof a === "string" || JSON.stringify(a) !== JSON.stringify(b));
  const changed = Object.keys(values).filter((each) => differs(values[each], before[each]));
  if (changed.length) feed.onChange(feed.fragments, changed);
}

function drop() {
  if (socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = null;
  retryAt = Date.now() + Math.min(500 * 2 ** failures++, 6000);
  for (const resolve of waiting.values()) resolve(null);
  poll();
}

/** Asks now, as after a command that went by POST. */
export async function poll() {
  if (Date.now() < restUntil) return;
  const askedAt = Date.now();
  pollAt = askedAt + SLOW_POLL_MS;
  const seen = [...feeds.values()].filter(({ digest }) => digest).map(({ digest }) => ["seen", digest]);
  // The second header shows that this page is asking, and no link from another site.
  const options = { headers: { Accept: "application/json", "HX-Request": "true" }, signal: AbortSignal.timeout(ANSWER_MS) };
  const { now, frames } = await fetch(`/updates?${new URLSearchParams([...following(), ...seen])}`, options)
    .then((response) => response.json())
    .catch(() => ({}));
  pollAt = Date.now() + Math.min(Math.max(POLL_MS, REST_PER_WAIT * (Date.now() - askedAt - POLL_MS)), SLOW_POLL_MS);
  // A socket that has opened since has said something newer.
  if (isLive()) return;
  const isWhole = frames?.every(({ passes }) => !passes);
  if (isWhole) framedAt = Date.now();
  say("state", isWhole ? "polling" : "lost");
  if (now) say("time", now);
  frames?.filter(({ passes }) => !passes).forEach(take);
}

/** A phone that was locked, or has changed network, comes back with a dead socket that may still look open. */
function startAfresh() {
  drop();
  failures = 0;
  open();
}

function wake() {
  const isOpening = socket?.readyState === WebSocket.CONNECTING;
  const isRefused = [...feeds.values()].some((feed) => feed.isRefused);
  if (isRefused || !(isLive() || isOpening) || Date.now() - heardAt > FRAME_DUE_MS) startAfresh();
}

function tick() {
  const hasSlept = Date.now() - tickedAt > SLEPT_MS;
  tickedAt = Date.now();
  say("tick", TICK_MS);
  if (!feeds.size) return;
  if (hasSlept) wake();
  if (Date.now() - framedAt > LOST_MS) say("state", "lost");
  if (socket && Date.now() - heardAt > (isLive() ? SILENT_MS : HANDSHAKE_MS)) drop();
  if (!socket && Date.now() >= retryAt) open();
  if (!isLive() && Date.now() >= pollAt) poll();
}

// A worker's timer, since browsers slow those of a background tab.
new Worker(new URL("ticker.js", import.meta.url)).onmessage = tick;
document.addEventListener("visibilitychange", () => document.hidden || wake());
addEventListener("online", startAfresh);
addEventListener("pageshow", ({ persisted }) => persisted && startAfresh());
// A form may renew the session, and the answer to a poll with the old cookie would delete the new one.
addEventListener("submit", ({ defaultPrevented, target }) => {
  if (!defaultPrevented && target.getAttribute("method") === "post") restUntil = Date.now() + ANSWER_MS;
});
