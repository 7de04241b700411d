// The Copy and Download menus.

import { post } from "./api.js";
import { byId, element } from "./dom.js";
import { view } from "./tabs.js";
import { toast } from "./toast.js";

const KEEP_FILE_MS = 60_000;
let isBusy = false;
let currentState;

async function save(response) {
  const { name } = JSON.parse(response.headers.get("X-Download"));
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  return `Downloaded ${name}.`;
}

async function copy(response) {
  await navigator.clipboard.writeText(await response.text());
  return "Copied.";
}

async function deliver(request, handOver) {
  if (isBusy) return toast("The last file is still being made.", { stays: true });
  isBusy = true;
  toast("Preparing…", { stays: true });
  try {
    const response = await post("download", { ...(await currentState()), ...request, view });
    const { warnings } = JSON.parse(response.headers.get("X-Download"));
    toast([await handOver(response), ...warnings].join("\n"), { stays: warnings.length > 0 });
  } catch (error) {
    toast(error.message, { stays: true });
  } finally {
    isBusy = false;
  }
}

function bindMenu(menu) {
  const close = () => {
    if (menu.open && menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  };
  // While capturing, so that a dialog opened from the menu later hands the focus back to its summary.
  document.addEventListener(
    "click",
    ({ target }) => menu.querySelector("summary").contains(target) || close(),
    true,
  );
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  menu.addEventListener(
    "focusout",
    ({ relatedTarget }) => relatedTarget && !menu.contains(relatedTarget) && close(),
  );
}

export function bindDownloads(stateToSend) {
  currentState = stateToSend;
  document.querySelectorAll(".menu").forEach(bindMenu);
  for (const button of document.querySelectorAll("[data-copy], [data-download]")) {
    const { copy: copied, download } = button.dataset;
    button.addEventListener("click", () => deliver({ to: copied ?? download }, copied ? copy : save));
  }
  byId("choose_variants").addEventListener("click", () => byId("variants_dialog").showModal());
  byId("variants_dialog").addEventListener("submit", ({ target, submitter }) => {
    const variants = Object.fromEntries(new FormData(target));
    if (submitter.value === "make") deliver({ to: "variants", variants }, save);
  });
}
