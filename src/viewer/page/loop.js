// The outer loop: a pass starts, a clause is begun, rewritten and accepted.

import { bindingsCard } from "./bindings.js";
import { capitalised, card, counted, element, figure, note, others, tally } from "./dom.js";
import { gridCard, settledWording } from "./grid.js";
import { clauseView, sentence } from "./prolog.js";
import { theoryCard } from "./theory.js";

/** @type {Record<string, { name: string, idea: string, steps: string[] }>} */
const LEARNERS = {
  foil: {
    name: "FOIL",
    idea: "FOIL learns one clause at a time, and grows each clause one literal at a time.",
    steps: [
      "Start a clause with an empty body, which covers every example.",
      "While it covers a negative, add the literal with the highest Foil_Gain.",
      "Accept the clause, and remove the positives that it covers.",
      "Repeat while positives are left.",
    ],
  },
  progol: {
    name: "Progol",
    idea: "Progol lets one example bound the search for each clause.",
    steps: [
      "Pick an uncovered positive as the seed.",
      "Build its bottom clause: the most specific clause that covers it.",
      "Search the clauses between the bare head and the bottom clause, best first.",
      "Accept the best, remove the positives that it covers, and repeat.",
    ],
  },
  auto: {
    name: "Auto",
    idea: "Auto gathers clauses from several searches, then picks the best theory among them.",
    steps: [
      "Cover the positives clause by clause, following several promising clauses at once.",
      "Keep every good clause in a pool.",
      "Make further passes, with wider searches, while that is likely to pay.",
      "Pick the theory from the pool that best balances size against mistakes.",
    ],
  },
  golem: { name: "Golem", idea: "Golem works bottom up, by least general generalisations of examples.", steps: [] },
  cigol: {
    name: "Cigol",
    idea: "Cigol inverts resolution, and may invent predicates to shorten the theory.",
    steps: [],
  },
  cn2: { name: "CN2", idea: "CN2 finds each rule by a beam search from general to specific.", steps: [] },
  aq: { name: "AQ", idea: "AQ finds rules that cover a seed example and exclude the negatives one by one.", steps: [] },
  id3: { name: "ID3", idea: "ID3 grows a decision tree by information gain.", steps: [] },
  c45: { name: "C4.5", idea: "C4.5 grows a decision tree by information gain, then prunes its rules.", steps: [] },
};

/** @param {string} algorithm */
export function learnerName(algorithm) {
  return LEARNERS[algorithm]?.name ?? algorithm;
}

/** @param {Setting} setting */
export function passName({ algorithm, pass }) {
  return `${pass ? `Pass ${figure(pass)}: ` : ""}${learnerName(algorithm)}`;
}

/**
 * A scene with nothing of its own to draw but `cards`.
 * @param {Frame} frame
 * @param {Setting} setting
 * @param {{ title: Content, story: Content, cards?: Content }} words
 * @returns {Scene}
 */
function plainScene({ settled }, { report, theory }, { title, story, cards }) {
  const side = gridCard(report, { settled, wording: { outside: ["to be covered", "to be kept out"] } });
  return { title, story, main: [cards, theoryCard(theory)], side };
}

/**
 * @param {FrameOf<"start">} frame
 * @param {Setting} setting
 */
export function startScene(frame, setting) {
  const { idea = "", steps = [] } = LEARNERS[frame.algorithm] ?? {};
  const method = element(
    "ol.method",
    steps.map((step) => element("li", step)),
  );
  const cards = steps.length > 0 && card("The method", "→ to step, space to play", method);
  return plainScene(frame, setting, { title: `${passName(setting)} starts`, story: idea, cards });
}

/**
 * @param {FrameOf<"newClause">} frame
 * @param {Setting} setting
 */
export function newClauseScene(frame, setting) {
  const { negative } = setting.report.totals;
  const story = `${counted(frame.uncovered, "positive")} ${frame.uncovered === 1 ? "is" : "are"} left to cover. The new clause should cover as many as it can, and avoid the ${counted(negative, others.noun)}.`;
  return plainScene(frame, setting, { title: `Start clause ${figure(setting.theory.length + 1)}`, story });
}

/**
 * @param {FrameOf<"remark">} frame
 * @param {Setting} setting
 */
export function remarkScene(frame, setting) {
  const title = `A note from ${learnerName(setting.algorithm)}`;
  return plainScene(frame, setting, { title, story: sentence(capitalised(frame.text)) });
}

/**
 * @param {FrameOf<"omitted">} frame
 * @param {Setting} setting
 */
export function omittedScene(frame, setting) {
  const story = "The search goes on in the same way. These steps are left out to keep the page small.";
  return plainScene(frame, setting, { title: `${counted(frame.steps, "step")} not shown`, story });
}

/**
 * @param {FrameOf<"rewrite">} frame
 * @param {Setting} setting
 * @returns {Scene}
 */
export function rewriteScene({ operation, story, from, to, leftOut, cover, settled }, { report, theory }) {
  const kept = new Set(to.flatMap(({ body }) => body));
  const isShortening = from.length === 1 && [...kept].every((literal) => from[0]?.body.includes(literal));
  const old = from.map((clause) =>
    clauseView(clause, (position) => isShortening && !kept.has(clause.body[position] ?? "") && "struck"),
  );
  const rewritten = to.map((clause) => clauseView(clause));
  return {
    title: capitalised(operation),
    story,
    main: [
      from.length > 0 && card("Before", "", old),
      to.length > 0 && card(from.length ? "After" : "Clause so far", "", rewritten),
      leftOut > 0 && note(`${counted(leftOut, "further clause")} not shown.`),
      theoryCard(theory),
    ],
    side: quickGridCard(report, cover, settled),
  };
}

/**
 * @param {FrameOf<"verdict">} frame
 * @param {Setting} setting
 * @returns {Scene}
 */
export function verdictScene({ theory, leftOut, cover }, { report }) {
  const chosen = theory.map((clause) => clauseView(clause));
  return {
    title: "Choose the cheapest theory",
    story: "Of all the theories that the passes found, this one best balances its size against its mistakes.",
    main: [
      card("Chosen", "", chosen.length ? chosen : note("No clause.")),
      leftOut > 0 && note(`${counted(leftOut, "further clause")} not shown.`),
    ],
    side: quickGridCard(report, cover),
  };
}

/**
 * @param {SearchReport} report
 * @param {Cover | null} cover
 * @param {Cover} [settled]
 */
function quickGridCard(report, cover, settled) {
  return cover === null
    ? card("Examples", "", note("Not shown, because they would take long to work out at this step."))
    : gridCard(report, { settled, cover });
}

/**
 * @param {FrameOf<"accept">} frame
 * @param {Setting} setting
 * @returns {Scene}
 */
export function acceptScene({ member, newlyCovered, bindings, settled, left }, { report, theory }) {
  const { covers, clause, cover } = member;
  const rest = left === newlyCovered ? "No positive is left." : `That leaves ${figure(left - newlyCovered)}.`;
  const negatives = covers?.negative ? counted(covers.negative, others.noun) : `no ${others.noun}`;
  return {
    title: `Accept clause ${figure(theory.length + 1)}`,
    story: covers
      ? `It covers ${negatives}, and removes ${counted(newlyCovered, "positive")} from the search. ${rest}`
      : "It defines a helper predicate for the other clauses.",
    top: card("New clause", covers && tally(covers), clauseView(clause)),
    main: [theoryCard([...theory, member]), bindingsCard(bindings)],
    side: gridCard(report, { settled, cover, wording: settledWording(report) }),
  };
}
