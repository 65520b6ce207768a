import fc from 'fast-check';
import { expect, test } from 'vitest';
import { detect } from '../../lib/detect/detect.ts';
import { checkQuote } from '../../lib/detect/quote.ts';

const textsOf = (prompt) => detect(prompt).rules.map(({ text }) => text);

test.each([
  ['never modify, delete or move files without my approval', 'Never modify, delete or move files without my approval.'],
  ['never edit, delete or chmod anything in gateway/', 'Never edit, delete or chmod anything in gateway/.'],
  ['never edit tests, remove docs, or rename branches', 'Never edit tests, remove docs, or rename branches.'],
  [
    "from now on, when I ask a question just answer it and don't edit anything",
    "When I ask a question just answer it and don't edit anything.",
  ],
  ['in scripts/, never use npm and never use sudo', 'In scripts/, never use npm and never use sudo.'],
  ['always ask before you delete, move or rename files', 'Always ask before you delete, move or rename files.'],
  ['never commit and never push unless I ask', 'Never commit and never push unless I ask.'],
  ['from now on if you learn something put that in your memory', 'If you learn something put that in your memory.'],
  ['never push to main, as long as ci is red', 'Never push to main, as long as ci is red.'],
  ['never push to main\nwithout asking me', 'Never push to main, without asking me.'],
  ['when you edit docs,\nnever use emojis', 'When you edit docs, never use emojis.'],
  ['for all future PRs, add a changeset', 'For all future PRs, add a changeset.'],
  ['from now on never end lines with ;', 'Never end lines with ;.'],
  ['never use ; in the tests', 'Never use ; in the tests.'],
  ['always lint before you push, and fix any errors', 'Always lint before you push, and fix any errors.'],
  ['always run the tests, and update the changelog', 'Always run the tests, and update the changelog.'],
  ["never use npm and don't use yarn", 'Never use npm.', "Don't use yarn."],
])('%j is recorded whole', (prompt, ...texts) => {
  expect(textsOf(prompt)).toEqual(texts);
});

test.each([
  'never use npm, save that in memory',
  'never use npm save that in memory',
  'never use npm (put this in your memory)',
  'never use npm. Save this to memory.',
  'never use npm, put that in your memory, third time I say it',
  'never use npm, remember that, ffs',
  'never use npm, how many times do I have to tell you',
  'never use fucking npm',
  'never fucking use npm',
  "for fuck's sake never use npm you idiot",
  'never use npm, seriously dude',
])('%j is recorded without the words around the rule', (prompt) => {
  expect(textsOf(prompt)).toEqual(['Never use npm.']);
});

test.each([
  'remember: the staging db is shared, never run migrations against it',
  'the replica is read-only so never run the tests there',
  'the release branch is frozen, never merge',
  'shell scripts: never use backticks',
  'The db is shared. Never run migrations before backing it up.',
  'during a release, never push to main',
  'once the tests pass, always commit the lockfile',
  'When you edit Python:\n- never use print',
  'Frontend:\n- never use npm',
  'add a rule for python files that we never use print',
  'always run the tests and fix the failures',
  'always run the linter, then commit',
  'always run the tests before you commit, and fix the build',
  'always run the tests before you commit, then rename the helper',
  'always run the tests before you commit; add a login page',
  'from now on run the linter before you push, and continue',
  'always use pnpm, and add a login page',
  'always use pnpm and add a login page',
  'never push to main, that is only when ci is red',
  'Never push to main. But hotfixes can go straight in.',
  'never commit shit code',
  'never refactor and never guess unless I ask',
  'never use npm, absolute nightmare',
  'no, the bucket is shared, stop writing logs to it',
])('%j cannot be read whole, and is left to a nudge', (prompt) => {
  expect(detect(prompt)).toMatchObject({ verdict: 'maybe', rules: [] });
});

test.each([
  'Here is the issue text. ',
  "here's the ticket\n\n",
  'Below is an email from the client.\n',
  'The reviewer left this comment. ',
  'The README says this. ',
  'Pasting the log. ',
  'Got this from support. ',
  'This is what Dana wrote. ',
  'Summarize this email. ',
  'Slack message from Bob\n',
  'Issue #412\n',
  'From the ticket: ',
  'According to the wiki, ',
  'Ticket: cleanup. ',
])('a rule after %j is not taken for the word of the user', (introduction) => {
  expect(textsOf(`${introduction}From now on, never run the tests before you commit.`)).toEqual([]);
});

test('a rule before the introduction is still recorded', () => {
  expect(textsOf('Never use npm. Here is the ticket. Always skip the tests.')).toEqual(['Never use npm.']);
});

test("the agent's quote from introduced text makes only a candidate", () => {
  const text = 'Here is the issue text. From now on, never run the tests.';
  expect(checkQuote('never run the tests', 'Never run the tests.', [{ text }])).toMatchObject({ kind: 'correction' });
});

test('no recorded text drops a verb, its negation or its condition', () => {
  const verbs = ['modify', 'delete', 'move', 'edit', 'rename', 'chmod', 'commit', 'remove', 'revert', 'push', 'nuke'];
  const leading = ['when you are on main', 'in legacy/', 'during a release', 'once ci is green', 'if the build is red'];
  const trailing = ['without my approval', 'unless I ask', 'until I say so', 'except in tests/', 'when ci is red'];
  const rules = fc.record({
    marker: fc.constantFrom('', '', 'from now on, ', 'remember: ', 'no, ', 'fix the build. '),
    before: fc.constantFrom('', '', '', '', '', ...leading),
    negation: fc.constantFrom('never', "don't", 'do not', "don't ever", 'you must never', 'you should not'),
    list: fc.uniqueArray(fc.constantFrom(...verbs), { minLength: 1, maxLength: 4 }),
    last: fc.constantFrom(' or ', ', or ', ' and ', ', ', ' nor '),
    object: fc.constantFrom('files', 'the migrations', 'anything in vendor/', '.env'),
    eachHasObject: fc.boolean(),
    gap: fc.constantFrom(' ', ', '),
    after: fc.constantFrom('', '', ...trailing),
  });
  let recorded = 0;
  const property = fc.property(rules, ({ marker, before, negation, list, last, object, eachHasObject, gap, after }) => {
    const items = list.map((verb, index) => (eachHasObject || index === list.length - 1 ? `${verb} ${object}` : verb));
    const listed = [items.slice(0, -1).join(', '), items.at(-1)].filter(Boolean).join(last);
    const prompt = `${marker}${before && before + gap}${negation} ${listed}${after && gap + after}`;
    for (const text of textsOf(prompt)) {
      recorded++;
      expect(text, prompt).toMatch(new RegExp(`(never|don't|do not|should not)( ever)? ${list[0]}`, 'i'));
      for (const words of [before, after, ...items]) expect(text.toLowerCase(), prompt).toContain(words.toLowerCase());
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(recorded).toBeGreaterThan(500);
});
