// The tabs for question, solution and key.

import { byId } from "./dom.js";

const tabs = [...document.querySelectorAll("[role=tab]")];

export let view;

function choose(chosen) {
  view = chosen.dataset.view;
  history.replaceState({ view }, "");
  byId("the_paper").setAttribute("aria-labelledby", chosen.id);
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
  }
}

export function bindTabs(onChoice) {
  choose(byId(`tab_${history.state?.view ?? "solution"}`));
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => {
      choose(tab);
      onChoice();
    });
    tab.addEventListener("keydown", (event) => {
      const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[
        event.key
      ];
      if (next === undefined) return;
      event.preventDefault();
      tabs.at(next).focus();
      tabs.at(next).click();
    });
  });
}
