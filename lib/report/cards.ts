import { DAY_MS } from '../rules/decay.ts';
import { dotLine, growthChart, LAYERS, legend, moveLine, stackedBar } from './charts.ts';
import type { Report, ReportRule } from './data.ts';
import { type Findings, RECENT_DAYS } from './findings.ts';
import { type Html, html, prose } from './html.ts';
import { ago, counted, number, shortDate } from './words.ts';

const ROWS = 5;
const CATEGORY_ROWS = 7;
const OUTCOMES = [
  { tone: 'warn', label: 'stopped' },
  { tone: 'good', label: 'followed' },
  { tone: 'weak', label: 'excepted' },
] as const;

type Card = { id: string; title: string; lead: string; rows: Html[]; total: number; none: Html | string; key?: Html };

/** One card for each question the report answers. */
export function cards(report: Report, findings: Findings): Html {
  return html`<div class="cards">
    ${learnedCard(report, findings)}
    ${[stoppedCard(findings), repeatedCard(report, findings), movedCard(findings), reviewCard(findings)].map(listCard)}
  </div>`;
}

function learnedCard({ rules, now }: Report, { categories }: Findings): Html {
  const rest = categories.slice(CATEGORY_ROWS);
  const most = categories[0]?.[1] ?? 0;
  const rows = categories.slice(0, CATEGORY_ROWS).map(
    ([name, count]) =>
      html`<li><a href="#rules" data-filter="active" data-category="${name}">${name}</a>
        ${stackedBar([['good', count]], most)}<span class="figure">${number(count)}</span></li>`,
  );
  return html`<section class="card wide" id="learned">
    <div><h2>What has been learned</h2><p class="lead">Rules by confidence, over time</p>
      ${growthChart(rules, now)}${legend(LAYERS)}</div>
    <div><h2>In force, by category</h2><p class="lead">${categories.length ? 'What your rules are about' : 'No rule has reached 0.7 yet.'}</p>
      <ul class="categories">${rows}</ul>
      ${
        rest.length > 0 &&
        html`<p class="legend">and ${counted(
          rest.reduce((sum, [, count]) => sum + count, 0),
          'rule',
        )} in other categories</p>`
      }
    </div>
  </section>`;
}

function stoppedCard({ guarding }: Findings): Card {
  const shown = guarding.slice(0, ROWS);
  const most = Math.max(...shown.map(({ outcomes }) => outcomes.stopped + outcomes.followed + outcomes.excepted));
  const rows = shown.map((rule) => {
    const parts = OUTCOMES.map(({ tone, label }): [string, number] => [tone, rule.outcomes[label]]);
    const { stopped, followed, excepted } = rule.outcomes;
    const note = `followed in ${counted(followed, 'session')}${excepted ? `, excepted in ${number(excepted)}` : ''}`;
    return row(rule, note, stackedBar(parts, most), counted(stopped, 'stop'));
  });
  return {
    id: 'stopped',
    title: 'Which rules stopped mistakes',
    lead: 'Sessions in which a guard had something to check',
    rows,
    total: guarding.length,
    none: 'No guard has had a call to check yet. A rule such as “use pnpm, not npm” gets one by itself.',
    key: legend(OUTCOMES),
  };
}

function repeatedCard({ now }: Report, { repeated }: Findings): Card {
  const shown = repeated.slice(0, ROWS);
  const start = Math.min(now - RECENT_DAYS * DAY_MS, ...shown.map(({ times }) => times[0] ?? now));
  const rows = shown.map(({ rule, times }) => {
    const standing = rule.state !== 'active' ? 'not applied' : rule.guarded ? 'has a guard' : 'no guard';
    const note = `last said ${ago(times.at(-1) ?? now, now)} · ${standing}`;
    return row(rule, note, dotLine(times, start, now), `${number(times.length)} times`);
  });
  return {
    id: 'repeated',
    title: 'What you still have to repeat',
    lead: `Said again in the last ${RECENT_DAYS} days`,
    rows,
    total: repeated.length,
    none: 'Nothing. Saying it once was enough.',
    key: legend([
      { tone: 'weak', label: 'first said' },
      { tone: 'warn', label: `repeated (${shortDate(start)} to today)` },
    ]),
  };
}

function movedCard({ moved }: Findings): Card {
  const rows = moved.slice(0, ROWS).map(({ rule, from }) => {
    const change = `${rule.confidence > from ? '+' : '−'}${Math.abs(rule.confidence - from).toFixed(2)}`;
    const note = `${from.toFixed(2)} → ${rule.confidence.toFixed(2)}${rule.state === 'archived' ? ' · archived' : ''}`;
    return row(rule, note, moveLine(from, rule.confidence), change);
  });
  return {
    id: 'moved',
    title: 'How confidence has moved',
    lead: `The largest changes of the last ${RECENT_DAYS} days`,
    rows,
    total: moved.length,
    none: 'No rule has gained or lost confidence.',
    key: legend([
      { tone: 'strong', label: 'rose' },
      { tone: 'bad', label: 'fell' },
      { tone: 'tick', label: '0.7: applied from here' },
    ]),
  };
}

function reviewCard({ toReview }: Findings): Card {
  const rows = toReview.slice(0, ROWS).map((rule) => {
    const [first] = rule.review;
    return html`<li class="todo">${link(rule)}<small>${first?.reason}</small>${command(first?.command ?? '')}</li>`;
  });
  return {
    id: 'review',
    title: 'What needs review',
    lead: 'Decisions that are yours to make',
    rows,
    total: toReview.length,
    none: 'Nothing is waiting for you.',
  };
}

/** A command that a click copies. */
export function command(text: string): Html {
  return html`<button class="command" type="button" title="Copy">${text}</button>`;
}

function listCard({ id, title, lead, rows, total, none, key }: Card): Html {
  const more =
    total > rows.length && html`<a class="more" href="#rules" data-filter="${id}">All ${number(total)} →</a>`;
  const body = total
    ? html`<ol class="rows">${rows}</ol><footer>${key}${more}</footer>`
    : html`<p class="none">${none}</p>`;
  return html`<section class="card" id="${id}"><h2>${title}</h2><p class="lead">${lead}</p>${body}</section>`;
}

function row(rule: ReportRule, note: string, chart: Html, figure: string): Html {
  return html`<li><div>${link(rule)}<small>${note}</small></div>${chart}<span class="figure">${figure}</span></li>`;
}

function link({ id, text }: ReportRule): Html {
  return html`<a href="#rule-${id}" dir="auto" title="${text}">${prose(text)}</a>`;
}
