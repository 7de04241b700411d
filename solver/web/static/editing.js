// The page with the form.

import { bindAsks, drawAsks, showWorked } from "./asks.js";
import { loadChoices } from "./choices.js";
import { byId } from "./dom.js";
import { bindDownloads } from "./downloads.js";
import { showFaults } from "./faults.js";
import { bindFields, fillFields } from "./fields.js";
import { drawGivens } from "./givens.js";
import { bindOpening, example } from "./opening.js";
import { clearPaper } from "./paper.js";
import { startPreview } from "./preview.js";
import { bindRounding, drawRounding } from "./rounding.js";
import { onChange, replaceState, savedState, state } from "./state.js";
import { showOpenedValues, showSource, showTable } from "./table.js";

const KEYS_WITH_SECTIONS = ["schema", "x", "y", "given", "ask", "rounding"];

const refresh = startPreview(
  () => state,
  (reply) => {
    if (reply.worked) showWorked(reply.worked);
    showTable(reply);
    showFaults(reply.faults);
  },
);

function showKeptKeys() {
  const hasField = (key) => KEYS_WITH_SECTIONS.includes(key) || byId("the_form").elements[`entries.${key}`];
  const kept = Object.keys(state.entries).filter((key) => !hasField(key));
  byId("kept_keys").textContent = kept.length
    ? `Kept from the file, though not shown here: ${kept.join(", ")}.`
    : "";
}

function showNewState() {
  clearPaper();
  showWorked([]);
  fillFields();
  showOpenedValues();
  showKeptKeys();
}

onChange(async (path) => {
  showSource();
  if (!path) showNewState();
  if (["", "entries.model", "entries.notation"].includes(path)) {
    await loadChoices();
    for (const draw of [drawGivens, drawAsks, drawRounding]) draw();
  }
  refresh();
});

for (const bind of [bindFields, bindAsks, bindRounding, bindOpening]) bind();
bindDownloads(() => state);
replaceState(savedState() ?? (await example()));
