// Tells the site this browser's time zone, in which it then gives every time.
const KEPT_SECONDS = 365 * 24 * 3600;
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const isTold = () => document.cookie.split("; ").includes(`time_zone=${zone}`);

if (zone && !isTold()) {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `time_zone=${zone}; Path=/; Max-Age=${KEPT_SECONDS}; SameSite=Lax${secure}`;
  // Only the first page can be in another zone. It is drawn again if it shows any time.
  const drawnIn = document.querySelector("[data-zone]")?.dataset.zone;
  if (drawnIn && drawnIn !== zone && isTold()) location.reload();
}
