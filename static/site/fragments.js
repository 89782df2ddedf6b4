// An element with `data-feed` follows that feed, whose fragment of the element's id takes its place.
// One in a closed dialog follows nothing, nor does one with `data-rests-unseen` in a hidden tab.
import { follow, unfollow } from "./live.js";

const dialog = document.getElementById("dialog");
// By the feed's name, the element and the address that it follows.
let followed = new Map();

async function show(element, html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const fresh = content.getElementById(element.id);
  if (!fresh || !element.isConnected) return;
  for (const { id } of element.querySelectorAll("details[open][id]")) content.getElementById(id)?.setAttribute("open", "");
  const title = dialog.contains(element) && content.getElementById("dialog-title");
  if (title) document.getElementById("dialog-title").textContent = title.textContent;
  await htmx.swap({ text: fresh.outerHTML, swap: "outerMorph", target: element, sourceElement: element });
  followMarked();
}

const isWanted = (element) => !element.closest("dialog:not([open])") && !(document.hidden && "restsUnseen" in element.dataset);

/** Call it when such an element has come, gone or been given another address. */
export function followMarked() {
  const before = followed;
  const wanted = [...document.querySelectorAll("[data-feed]")].filter(isWanted);
  followed = new Map(wanted.map((element) => [element.dataset.feed.split("?")[0], { element, address: element.dataset.feed }]));
  for (const name of before.keys()) if (!followed.has(name)) unfollow(name);
  for (const [name, { element, address }] of followed) {
    // A new element may be older than what the feed last sent, so it begins again.
    if (before.get(name)?.element === element && before.get(name).address === address) continue;
    follow(address, (fragments) => show(element, fragments[element.id]));
  }
}

new MutationObserver(followMarked).observe(dialog, { childList: true, attributeFilter: ["open"] });
document.addEventListener("visibilitychange", followMarked);
followMarked();
