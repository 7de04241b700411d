// Puts each fault beside its field, or as near to it as the form allows.

import { byId, element } from "./dom.js";
import { control, labelOf } from "./fields.js";

function nearest(field) {
  const keys = field.startsWith("table")
    ? field.split(".")
    : ["entries", ...field.split(".").filter(Boolean)];
  const homes = [...byId("the_form").querySelectorAll("[name], [data-place]")];
  for (let length = keys.length; length; length--) {
    const path = keys.slice(0, length).join(".");
    const home = homes.find((each) => (each.dataset.place ?? each.name) === path);
    if (home) return { home, isExact: length === keys.length };
  }
  return { home: homes.find((each) => each.dataset.place === "entries"), isExact: false };
}

function clearFaults() {
  for (const note of byId("the_form").querySelectorAll(".fault, .idle")) note.remove();
  for (const input of byId("the_form").querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }
}

export function showFaults({ faults, unused = [] }) {
  clearFaults();
  for (const option of unused) {
    const field = control(`entries.${option}`);
    const note = element("p", { class: "idle wide" }, `No ticked part uses “${labelOf(field)}”.`);
    endOfRow(field.closest("label")).after(note);
  }
  faults.forEach(({ field, place, message }, index) => {
    const { home, isExact } = nearest(field);
    const note = element(
      "p",
      { class: "fault wide", id: `fault_${index}` },
      isExact || !place ? message : `${place}: ${message}`,
    );
    const input = home.name ? home : home.closest(".ask")?.querySelector("input");
    home.closest("details")?.setAttribute("open", "");
    input?.setAttribute("aria-invalid", "true");
    input?.setAttribute("aria-describedby", note.id);
    if (home.name) endOfRow(home.closest("label")).after(note);
    else home.append(note);
  });
}

/** A note spans the form, so it goes under the whole row and moves no field sideways. */
function endOfRow(label) {
  const next = label.nextElementSibling;
  return next?.offsetLeft > label.offsetLeft ? next : label;
}
