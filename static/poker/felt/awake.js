// A phone that locks its screen between turns would sit its player out.
let lock = null;

async function holdWhileSeated() {
  const isWanted = "seat" in document.getElementById("own").dataset && !document.hidden;
  if (isWanted === Boolean(lock)) return;
  const held = lock;
  // There is none without HTTPS, and a browser that is saving power may refuse.
  lock = isWanted ? navigator.wakeLock?.request("screen").catch(() => null) : null;
  (await held)?.release();
}

export function keepAwake(table) {
  table.addEventListener("snapshot", holdWhileSeated);
  document.addEventListener("visibilitychange", holdWhileSeated);
  // Safari grants it only after a touch.
  table.addEventListener("click", async () => {
    if (lock && !(await lock)) lock = null;
    holdWhileSeated();
  });
  holdWhileSeated();
}
