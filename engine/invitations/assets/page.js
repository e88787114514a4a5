// An invitation's screens, and what is kept between visits. No rule is here: Python says what each press does.

const $ = (id) => document.getElementById(id);
const invitation = JSON.parse($("invitation").textContent);
const { setup, lessons, limits } = invitation;
const KEPT_AS = `facedown-${setup.id}`;
const BLIND = lessons.length > 1;
const BREAK_SECONDS = 600;
const PATIENCE_MS = 90_000;

const worker = new Worker(`data:text/javascript,${encodeURIComponent(invitation.worker)}`, { type: "module" });
const answers = [];
worker.onmessage = ({ data: { id, answer, error } }) => (error ? fail(error) : answers[id](answer));
worker.onerror = fail;

function ask(method, request) {
  return new Promise((resolve) => worker.postMessage({ id: answers.push(resolve) - 1, method, request }));
}

function fail(error) {
  console.error(error);
  $("trouble").hidden = false;
}

// Python's own loader does not always say that it has failed.
const patience = setTimeout(fail, PATIENCE_MS, "Python has not loaded.");
ask(null, { runtime: invitation.runtime, engine: invitation.engine, setup }).then(() => {
  clearTimeout(patience);
  $("trouble").hidden = true;
  document.body.dataset.ready = "yes";
});

function letters(size) {
  const bytes = crypto.getRandomValues(new Uint8Array(size));
  return Array.from(bytes, (byte) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[byte % 32]).join("");
}

// Without storage, as in some private windows, a visit lasts until the page is closed.
function load() {
  try {
    return JSON.parse(localStorage.getItem(KEPT_AS));
  } catch {
    return null;
  }
}

function save() {
  try {
    localStorage.setItem(KEPT_AS, JSON.stringify(visit));
  } catch (error) {
    console.warn(error);
  }
}

// `taken` is the number of the last game whose code was copied, and `tried` has the versions that were played.
let visit = load() ?? {
  visitor: letters(8), serial: 0, name: "", preferred: null, answers: Array(invitation.questions).fill(""),
  first: Math.floor(Math.random() * lessons.length), beat: 0, taught: false, tried: [], games: [], live: null, taken: 0,
};
let holder = 0;
let shownAt = performance.now();
let ended = null;

const bothTried = () => visit.tried.length === lessons.length;
const full = () => visit.games.length >= limits.games && visit.games[0].number > visit.taken;

// A visitor plays the two versions in turn.
function nextVersion() {
  const turn = (visit.first + visit.games.filter((game) => game.over).length) % lessons.length;
  return [visit.first, lessons.length - 1 - visit.first].find((version) => !visit.tried.includes(version)) ?? turn;
}

function open(screen, version) {
  if ($(screen).hidden) scrollTo(0, 0);
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== screen;
  for (const part of document.querySelectorAll("[data-of]")) part.hidden = Number(part.dataset.of) !== version;
  if (screen !== "table") $("board").close?.();
}

function draw() {
  if (visit.live) play();
  else if (visit.taught) between();
  else teach();
}

function teach() {
  const { say, html, pressed } = lessons[nextVersion()][visit.beat];
  open("lesson", nextVersion());
  $("welcome").hidden = visit.beat > 0;
  $("saying").textContent = say;
  $("taught").innerHTML = html;
  $("next").hidden = pressed;
  if (visit.beat) ($("taught").querySelector("button:enabled") ?? $("next")).focus({ preventScroll: true });
}

function taught(beat) {
  const done = beat >= lessons[nextVersion()].length;
  Object.assign(visit, { beat: done ? 0 : beat, taught: done });
  save();
  draw();
}

function start(friend) {
  if (visit.live || full()) return;
  const number = (visit.games.at(-1)?.number ?? 0) + 1;
  const day = Math.floor((Date.now() - new Date().getTimezoneOffset() * 60_000) / 86_400_000);
  visit.live = {
    number, friend, day, version: nextVersion(), seed: letters(16),
    seconds: 0, marks: [0, 0, 0], comment: "", events: [], laid: {}, pauses: [],
  };
  save();
  play();
}

async function play(press = null) {
  const game = visit.live;
  if (!game || (press && press.id === play.last)) return;
  play.last = press?.id;
  open("table", game.version);
  $("loading").hidden = Boolean($("board").close);
  const seconds = (performance.now() - shownAt) / 1000;
  const answer = await ask("press", { game, press, holder, seconds });
  if (visit.live !== game) return draw();
  ({ holder } = answer);
  shownAt = performance.now();
  visit.live = { ...answer.game, seconds: game.seconds + (press && seconds < BREAK_SECONDS ? seconds : 0) };
  if (answer.over) return finish(answer.html);
  save();
  $("loading").hidden = true;
  const data = { html: answer.html, step: answer.step, version: 0, answered: press?.id ?? null, problem: "" };
  const close = showBoard({ data, parentElement: $("board"), setTriggerValue: (_, next) => play(next) });
  $("board").close = () => {
    close();
    $("board").close = null;
  };
}

// With no `html`, the game was given up. One that had no turn yet leaves no trace.
function finish(html) {
  const game = { ...visit.live, seconds: Math.round(visit.live.seconds), over: Boolean(html) };
  if (game.revealed) {
    visit.games = [...visit.games.slice(1 - limits.games), game];
    visit.tried = [...new Set([...visit.tried, game.version])];
  }
  Object.assign(visit, { live: null, serial: visit.serial + 1 });
  ended = html && { number: game.number, html };
  $("leaving").open = false;
  save();
  between();
}

function between() {
  const last = visit.games.at(-1);
  open("between", nextVersion());
  $("rating").hidden = $("telling").hidden = !last;
  $("again").hidden = Boolean(last);
  $("scoring").hidden = !last?.over;
  $("ended").className = "";
  offer(last);
  if (!last) return;
  // Once every version has been played, the designer's questions come before another game.
  $("between").append(bothTried() ? $("start") : $("telling"));
  $("ended").innerHTML = ended?.number === last.number ? ended.html : "";
  if (last.over && !$("ended").innerHTML) {
    ask("press", { game: last, press: null, holder }).then(({ html }) => ($("ended").innerHTML = html));
  }
  last.marks.forEach((mark, at) => choose($("rating").elements[`mark${at}`], mark));
  $("rating").elements.comment.value = last.comment;
  const fields = $("telling").elements;
  visit.answers.forEach((answer, at) => (fields[`answer${at}`].value = answer));
  fields.called.value = visit.name;
  if (BLIND) {
    const [first, second] = visit.tried.map((version) => document.querySelector(`[data-choice="${version}"]`));
    $("preference").hidden = !second;
    first.querySelector("b").textContent = "The first version";
    if (second) second.querySelector("b").textContent = "The second version";
    if (second) first.after(second);
    choose(fields.preferred, visit.preferred);
  }
  showCode();
}

function choose(radios, value) {
  for (const radio of radios) radio.checked = radio.value === String(value);
}

function offer(last) {
  const which = nextVersion() === visit.first ? "first" : "second";
  let [title, text] = last ? ["Another game?", ""] : ["Ready to play?", "You are Red, and play against a bot."];
  if (BLIND && !last) [title, text] = ["Two versions, one game of each", "They differ a little. In the first:"];
  else if (BLIND && !bothTried()) [title, text] = ["Now the second version", "The rest is the same, but in this one:"];
  else if (BLIND) text = `This time, the ${which} version:`;
  $("start-title").textContent = title;
  $("start-text").textContent = full() ? `A code holds ${limits.games} games. Copy and send yours, then play on.` : text;
  $("start-bot").textContent = last && bothTried() ? "Rematch" : "Start game";
  $("start-bot").disabled = $("start-friend").disabled = full();
}

// The box never shows a code that lacks the latest answer.
async function showCode() {
  const { serial } = visit;
  $("code").value = $("copied").textContent = "";
  $("code").placeholder = "One moment…";
  $("copy").disabled = true;
  const code = await ask("code", visit);
  if (serial !== visit.serial) return;
  $("code").value = code;
  $("copy").disabled = false;
}

function answered() {
  const [rating, telling] = [$("rating").elements, $("telling").elements];
  const marks = [0, 1, 2].map((at) => Number(rating[`mark${at}`].value));
  Object.assign(visit.games.at(-1), { marks, comment: rating.comment.value });
  visit.answers = visit.answers.map((_, at) => telling[`answer${at}`].value);
  visit.preferred = telling.preferred?.value ? Number(telling.preferred.value) : null;
  Object.assign(visit, { name: telling.called.value, serial: visit.serial + 1 });
  save();
  showCode();
}

function taken() {
  visit.taken = visit.games.at(-1).number;
  save();
  offer(visit.games.at(-1));
  $("copied").textContent = "Copied.";
}

async function copy() {
  $("code").select();
  $("copied").textContent = "It is selected: copy it now.";
  await navigator.clipboard?.writeText($("code").value).then(taken, console.warn);
}

// The second half of a double click would land on whatever the first half brought up.
const once = (act) => (event) => event.detail < 2 && act(event);
$("open-rules").onclick = () => $("rules").showModal();
$("rules").onkeydown = (event) => event.stopPropagation();
$("skip").onclick = once(() => taught(Infinity));
$("again").onclick = once(() => taught(0));
$("next").onclick = () => taught(visit.beat + 1);
$("taught").onclick = (event) => event.target.closest("button:enabled") && taught(visit.beat + 1);
$("start-bot").onclick = once(() => start(false));
$("start-friend").onclick = once(() => start(true));
$("give-up").onclick = once(() => finish(null));
$("scoring").onclick = () => {
  $("scoring").hidden = true;
  $("ended").className = "whole";
};
$("copy").onclick = copy;
$("code").oncopy = taken;
for (const form of [$("rating"), $("telling")]) {
  form.oninput = answered;
  form.onsubmit = (event) => event.preventDefault();
}
// Another tab has played on.
addEventListener("storage", (event) => {
  if (event.key !== KEPT_AS) return;
  visit = load() ?? visit;
  draw();
});
save();
draw();
