// A passing message at the foot of the page.

import { byId } from "./dom.js";

const SHOWN_MS = 5000;
let timer;

/** A message with something to read or to do stays until it is dismissed. */
export function toast(message, { stays = false, action } = {}) {
  clearTimeout(timer);
  byId("the_toast").querySelector("p").textContent = message;
  byId("toast_close").hidden = !message;
  Object.assign(byId("toast_action"), {
    hidden: !action,
    textContent: action?.label ?? "",
    onclick: action?.run,
  });
  if (message && !stays && !action) timer = setTimeout(() => toast(""), SHOWN_MS);
}

export function withdrawAction() {
  if (!byId("toast_action").hidden) toast("");
}

byId("toast_close").addEventListener("click", () => toast(""));
