// The line to the table: a socket when there is one, and polling and POST when there is not.
// A quiet socket gets a frame every 4 s. Silence is shown well before the socket is given up for it.
import { gettext } from "../../site/words.js";
import { patcher, PROTOCOL } from "./patches.js";

const FRAME_DUE_MS = 4500;
const LOST_MS = 5500;
const SILENT_MS = 10000;
const ANSWER_MS = 8000;
// After a restart every page comes back at once. To give up and ask again would only lengthen the queue.
const HANDSHAKE_MS = 30000;
const POLL_MS = 1000;
const SLOW_POLL_MS = 4000;
const SESSION_ENDED = 4001;
const REMOVED = 4004;
const NO_ANSWER = { error: "no_answer", message: gettext("The site did not answer. Look at the table before you try again.") };

export function ask(url, options = {}, headers = {}) {
  const signal = AbortSignal.timeout(ANSWER_MS);
  return fetch(url, { ...options, signal, headers: { Accept: "application/json", ...headers } });
}

/** A command for the table at `url`. Resolves to the table's state, or to the refusal. */
export function post(url, command, fields) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  return ask(`${url}/${command}`, { method: "POST", body: new URLSearchParams(fields) }, { "X-CSRFToken": token })
    .then((response) => response.json())
    .catch(() => NO_ANSWER);
}

export class Connection {
  #socket = null;
  #heardAt = 0;
  #framedAt = Date.now();
  #failures = 0;
  #retryAt = 0;
  #pollAt = 0;
  #waiting = new Map();
  #commands = 0;
  // The answers that presses still await, by what was pressed, oldest first.
  #presses = [];
  #isShutOut = false;

  /** `onFrame` gets every frame, and `onState` one of "live", "polling", "lost" and "shut-out". */
  constructor(url, { version, onFrame, onState, onSignOut }) {
    Object.assign(this, { url, version, onFrame, onState, onSignOut });
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("online", () => this.#wake());
    new Worker(new URL("../../site/ticker.js", import.meta.url)).onmessage = () => this.#tick();
    this.#open();
  }

  /** Resolves to the refusal, or to null once the command is done. */
  async send(command, fields) {
    const answer = await (this.#isLive ? this.#sendUp(command, fields) : this.#post(command, fields));
    return answer.error ? answer : null;
  }

  /** As `send`, once every earlier press is answered. A repeat of a command's last waiting press shares its answer. */
  press(command, fields) {
    const [said, last] = [JSON.stringify(fields), this.#presses.findLast((each) => each.command === command)];
    if (last && last.said === said) return last.answer;
    const answer = Promise.resolve(this.#presses.at(-1)?.answer)
      // An unanswered press may yet be carried out, so those behind it could not be kept in order.
      .then((refusal) => (refusal === NO_ANSWER ? refusal : this.send(command, fields)))
      .finally(() => this.#presses.shift());
    this.#presses.push({ command, said, answer });
    return answer;
  }

  get isBusy() {
    return this.#presses.length > 0;
  }

  get #isLive() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** A phone that was locked comes back with a dead socket, which may still look open. */
  #wake() {
    if (this.#isLive && Date.now() - this.#heardAt < FRAME_DUE_MS) return;
    this.#drop();
    this.#failures = 0;
    this.#open();
  }

  #tick() {
    if (this.#isShutOut) return;
    if (Date.now() - this.#framedAt > LOST_MS) this.onState("lost");
    const patience = this.#isLive ? SILENT_MS : HANDSHAKE_MS;
    if (this.#socket && Date.now() - this.#heardAt > patience) this.#drop();
    if (!this.#socket && Date.now() >= this.#retryAt) this.#open();
    if (!this.#isLive && Date.now() >= this.#pollAt) this.#poll();
  }

  #open() {
    this.#heardAt = Date.now();
    try {
      this.#socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${this.url}/socket`, PROTOCOL);
    } catch {
      return this.#drop();
    }
    const madeWhole = patcher();
    let isFirst = true;
    this.#socket.onopen = () => (this.#heardAt = Date.now());
    this.#socket.onclose = ({ code }) => {
      this.#drop();
      if (code === SESSION_ENDED) this.onSignOut();
      if (code === REMOVED) this.#shutOut();
    };
    this.#socket.onmessage = ({ data }) => {
      const frame = madeWhole(JSON.parse(data));
      if (!frame) return this.#drop();
      this.#heardAt = Date.now();
      this.#failures = 0;
      this.onState("live");
      // The session may have changed while the table did not.
      if (isFirst && frame.version === this.version) this.version -= 1;
      isFirst = false;
      if ("answers" in frame) this.#waiting.get(frame.answers)?.(frame);
      else this.#take(frame);
    };
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#retryAt = Date.now() + Math.min(500 * 2 ** this.#failures++, 6000);
    for (const resolve of this.#waiting.values()) resolve(NO_ANSWER);
    this.#poll();
  }

  /** It tries again only when the page is next woken. */
  #shutOut() {
    if (!this.#isShutOut) this.onState("shut-out");
    this.#isShutOut = true;
  }

  #take(frame) {
    this.#isShutOut = false;
    this.#framedAt = Date.now();
    const isNews = frame.version > this.version;
    if (isNews) this.version = frame.version;
    this.onFrame(isNews ? frame : { ...frame, html: null });
  }

  async #poll() {
    this.#pollAt = Date.now() + SLOW_POLL_MS;
    try {
      const response = await ask(`${this.url}/felt?version=${this.version}`);
      if ([401, 403, 404].includes(response.status)) return this.#shutOut();
      if (!response.ok) throw new Error(response.statusText);
      this.#take(await response.json());
      if (!this.#isLive) this.onState("polling");
    } catch {
      if (!this.#isLive) this.onState("lost");
    }
    this.#pollAt = Date.now() + POLL_MS;
  }

  #sendUp(command, fields) {
    const id = ++this.#commands;
    return new Promise((resolve) => {
      this.#waiting.set(id, resolve);
      setTimeout(resolve, ANSWER_MS, NO_ANSWER);
      this.#socket.send(JSON.stringify({ ...fields, command, id }));
    }).finally(() => this.#waiting.delete(id));
  }

  async #post(command, fields) {
    const answer = await post(this.url, command, fields);
    if (answer !== NO_ANSWER) await this.#poll();
    return answer;
  }
}
