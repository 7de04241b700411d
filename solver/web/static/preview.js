// Keeps the preview up with the problem: the text at once, and the figures when typing pauses.

import { post } from "./api.js";
import { byId } from "./dom.js";
import { clearPaper, showReply } from "./paper.js";
import { bindTabs, view } from "./tabs.js";

const TEXT_DELAY_MS = 120;
const FIGURES_DELAY_MS = 350;

/** Returns the call that asks for a fresh preview. */
export function startPreview(currentState, onReply = () => {}) {
  let latest = 0;
  let timer;
  let shownView;
  // One request of each kind at a time, so that fast typing cannot pile up work.
  const queues = { text: Promise.resolve(), figures: Promise.resolve() };

  function schedule(kind, turn, delay) {
    clearTimeout(timer);
    timer = setTimeout(() => (queues[kind] = queues[kind].then(() => load(kind, turn))), delay);
  }

  async function load(kind, turn) {
    if (turn !== latest) return;
    const reply = await post("preview", {
      ...currentState(),
      opened: undefined,
      view,
      figures: kind === "figures",
    })
      .then((response) => response.json())
      .catch(({ message }) => ({ faults: [{ field: "", message }] }));
    if (turn !== latest) return;
    const figuresFollow = kind === "text" && view === "solution" && Boolean(reply.html);
    // The last good solution must not pass for the question or the key.
    if (view !== shownView) clearPaper();
    shownView = view;
    showReply(reply, { figuresFollow });
    onReply(reply);
    if (figuresFollow) schedule("figures", turn, FIGURES_DELAY_MS);
    else byId("the_paper").removeAttribute("aria-busy");
  }

  function refresh(delay = TEXT_DELAY_MS) {
    byId("the_paper").setAttribute("aria-busy", "true");
    schedule("text", ++latest, delay);
  }

  bindTabs(() => refresh(0));
  return refresh;
}
