// The step player. The same code runs in JupyterLab and, with no kernel, in a handout.
// A film's picture is one SVG that holds every shape; a step only changes which are hidden.
// Each part may be missing: the picture, the code, and a watched run's variables and calls.

import { make } from "./front/page.js";

const PAGE = `
<div class="step-player" role="group" aria-label="Step player">
  <p class="title"></p>
  <div class="controls">
    <button name="play"></button>
    <button name="back">Back</button>
    <button name="forward">Forward</button>
    <button name="stop"></button>
    <input type="range" min="0" value="0" aria-label="Step">
    <select aria-label="Speed">
      <option value="1400">slow</option><option value="600" selected>steady</option>
      <option value="60">fast</option>
    </select>
    <button name="strip" aria-pressed="false">Filmstrip</button>
  </div>
  <p class="sentence" aria-live="polite"></p>
  <p class="counts"></p>
  <div class="panels">
    <div class="program">
      <details><summary>The code <code class="now"></code></summary><div class="listing"></div></details>
      <dl class="variables" aria-label="Variables"></dl>
    </div>
    <div class="puzzle"><div class="stage"></div><div class="calls" aria-label="Calls"></div></div>
  </div>
  <div class="strip"></div>
</div>`;

const BESIDE = 420; // the room that the code needs, to go beside the picture
const DEEPEST = 12; // calls that are indented
const WAYS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity };

const add = (parent, tag, className = "", text = "") => parent.appendChild(make(tag, { className, textContent: text }));

// Scrolls only the panel: scrollIntoView would move the notebook too.
function keepInView(panel, row) {
  if (!row) return;
  const spare = Math.min(2 * row.offsetHeight, (panel.clientHeight - row.offsetHeight) / 2);
  const lowest = row.offsetTop + row.offsetHeight + spare - panel.clientHeight;
  panel.scrollTop = Math.max(lowest, Math.min(panel.scrollTop, row.offsetTop - spare));
}

// Each of these four fills an element, and returns a function that turns it to any frame.

function picture(film, parent) {
  if (!film.svg) return () => {};
  const root = parent.attachShadow({ mode: "open" }); // keeps the ids of two pictures apart
  root.innerHTML = film.svg;
  const svg = root.firstElementChild;
  svg.setAttribute("part", "picture");
  svg.setAttribute("role", "img");
  const parts = [...svg.querySelectorAll("[id^=shape]")].map((g) => [parseInt(g.id.slice(5)), g]);
  return (index) => {
    const shown = [];
    for (const frame of film.frames.slice(0, index + 1)) {
      for (const shape of frame.flip) shown[shape] = !shown[shape];
    }
    for (const [shape, part] of parts) part.style.display = shown[shape] ? "" : "none";
    svg.setAttribute("aria-label", film.texts[film.frames[index].say].replace(/<.*?>/g, ""));
  };
}

function listing(film, panel, lines, coloured) {
  const rows = lines.map((line) => add(panel, "div", "", line));
  coloured?.forEach((html, n) => rows[n] && (rows[n].innerHTML = html));
  return (index) => {
    const { line } = film.frames[index];
    rows.forEach((row, n) => row.classList.toggle("lit", n === line));
    keepInView(panel, rows[line]);
  };
}

function variables(film, panel) {
  return (index) => {
    panel.replaceChildren();
    for (const [name, value, changed, shared] of film.frames[index].values ?? []) {
      add(panel, "dt", "", film.texts[name]);
      const row = add(panel, "dd");
      add(row, "span", changed ? "changed" : "", film.texts[value]);
      if (shared) add(row, "small", "", ` linked to ${shared}`);
    }
    keepInView(panel, panel.querySelector(".changed"));
  };
}

function calls(film, panel, jump) {
  const depths = [];
  const rows = (film.calls ?? []).map(([label, caller, start, , outcome], n) => {
    depths[n] = caller === null ? 0 : depths[caller] + 1;
    const row = add(panel, "div");
    row.style.setProperty("--depth", Math.min(depths[n], DEEPEST));
    row.title = [label, outcome].filter(Boolean).join(" → ");
    add(row, "span", "", label);
    add(row, "b", "", outcome && ` → ${outcome}`);
    row.onclick = () => jump(start);
    return row;
  });
  return (index) => {
    rows.forEach((row, n) => {
      const [, , start, end] = film.calls[n];
      row.className = index < start ? "to-come" : end !== null && index >= end ? "done" : "waiting";
    });
    const current = rows[film.frames[index].call];
    current?.classList.add("lit");
    keepInView(panel, current);
  };
}

function filmstrip(film, strip, lines) {
  for (const index of film.strip) {
    const frame = film.frames[index];
    const figure = add(strip, "figure");
    picture(film, add(figure, "div", "frame"))(index);
    add(figure, "figcaption").innerHTML = `<b>Step ${index + 1}.</b> ${film.texts[frame.say]}`;
    if ((film.calls || !film.svg) && lines[frame.line]) add(figure, "code", "now", lines[frame.line].trim());
    if (film.calls) variables(film, add(figure, "dl", "variables"))(index);
  }
}

function render({ model, el }) {
  const film = model.get("film");
  const lines = model.get("code")?.split("\n") ?? [];
  el.dataset.lmSuppressShortcuts = true; // the keys are the player's, not the notebook's
  el.innerHTML = PAGE;
  const find = (selector) => el.querySelector(selector);
  const button = (name) => find(`[name=${name}]`);
  const player = find(".step-player");
  const slider = find("input");
  const last = (slider.max = film.frames.length - 1);
  const stops = film.frames.flatMap((frame, index) => (frame.stop ? [index] : []));
  let at = null;
  let timer = null;

  // A watched run has one stop at most: the step where it goes wrong.
  const nextStop = () => (film.calls ? stops[0] : stops.find((index) => index > at));
  const jump = (index) => { play(false); go(index); };
  const panels = [
    picture(film, find(".stage")),
    listing(film, find(".listing"), lines, model.get("source")),
    variables(film, find(".variables")),
    calls(film, find(".calls"), jump),
  ];

  function go(index) {
    slider.value = at = Math.max(0, Math.min(last, index));
    const frame = film.frames[at];
    const cut = film.cut_short && at === last ? " <b>The player stops here, at its budget; the search goes on.</b>" : "";
    const count = `Step ${at + 1} of ${film.cut_short ? "the first " : ""}${last + 1}`;
    find(".sentence").innerHTML = film.texts[frame.say] + cut;
    find(".counts").textContent = [count, frame.counts].filter(Boolean).join(" · ");
    find(".now").textContent = lines[frame.line]?.trim() ?? "";
    player.classList.toggle("wrong", Boolean(film.calls && frame.stop));
    for (const turn of panels) turn(at);
    // Not `disabled`, which would drop the keyboard's focus.
    button("back").ariaDisabled = at === 0;
    button("forward").ariaDisabled = at === last;
    button("stop").ariaDisabled = (nextStop() ?? at) === at;
    model.set("step", at);
    model.save_changes();
  }

  function play(on) {
    clearTimeout(timer);
    const onward = () => { go(at + 1); play(!player.matches(".wrong")); };
    timer = on && at < last && el.isConnected ? setTimeout(onward, find("select").value) : null;
    button("play").textContent = timer ? "Pause" : "Play";
  }

  const strip = () => find(".strip").childElementCount || filmstrip(film, find(".strip"), lines);
  button("play").onclick = () => { if (at === last) go(0); play(!timer); };
  button("back").onclick = () => jump(at - 1);
  button("forward").onclick = () => jump(at + 1);
  button("stop").onclick = () => jump(nextStop() ?? at);
  button("strip").onclick = () => { strip(); button("strip").ariaPressed = find(".strip").classList.toggle("open"); };
  slider.oninput = () => jump(Number(slider.value));
  player.onkeydown = (event) => {
    if (!(event.key in WAYS)) return;
    event.stopPropagation(); // or the notebook would move on to the next cell
    if (event.target.tagName === "SELECT") return;
    event.preventDefault();
    jump(at + WAYS[event.key]);
  };

  const { width = 0, height = 0 } = find(".stage").shadowRoot?.firstElementChild.viewBox.baseVal ?? {};
  player.style.setProperty("--height", `${height}px`);
  player.style.setProperty("--width", `${width}px`);
  player.style.setProperty("--screen", `${width * (film.zoom ?? 1)}px`);
  player.style.setProperty("--paper", `${width * (film.shrink ?? 1)}px`);
  player.classList.toggle("pictured", width > 0);
  new ResizeObserver(() => requestAnimationFrame(() => {
    player.classList.toggle("beside", player.clientWidth > Math.max(0.75 * width, 280) + BESIDE);
    for (const turn of panels) turn(at); // only now is there a height to scroll within
  })).observe(player);
  player.classList.toggle("watching", Boolean(film.calls));
  find(".title").innerHTML = film.title ?? "";
  find("details").open = film.open ?? true;
  find("details").hidden = !lines.some(Boolean);
  button("stop").hidden = !stops.length;
  button("stop").textContent = film.calls ? `Goes wrong at step ${stops[0] + 1}` : film.stop;
  model.on("change:step", () => model.get("step") === at || go(model.get("step")));
  addEventListener("beforeprint", strip);
  matchMedia("print").addEventListener("change", strip);
  play(false);
  go(model.get("step") ?? 0);
  return () => play(false);
}

export default { render };
