// Says on each puzzle's card whether this browser has solved or begun it.
import { element } from "./dom.js";
import { clockText } from "./game.js";
import { load } from "./saved.js";

for (const place of document.querySelectorAll("[data-progress]")) {
  const game = load(place.getAttribute("data-progress") ?? "");
  if (game?.solved) place.replaceChildren(element("span", "tag success", `✓ ${clockText(game.seconds)}`));
  else if (game && game.history.length > 1) place.replaceChildren(element("span", "tag info", "Begun"));
}
