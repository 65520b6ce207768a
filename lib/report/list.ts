import { commandLine } from '../rules/command-line.ts';
import type { Evidence } from '../rules/schema.ts';
import { command } from './cards.ts';
import { sparkline } from './charts.ts';
import type { Report, ReportRule } from './data.ts';
import type { Findings } from './findings.ts';
import { type Html, html, prose } from './html.ts';
import { counted, fullDate, number } from './words.ts';

const EVIDENCE_ROWS = 20;

const STATES = {
  active: 'In force',
  candidate: 'Unproven',
  shadowed: 'Overridden here',
  archived: 'Archived',
} as const;

const EVIDENCE_LABELS = new Map([
  ['stated', 'You said'],
  ['correction', 'You corrected'],
  ['confirmation', 'You praised'],
  ['confirmed', 'You confirmed'],
  ['contradiction', 'Contradicted'],
  ['observed', 'Seen in the code'],
  ['implicit', 'From your actions'],
  ['pattern', 'A habit'],
  ['unverified', 'The agent’s word'],
  ['imported', 'Imported'],
]);

type Filter = { id: string; label: string; members: Set<ReportRule> };

/** Every rule with its evidence. The page's script searches, filters and pages it; without script it is all shown. */
export function ruleList({ rules, now }: Report, findings: Findings): Html {
  const filters = filtersOf(rules, findings);
  const order = Object.keys(STATES);
  const sorted = rules.toSorted(
    (a, b) => order.indexOf(a.state) - order.indexOf(b.state) || b.confidence - a.confidence,
  );
  const categories = [...new Set(rules.map(({ category }) => category))].sort();
  const chips = filters.map(
    ({ id, label, members }) =>
      members.size > 0 &&
      html`<button type="button" data-filter="${id}" aria-pressed="${String(id === 'all')}">${label} <span>${number(members.size)}</span></button>`,
  );
  return html`<section class="card" id="rules">
    <div class="tools"><h2>Every rule</h2>
      <input type="search" placeholder="Search rules and evidence" aria-label="Search rules and evidence">
      <select aria-label="Category"><option value="">All categories</option>
        ${categories.map((name) => html`<option value="${name}">${name}</option>`)}</select>
    </div>
    <div class="chips">${chips}</div>
    <div class="list">${sorted.map((rule) => entry(rule, filters, now))}</div>
    <footer><span role="status"></span><button type="button" id="more" hidden>Show more</button></footer>
  </section>`;
}

function filtersOf(rules: ReportRule[], { active, guarding, repeated, moved, toReview }: Findings): Filter[] {
  const table: [string, string, ReportRule[]][] = [
    ['all', 'All', rules],
    ['active', STATES.active, active],
    ['candidate', STATES.candidate, rules.filter(({ state }) => state === 'candidate')],
    ['stopped', 'Checked calls', guarding],
    ['repeated', 'Repeated', repeated.map(({ rule }) => rule)],
    ['moved', 'Moved', moved.map(({ rule }) => rule)],
    ['review', 'To review', toReview],
    ['archived', STATES.archived, rules.filter(({ state }) => state === 'archived')],
  ];
  return table.map(([id, label, members]) => ({ id, label, members: new Set(members) }));
}

function entry(rule: ReportRule, filters: Filter[], now: number): Html {
  const tags = filters.filter(({ members }) => members.has(rule)).map(({ id }) => id);
  const place = rule.scope === 'project' ? rule.project : [rule.project, rule.scope].filter(Boolean).join(' ');
  const facts = [STATES[rule.state], rule.category, place].filter(Boolean).join(' · ');
  return html`<details id="rule-${rule.id}" class="is-${rule.state}" data-tags="${tags.join(' ')}" data-category="${rule.category}">
    <summary><div><span class="text" dir="auto">${prose(rule.text)}</span>
      <small>${facts} ${rule.guarded && html`<span class="pill">guarded</span>`}
        ${rule.review.length > 0 && html`<span class="pill attention">review</span>`}</small></div>
      ${sparkline(rule, now)}<span class="figure">${rule.confidence.toFixed(2)}</span></summary>
    ${detail(rule)}
  </details>`;
}

function detail({ id, why, evidence, outcomes, review }: ReportRule): Html {
  const counts = Object.entries(outcomes).filter(([, sessions]) => sessions > 0);
  const earlier = evidence.length - EVIDENCE_ROWS;
  return html`<div class="detail">
    ${why && html`<p dir="auto"><b>Why:</b> ${prose(why)}</p>`}
    ${counts.length > 0 && html`<p><b>Guard:</b> ${counts.map(([name, sessions]) => `${name} in ${counted(sessions, 'session')}`).join(', ')}</p>`}
    ${review.map((item) => html`<p><b>Review:</b> ${item.reason} ${command(item.command)}</p>`)}
    <ol class="evidence">${evidence.slice(-EVIDENCE_ROWS).reverse().map(evidenceRow)}</ol>
    <p>${evidence.length === 0 && 'No evidence is recorded.'} ${earlier > 0 && `And ${number(earlier)} earlier:`}
      ${command(commandLine('show', id))}</p>
  </div>`;
}

function evidenceRow({ ts, kind, summary, at, voided }: Evidence): Html {
  return html`<li><time>${fullDate(Date.parse(ts))}</time> <b>${EVIDENCE_LABELS.get(kind) ?? kind}${voided && ' (undone)'}</b>
    <span dir="auto">${voided ? html`<s>${summary}</s>` : summary} ${at && html`<code>${at}</code>`}</span></li>`;
}
