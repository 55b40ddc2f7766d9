// The tab strip. The Design tab exists only on narrow screens, where the editor is not alongside.

import { readSetting, writeSettings } from "./address.js";
import { $ } from "./dom.js";

const all = [...document.querySelectorAll("[role=tab]")];
const visible = () => all.filter((tab) => tab.offsetParent);
const nameOf = (tab) => tab.getAttribute("aria-controls");

export const openTab = () => document.body.dataset.tab;

export function setUpTabs(onOpen) {
  function select(name) {
    const chosen = visible().find((tab) => nameOf(tab) === name) ?? visible()[0];
    document.body.dataset.tab = nameOf(chosen);
    for (const tab of all) {
      tab.ariaSelected = tab === chosen;
      tab.tabIndex = tab === chosen ? 0 : -1;
      $(`#${nameOf(tab)}`).classList.toggle("open", tab === chosen);
    }
    onOpen();
  }
  for (const tab of all) {
    tab.onclick = () => {
      select(nameOf(tab));
      writeSettings({ tab: nameOf(tab) });
      $("#results").scrollTo(0, 0);
    };
    tab.onkeydown = (event) => {
      const [tabs, place] = [visible(), visible().indexOf(tab)];
      const to = { ArrowLeft: place - 1, ArrowRight: (place + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (to === undefined || event.altKey) return;
      event.preventDefault();
      tabs.at(to).focus();
      tabs.at(to).click();
    };
  }
  addEventListener("resize", () => $("#tab-editor").offsetParent || openTab() !== "editor" || select());
  select(readSetting("tab"));
  return select;
}
