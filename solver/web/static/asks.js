// The ticks for what is asked. With no asks in the problem, they show what the standard analysis worked.

import { choices, quantity, quantityAdder } from "./choices.js";
import { byId, element, redraw } from "./dom.js";
import { asText, numberField } from "./fields.js";
import { state, write } from "./state.js";

const OPTION_LABELS = {
  at: "At x =",
  at_y: "At y =",
  null: "Value under H₀",
  observed: "Observed y",
  change: "Change in x",
  without: "Without points",
};
const LIST_OPTIONS = ["at", "without"];
let worked = [];

const asks = () => state.entries.ask ?? worked.map((find) => ({ find }));
const sharedField = (option) => byId("the_form").elements[`entries.${option}`];

export function showWorked(finds) {
  if (String(finds) === String(worked)) return;
  worked = finds;
  if (!state.entries.ask) drawAsks();
}

function setAsks(list) {
  write("entries.ask", list.length ? list : undefined);
  drawAsks();
}

/** A new ask goes after the last one that the menu lists before it. */
function addAsk(find) {
  const rank = (name) => choices.topics.findIndex((topic) => topic.name === name);
  const previous = asks().findLastIndex((ask) => rank(find) < 0 || rank(ask.find) < rank(find));
  setAsks(asks().toSpliced(previous + 1, 0, { find }));
}

function optionField(option, index) {
  const name = `entries.ask.${index}.${option}`;
  const label = OPTION_LABELS[option] ?? option.replaceAll("_", " ");
  const placeholder = asText(state.entries[option] ?? choices.neutral[option]);
  return numberField(label, name, {
    kind: LIST_OPTIONS.includes(option) ? "numbers" : "number",
    placeholder,
  });
}

/** An option that the form sets for every ask appears here only where this ask has its own. */
function askDetails(topic, ask, index) {
  const own = Object.keys(ask).filter(sharedField);
  const options = new Set([...own, ...topic.options.filter((option) => !sharedField(option))]);
  const fields = [...options].map((option) => optionField(option, index));
  return element("div", { class: "fields options", "data-place": `entries.ask.${index}` }, fields);
}

function topicRow(topic) {
  const mine = asks().flatMap((ask, index) => (ask.find === topic.name ? [[ask, index]] : []));
  const onchange = ({ target }) =>
    target.checked ? addAsk(topic.name) : setAsks(asks().filter((ask) => ask.find !== topic.name));
  const box = element("input", {
    type: "checkbox",
    id: `ask_${topic.name}`,
    checked: mine.length > 0,
    onchange,
  });
  const details = state.entries.ask ? mine.map(([ask, index]) => askDetails(topic, ask, index)) : [];
  const tick = element("label", { class: "tick", title: topic.finds }, box, topic.title);
  return element("div", { class: "ask", role: "group", "aria-label": topic.title }, tick, details);
}

export function drawAsks() {
  const finds = [...new Set(asks().map((ask) => ask.find))];
  const singles = finds
    .filter((find) => !choices.topics.some((topic) => topic.name === find))
    .map((name) => ({ name, title: asText(quantity(name).term), options: [] }));
  const further = [...choices.topics.filter((topic) => !topic.isUsual), ...singles];
  byId("standard_analysis").checked = !state.entries.ask;
  redraw(byId("usual_asks"), choices.topics.filter((topic) => topic.isUsual).map(topicRow));
  redraw(byId("further_asks"), [
    ...further.map(topicRow),
    quantityAdder("another_ask", "A single quantity", finds, addAsk),
  ]);
  if (further.some((topic) => finds.includes(topic.name))) byId("more_topics").open = true;
}

export function bindAsks() {
  byId("standard_analysis").addEventListener("change", ({ target }) => {
    const chosen = asks().length ? asks() : [{ find: choices.topics[0].name }];
    setAsks(target.checked ? [] : chosen);
  });
}
