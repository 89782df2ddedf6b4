// A television's clock fills the screen, and keeps it from sleeping.
const button = document.getElementById("full-screen");
// An iPhone has no full screen, and no page without HTTPS has a wake lock.
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => document.documentElement.requestFullscreen());

const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
