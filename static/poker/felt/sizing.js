// The bet popup: keeps its slider, presets, typed amount and confirm button in step.
// The limits come from the server, which also judges whatever is sent.
import { disarm, hold, release } from "./misclicks.js";

// A wheel's notch is more than this; a touchpad's many small movements add up to it.
const WHEEL_PIXELS = 40;
const ARROWS = { ArrowUp: 1, ArrowDown: -1 };

function read(form) {
  const { least, most, step, decimals } = form.dataset;
  return { least: +least, most: +most, step: +step, decimals: +decimals };
}

function format(amount, { decimals }) {
  return (amount / 10 ** decimals).toLocaleString("en-US", { minimumFractionDigits: decimals });
}

function typedAmount(form) {
  const typed = form.elements.amount.value.trim().replace(/,(?=\d{3})/g, "");
  return /^\d+\.?\d{0,2}$/.test(typed) ? Math.round(typed * 10 ** read(form).decimals) : NaN;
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
  confirm.toggleAttribute("data-all-in", amount === limits.most);
  form.querySelector(".refusal").textContent = "";
  disarm();
  release(confirm);
}

function showStop(form, stop) {
  const { least, most, step } = read(form);
  show(form, Math.min(least + Math.max(stop, 0) * step, most));
}

/** To the slider's next stop above (1) or below (-1) the amount. */
function nudge(form, direction) {
  const { least, most, step } = read(form);
  const stop = (Math.min(typedAmount(form) || least, most) - least) / step;
  showStop(form, direction > 0 ? Math.floor(stop) + 1 : Math.ceil(stop) - 1);
  if (document.activeElement === form.elements.amount) form.elements.amount.select();
}

/** At one of the presets. The slider takes the focus, so that the next key is not typed. */
export function openSizing(preset) {
  const form = document.querySelector(".sizing");
  if (!form) return;
  if (!form.matches(":popover-open")) document.getElementById("raise").click();
  if (!form.matches(":popover-open")) return;
  form.querySelectorAll("[data-preset]")[preset].click();
  form.querySelector(".slider").focus();
}

export function watchSizing(table) {
  table.addEventListener("input", ({ target }) => {
    const form = target.closest(".sizing");
    if (!form) return;
    if (target.type === "range") showStop(form, +target.value);
    else show(form, typedAmount(form), { typed: true });
  });

  table.addEventListener("click", (event) => {
    const preset = event.target.closest("[data-preset]");
    if (preset) {
      show(preset.form, +preset.dataset.preset);
      // Or Enter would choose the preset again, and not confirm it.
      if (event.detail) preset.form.querySelector(".slider").focus();
    }
    const form = event.target.closest("#raise")?.popoverTargetElement;
    if (!form || form.matches(":popover-open")) return;
    // Opened here and now, so that the very next key finds the field.
    event.preventDefault();
    form.showPopover();
    // The confirm button can open under the pointer.
    if (event.detail) hold(form.querySelector(".confirm"));
    // On a touch screen, focusing the field would cover the popup with a keyboard.
    if (event.detail && !matchMedia("(pointer: fine)").matches) return;
    form.elements.amount.focus();
    form.elements.amount.select();
  });

  table.addEventListener("keydown", (event) => {
    const form = event.target.closest(".sizing");
    if (!form || event.defaultPrevented) return;
    if (event.key in ARROWS) nudge(form, ARROWS[event.key]);
    else if (event.key === "Enter" && event.target.type === "range") form.querySelector(".confirm").click();
    else return;
    event.preventDefault();
  });

  let turned = 0;
  table.addEventListener("wheel", (event) => {
    const form = event.target.closest(".sizing, #raise") && table.querySelector(".sizing:popover-open");
    if (!form || event.ctrlKey) return;
    event.preventDefault();
    turned += event.deltaY;
    if (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL && Math.abs(turned) < WHEEL_PIXELS) return;
    if (turned) nudge(form, -Math.sign(turned));
    turned = 0;
  }, { passive: false });
}
