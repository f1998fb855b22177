import { complain, follow, redraw, request, save, saved } from "./case.js";
import { acceptFiles, addPasted, isSending, sent } from "./uploads.js";

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) Promise.resolve(handle(target, event)).catch(complain);
  });
}

const rowsOf = (control) => [...control.closest("[data-side]").querySelectorAll("tbody tr")];
const authorOf = (row) => row.querySelector(".author input");

const sides = [...document.querySelectorAll("[data-side]")];
sides.forEach(acceptFiles);
on("input", "[name]", (control) => save(control));
on("click", "[data-print]", () => print());

on("submit", "form", async (form, event) => {
  event.preventDefault();
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  if (event.submitter?.hasAttribute("formaction")) form.action = event.submitter.formAction;
  // A case is run with all that was dropped, pasted and typed before the click.
  if (form.action.endsWith("/run")) await Promise.all([sent(), ...sides.map(addPasted)]);
  await saved();
  form.submit();
});

on("click", "[data-remove]", async (button) => {
  const side = button.closest("[data-side]");
  await request(`remove/${side.dataset.side}/${button.dataset.remove}`, { method: "POST" });
  await redraw();
  side.querySelector("[data-choose]").focus();
});

on("input", "[data-filter]", (box) => {
  const wanted = box.value.trim().toLowerCase();
  const rows = rowsOf(box);
  for (const row of rows) {
    const words = `${row.querySelector(".file").textContent} ${authorOf(row)?.value ?? ""}`;
    row.hidden = !words.toLowerCase().includes(wanted);
  }
  const shown = rows.filter((row) => !row.hidden).length;
  box.parentElement.querySelector("[data-shown]").textContent = `${wanted ? "These" : "All"} ${shown}:`;
});

on("click", "[data-all]", (button) => {
  const rows = rowsOf(button).filter((row) => !row.hidden);
  const isNaming = button.dataset.all === "name";
  const name = isNaming && prompt(`Who wrote these ${rows.length} texts? Leave it empty to undo your corrections.`);
  if (name === null) return;
  for (const row of rows) {
    const control = isNaming ? authorOf(row) : row.querySelector(".use input");
    if (isNaming) control.value = name || control.dataset.read;
    else control.checked = button.dataset.all === "use";
    save(control);
  }
});

function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  const folded = target?.closest("details.card");
  if (folded) folded.open = true;
  if (target?.matches("input")) target.focus();
}
addEventListener("hashchange", reveal);
reveal();

// A file that misses its box would be opened in place of the app.
addEventListener("dragover", (event) => {
  event.preventDefault();
  event.dataTransfer.dropEffect = "none";
});
addEventListener("beforeunload", (event) => isSending() && event.preventDefault());
// The back button may bring a page back as it was, and the case has moved on since.
addEventListener("pageshow", (event) => event.persisted && location.reload());
follow().catch(complain);
