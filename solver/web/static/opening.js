// Fills the form from a file or the example, or clears it. Each can be undone.

import { call } from "./api.js";
import { byId } from "./dom.js";
import { blank, onChange, replaceState, state } from "./state.js";
import { toast, withdrawAction } from "./toast.js";

const WORKBOOK = /\.(xls[xb]?|ods)$/i;
let workbook;

export const example = async () => (await fetch("/static/example.json")).json();

function replace(next, message) {
  const before = state;
  replaceState(next);
  toast(message, { action: { label: "Undo", run: () => replaceState(before) } });
}

function offerSheetsOf(file) {
  workbook = file && WORKBOOK.test(file.name) ? file : undefined;
  byId("sheet_field").hidden = !workbook;
  byId("sheet_choice").value = "";
}

async function open(file, sheet = "") {
  if (!sheet) offerSheetsOf(file);
  try {
    const reply = await (await call(`open?${new URLSearchParams({ name: file.name, sheet })}`, file)).json();
    const source = state.source === "givens" ? "data" : state.source;
    replace(
      reply.state ?? { ...structuredClone(state), source, table: { text: reply.text } },
      `Opened ${file.name}.`,
    );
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
  picker.addEventListener("change", async () => {
    if (picker.files.length) await open(picker.files[0]);
    picker.value = "";
  });
  byId("sheet_choice").addEventListener("change", ({ target }) => open(workbook, target.value));
  byId("show_example").addEventListener("click", async () => {
    offerSheetsOf();
    replace(await example(), "This is the example.");
  });
  byId("start_afresh").addEventListener("click", () => {
    offerSheetsOf();
    replace(blank(), "The form is cleared.");
  });
  bindDropping();
  // After a further edit, Undo would throw that edit away.
  onChange(withdrawAction);
}
