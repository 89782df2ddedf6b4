// The recap's page: it draws the picture, and offers it to the share sheet and as a download.
import { draw } from "./recap_picture.js";

const recap = JSON.parse(document.getElementById("recap-words").textContent);
const canvas = document.getElementById("picture");
const share = document.getElementById("share-picture");
const download = document.getElementById("download-picture");

draw(canvas, recap);
canvas.hidden = false;
// The file is made beforehand, since a browser opens its share sheet only straight after a press.
canvas.toBlob((blob) => {
  const files = [new File([blob], download.download, { type: blob.type })];
  download.href = URL.createObjectURL(blob);
  download.hidden = false;
  share.hidden = !navigator.canShare?.({ files });
  download.classList.toggle("primary", share.hidden);
  // Closing the share sheet rejects, and is no fault.
  share.addEventListener("click", () => navigator.share?.({ files }).catch(() => {}));
});
