// The step player. The same code runs in JupyterLab and, with no kernel, in a handout.
// A film is one SVG that holds every shape; a step only changes which of them are hidden.

const PAGE = `
<style>
  .player { box-sizing: border-box; max-width: 100%; padding: 10px; border: 1px solid #b1b9c2;
    border-radius: 6px; background: #fff; color: #1b1f24; font-size: 15px; line-height: 1.4; }
  .controls { display: flex; flex-wrap: wrap; gap: 6px; align-items: center; }
  button, select { font: inherit; font-size: 14px; padding: 4px 9px; border: 1px solid #59636e;
    border-radius: 4px; background: #f3f5f7; color: inherit; cursor: pointer; }
  button[aria-disabled=true] { opacity: .45; cursor: default; }
  [name=play] { width: 5.5em; background: #005a8d; color: #fff; }
  input { flex: 1 1 120px; accent-color: #005a8d; }
  p { margin: 6px 0 0; }
  .sentence { font-size: 17px; min-height: 1.4em; }
  .counts, summary, figcaption small { color: #59636e; font-size: 13px; }
  code, pre { font-family: "Puzzlelib Kana", Menlo, Consolas, "DejaVu Sans Mono", monospace; }
  code { background: #e9edf1; padding: 0 3px; border-radius: 3px; }
  .beside { display: flex; flex-wrap: wrap; gap: 0 24px; }
  .stage { overflow-x: auto; max-width: 100%; }
  details { flex: 1 1 340px; min-width: 0; }
  details[open] { flex-basis: max-content; }
  svg { display: block; max-width: 100%; height: auto; }
  .stage svg { max-height: max(320px, 100vh - 290px); }
  pre { margin: 4px 0 0; font-size: 12.5px; overflow-x: auto; }
  pre div { padding: 0 6px; border-left: 4px solid transparent; width: max-content; min-height: 1.4em; }
  pre .lit { background: #ffe3a3; border-color: #b84a00; }
  details[open] .now { display: none; }
  summary { cursor: pointer; margin-top: 4px; }
  .now { background: #ffe3a3; color: #1b1f24; white-space: normal; }
  /* As many frames to a row as can still be read: three small tries, or one large graph. */
  .strip { display: none; gap: 10px 18px; font-size: 13px;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, max(190px, .46 * var(--width))), 1fr)); }
  .strip.open { display: grid; margin-top: 8px; }
  figure { margin: 0; break-inside: avoid; }
  figure svg { width: calc(.65 * var(--width)); max-height: 420px; }
  @media (max-width: 600px) {
    .sentence { min-height: 4.2em; font-size: 15px; }
    .stage svg { min-width: calc(.7 * var(--width)); }
  }
  @media print {
    .player { border: 0; padding: 0; }
    .player > :not(.strip) { display: none; }
    .strip { display: grid; }
  }
</style>
<div class="player" role="group" aria-label="Step player">
  <div class="controls">
    <button name="play"></button>
    <button name="back">Back</button>
    <button name="forward">Forward</button>
    <button name="solution">Next solution</button>
    <input type="range" min="0" value="0" aria-label="Step">
    <select aria-label="Speed">
      <option value="1400">slow</option><option value="600" selected>steady</option>
      <option value="60">fast</option>
    </select>
    <button name="strip" aria-pressed="false">Filmstrip</button>
  </div>
  <p class="sentence" aria-live="polite"></p>
  <p class="counts"></p>
  <div class="beside">
    <div class="stage"></div>
    <details><summary>The code: <code class="now"></code></summary><pre></pre></details>
  </div>
  <div class="strip"></div>
</div>`;

// An SVG of the film, and a function that turns it to any frame.
function screen(film, parent) {
  parent.insertAdjacentHTML("afterbegin", film.svg);
  const svg = parent.firstElementChild;
  const width = svg.viewBox.baseVal.width;
  svg.removeAttribute("height");
  svg.setAttribute("width", width * film.zoom);
  svg.setAttribute("role", "img");
  parent.closest(".player").style.setProperty("--width", `${width}px`);
  const parts = [...svg.querySelectorAll("[id^=shape]")].map((g) => [parseInt(g.id.slice(5)), g]);
  return (index) => {
    const shown = [];
    for (const frame of film.frames.slice(0, index + 1)) {
      for (const shape of frame.flip) shown[shape] = !shown[shape];
    }
    for (const [shape, part] of parts) part.style.display = shown[shape] ? "" : "none";
    svg.setAttribute("aria-label", film.sentences[film.frames[index].say].replace(/<.*?>/g, ""));
  };
}

function filmstrip(film, strip) {
  // A large picture takes half a page, so it gets only the start and two solutions.
  const large = strip.parentNode.querySelector("svg").viewBox.baseVal.height > 450;
  const best = Math.max(film.strip.at(-1), film.frames.findLastIndex((frame) => frame.solution));
  for (const index of large ? new Set([0, film.strip.at(-1), best]) : film.strip) {
    const figure = strip.appendChild(document.createElement("figure"));
    const sentence = film.sentences[film.frames[index].say];
    figure.innerHTML = `<figcaption><b>Step ${index + 1}.</b> ${sentence}</figcaption>`;
    screen(film, figure)(index);
  }
}

// Builds a player inside `host`. Returns a function that goes to a step; `moved` hears of each move.
function mount(host, film, moved = () => {}) {
  const root = host.attachShadow({ mode: "open" }); // keeps ids and styles of two players apart
  root.innerHTML = PAGE;
  const find = (selector) => root.querySelector(selector);
  const button = (name) => find(`[name=${name}]`);
  const turn = screen(film, find(".stage"));
  const slider = find("input");
  const last = (slider.max = film.frames.length - 1);
  find("pre").innerHTML = film.source.map((line) => `<div>${line}</div>`).join("");
  find("details").open = film.open;
  let at = 0;
  let timer = null;

  const nextSolution = () => film.frames.findIndex((frame, i) => i > at && frame.solution);

  function go(index) {
    slider.value = at = Math.max(0, Math.min(last, index));
    const frame = film.frames[at];
    turn(at);
    const stop = film.cut_short && at === last ? " <b>The player stops here, at its budget; the search goes on.</b>" : "";
    find(".sentence").innerHTML = film.sentences[frame.say] + stop;
    find(".counts").textContent = `Step ${at + 1} of ${film.cut_short ? "the first " : ""}${last + 1} · ${frame.counts}`;
    [...find("pre").children].forEach((line, n) => line.classList.toggle("lit", n === frame.line));
    find(".now").textContent = find("pre .lit").textContent.trim();
    // Not `disabled`, which would drop the keyboard's focus.
    button("back").ariaDisabled = at === 0;
    button("forward").ariaDisabled = at === last;
    button("solution").ariaDisabled = nextSolution() < 0;
    moved(at);
  }

  function play(on) {
    clearTimeout(timer);
    timer = on && at < last && host.isConnected
      ? setTimeout(() => { go(at + 1); play(true); }, find("select").value)
      : null;
    button("play").textContent = timer ? "Pause" : "Play";
  }

  const jump = (index) => { play(false); go(index); };
  const strip = () => find(".strip").childElementCount || filmstrip(film, find(".strip"));
  button("play").onclick = () => { if (at === last) go(0); play(!timer); };
  button("back").onclick = () => jump(at - 1);
  button("forward").onclick = () => jump(at + 1);
  button("solution").onclick = () => jump(Math.max(at, nextSolution()));
  button("strip").onclick = () => { strip(); button("strip").ariaPressed = find(".strip").classList.toggle("open"); };
  slider.oninput = () => jump(Number(slider.value));
  find(".controls").onkeydown = (event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way || event.target.tagName === "SELECT") return;
    event.preventDefault(); // JupyterLab would swallow the slider's own move, so make it here
    jump(at + way);
  };
  addEventListener("beforeprint", strip);
  matchMedia("print").addEventListener("change", strip);
  play(false);
  return (index) => go(index);
}
