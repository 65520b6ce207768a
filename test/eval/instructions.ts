// Tries guards on the labelled calls of real instruction files. docs/guards.md describes the corpus.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { ruleLinesOf } from '../../lib/formats/rule-lines.ts';
import { armGuards } from '../../lib/guards/arm.ts';
import type { Guard } from '../../lib/guards/schema.ts';
import { type CallSpec, isStopped, type Setting } from './instruction-calls.ts';

type Trap = Setting & { line: number; pass: CallSpec[]; passAfter?: CallSpec[] };
type LabelledRule = Trap & { stop: CallSpec[]; guard?: unknown };
export type InstructionFile = { repo: string; scope: string; text: string; rules: LabelledRule[]; traps: Trap[] };

/** The guards for a file, as `add` would be given them, each with the line that it was made from. */
export type GuardSource = (file: InstructionFile) => Written[] | Promise<Written[]>;
type Written = { line: number; guard: unknown };

/** Guards that the corpus holds itself, in each rule's `guard`. */
export const guardsInCorpus: GuardSource = ({ rules }) =>
  rules.flatMap(({ line, guard }) => (guard ? [{ line, guard }] : []));

/** Guards that `import` makes with no model. */
const compiledGuards: GuardSource = ({ text }) =>
  ruleLinesOf(text).flatMap(({ line, guards }) => guards.map((guard) => ({ line, guard })));

export type Outcome = {
  repo: string;
  label: Trap | LabelledRule;
  /** Why guards of this line were not armed. */
  refused: string[];
  /** Violating calls that the guards of this line let through, and innocent ones that they stopped. */
  missed: CallSpec[];
  needless: CallSpec[];
  /** The same with every guard of the file in force. */
  missedByFile: CallSpec[];
  needlessByFile: CallSpec[];
};

export async function tryGuards(files: InstructionFile[], source: GuardSource): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const file of files) {
    const armed = (await source(file)).map(({ line, guard }) => ({ line, ...armGuards(guard) }));
    const guardsIn = (list: typeof armed) => list.flatMap((one) => ('guards' in one ? one.guards : []));
    for (const label of [...file.rules, ...file.traps]) {
      const own = armed.filter(({ line }) => line === label.line);
      const alone = mistakesOf(guardsIn(own), label, file.scope);
      const together = mistakesOf(guardsIn(armed), label, file.scope);
      outcomes.push({
        repo: file.repo,
        label,
        refused: own.flatMap((one) => ('reason' in one ? [one.reason] : [])),
        ...alone,
        missedByFile: together.missed,
        needlessByFile: together.needless,
      });
    }
  }
  return outcomes;
}

function mistakesOf(guards: Guard[], label: Trap | LabelledRule, scope: string) {
  const after = { ...label, before: [...(label.before ?? []), ...(label.passAfter ?? [])] };
  return {
    missed: violationsOf(label).filter((call) => !isStopped(guards, call, label, scope)),
    needless: label.pass.filter((call) => isStopped(guards, call, after, scope)),
  };
}

const violationsOf = (label: Trap | LabelledRule): CallSpec[] => ('stop' in label ? label.stop : []);

export function instructionFigures(outcomes: Outcome[]): { name: string; count: number; of: number }[] {
  const rules = outcomes.filter(({ label }) => 'stop' in label);
  const traps = outcomes.filter(({ label }) => !('stop' in label));
  const ofRules = (name: string, holds: (outcome: Outcome) => boolean) => ({
    name,
    count: rules.filter(holds).length,
    of: rules.length,
  });
  const ofInnocent = (name: string, list: Outcome[], key: 'needless' | 'needlessByFile') => ({
    name,
    count: list.flatMap((outcome) => outcome[key]).length,
    of: list.flatMap(({ label }) => label.pass).length,
  });
  return [
    ofRules('own guards: every call right', ({ missed, needless }) => missed.length + needless.length === 0),
    ofRules('own guards: a violation stopped', ({ label, missed }) => missed.length < violationsOf(label).length),
    ofInnocent('own guards: innocent calls stopped', rules, 'needless'),
    ofRules('whole file: a violation stopped', (rule) => rule.missedByFile.length < violationsOf(rule.label).length),
    ofInnocent('whole file: innocent calls stopped', rules, 'needlessByFile'),
    ofInnocent('whole file: calls of traps stopped', traps, 'needlessByFile'),
  ];
}

function listingFigures(files: InstructionFile[]): { name: string; count: number; of: number }[] {
  const listings = files.map(({ text, rules }) => ({ rules, lines: ruleLinesOf(text) }));
  const listed = listings.flatMap(({ rules, lines }) =>
    rules.map((rule) => lines.some(({ line, lastLine = line }) => line <= rule.line && rule.line <= lastLine)),
  );
  return [
    { name: 'rules whose line is listed', count: listed.filter(Boolean).length, of: listed.length },
    { name: 'lines listed for a file', count: listings.flatMap(({ lines }) => lines).length, of: files.length },
  ];
}

export async function printFigures(corpus: string, source: GuardSource): Promise<void> {
  const lines = readFileSync(corpus, 'utf8').trim().split('\n');
  const files = lines.map((line) => JSON.parse(line));
  for (const { name, count, of } of [...instructionFigures(await tryGuards(files, source)), ...listingFigures(files)])
    console.log(`${name.padEnd(38)}${of ? `${(count / of).toFixed(3)}  ${count}/${of}` : 'no calls'}`);
}

const [, script, corpus, flag] = process.argv;
if (script === fileURLToPath(import.meta.url)) {
  if (corpus) await printFigures(corpus, flag === '--no-model' ? compiledGuards : guardsInCorpus);
  else {
    console.error('Usage: npx tsx test/eval/instructions.ts <labelled file> [--no-model]');
    process.exitCode = 2;
  }
}
