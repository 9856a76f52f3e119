// The player. It shows the moments that game/ui/export/webpage.py has worked out, and knows no rule.
// Text reaches the page only as text nodes, never as markup.

const byId = (id) => document.getElementById(id);
const fight = JSON.parse(byId("fight").textContent);
const board = new Board(byId("map"), fight);

const SPEEDS = [0.5, 1, 2, 4, 8];
const A_LINE = 450, LONGEST_READ = 1500, A_LETTER = 50; // Milliseconds to read the log, and a note.
const MOST_LINES = 200;

const player = { view: fight.views[0], index: -1, log: [], playing: false, speed: 1, timer: null };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A tone is such as "friend bold" or "ground on accent".
function toned(text, tone) {
  const span = element("span", {}, text);
  const [front, back] = ` ${tone}`.split(" on ");
  for (const word of front.split(" ").filter(Boolean)) {
    const look = { bold: "fontWeight", italic: "fontStyle", underline: "textDecoration" }[word];
    span.style[look ?? "color"] = look ? word : `var(--${word})`;
  }
  if (back) span.style.background = `var(--${back})`;
  return span;
}

const spansOf = (row) => fight.rows[row].map((span) => toned(...fight.spans[span]));
const blockOf = (block) => element("div", {}, ...fight.blocks[block].map((row) => element("div", {}, ...spansOf(row), "\n")));

// What is shown

function showWorking(line) {
  const [, row, parts] = fight.lines[line];
  const shown = [element("p", {}, ...spansOf(row))];
  for (const [title, text, entries, die] of parts) {
    shown.push(element("h3", {}, fight.words[title]), element("p", {}, fight.words[text]));
    for (const [figure, label, note, total] of entries) {
      const className = `sum ${total ? "total" : figure.startsWith("-") ? "less" : ""}`;
      const cells = [figure, fight.words[label], fight.words[note]].map((words) => element("span", {}, words));
      shown.push(element("div", { className }, ...cells));
    }
    if (die) {
      shown.push(element("div", { className: "die" }, element("i", {})));
      shown.at(-1).style.cssText = `--roll: ${die[0] - 0.5}%; --chance: ${die[1]}%`;
    }
  }
  pause();
  byId("working").replaceChildren(...shown);
  byId("why").showModal();
  byId("why").scrollTop = 0;
}

function showLog(moment) {
  const first = Math.max(0, player.log.length - MOST_LINES);
  const items = player.log.slice(first).map((line, at) => {
    const [time, row, parts] = fight.lines[line];
    const className = parts.some(([, , sum]) => sum.length) ? "rolled" : "";
    const button = element("button", { className, onclick: () => showWorking(line) }, element("time", {}, time), element("span", {}, ...spansOf(row)));
    return element("li", { className: first + at >= moment.log[0] ? "fresh" : "" }, button);
  });
  byId("log").replaceChildren(...items);
  byId("briefing").hidden = player.index > 0 && items.length > 0;
  Object.assign(byId("note"), { hidden: !moment.note, textContent: moment.note ?? "" });
  if (byId("decided")) byId("decided").hidden = moment !== player.view.moments.at(-1);
  byId("story").scrollTop = player.index ? byId("story").scrollHeight : 0;
}

function showWords(moment) {
  showLog(moment);
  byId("panel").replaceChildren(...moment.panel.map(blockOf));
  byId("alert").replaceChildren(...spansOf(moment.alert));
  byId("net").hidden = !("net" in moment);
  byId("net").replaceChildren(...("net" in moment ? [blockOf(moment.net)] : []));
}

function showTime(moment) {
  byId("clock").textContent = moment.clock;
  byId("timeline").value = moment.time;
  byId("timeline").ariaValueText = moment.clock;
  byId("timeline").style.setProperty("--played", `${(100 * moment.time) / fight.seconds}%`);
  if (fight.chances) showChances(moment);
  board.focus = moment.focus;
  board.aim();
}

// Where marks would lie on one another, the weightiest is shown.
function showMarks() {
  const kinds = Object.keys(fight.looks), room = Math.max(1, byId("marks").clientWidth), placed = [];
  const marks = player.view.moments.flatMap(({ time, clock, mark, note }, index) => {
    const [kind, text] = note ? ["note", note] : (mark ?? []);
    return kind ? [{ kind, index, share: time / fight.seconds, title: `${clock} ${text}` }] : [];
  });
  for (const mark of marks.sort((a, b) => kinds.indexOf(b.kind) - kinds.indexOf(a.kind))) {
    if (placed.every((other) => Math.abs(other.share - mark.share) * room >= 12)) placed.push(mark);
  }
  const buttons = placed.sort((a, b) => a.index - b.index).map(({ kind, index, share, title }) => {
    const button = element("button", { title, ariaLabel: title, tabIndex: -1, onclick: () => seek(index) }, toned(...fight.looks[kind]));
    button.style.left = `${100 * share}%`;
    return button;
  });
  byId("marks").replaceChildren(...buttons);
}

// Moving about

// Go on to the next moment. Its frames are left to the caller.
function advance() {
  const moment = player.view.moments[++player.index];
  player.log.splice(moment.log[0], Infinity, ...moment.log.slice(1));
  return moment;
}

function setPlaying(playing) {
  clearTimeout(player.timer);
  player.timer = null;
  player.playing = playing;
  document.body.classList.toggle("playing", playing);
  byId("play").ariaLabel = playing ? "Pause" : "Play";
}

// A frame holds only what has changed, so a moment is reached by laying down all those before it.
function seek(index) {
  const { moments } = player.view;
  setPlaying(false);
  Object.assign(player, { index: -1, log: [] });
  while (player.index < clamp(index, 0, moments.length - 1)) advance().frames.forEach((frame) => board.take(frame));
  showTime(moments[player.index]);
  showWords(moments[player.index]);
}

const pause = () => player.timer && seek(player.index);
const atTheEnd = () => player.index === player.view.moments.length - 1;

function after(milliseconds, then) {
  player.timer = setTimeout(then, milliseconds);
}

function playTurn() {
  if (atTheEnd()) return setPlaying(false);
  const moment = advance();
  const result = moment.frames.findIndex((frame) => frame.length > 2 || frame === moment.frames.at(-1));
  const reading = Math.min(LONGEST_READ, A_LINE * (moment.log.length - 1)) / player.speed + A_LETTER * (moment.note?.length ?? 0);
  const show = (at) => {
    board.take(moment.frames[at]);
    if (at === result) showWords(moment);
    if (at + 1 < moment.frames.length) after(moment.frames[at][0] / player.speed, () => show(at + 1));
    else if (player.playing && !atTheEnd()) after(reading, playTurn);
    else setPlaying(false);
  };
  showTime(moment);
  show(0);
}

function toggle() {
  if (player.playing) return seek(player.index);
  seek(atTheEnd() ? 0 : player.index);
  setPlaying(true);
  playTurn();
}

function step() {
  pause();
  playTurn();
}

function jump(way) {
  const { moments } = player.view;
  let index = player.index + way;
  while (moments[index] && !moments[index].mark && !moments[index].note) index += way;
  seek(index);
}

function seekTime(time) {
  const gaps = player.view.moments.map((moment) => Math.abs(moment.time - time));
  seek(gaps.reduce((best, gap, index) => (gap < gaps[best] ? index : best), 0));
}

function changeView(view) {
  const { stop } = player.view.moments[player.index], playing = player.playing;
  player.view = view;
  [...byId("views").querySelectorAll("button")].forEach((button, at) => button.setAttribute("aria-pressed", fight.views[at] === view));
  showMarks();
  seek(view.moments.filter((moment) => moment.stop <= stop).length - 1);
  if (playing && !atTheEnd()) toggle();
}

function setSpeed(speed) {
  player.speed = speed ?? player.speed;
  byId("speed").textContent = `${player.speed}x`;
}

function showFighters(shown) {
  document.body.classList.toggle("fighters", shown);
  byId("show-panel").setAttribute("aria-pressed", shown);
  byId("show-log").setAttribute("aria-pressed", !shown);
  showLog(player.view.moments[player.index]);
}

// Input

const BUTTONS = {
  start: () => seek(0),
  back: () => seek(player.index - 1),
  play: toggle,
  step,
  end: () => seek(Infinity),
  speed: () => setSpeed(SPEEDS[SPEEDS.indexOf(player.speed) + 1] ?? SPEEDS[0]),
  closer: () => board.zoom(1.4),
  further: () => board.zoom(1 / 1.4),
  help: () => byId("guide").showModal(),
  "show-log": () => showFighters(false),
  "show-panel": () => showFighters(true),
};
const KEYS = {
  " ": toggle,
  ArrowLeft: BUTTONS.back,
  ArrowRight: step,
  Home: BUTTONS.start,
  End: BUTTONS.end,
  "[": () => jump(-1),
  "]": () => jump(1),
  "+": () => setSpeed(SPEEDS[SPEEDS.indexOf(player.speed) + 1]),
  "-": () => setSpeed(SPEEDS[SPEEDS.indexOf(player.speed) - 1]),
  "?": BUTTONS.help,
  v: () => fight.views[1] && changeView(fight.views[fight.views.indexOf(player.view) + 1] ?? fight.views[0]),
};

for (const [id, onclick] of Object.entries(BUTTONS)) byId(id).onclick = onclick;
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
}
byId("timeline").oninput = (event) => seekTime(event.target.valueAsNumber);
document.onkeydown = (event) => {
  if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  KEYS[event.key]();
};
// Or Space would also press the button that was last clicked.
document.onkeyup = (event) => {
  if (event.key === " " && !document.querySelector("dialog[open]")) event.preventDefault();
};

if (fight.chances) setUpGraph();
seek(0);
if (fight.views[1]) {
  byId("views").append(...fight.views.map((view) => element("button", { onclick: () => changeView(view) }, view.name)));
  changeView(player.view);
}
new ResizeObserver(showMarks).observe(byId("marks"));
Promise.all(["1em Game", "bold 1em Game"].map((font) => document.fonts.load(font))).then(() => {
  board.sprites.clear();
  board.redraw();
});
