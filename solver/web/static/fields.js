// Ties each named control to its path in the state.

import { byId, element } from "./dom.js";
import { read, write } from "./state.js";

const number = (digits) => ({ "#": digits });

const READERS = {
  text: (typed) => typed,
  number: (typed) => number(typed.trim()),
  numbers(typed) {
    // A comma with no space after it may be a decimal comma, which the solver should explain.
    const values = typed
      .trim()
      .split(/\s*;\s*|,\s+|,$/)
      .filter(Boolean)
      .map(number);
    return values.length > 1 ? values : values[0];
  },
};

export const asText = (value) =>
  Array.isArray(value) ? value.map(asText).join("; ") : String(value?.["#"] ?? value ?? "");

export function numberField(label, name, { kind = "number", placeholder } = {}) {
  const input = element("input", { name, placeholder, "data-kind": kind, value: asText(read(name)) });
  return element("label", { class: "field" }, element("span", {}, label), input);
}

export function fillFields() {
  for (const control of byId("the_form").querySelectorAll("[name]")) {
    const text = asText(read(control.name));
    if (control.type === "radio") control.checked = control.value === text;
    else if (control instanceof HTMLSelectElement) select(control, text);
    else control.value = text;
  }
}

/** A file may spell a choice in its own way, or name the default, which the menu leaves unset. */
function select(menu, text) {
  const isDefault = ["", menu.dataset.default].includes(text.toLowerCase());
  if (!isDefault && ![...menu.options].some((option) => option.value === text)) menu.add(new Option(text));
  menu.value = isDefault ? "" : text;
}

export function bindFields() {
  byId("the_form").addEventListener("submit", (event) => event.preventDefault());
  byId("the_form").addEventListener("input", ({ target }) => {
    if (!target.name) return;
    const isUnset = !target.value.trim() && target.name !== "table.text";
    write(target.name, isUnset ? undefined : READERS[target.dataset.kind ?? "text"](target.value));
  });
}
