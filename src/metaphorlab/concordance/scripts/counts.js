// The matching lines, counted by form, target, text, metadata or neighbouring word.

import { go, link } from "address";
import { $, arrowKeys, bar, count, element, fill, makeCurrent, percent } from "dom";
import { filtersOf } from "filters";
import { hits, keyOf, load, ofAll, wordBeside } from "hits";
import { labels } from "labels";
import { pageOf } from "paging";
import { part } from "parts";
import { offsetOf } from "selection";

const BESIDE = ["L3", "L2", "L1", "R1", "R2", "R3"];
const WAYS = new Map([
  ["form", "form"],
  ["target", "target"],
  ...(hits.groups.some(Boolean) ? [["group", "target group"]] : []),
  ...(hits.stratum ? [["near", "near"]] : []),
  ["document", "text"],
  ...Object.keys(hits.facts).map((column) => [`m.${column}`, column]),
  ["label", "your label"],
  ["category", "your category"],
  ...BESIDE.map((place) => [
    place,
    `word ${place[1]} to the ${place[0] === "L" ? "left" : "right"}`,
  ]),
]);

/** The value, or values, that a hit is counted under. */
async function grouping(way) {
  if (way === "form") return (hit) => hits.forms[hits.form[hit]];
  if (way === "target") return (hit) => hits.targets[hits.target[hit]];
  if (way === "near") return (hit) => hits.strata[hits.stratum[hit]];
  if (way === "group") return (hit) => hits.groups[hits.target[hit]];
  if (way === "document") return (hit) => hits.sources[hits.document[hit]].name;
  if (way.startsWith("m.")) return (hit) => hits.facts[way.slice(2)][hits.document[hit]];
  await load();
  if (way === "label") return (hit) => labels.of(keyOf(hit)).label || "none";
  if (way === "category") return (hit) => labels.of(keyOf(hit)).categories;
  const { lemma, lemmas } = await part("lexicon");
  const [names, offset] = [lemmas.split("\n"), offsetOf(way)];
  return (hit) => names[lemma[wordBeside(hit, offset)]];
}

function tally(matching, valuesOf) {
  const rows = new Map();
  function add(value, hit) {
    const row =
      rows.get(value) ?? rows.set(value, { value, lines: 0, judged: 0, flagged: 0 }).get(value);
    row.lines++;
    row.judged += hits.score[hit] > 0;
    row.flagged += hits.flagged[hit];
  }
  for (const hit of matching) {
    const values = valuesOf(hit);
    if (Array.isArray(values)) values.forEach((value) => add(value, hit));
    else if (values) add(values, hit);
  }
  return [...rows.values()].sort((one, other) => other.lines - one.lines);
}

/** A corrected rate, which exists only for all the hits of a target or group. */
export const rateOf = (key, value) =>
  hits.rates.find((rate) => rate.key === key && [rate.value, rate.filter].includes(value));
export const interval = ({ low, high }) => `${Math.round(100 * low)}–${percent(high)}`;

let counted = [];
export const countedRows = () => [
  [WAYS.get($("by").value), "lines", "flagged"],
  ...counted.map(({ value, lines, flagged }) => [value, lines, flagged]),
];

export async function showCounts(address, { matching }, isStale) {
  const way = WAYS.has(address.get("by")) ? address.get("by") : "form";
  const rows = tally(matching, await grouping(way));
  if (isStale()) return;
  counted = rows;
  $("by").value = way;
  const rated = !filtersOf(address).length && hits.rates.some(({ key }) => key === way);
  const titles = new Map(
    way === "document" ? hits.sources.map(({ name, cited }) => [name, cited]) : [],
  );
  const cell = (...content) => element("td.number", content);
  const table = $("counts");
  fill(
    table.tHead,
    element(
      "tr",
      element("th", WAYS.get(way)),
      element("th.number", "Lines"),
      element("th.wide"),
      hits.judged && [element("th.number", "Flagged"), element("th.number", "Share flagged")],
      rated && element("th.number", "Corrected rate (95%)"),
    ),
  );
  fill(
    table.tBodies[0],
    pageOf(rows, address, "row", ofAll).map(({ value, lines, judged, flagged }) => {
      const to = (more) => link({ view: "", by: "", [way]: value, ...more });
      const rate = rated && rateOf(way, value);
      return element(
        "tr",
        element("td", element("a.item", { href: to() }, titles.get(value) ?? value)),
        cell(element("a", { href: to(), tabIndex: -1 }, count(lines))),
        element("td.wide", bar(lines / rows[0].lines, "amount")),
        hits.judged && [
          cell(element("a", { href: to({ class: "metaphorical" }), tabIndex: -1 }, count(flagged))),
          cell(judged && percent(flagged / judged)),
        ],
        rated &&
          cell(
            rate && [
              element("b", percent(rate.rate)),
              element("span.faint", ` (${interval(rate)})`),
            ],
          ),
      );
    }),
  );
  makeCurrent(table);
  $("about-forms").hidden = way !== "form";
}

fill(
  $("by"),
  [...WAYS].map(([way, name]) => new Option(`Count by ${name}`, way)),
);
$("by").onchange = ({ target }) => go({ by: target.value });
arrowKeys($("counts"));
