// The pasted data, and the choices that only some tables need.

import { byId } from "./dom.js";
import { asText } from "./fields.js";
import { asList, read, state } from "./state.js";

const control = (name) => byId("the_form").elements[name];

export function showSource() {
  byId("data_fields").hidden = state.source === "givens";
  byId("given_fields").hidden = state.source === "data";
}

/** An opened file's values stay as they are until this text is edited. */
export function showOpenedValues() {
  if (state.table.text !== undefined) return;
  const [xs, ys] = ["x", "y"].map((name) => asList(read(`entries.${name}.values`)));
  const rows = (xs.length > ys.length ? xs : ys).map((_, row) => `${asText(xs[row])}\t${asText(ys[row])}`);
  control("table.text").value = rows.join("\n");
}

export function showTable({ columns = [], variables, faults }) {
  byId("column_fields").hidden = columns.length < 2;
  for (const name of ["x", "y"]) {
    offerColumns(control(`table.${name}`), columns);
    for (const word of variables ? ["name", "unit"] : []) {
      const input = control(`entries.${name}.${word}`);
      input.placeholder = input.value ? "" : variables[name][word];
    }
  }
  const isInDoubt = faults.some(
    ({ field, message }) => field === "table.text" && message.includes("decimal"),
  );
  byId("decimal_field").hidden = !isInDoubt && !state.table.decimal;
}

function offerColumns(menu, columns) {
  const offered = [...menu.options].slice(1).map((option) => [option.value, option.text]);
  if (String(offered) !== String(columns)) {
    menu.replaceChildren(menu.options[0], ...columns.map(([choice, title]) => new Option(title, choice)));
  }
  menu.selectedIndex = 1 + columns.findIndex(([choice]) => choice === read(menu.name));
}
