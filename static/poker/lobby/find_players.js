// Gets out of the way when another player comes, and says so in the title of a tab that is out of view.
import "../home_games/sharing.js";

const title = document.title;

document.getElementById("main").addEventListener("snapshot", () => {
  if (!document.getElementById("find-players")) document.querySelector("dialog:has(.find-players)")?.close();
});

document.addEventListener("notices", ({ detail }) => {
  const news = detail.find(({ kind }) => kind === "player_sat_down");
  if (!news || !document.hidden || document.body.matches(".at-table")) return;
  document.title = news.message;
  document.addEventListener("visibilitychange", () => (document.title = title), { once: true });
});
