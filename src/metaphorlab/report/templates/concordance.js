"use strict";
const LINES_ON_A_PAGE = 25;
const $ = (id) => document.getElementById(id);
const hits = JSON.parse($("data").textContent);
const everyHit = hits.id.map((_, hit) => hit);
let matching = everyHit;
let firstShown = 0;

const fold = (text) =>
  text.normalize("NFD").replace(/[\p{M}\u00ad]/gu, "").toLowerCase().replaceAll("ς", "σ").replace(/\s\s+|[^\S ]/g, " ");
const nameOf = (column, hit) => hits[column].names[hits[column].codes[hit]];
const classOf = (hit) =>
  hits.probability[hit] === null ? "not judged" : hits.flagged[hit] ? "metaphorical" : "literal";
const marksOf = (hit) => ["passive", "participle"].filter((mark) => hits[mark][hit]);

const folded = [];
function foldUpTo(count) {
  while (folded.length < Math.min(count, everyHit.length)) folded.push(fold(hits.parts[folded.length].join("")));
}
// In the background and in slices, so that neither the first lines nor the first search wait.
function foldSome() {
  foldUpTo(folded.length + 1000);
  if (folded.length < everyHit.length) setTimeout(foldSome);
}

// Users' text only ever becomes a text node.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function lineOf(hit) {
  const [left, word, right] = hits.parts[hit];
  const probability = hits.probability[hit];
  const colour = probability === null ? "faint" : classOf(hit);
  const bar = element("span", `bar ${colour}`);
  bar.style.setProperty("--share", `${100 * probability}%`);
  const line = element("tr", "line",
    element("td", "source", element("bdi", "", nameOf("document", hit).split("/").pop())),
    element("td", "left", element("bdi", "", left)),
    element("td", `word ${colour}`, word),
    element("td", "right", right),
    element("td", "marks", marksOf(hit).join(" ").replace("passive ", "pass. ")),
    element("td", "probability", bar, probability === null ? "–" : probability.toFixed(2)));
  const facts = [nameOf("target", hit), classOf(hit), ...marksOf(hit), nameOf("document", hit), hits.id[hit]];
  const cell = element("td", "", left, element("mark", "", word), right, element("small", "", facts.join(" · ")));
  cell.colSpan = line.cells.length;
  const whole = element("tr", "whole", cell);
  line.tabIndex = 0;
  line.onclick = () => (whole.isConnected ? whole.remove() : line.after(whole));
  line.onkeydown = (event) => event.key === "Enter" && line.click();
  return line;
}

function showFrom(first) {
  firstShown = first;
  const page = matching.slice(first, first + LINES_ON_A_PAGE);
  const [from, to, total] = [first + 1, first + page.length, matching.length].map((n) => n.toLocaleString("en"));
  $("lines").tBodies[0].replaceChildren(...page.map(lineOf));
  $("status").textContent = page.length ? `${from}–${to} of ${total}` : "No hit matches.";
  $("previous").disabled = first === 0;
  $("next").disabled = first + page.length >= matching.length;
}

function filter() {
  const query = fold($("search").value).trim();
  const [target, form, kind, source, order] = ["target", "form", "class", "document", "order"].map((id) => $(id).value);
  const exact = hits.document.names.includes(source);
  const wanted = hits.document.names.map((name) => !source || (exact ? name === source : fold(name).includes(fold(source))));
  if (query) foldUpTo(everyHit.length);
  matching = everyHit.filter((hit) =>
    (!target || nameOf("target", hit) === target) &&
    (!form || nameOf("form", hit) === form) &&
    (!kind || classOf(hit) === kind) &&
    wanted[hits.document.codes[hit]] &&
    (!query || folded[hit].includes(query)));
  if (order !== "text") {
    const sign = order === "literal" ? 1 : -1;
    const rank = (hit) => (hits.probability[hit] === null ? 2 : sign * hits.probability[hit]);
    matching.sort((one, other) => rank(one) - rank(other));
  }
  showFrom(0);
}

function offer(list, names) {
  for (const name of names) list.append(new Option(name, name));
}

function offerForms() {
  const target = $("target").value;
  const its = everyHit.filter((hit) => !target || nameOf("target", hit) === target);
  $("form").length = 1;
  offer($("form"), [...new Set(its.map((hit) => nameOf("form", hit)))].sort(new Intl.Collator().compare));
}

// A spreadsheet would run a cell that begins like a formula.
function cellOf(value) {
  const text = String(value ?? "").replace(/\s+/g, " ").trim().replace(/^[=+\-@]/, "'$&");
  return `"${text.replaceAll('"', '""')}"`;
}

function exportMatching() {
  const header = ["id", "target", "form", "document", "left", "word", "right", "probability", "class", "marks"];
  const rows = matching.map((hit) => [
    hits.id[hit], ...["target", "form", "document"].map((column) => nameOf(column, hit)),
    ...hits.parts[hit], hits.probability[hit], classOf(hit), marksOf(hit).join(" ")]);
  const lines = [header, ...rows].map((row) => row.map(cellOf).join("\t") + "\r\n");
  const link = element("a", "");
  // Without the byte order mark, Excel does not take the file for UTF-8.
  link.href = URL.createObjectURL(new Blob(["\ufeff", lines.join("")], { type: "text/tab-separated-values" }));
  link.download = "concordance.tsv";
  link.click();
}

offer($("target"), hits.target.names);
offer($("documents"), hits.document.names);
offerForms();
$("target").oninput = offerForms;
$("filters").oninput = filter;
$("filters").onsubmit = (event) => event.preventDefault();
$("previous").onclick = () => showFrom(firstShown - LINES_ON_A_PAGE);
$("next").onclick = () => showFrom(firstShown + LINES_ON_A_PAGE);
$("export").onclick = exportMatching;
$("form-counts").onclick = (event) => {
  const clicked = event.target.closest("button")?.dataset;
  if (!clicked) return;
  $("filters").reset();
  $("target").value = clicked.target;
  offerForms();
  // A rare form may be missing from a sample.
  if (![...$("form").options].some((option) => option.value === clicked.form)) offer($("form"), [clicked.form]);
  $("form").value = clicked.form;
  filter();
  $("filters").scrollIntoView();
};
filter();
setTimeout(foldSome);
