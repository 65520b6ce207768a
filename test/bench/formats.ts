// Reading and rewriting rule files, and a large import.
import { readFileSync } from 'node:fs';
import { importRules } from '../../lib/commands/import/import.ts';
import { parseRuleFile } from '../../lib/formats/rule-file.ts';
import { updateRuleFile } from '../../lib/formats/rule-update.ts';
import { processSandbox } from '../support/sandbox.ts';
import { printTimes } from './measure.ts';

const FILES = 2_000;
const RECORDS = 1_000;

export async function run() {
  const sample = readFileSync(new URL('../fixtures/rules/yaml.md', import.meta.url), 'utf8');
  const texts = Array.from({ length: FILES }, (_, at) => sample.replaceAll('ruff', `tool${at}`));
  const read = (text) => parseRuleFile(text, { name: 'rule', modified: new Date() }).instinct;
  const records = Array.from({ length: RECORDS }, (_, at) => ({
    pattern: `Keep area${at} free of part${at}`,
    confidence: 0.9,
  }));
  const box = processSandbox({ files: { 'rules.json': JSON.stringify(records) } });
  const take = () => importRules(box.context(), { path: 'rules.json' });
  const cases = {
    [`read ${FILES} rule files`]: () => texts.map(read),
    [`read and rewrite ${FILES}`]: () => texts.map((text) => updateRuleFile({ ...read(text), confidence: 0.9 }, text)),
    [`import ${RECORDS} records`]: take,
    'import them again': take,
  };
  await printTimes('Rule files and import', cases);
}
