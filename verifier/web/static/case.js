// Talking to the server about the case on this page. It holds all the state, and draws all the HTML.

const address = document.body.dataset.case;
const UNREACHABLE = "The app is not running any more. Start it again, and open the address that it prints.";

export function complain(error) {
  document.getElementById("trouble").textContent = error?.message ?? "";
}

export async function request(path, options) {
  const response = await fetch(address + path, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error(UNREACHABLE);
  });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response;
}

let drawings = 0;
const drawn = new WeakMap();
for (const part of document.querySelectorAll("[data-part]")) drawn.set(part, part.innerHTML);

// Replaces the parts of the page that have changed. A list changes only with its version, so that
// nothing is taken from under the hands of someone who is typing in it.
export async function redraw() {
  const own = ++drawings;
  const html = await (await request(location.search)).text();
  if (own !== drawings) return;
  const focused = document.activeElement.id;
  for (const fresh of new DOMParser().parseFromString(html, "text/html").querySelectorAll("[data-part]")) {
    const part = document.getElementById(fresh.id);
    if (fresh.dataset.part ? fresh.dataset.part === part.dataset.part : fresh.innerHTML === drawn.get(part)) continue;
    drawn.set(part, fresh.innerHTML);
    part.dataset.part = fresh.dataset.part;
    part.replaceChildren(...fresh.childNodes);
  }
  if (document.activeElement === document.body) document.getElementById(focused)?.focus();
  follow().catch(complain);
}

let isFollowing = false;

// Moves the progress bar, if there is one, until the work has ended.
export async function follow() {
  if (isFollowing || !document.querySelector("[data-progress]")) return;
  isFollowing = true;
  try {
    for (let step; (step = await (await request("progress")).json()); ) showStep(step);
  } finally {
    isFollowing = false;
  }
  if (document.querySelector("[data-then-reload]")) location.replace(`${address}answer`);
  else await redraw();
}

function showStep({ stage, done, total, seconds }) {
  const bar = document.querySelector("[data-progress] progress");
  if (!bar) return;
  if (total > 1) bar.value = done / total;
  else bar.removeAttribute("value");
  const label = document.getElementById("stage");
  if (label.textContent !== stage) label.textContent = stage;
  const share = total > 1 ? `${Math.floor((100 * done) / total)}% · ` : "";
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  document.getElementById("count").textContent = share + clock;
}

// Requests that outlive their page are limited to 64 kB.
const KEPT_ALIVE = 15_000;
const REDRAW_MILLISECONDS = 150;
let unsaved = {};
let saving = Promise.resolve();
let timer;

// Sends a control's value. Edits go in order, and those that have had to wait go together.
export function save(control) {
  unsaved[control.name] = control.type === "checkbox" && !control.checked ? "" : control.value;
  saving = saving.then(async () => {
    if (!Object.keys(unsaved).length) return;
    const body = JSON.stringify(unsaved);
    unsaved = {};
    await request("edit", { method: "POST", body, keepalive: body.length < KEPT_ALIVE });
    complain(null);
    clearTimeout(timer);
    timer = setTimeout(() => redraw().catch(complain), REDRAW_MILLISECONDS);
  }).catch(complain);
  return saving;
}

export const saved = () => saving;
