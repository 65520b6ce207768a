import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mayHoldRule } from '../../lib/detect/cues.ts';
import { detect } from '../../lib/detect/detect.ts';
import { weightOf } from '../../lib/detect/hints.ts';
import { rulesIn } from '../../lib/detect/rules.ts';
import { typedText } from '../../lib/detect/typed.ts';
import { draftGuards } from '../../lib/guards/compile/draft.ts';
import { sentencesOf } from '../../lib/language/sentences.ts';
import { nudgeFor } from '../../lib/session/agent-texts.ts';
import { LOOKALIKES, RULES } from './phrasings.ts';

const casesIn = (name) =>
  readFileSync(new URL(`../fixtures/cases/${name}.ndjson`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test.each(casesIn('prompts'))('a $kind gets one of $expect: $text', ({ text, expect: verdicts }) => {
  expect(verdicts).toContain(detect(text).verdict);
});

test.each([...casesIn('guards'), ...casesIn('guards-more')])('$say is recorded, and can be enforced', ({ say }) => {
  const { verdict, rules } = detect(say);
  expect(verdict).toBe('rule');
  expect(rules.some(({ text }) => draftGuards(text).length > 0)).toBe(true);
});

describe.each(Object.entries(RULES))('%s', (_, phrasings) => {
  test.each(phrasings)('is recorded from %j', (prompt, ...texts) => {
    const { verdict, rules } = detect(prompt);
    expect({ verdict, texts: rules.map(({ text }) => text) }).toEqual({ verdict: 'rule', texts });
  });
});

describe.each(Object.entries(LOOKALIKES))('%s', (_, prompts) => {
  test.each(prompts)('is not recorded from %j', (prompt) => {
    expect(detect(prompt).rules).toEqual([]);
  });
});

describe('a recorded rule', () => {
  test('has its reason apart, and the clause as typed', () => {
    expect(detect('Looks good. Never edit dist/, it gets overwritten').rules).toEqual([
      {
        text: 'Never edit dist/.',
        why: 'it gets overwritten',
        clause: 'Never edit dist/, it gets overwritten',
        kind: 'stated',
      },
    ]);
  });

  test('is global only when the user says so', () => {
    expect(detect('in all my projects, use pnpm').rules).toMatchObject([{ text: 'Use pnpm.', global: true }]);
    expect(detect('never use emojis in any repo').rules).toMatchObject([{ text: 'Never use emojis.', global: true }]);
    expect(detect('never install packages globally').rules[0].global).toBeUndefined();
  });

  test('is only a correction when it holds sometimes', () => {
    expect(detect('sometimes use npm instead of pnpm')).toMatchObject({
      verdict: 'correction',
      rules: [{ kind: 'correction', sometimes: true }],
    });
  });

  test('is listed once, however often the prompt says it', () => {
    expect(detect('Never use var. Never use var!').rules).toHaveLength(1);
  });
});

test.each([
  ["no, don't commit TODO.md", "Don't commit TODO.md.", 'correction'],
  ["don't commit TODO.md", "Don't commit TODO.md.", 'correction'],
  ['stop adding docstrings to private functions', 'Stop adding docstrings to private functions.', 'correction'],
  ['use a Map instead of an object', 'Use a Map instead of an object.', 'correction'],
  ['good call using a transaction for the import', 'Keep using a transaction for the import.', 'confirmation'],
])('%j is kept as a candidate', (prompt, text, kind) => {
  expect(detect(prompt)).toMatchObject({ verdict: 'correction', rules: [{ text, kind }], clause: expect.any(String) });
});

test.each([
  'why do you keep creating summary files?',
  'you forgot the changeset again',
  'i prefer early returns',
  'never do that again',
  'can you put that in AGENTS.md',
  'helpers belong in lib/shared',
  'reply in Dutch',
  'ricorda di usare sempre uv',
  'bundan sonra yarn kullanma',
  'コミットは小さくするようにして',
  'ask me before installing a package',
  'specs live in docs/specs',
  'you missed the readme again',
  'всегда пиши комментарии на английском',
  '앞으로 커밋하기 전에 물어봐',
  '/deploy always use the staging cluster',
  '/commit never add a co-author line',
])('%j is left to a nudge', (prompt) => {
  expect(detect(prompt)).toMatchObject({ verdict: 'maybe', rules: [], clause: expect.any(String) });
});

describe.each(
  Object.entries({
    'a plain statement': [
      'we are on bun',
      "we're on React 19",
      'this repo is on yarn',
      "that's not how we do it here",
      'we squash here',
      'we write tests first',
      'this is a pnpm monorepo',
      'we switched to vitest',
      'our package manager is uv',
      'in this repo we rebase',
    ],
    'a request for a note': [
      'make a note: tabs',
      'save in memory that staging is shared',
      'write that down',
      'update memory',
    ],
    'a line that opens with #': [
      '# tabs for indentation',
      '#small commits',
      '# tabs please\n# short names',
      '# 缩进两格',
    ],
    'a copied prompt': [
      '> never use npm',
      '> always run the tests\n  before you commit',
      '❯ never use --force',
      '$ always use uv',
      '❯ we are on bun',
    ],
    'a short correction in another language': [
      'te dije que con pnpm',
      'non, pas comme ça',
      'wir nutzen hier uv',
      'я же просил без комментариев',
      '不对，我们用 pnpm',
      '違う、pnpm だよ',
      'pnpm 쓰라고 했잖아',
      'não é assim',
      'nicht npm, sondern pnpm',
      'используй pnpm, а не npm',
      '不是npm，是pnpm',
    ],
    'an angry correction': [
      "don't use that flag",
      'you did it again, i told you to run the tests first',
      'how many times do I have to say it: no console.log',
    ],
  }),
)('%s', (_, prompts) => {
  test.each(prompts)('is nudged, and no rule is recorded: %j', (prompt) => {
    const { verdict, clause } = detect(prompt);
    expect(['maybe', 'correction']).toContain(verdict);
    expect(clause).toBeTruthy();
  });
});

test.each([
  'we are on step 2',
  'we are on the login page',
  'here we go',
  'cache the rows in memory',
  '#12 is next',
  '#include <stdio.h>',
  '# what is this?',
  '$ npm install --no-audit',
  '❯ acme sync --no-cache',
  '> I will never use npm\nok, go on',
  '> never use npm\n> always use uv',
  'añade un botón de cancelar',
  'usa un icono azul',
])('%j causes no nudge', (prompt) => {
  expect(detect(prompt).verdict).toBe('none');
});

test.each([
  'During a release, never push to main.',
  'I prefer small diffs.',
  'Helpers belong in lib/shared.',
  'Use a Map instead of an object.',
  'Siempre responde en español.',
])('beside a recorded rule, %j is still left to a nudge', (clause) => {
  for (const prompt of [`Never use npm. ${clause}`, `${clause} Never use npm.`])
    expect(detect(prompt)).toMatchObject({ verdict: 'rule', rules: [{ text: 'Never use npm.' }], clause });
});

test.each([
  'New rules:\n- never use npm',
  'Why did you run that? Never use npm.',
  'Never use npm. I told you already.',
  'Never use npm. Add that to CLAUDE.md.',
  'Never use npm. Never use npm!',
  "Never use npm. Don't push for now.",
  'Never use npm. Fix the build.',
  'stop using jest, we moved to vitest. from now on always vitest',
])('nothing is left to a nudge in %j', (prompt) => {
  const { verdict, clause } = detect(prompt);
  expect({ verdict, clause }).toEqual({ verdict: 'rule', clause: undefined });
});

test('the # that opens a note is no part of the rule', () => {
  expect(detect('# always use uv').rules).toMatchObject([{ text: 'Always use uv.' }]);
});

test('a nudge names the same clause whatever task it is pasted into', () => {
  const clauses = ['Add the export.', 'Fix the login bug.'].map(
    (task) => detect(`${task} I prefer small diffs.`).clause,
  );
  expect(clauses).toEqual(['I prefer small diffs.', 'I prefer small diffs.']);
});

test.each(['/learn', '/curator-gate', '/project-instincts', '/convention-learner', '/instincts:learn'])(
  'the arguments of %s are left to the skill',
  (skill) => {
    expect(detect(`${skill} always use pnpm`).verdict).toBe('none');
  },
);

test.each([
  'add a cancel button',
  'commit and push',
  'what does this function do?',
  'the spinner never stops',
  '看看这个文件',
  'ボタンを青くするようにして',
  'der Test schlägt immer noch fehl',
])('%j does not even load the detector', (prompt) => {
  expect(mayHoldRule(prompt)).toBe(false);
});

test.each([
  'the lockfile never gets committed',
  'generated code never goes upstream',
  'config always lives upstairs',
  'the team always uses tabs',
  'sudo is never allowed',
  'sudo is never permitted',
  'agents are never supposed to push',
])('%j only looks like a bug report, and loads the detector', (prompt) => {
  expect(mayHoldRule(prompt)).toBe(true);
});

test('a rule at either end of a huge paste is found', () => {
  const paste = 'lorem ipsum dolor sit amet\n'.repeat(40_000);
  const { rules } = detect(`never use var\n${paste}always run the tests`);
  expect(rules.map(({ text }) => text)).toEqual(['Never use var.', 'Always run the tests.']);
});

test('a rule in the middle of a long text is only nudged', () => {
  const prose = 'The service has grown over the years. '.repeat(30);
  expect(detect(`${prose}Always run the tests. ${prose}`)).toMatchObject({
    verdict: 'maybe',
    clause: 'Always run the tests.',
  });
});

test.each(['rule', 'correction', 'maybe'])('the nudge for %s is short, and is no rule when pasted back', (verdict) => {
  const nudge = nudgeFor(verdict);
  expect(nudge.length).toBeLessThanOrEqual(300);
  expect(nudge).toContain("instincts add '<rule>' --quote '");
  expect(detect(nudge).verdict).toBe('none');
  expect(detect(`what is this?\n${nudge}`).verdict).toBe('none');
});

describe('for any input', () => {
  const pieces = Object.values(RULES).flatMap((phrasings) => phrasings.flatMap(([prompt]) => prompt.split(/\b/)));
  const prompts = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(fc.constantFrom(...pieces, '\n', '"', '```', 'İ', '😀'), { maxLength: 40 }).map((parts) => parts.join('')),
  );
  const holds = (property) => fc.assert(fc.property(prompts, property), { seed: 1, numRuns: 1500 });

  test('a verdict comes with the rules or the clause that it needs', () => {
    holds((prompt) => {
      const { verdict, rules, clause } = detect(prompt);
      expect(rules.length > 0).toBe(verdict === 'rule' || verdict === 'correction');
      if (verdict !== 'rule') expect(Boolean(clause)).toBe(verdict === 'maybe' || verdict === 'correction');
      for (const { text } of rules) expect(text).toMatch(/^\S.{1,700}$/s);
    });
  });

  test('the cheap test lets through every rule that the full reading finds', () => {
    let read = 0;
    const isLetThrough = (prompt) => {
      const typed = typedText(prompt);
      const sentences = sentencesOf(typed).filter(({ pasted }) => !pasted);
      if (rulesIn(sentences, sentences.map(weightOf)).flat().length === 0) return;
      read++;
      expect(mayHoldRule(typed), typed).toBe(true);
    };
    holds(isLetThrough);
    for (const [prompt] of Object.values(RULES).flat()) isLetThrough(prompt);
    expect(read).toBeGreaterThan(100);
  });

  test('the typed text gets the verdict of the whole prompt', () => {
    holds((prompt) => void expect(detect(typedText(prompt))).toEqual(detect(prompt)));
  });

  test("nothing inside a client's tag is recorded or nudged", () => {
    holds((prompt) => detect(`<system-reminder>${prompt}</system-reminder>`).verdict === 'none');
  });
});
