// What is typed and not yet saved comes back after a reload, or Back. It never leaves the tab.
const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
// English only: it is a selector.
const TYPED = "input:not([type=hidden], [type=file]), textarea, select";

/** A value kept for this page. A fresh visit to the page starts without it. */
export class Draft {
  #key;

  constructor(name) {
    this.#key = `draft:${location.pathname}${location.search}:${name}`;
    if (!isReturn) this.forget();
  }

  read() {
    return stored(() => JSON.parse(sessionStorage.getItem(this.#key)));
  }

  keep(value) {
    stored(() => sessionStorage.setItem(this.#key, JSON.stringify(value)));
  }

  forget() {
    stored(() => sessionStorage.removeItem(this.#key));
  }
}

/** Storage may be full or forbidden, and the page must work all the same. */
function stored(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Fills a form's text fields and lists from its draft, and says whether there was one. */
export function keepTyped(form) {
  const draft = new Draft(form.id);
  const fields = [...form.querySelectorAll(TYPED)];
  const kept = draft.read();
  for (const field of fields) field.value = kept?.[field.name] ?? field.value;
  form.addEventListener("input", () => draft.keep(Object.fromEntries(fields.map(({ name, value }) => [name, value]))));
  return Boolean(kept);
}
