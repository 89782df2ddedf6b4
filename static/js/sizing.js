// The bet popup: keeps its slider, presets, typed amount and confirm button in step.
// The limits come from the server, which also judges whatever is sent.

function read(form) {
  const { least, most, step, decimals } = form.dataset;
  return { least: +least, most: +most, step: +step, decimals: +decimals };
}

function format(amount, { decimals }) {
  return (amount / 10 ** decimals).toLocaleString("en-US", { minimumFractionDigits: decimals });
}

function show(form, amount, { typed = false } = {}) {
  const limits = read(form);
  const slider = form.querySelector(".slider");
  const confirm = form.querySelector(".confirm");
  const text = Number.isFinite(amount) ? format(amount, limits) : "";
  if (!typed) form.elements.amount.value = text;
  if (text) slider.value = Math.ceil((amount - limits.least) / limits.step);
  slider.setAttribute("aria-valuetext", text);
  confirm.textContent = `${amount === limits.most ? "All-in" : confirm.dataset.verb} ${text}`;
  form.querySelector(".refusal").textContent = "";
}

export function watchSizing(table) {
  table.addEventListener("input", ({ target }) => {
    const form = target.closest(".sizing");
    if (!form) return;
    const { least, most, step, decimals } = read(form);
    if (target.type === "range") return show(form, Math.min(least + target.value * step, most));
    const typed = target.value.trim().replace(/,(?=\d{3})/g, "");
    show(form, /^\d+\.?\d{0,2}$/.test(typed) ? Math.round(typed * 10 ** decimals) : NaN, { typed: true });
  });

  table.addEventListener("click", ({ target }) => {
    const preset = target.closest("[data-preset]");
    if (preset) show(preset.form, +preset.dataset.preset);
  });

  // On a touch screen, focusing the field would cover the popup with a keyboard.
  table.addEventListener("toggle", ({ target, newState }) => {
    if (newState !== "open" || !target.matches(".sizing") || !matchMedia("(pointer: fine)").matches) return;
    const field = target.querySelector(".amount input");
    (field ?? target.querySelector(".confirm")).focus();
    field?.select();
  }, true);
}
