// Getting files from a drop, a chooser or the paste box to the server.

import { complain, redraw, request, save } from "./case.js";

const AT_ONCE = 4;
const TOO_LARGE = 413;
let sending = Promise.resolve();
let batches = 0;

export const sent = () => sending;
export const isSending = () => batches > 0;

// `found` gives pairs of a name, with its folders, and a file. The promise says whether all arrived.
function send(side, found) {
  batches++;
  sending = sending.then(() => sendAll(side, found)).catch(complain).finally(() => batches--);
  return sending;
}

async function sendAll(side, found) {
  const [panel, refused] = ["sending", "refused"].map((name) => side.querySelector(`[data-${name}]`));
  const refuse = (textContent) => {
    refused.append(Object.assign(document.createElement("li"), { textContent }));
    refused.hidden = false;
  };
  refused.replaceChildren();
  refused.hidden = true;
  const files = await found(refuse);
  const { mostFiles, mostBytes, limits } = document.querySelector("[data-limits]").dataset;
  if (!files.length) return refuse("There is no file in that.");
  if (files.length > mostFiles || files.reduce((sum, [, file]) => sum + file.size, 0) > mostBytes) {
    return refuse(`Nothing was added: a case holds up to ${limits}.`);
  }

  const stop = new AbortController();
  let done = 0;
  const show = () => {
    panel.querySelector("p").textContent = `Adding file ${Math.min(done + 1, files.length)} of ${files.length}`;
    panel.querySelector("progress").value = done / files.length;
  };
  const waiting = files.values();
  const work = async () => {
    for (const [name, body] of waiting) {
      if (stop.signal.aborted) return;
      const path = `files/${side.dataset.side}?name=${encodeURIComponent(name.toWellFormed?.() ?? name)}`;
      await request(path, { method: "PUT", body, signal: stop.signal }).then(() => done++, (error) => {
        if (!stop.signal.aborted) refuse(error.status ? error.message : `${name} could not be opened.`);
        if (error.status === TOO_LARGE) stop.abort();
      });
      show();
    }
  };
  panel.querySelector("[data-stop]").onclick = () => stop.abort();
  show();
  panel.hidden = false;
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  panel.hidden = true;
  if (stop.signal.aborted) refuse(`Only ${done} of the ${files.length} files were added.`);
  await redraw();
  return done === files.length;
}

async function filesIn(entry, refuse) {
  const result = (call) => new Promise(call);
  try {
    if (entry.isFile) return [[entry.fullPath.slice(1), await result(entry.file.bind(entry))]];
    const reader = entry.createReader();
    const files = [];
    // A folder is listed a hundred entries at a time.
    for (let batch; (batch = await result(reader.readEntries.bind(reader))).length; ) {
      for (const each of batch) files.push(...(await filesIn(each, refuse)));
    }
    return files;
  } catch {
    refuse(`${entry.fullPath.slice(1)} could not be opened.`);
    return [];
  }
}

function drop(side, transfer) {
  // The browser empties the transfer as soon as the event is over.
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const text = transfer.getData("text/plain");
  if (!dropped.length && text) return sendText(side, text);
  send(side, async (refuse) => {
    const each = dropped.map(([entry, file]) => (entry ? filesIn(entry, refuse) : [[file.name, file]]));
    return (await Promise.all(each)).flat();
  });
}

const sendText = (side, text) => send(side, () => [["Pasted text.txt", new Blob([text])]]);

function showPasteBox(side, isShown) {
  const button = side.querySelector("[data-paste]");
  side.querySelector(".paste").hidden = !isShown;
  button.ariaExpanded = isShown;
  (isShown ? side.querySelector("textarea") : button).focus();
}

export async function addPasted(side) {
  const draft = side.querySelector("textarea");
  if (!draft.value.trim() || !(await sendText(side, draft.value))) return;
  draft.value = "";
  save(draft);
  showPasteBox(side, false);
}

export function acceptFiles(side) {
  const draft = side.querySelector("textarea");
  for (const input of side.querySelectorAll("[data-input]")) {
    side.querySelector(`[data-choose=${input.dataset.input}]`).onclick = () => input.click();
    input.onchange = () => {
      const files = [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
      input.value = "";
      send(side, () => files);
    };
  }
  side.querySelector("[data-paste]").onclick = () => showPasteBox(side, Boolean(draft.value) || !draft.offsetParent);
  side.querySelector("[data-add]").onclick = () => (draft.value.trim() ? addPasted(side) : draft.focus());
  side.ondragover = (event) => {
    event.preventDefault();
    event.stopPropagation();
    side.classList.add("over");
  };
  side.ondragleave = () => side.classList.remove("over");
  side.ondrop = (event) => {
    side.classList.remove("over");
    if (event.target.matches("textarea, input") && !event.dataTransfer.files.length) return;
    event.preventDefault();
    side.open = true;
    drop(side, event.dataTransfer);
  };
}
