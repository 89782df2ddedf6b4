// Says at once that a file is too large, where the site could say so only after it had been sent.
import { gettext } from "../../site/words.js";

const form = document.getElementById("upload");

form.addEventListener("submit", (event) => {
  const { size } = form.elements.file.files[0] ?? new Blob([form.elements.text.value]);
  if (size <= +form.dataset.mostBytes) return;
  event.preventDefault();
  document.getElementById("upload-refusal").textContent = gettext("That is more than 1 MB. Split it, and send each part.");
});
