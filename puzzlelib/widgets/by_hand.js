// Autocomplete, the builders and the game. The same code runs in JupyterLab and in a page on disk.
// A puzzle comes from by_hand.py with its rules already turned into data.

import { make } from "./front/page.js";
import { unpack } from "./front/words.js";
import { builder } from "./front/builder.js";
import { square } from "./front/square.js";
import { chain } from "./front/chain.js";
import { trieDrawing } from "./front/trie.js";
import { autocomplete } from "./front/autocomplete.js";

const VIEWS = {
  autocomplete,
  square: (...given) => builder(...given, square),
  chain: (...given) => builder(...given, chain),
};

export default {
  render({ model, el }) {
    el.dataset.lmSuppressShortcuts = true; // keys pressed here are not the notebook's commands
    el.classList.add("by-hand");
    let view = null;

    async function pose() {
      const posed = model.get("puzzle");
      const puzzle = posed.packed && (await unpack(posed));
      if (posed !== model.get("puzzle")) return; // a newer one came meanwhile
      if (!puzzle) return el.replaceChildren();
      view = VIEWS[posed.kind](puzzle, model, view); // what was typed in the last one stays
      const footer = make("div", { innerHTML: model.get("footer") ?? "" });
      el.replaceChildren(view.element, footer);
      view.show();
    }

    model.on("change:puzzle", pose);
    model.on("change:played", () => view?.show());
    model.on("change:remark", () => view?.show());
    pose();
  },
};
