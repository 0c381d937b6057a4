// Shows the issues, and keeps the user's decisions. Users' text only ever becomes text nodes.
const $ = (id) => document.getElementById(id);
const { cards, titles, company, classes, key } = JSON.parse($("review-data").textContent);
const pageSize = Number($("review").dataset.pageSize);
const COLUMNS = ["index", "id", "label", "issue", "decision", "detail", "fingerprint"];
const safeLabels = new Map(classes);

// By the card's number: its decision, and the label that the user chose.
let decisions = {};
let shown = pageSize;
try {
  decisions = JSON.parse(localStorage.getItem(`handful-${key}`)) ?? {};
} catch {} // A notebook's frame has no storage.

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const chosenLabel = (number) => decisions[number]?.label || cards[number].suggested;
const decided = () => [...cards.keys()].filter((number) => decisions[number]?.decision);

function matching() {
  const [issue, label] = [$("issue").value, $("class").value];
  const fits = (card) => (!issue || card.issue === issue) && (!label || card.label === label);
  return [...cards.keys()].filter((number) => fits(cards[number]));
}

function decide(numbers, change) {
  for (const number of numbers) decisions[number] = { ...decisions[number], ...change };
  try {
    localStorage.setItem(`handful-${key}`, JSON.stringify(decisions));
  } catch {}
  refresh();
}

function samplesOf({ samples, columns }) {
  if (!columns) {
    const figure = ({ image, id, label }) =>
      make("figure", {}, make("img", { src: image, alt: id }),
        make("figcaption", {}, make("b", {}, label), make("div", {}, id)));
    return make("div", { className: "samples" }, ...samples.map(figure));
  }
  const classOf = (tag, at) =>
    at < 2 ? "label" : !columns[at - 2].is_text ? "" : tag === "td" ? "text" : "label";
  const line = (tag, cells) =>
    make("tr", {}, ...cells.map((text, at) => make(tag, { className: classOf(tag, at), dir: "auto" }, text)));
  const rows = samples.map(({ id, label, cells }) => line("td", [id, label, ...cells]));
  const head = make("thead", {}, line("th", ["Id", "Label", ...columns.map(({ name }) => name)]));
  return make("div", { className: "scroll" }, make("table", {}, head, make("tbody", {}, ...rows)));
}

function labelField(number) {
  const options = classes.map(([name]) => new Option(name, name));
  const field = options.length
    ? make("select", {}, ...options)
    : make("input", { type: "number", step: "any" });
  field.value = chosenLabel(number);
  field.onchange = () => decide([number], { label: field.value });
  return make("label", {}, "Right label ", field);
}

function cardOf(number) {
  const card = cards[number];
  const button = (decision, text) => {
    const toggle = () => (decisions[number]?.decision === decision ? "" : decision);
    const onclick = () => decide([number], { decision: toggle() });
    return make("button", { type: "button", value: decision, onclick }, text);
  };
  const title = make("b", {}, `${titles[card.issue].slice(0, -1)}, ${card.score.toFixed(2)}: `);
  const item = make("li", {}, make("p", {}, title, `${card.id} – ${card.detail}`));
  if (card.samples.length > 1) item.append(make("small", {}, `Beside it: ${company[card.issue]}`));
  if (card.samples.length) item.append(samplesOf(card));
  const actions = [button("accepted", "Accept"), button("dismissed", "Dismiss")];
  if (card.issue === "wrong_label") actions.push(labelField(number));
  item.append(make("p", { className: "actions" }, ...actions));
  item.dataset.number = number;
  return item;
}

function refresh() {
  for (const item of $("cards").children) {
    const decision = (item.dataset.decision = decisions[item.dataset.number]?.decision ?? "");
    for (const button of item.querySelectorAll("button"))
      button.setAttribute("aria-pressed", button.value === decision);
  }
  const numbers = matching();
  const open = numbers.filter((number) => !decisions[number]?.decision);
  $("progress").value = `${decided().length} of ${cards.length} decided`;
  $("save").disabled = !decided().length;
  $("more").hidden = numbers.length <= shown;
  $("more").textContent = `Show more (${numbers.length - shown} left)`;
  $("accept-rest").hidden = !open.length || !$("issue").value;
  $("accept-rest").textContent = `Accept the ${open.length} undecided`;
  $("accept-rest").onclick = () => decide(open, { decision: "accepted" });
}

function show(count, isFresh) {
  if (isFresh) $("cards").replaceChildren();
  $("cards").append(...matching().slice($("cards").children.length, (shown = count)).map(cardOf));
  refresh();
}

function save() {
  const lines = decided().map((number) => {
    const line = { ...cards[number].line, decision: decisions[number].decision };
    if (line.issue === "wrong_label" && line.decision === "accepted")
      line.label = safeLabels.get(chosenLabel(number)) ?? chosenLabel(number);
    return COLUMNS.map((name) => `"${line[name].replaceAll('"', '""')}"`);
  });
  // The mark makes Excel read the file as UTF-8.
  const text = "\ufeff" + [COLUMNS, ...lines].map((cells) => cells.join(",") + "\r\n").join("");
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  make("a", { href, download: "decisions.csv" }).click();
}

function fill(id, names, titleOf, valueOf) {
  const counts = new Map(names.map((name) => [name, 0]));
  for (const card of cards) counts.set(valueOf(card), counts.get(valueOf(card)) + 1);
  for (const name of names.filter((name) => counts.get(name)))
    $(id).append(new Option(`${titleOf(name)} (${counts.get(name)})`, name));
  $(id).parentElement.hidden = $(id).length < 2;
  $(id).onchange = () => show(pageSize, true);
}

fill("issue", Object.keys(titles), (name) => titles[name], (card) => card.issue);
fill("class", [...safeLabels.keys()], String, (card) => card.label);
$("more").onclick = () => show(shown + 30, false);
$("save").onclick = save;
show(pageSize, true);
