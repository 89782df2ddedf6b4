// Shows what a preset stands for in the fields below it, and lets go of it when one is changed.
function fill(form, fields) {
  for (const [name, value] of Object.entries(fields)) {
    const boxes = form.querySelectorAll(`[type=checkbox][name=${name}]`);
    for (const box of boxes) box.checked = value.split(",").includes(box.value);
    if (!boxes.length) form.elements[name].value = value;
  }
}

document.addEventListener("input", ({ target }) => {
  const preset = target.form?.querySelector("[data-presets]");
  if (!preset) return;
  if (target.closest(".game-fields")) preset.value = "";
  if (target !== preset) return;
  if (preset.value) fill(preset.form, JSON.parse(preset.dataset.presets)[preset.value]);
  else preset.form.querySelector(".game-fields").open = true;
});
