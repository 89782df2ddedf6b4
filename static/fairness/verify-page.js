import { keepTyped } from "../site/drafts.js";

for (const form of document.querySelectorAll("#whole, #fields")) keepTyped(form);
