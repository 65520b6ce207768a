import { realpathSync, statSync } from 'node:fs';
import { basename, isAbsolute, relative, resolve, sep } from 'node:path';
import { hashCitation } from '../conventions/line-hash.ts';
import { cite } from '../conventions/sight.ts';
import { reasonOf } from '../project/confined.ts';
import { requireText } from '../project/text.ts';
import { whyNotShown } from '../rules/gate/shown.ts';
import { vaguenessOf } from '../rules/gate/vagueness.ts';
import { isBorneOut } from '../rules/gate/verified.ts';
import { hash } from '../rules/hash.ts';
import { LIMITS } from '../rules/limits.ts';
import { Refusal } from '../rules/refusal.ts';
import { filesEditedByAgent } from '../store/agent-edits.ts';
import { change } from '../store/change.ts';
import type { Context } from '../store/context.ts';
import { type Learned, learn, type RuleReport } from '../store/learning/learn.ts';
import { type Held, holdForUser, tellOfHeld } from '../store/learning/unverified.ts';
import { refuseIfPaused } from './pause.ts';

export type Observation = { text: string; at: string[]; fields?: RuleReport['fields'] };

export type Observed = Held & {
  /** The citations that were new evidence. */
  counted: string[];
  ignored: { at: string; reason: string }[];
};

type Citation = { path: string; line: number; fingerprint?: string; isBorneOut: boolean };

/** `file:line`, perhaps with a column or a last line. */
const CITATION = /^(.+?):(\d+)(?:[:-]\d+)?$/;

/** Records a pattern seen in the project's own code. Each file counts once, and none that the agent wrote. */
export async function observe(context: Context, { text, at, fields }: Observation): Promise<Observed> {
  const vague = vaguenessOf(text);
  if (vague) throw new Refusal(`The pattern is too vague: ${vague}.`);
  const edited = filesEditedByAgent(
    context,
    at.map((given) => basename(CITATION.exec(given)?.[1] ?? given)),
  );
  const checked = at.map((given) => ({ at: given, found: citationOf(context, given, text, edited) }));
  const ignored = checked.flatMap(({ at: given, found }) =>
    typeof found === 'string' ? { at: given, reason: found } : [],
  );
  const citations = checked.flatMap(({ found }) => (typeof found === 'string' ? [] : found));
  if (citations.length === 0)
    throw new Refusal(`Nothing was recorded.${ignored.map((item) => `\n  ${item.at}: ${item.reason}`).join('')}`);

  const [first, ...others] = citations.filter((citation) => citation.isBorneOut);
  const unshown = citations.filter((citation) => !citation.isBorneOut).map(({ path, line }) => `${path}:${line}`);
  const observed = await change(context, { label: 'observe' }, (draft): Observed => {
    refuseIfPaused(draft);
    if (!first) {
      return { ...holdForUser(draft, { text, fields, source: 'observed' }, { at: unshown[0] }), counted: [], ignored };
    }
    ignored.push(...unshown.map((cited) => ({ at: cited, reason: 'this line does not show the pattern' })));
    const counted: string[] = [];
    const count = ({ path, line, fingerprint }: Citation): Learned => {
      const cited = `${path}:${line}`;
      const seen = { session: context.session, ts: context.now.toISOString(), summary: `Seen at ${cited}`, at: cited };
      const evidence = { ...seen, kind: 'observed', key: hash(`file:${path}`), fingerprint };
      const learned = learn(draft, { text, evidence, fields, source: 'observed', byAgent: true });
      if (learned.result === 'known') ignored.push({ at: cited, reason: 'this file has been counted' });
      else if (learned.result === 'created' || learned.result === 'reinforced') counted.push(cited);
      return learned;
    };
    const opening = count(first);
    const { rule } = others.map(count).at(-1) ?? opening;
    const result = opening.result === 'known' && counted.length > 0 ? 'reinforced' : opening.result;
    return { ...opening, result, rule, counted, ignored };
  });
  tellOfHeld(context, observed);
  return observed;
}

/** The file and line, or why they are no evidence. */
function citationOf(context: Context, given: string, rule: string, edited: Set<string>): Citation | string {
  const [, name, digits] = CITATION.exec(given) ?? [];
  if (!name) return 'expected file:line';
  const file = [context.cwd, context.root].map((base) => resolve(base, name)).find(isFile);
  if (!file) return 'there is no such file';
  const real = realpathSync.native(file);
  const path = relative(realpathSync.native(context.root), real).split(sep).join('/').normalize('NFC');
  if (path.startsWith('../') || isAbsolute(path) || /(?:^|\/)(?:\.git|node_modules)\//.test(path)) {
    return "it is not one of this project's own files";
  }
  if (edited.has(real)) return 'the agent has edited this file, so it does not show how the project does things';
  let content: string;
  try {
    content = requireText(real, { root: context.root, limit: LIMITS.sourceFileBytes });
  } catch (error) {
    return `it ${reasonOf(error)}`;
  }
  const line = Number(digits);
  const cited = cite({ path, text: content }, line);
  if (!cited.quote) return `line ${line} is empty or past the end`;
  const citation = { path, line, fingerprint: hashCitation(cited).seal, isBorneOut: isBorneOut(rule, cited) };
  return whyNotShown(rule, `${path}\n${content}`) ?? citation;
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
