// The hits that an address asks for, and their order.

import { everyHit, guessOf, hits, idOf, keyOf, load, sourceNamed, wordBeside } from "hits";
import { CLASSES, labels } from "labels";
import { partnerSearch } from "partners";
import { part } from "parts";
import { fold, parse } from "search";

export const offsetOf = (name) =>
  /^[LR][1-5]$/.test(name) ? Number(name[1]) * (name[0] === "L" ? -1 : 1) : null;

function coded(codes, names, test) {
  const wanted = Uint8Array.from(names, test);
  return (hit) => wanted[codes[hit]];
}

/** The name itself or, if there is none such, those like what the user typed. */
function named(codes, names, value, isLike = (name, typed) => name === typed) {
  const typed = fold(value.trim());
  return coded(
    codes,
    names,
    names.includes(value) ? (name) => name === value : (name) => isLike(fold(name), typed),
  );
}

function byFact(column, value) {
  const facts = Object.hasOwn(hits.facts, column) ? hits.facts[column] : [];
  const [, low, high] = value.match(/^(-?[\d.]+?)\.\.(-?[\d.]+)$/) ?? [];
  const numbers = Object.hasOwn(hits.numbers, column) ? hits.numbers[column] : facts;
  if (high) return coded(hits.document, numbers, (fact) => +low <= +fact && +fact <= +high);
  return named(hits.document, facts, value, (fact, typed) => isNaN(typed) && fact.includes(typed));
}

function byDocument(value) {
  const similar = ({ name, cited }) => fold(`${name} ${cited}`).includes(fold(value));
  const meant = sourceNamed(value);
  return coded(hits.document, hits.sources, meant ? (source) => source === meant : similar);
}

function byLabel(value) {
  const test =
    {
      any: ({ label }) => label,
      none: ({ label }) => !label,
      aside: ({ label }) => label && !CLASSES.includes(label),
      random: ({ label, random }) => CLASSES.includes(label) && random,
      differs: ({ label }, hit) =>
        CLASSES.includes(label) && hits.score[hit] && label !== guessOf(hit),
      noted: ({ notes }) => notes,
    }[value] ?? (({ label }) => label === value);
  return (hit) => test(labels.of(keyOf(hit)), hit);
}

/** A test of hits for one key of the address, or nothing if that key is no filter. */
async function testFor(key, value) {
  if (key === "near" && hits.stratum) return named(hits.stratum, hits.strata, value);
  if (key === "target") return named(hits.target, hits.targets, value);
  if (key === "group") return coded(hits.target, hits.groups, (name) => name === value);
  if (key === "form") return named(hits.form, hits.forms, value);
  if (key === "class") return (hit) => guessOf(hit) === value;
  if (key === "document") return byDocument(value);
  if (key.startsWith("m.")) return byFact(key.slice(2), value);
  if (key === "partner") return (await partnerSearch(value)).matches;
  if (!["id", "label", "category"].includes(key) && !offsetOf(key)) return undefined;
  await load();
  if (key === "id") return (hit) => idOf(hit) === value;
  if (key === "label") return byLabel(value);
  if (key === "category") return (hit) => labels.of(keyOf(hit)).categories.includes(value);
  const { lemma, lemmas } = await part("lexicon");
  const [wanted, offset] = [lemmas.split("\n").indexOf(value), offsetOf(key)];
  return (hit) => lemma[wordBeside(hit, offset)] === wanted;
}

function keep(some, test) {
  const kept = new Uint32Array(some.length);
  let length = 0;
  for (let n = 0; n < some.length; n++) if (test(some[n])) kept[length++] = some[n];
  return kept.subarray(0, length);
}

let last = {};
/** Turning the page keeps the selection, so that no line is passed over when labels change it. */
export function select(address) {
  const asked = `${[...address].filter(([key]) => key !== "page")}`;
  if (asked !== last.asked) last = { asked, answer: selectAnew(address) };
  return last.answer;
}

async function selectAnew(address) {
  let matching = everyHit;
  for (const key of new Set(address.keys())) {
    // A key that is repeated asks for any of its values.
    const tests = await Promise.all(
      address
        .getAll(key)
        .filter(Boolean)
        .map((value) => testFor(key, value)),
    );
    if (tests[0])
      matching = keep(
        matching,
        tests.length > 1 ? (hit) => tests.some((test) => test(hit)) : tests[0],
      );
  }
  const search = await parse(address.get("q") ?? "", address.get("within") ?? "");
  if (search) {
    await load();
    matching = keep(matching, search.matches);
  }
  return { matching: await sort(matching, address.get("sort") ?? ""), search };
}

/** A counting sort: it is stable, and its time is in line with the hits. */
function sortBy(some, keyOfHit) {
  const keys = new Uint32Array(some.length);
  let most = 0;
  for (let n = 0; n < keys.length; n++) most = Math.max(most, (keys[n] = keyOfHit(some[n])));
  const starts = new Uint32Array(most + 2);
  for (let n = 0; n < keys.length; n++) starts[keys[n] + 1]++;
  for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
  const sorted = new Uint32Array(some.length);
  for (let n = 0; n < keys.length; n++) sorted[starts[keys[n]]++] = some[n];
  return sorted;
}

/** The places by whose words an order sorts, the deciding one first. */
export function sortedPlaces(order) {
  const offset = offsetOf(order);
  return order === "keyword"
    ? [0, 1, 2]
    : offset
      ? [0, 1, 2].map((step) => offset + step * Math.sign(offset))
      : [];
}

function scrambled(hit) {
  const mixed = Math.imul(hit ^ (hit >>> 16), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 12;
}

async function sort(some, order) {
  const judgedFirst = (key) =>
    sortBy(some, (hit) => (hits.score[hit] ? key(hits.score[hit]) : 1002));
  if (order === "literal") return judgedFirst((score) => score);
  if (order === "metaphorical") return judgedFirst((score) => 1001 - score);
  if (order === "unsure") return judgedFirst((score) => Math.abs(score - hits.threshold));
  if (order === "random") return sortBy(some, (hit) => scrambled(hit + 1));
  const places = sortedPlaces(order);
  if (!places.length) return some;
  const [{ rank }] = await Promise.all([part("lexicon"), load()]);
  // The texts are read in their own order, which is many times quicker than in a sorted one.
  const ranks = new Uint32Array(everyHit.length);
  return places.reduceRight((sorted, offset) => {
    for (let n = 0; n < some.length; n++) ranks[some[n]] = rank[wordBeside(some[n], offset)];
    return sortBy(sorted, (hit) => ranks[hit]);
  }, some);
}
