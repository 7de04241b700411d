// Fills the form from a file or the example, or clears it. Each can be undone.

import { call } from "./api.js";
import { byId } from "./dom.js";
import { withTies } from "./labels.js";
import { blank, goBack, hasEarlier, onChange, replaceState, state } from "./state.js";
import { toast, withdrawAction } from "./toast.js";

let workbook;
/** Counts what was asked to replace the form, so that a slow file cannot replace a later choice. */
let latest = 0;

export async function example() {
  const stated = await (await fetch("/static/example.json")).json();
  return { ...withTies(stated), example: stated.data, holdsNoWork: true };
}

function replace(next, message) {
  replaceState(next);
  toast(message, { action: { label: "Undo", run: goBack } });
}

function offerSheets(file, sheets = [], chosen = "") {
  workbook = file;
  byId("sheet_field").hidden = sheets.length < 2;
  const prompt = chosen ? [] : [new Option("Choose…", "")];
  byId("sheet_choice").replaceChildren(...prompt, ...sheets.map((name) => new Option(name, name)));
  byId("sheet_choice").value = chosen;
}

async function open(file, sheet = "") {
  const turn = ++latest;
  try {
    const reply = await (await call(`open?${new URLSearchParams({ name: file.name, sheet })}`, file)).json();
    if (turn !== latest) return;
    const { holdsNoWork, ...work } = structuredClone(state);
    const source = state.source === "givens" ? "data" : state.source;
    const next = reply.state ? withTies(reply.state) : { ...work, source, table: reply.table };
    replace(next, reply.message ?? `Opened ${file.name}.`);
    offerSheets(file, reply.sheets, reply.sheet);
    if (reply.message) byId("sheet_choice").focus();
  } catch (error) {
    toast(error.message, { stays: true });
  }
}

function bindDropping() {
  const holdsFile = (event) => event.dataTransfer.types.includes("Files");
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!holdsFile(event)) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files[0]);
    });
  }
}

export function bindOpening() {
  const picker = byId("file_picker");
  byId("open_file").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files.length) open(picker.files[0]);
    picker.value = "";
  });
  byId("sheet_choice").addEventListener("change", ({ target }) => open(workbook, target.value));
  byId("show_example").addEventListener("click", async () => {
    const turn = ++latest;
    const next = await example();
    if (turn === latest) replace(next, "This is the example.");
  });
  byId("start_afresh").addEventListener("click", () =>
    replace({ ...blank(), holdsNoWork: true }, "The form is cleared."),
  );
  byId("go_back").addEventListener("click", goBack);
  bindDropping();
  onChange((path) => {
    if (!path) {
      latest++;
      offerSheets();
    }
    if (path !== "labels") withdrawAction();
    byId("go_back").disabled = !hasEarlier();
  });
}
