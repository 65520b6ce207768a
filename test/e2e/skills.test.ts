import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { addRule } from '../../lib/commands/add.ts';
import { extractionOf } from '../../lib/commands/learn/extraction.ts';
import { statusOf } from '../../lib/commands/status.ts';
import { RUNNER_PERMISSIONS } from '../../lib/hosts/claude-code/setup/permissions.ts';
import { writtenLinesOf } from '../../lib/store/written/lines.ts';
import { HOUSES } from '../conventions/houses.ts';
import { textOf, toolResults } from '../support/claude.ts';
import { sandbox } from '../support/sandbox.ts';
import { REPO, scratchDir } from '../support/scratch.ts';

const skillText = (name) => readFileSync(join(REPO, 'skills', name, 'SKILL.md'), 'utf8');
const bash = (command) => ({ tool: 'Bash', input: { command } });
const onLineThree = (code) => `// A sample.\n\n${code}\n`;

/** Every command in a skill, fenced or inline, in order. A heredoc or a continued line belongs to its command. */
function commandsIn(name) {
  const found = skillText(name).matchAll(/```(?:sh|bash)\n(.*?)```|`(instincts [^`]+)`/gs);
  return [...found].flatMap(([, block, inline]) => inline ?? block.trim().split(/\n *(?=instincts )/));
}

/** For each skill: the project that its examples speak of, what is said first, and what must have come of it. */
const SETTINGS = {
  learn: {
    files: { 'package.json': '{ "scripts": { "test": "true" } }' },
    prompts: [
      'wrong, dont mock the database in integration tests',
      ...[1, 2, 3].map((n) => `add a${n}.js and run the tests`),
    ],
    script: (box) => [
      'Understood.',
      ...[1, 2, 3].flatMap((n) => [
        { tool: 'Write', input: { file_path: join(box.cwd, `a${n}.js`), content: `// ${n}\n` } },
        bash('npm test'),
        'Done.',
      ]),
    ],
    expected: [
      /New Instincts Created \(2\)/,
      /Which of these do you want to keep\?\n1\. .*with a guard\)\n2\. "Run the tests/,
      /Created INS-\S+ "Run the tests after each code edit"/,
    ],
  },
  'curator-gate': {
    rules: [
      {
        text: 'Use pnpm, not npm',
        details: { wrong: 'npm ci', right: 'pnpm install' },
        fields: { failure_mode: 'Two lockfiles' },
      },
    ],
    expected: [/Verdict: NEEDS JUDGEMENT/, /Batch Report/, /Curator approved: \d{4}-\d\d-\d\d \(APPROVED\)/],
  },
  'project-instincts': {
    files: {
      'src/CreateHandler.cs': onLineThree('sealed class CreateHandler {}'),
      'src/DeleteHandler.cs': onLineThree('sealed class DeleteHandler {}'),
      'theirs.md': '---\nconfidence: 0.9\n---\nNever log access tokens.\n',
    },
    rules: ['Never force push', 'Never rewrite pushed history', 'Never use var', 'Never use eval'].map((text) => ({
      text,
    })),
    args: ' remember this: use HybridCache, not IMemoryCache',
    expected: [
      /Merged into/,
      /Promoted to global memory/,
      /Recorded: "Use HybridCache.*\nConfidence 0\.75/,
      /Observed: .*\nConfidence 0\.50/,
    ],
  },
  enforce: {
    files: { 'CLAUDE.md': '- Always keep the lockfile in one format.\n' },
    prompts: ['we are on pnpm here, so stick to it'],
    expected: [/Use pnpm, not npm/, /stops `npm`/, /1\. CLAUDE\.md:1/],
  },
  'convention-learner': {
    files: {
      ...Object.fromEntries(
        ['cart', 'order', 'refund'].map((name) => [`src/${name}.ts`, onLineThree(`log.info({ id: 1 }, '${name}');`)]),
      ),
      ...HOUSES.typescript.files,
      'src/legacy.ts': onLineThree("console.log('old');"),
    },
    expected: [/conventions\.md/, /Guard added/],
  },
};

/** Fills a placeholder as a reader would, from what the store holds at that moment. */
function filled(command, box) {
  const rules = statusOf(box.context()).instincts;
  const values = {
    id: () => rules[0].id,
    rule: () => rules.find(({ rule }) => rule.includes('pnpm')).id,
    other: () => rules[1].id,
    signal: () => extractionOf(box.context()).leads.find((lead) => lead.signal).signal,
    line: () => writtenLinesOf(box.context())[0].id,
    page: () => 1,
    path: () => 'theirs.md',
  };
  return command.replace(/(?<=[\s"])<(\w+)>/g, (_, name) => values[name]());
}

describe('the skills in real Claude Code', () => {
  const home = scratchDir();
  beforeAll(() => sandbox({ home }).install());

  it('has a setting here for every skill that is shipped', () => {
    expect(readdirSync(join(REPO, 'skills')).sort()).toEqual(Object.keys(SETTINGS).sort());
  });

  it.each(Object.keys(SETTINGS))(
    'loads /%s, and every command in it works as written',
    async (name) => {
      const { files, rules = [], prompts = [], script = () => [], args = '', expected } = SETTINGS[name];
      const box = sandbox({ home, name, files });
      for (const rule of rules) await addRule(box.context(), rule);
      const commands = commandsIn(name);
      const asked = [];
      const { main } = await box.claude({
        prompts: [...prompts, `/${name}${args}`],
        script: [...script(box), ...commands.map((command) => () => bash(filled(command, box)))],
        onPermission({ input }) {
          asked.push(input.command ?? '');
          return { behavior: 'allow' };
        },
      });

      expect(textOf(main.at(-1))).toContain(/^# .*\n\n.*/m.exec(skillText(name))[0]);
      expect(skillText(name)).not.toContain('$ARGUMENTS');
      const results = toolResults(main.at(-1)).slice(-commands.length);
      expect(results).toHaveLength(commands.length);
      expect(results.flatMap(({ isError, text }, at) => (isError ? `${commands[at]}\n${text}` : []))).toEqual([]);
      for (const pattern of expected) expect(results.map(({ text }) => text).join('\n')).toMatch(pattern);

      // The user is asked about exactly those commands that the installer does not allow.
      const verbOf = (command) => /^instincts (\S+)/.exec(command)?.[1] ?? [];
      const needsApproval = (command) =>
        ![`Bash(instincts ${verbOf(command)} *)`, `Bash(${command})`].some((rule) =>
          RUNNER_PERMISSIONS.allow.includes(rule),
        );
      expect(asked.flatMap(verbOf)).toEqual(commands.filter(needsApproval).map(verbOf));
    },
    180_000,
  );
});
