// In a home game a dialog lies over the felt alone, and blocks nothing: the host is playing too.
const dialog = document.getElementById("dialog");

export const openDialog = (url) => htmx.ajax("GET", url, { target: "#dialog" });

/** An order's answer is a whole new panel. What was typed in its other forms is put back. */
function keepTypedWork() {
  let typed = [];
  dialog.addEventListener("submit", ({ target }) => {
    typed = [...dialog.querySelectorAll("#host-panel input[hx-morph-skip]")].filter(({ form }) => form !== target);
  }, true);
  return () => {
    for (const { id, value } of typed.splice(0)) {
      const field = document.getElementById(id);
      if (!field) continue;
      field.value = value;
      field.setAttribute("hx-morph-skip", "");
      for (const fold of dialog.querySelectorAll("details")) fold.open ||= fold.contains(field);
    }
  };
}

/** htmx sends orders one after another. A repeat of one that is waiting is dropped, and no answer wipes an earlier one's refusal. */
function watchOrders() {
  const waiting = new Map();
  let refusal = "";
  dialog.addEventListener("htmx:config:request", (event) => {
    const { ctx } = event.detail;
    if (!event.target.matches("#host-panel form")) return;
    const fields = [...ctx.request.body].filter(([name]) => name !== "csrfmiddlewaretoken");
    const order = JSON.stringify([ctx.request.action, fields]);
    if ([...waiting.values()].includes(order)) event.preventDefault();
    else waiting.set(ctx, order);
  });
  // By then, an earlier answer may have taken the form off the page.
  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (!waiting.delete(ctx)) return;
    const line = document.getElementById("order-refusal");
    if (line && refusal && !line.textContent.includes(refusal)) {
      line.textContent = `${refusal} ${line.textContent}`.trim();
      if (!dialog.open) dialog.show();
    }
    refusal = waiting.size ? (line?.textContent ?? refusal) : "";
  });
}

export function watchDialogs() {
  watchOrders();
  const putBack = keepTypedWork();
  // This comes before the site's own listener, which would open it as a modal.
  document.addEventListener("htmx:after:settle", (event) => {
    if (!dialog.contains(event.target)) return;
    event.stopPropagation();
    if (event.target !== dialog) return;
    document.querySelector(":popover-open")?.hidePopover();
    if (dialog.querySelector("[data-done]")) return dialog.close();
    putBack();
    if (!dialog.open) dialog.show();
    dialog.scrollTop = 0;
    dialog.querySelector(".refusal:not(:empty)")?.scrollIntoView({ block: "center" });
  }, true);

  document.addEventListener("click", ({ target, detail }) => {
    if (detail < 2 && target.isConnected && !target.closest("#dialog, .notices")) dialog.close();
  }, true);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
  // What is being typed is kept when the feed draws the panel anew.
  dialog.addEventListener("input", ({ target }) => target.setAttribute("hx-morph-skip", ""));
  dialog.addEventListener("toggle", ({ target }) => target.matches(".grave[open]") && target.scrollIntoView({ block: "nearest" }), true);
}
