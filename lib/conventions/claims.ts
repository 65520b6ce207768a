// Conventions that no probe can see, which the model adds. Its word counts only as far as its citations hold.

import { reasonOf } from '../project/confined.ts';
import { clip, oneLine } from '../rules/body.ts';
import { whyNotShown } from '../rules/gate/shown.ts';
import { isBorneOut, PROSE_FILE } from '../rules/gate/verified.ts';
import { Refusal } from '../rules/refusal.ts';
import { findAgain, type HashedCitation, hashCitation } from './line-hash.ts';
import type { Citation, Convention, Entry, Section } from './model.ts';
import { isHouseCode } from './paths.ts';
import { readTextFile } from './read/reader.ts';
import { withSyntax } from './read/syntax.ts';
import { cite } from './sight.ts';
import { tally } from './tally.ts';

type Wording = { key: string; rule: string; section: Section };

/** Each citation reads `<file>:<line>:<words from that line>`. */
export type Proposal = Wording & { cite: string[]; against: string[] };

/** A verified proposal. */
export type Claim = Wording & { places: (HashedCitation & { agrees: boolean })[] };

const CITATION = /^(.+?):(\d+):(.*)$/s;
const FEWEST_CHARS = 4;
const ADDED = { id: 'added', name: 'added' };
const EXCEPTION = 'done another way';

/** Refuses the whole proposal, naming every citation that does not hold. */
export async function verifyProposal(root: string, listing: Entry[], proposal: Proposal): Promise<Claim> {
  const { cite: cited, against, ...wording } = proposal;
  const listed = new Set(listing.map(({ path }) => path));
  const claim: Claim = { ...wording, places: [] };
  const faults: string[] = [];
  for (const [at, citation] of [...cited, ...against].entries()) {
    try {
      const agrees = at < cited.length;
      const verified = await verifyCitation(root, listed, citation, agrees ? claim.rule : '');
      claim.places.push({ ...hashCitation(verified), agrees });
    } catch (error) {
      faults.push(`${clip(oneLine(citation), 160)}: ${reasonOf(error)}`);
    }
  }
  if (faults.length > 0) throw new Refusal(['Nothing was added, because of these citations:', ...faults].join('\n  '));
  return claim;
}

/** The claim as far as its lines are still there, wherever in their files they have moved. */
export function conventionsOf(root: string, { key, rule, section, places }: Claim): Convention[] {
  const sightings = places.flatMap(({ agrees, ...place }) => {
    const found = findAgain(root, place);
    return found ? [{ ...found, value: agrees ? rule : EXCEPTION, isException: !agrees }] : [];
  });
  const topic = { key, title: key.replaceAll('_', ' '), section, rule: () => rule };
  return tally(topic, ADDED, sightings).map((found) => ({
    ...found,
    source: 'model',
    status: isVerified(found) ? found.status : 'tentative',
  }));
}

/** Until its lines bear it out, a claim is only the model's word. */
export function isVerified({ rule, evidence }: Convention): boolean {
  return evidence.every((cited) => isBorneOut(rule, cited));
}

export const idOfClaim = (key: string): string => `${ADDED.id}:${key}`;

async function verifyCitation(root: string, listed: Set<string>, citation: string, rule: string): Promise<Citation> {
  const [, written, number, words = ''] = CITATION.exec(citation) ?? [];
  if (!written) throw new Error('expected <file>:<line>:<words from that line>');
  const path = written.replaceAll('\\', '/').replace(/^\.\//, '');
  if (!listed.has(path) || !isHouseCode(path)) {
    throw new Error('no such file of the project; give the path from its root, and nothing ignored or generated');
  }
  if (PROSE_FILE.test(path)) throw new Error('prose is not evidence; cite code or config');
  if (squeeze(words).length < FEWEST_CHARS) throw new Error(`quote at least ${FEWEST_CHARS} characters of the line`);

  const file = readTextFile(root, path);
  const [line, lines] = [Number(number), file.text.split('\n')];
  const holds = (text = ''): boolean => squeeze(text).includes(squeeze(words));
  if (!holds(lines[line - 1])) {
    const elsewhere = lines.findIndex(holds) + 1;
    throw new Error(elsewhere ? `those words are on line ${elsewhere}` : 'those words are not in the file');
  }
  const code = await withSyntax(file, (source) => source.code.split('\n')[line - 1] ?? '');
  if (!isInCode(lines[line - 1] ?? '', code, words)) throw new Error('comments and strings are not evidence');
  const unshown = whyNotShown(rule, `${path}\n${file.text}`);
  if (unshown) throw new Error(unshown);
  return cite(file, line);
}

/** Whether any letter or digit of the quoted words survives in the line's code. */
function isInCode(text: string, code: string, words: string): boolean {
  const kept = text.split('').flatMap((char, at) => (/\s/.test(char) ? [] : [code[at] ?? ' ']));
  const start = squeeze(text).indexOf(squeeze(words));
  return /[\p{L}\p{N}]/u.test(kept.slice(start, start + squeeze(words).length).join(''));
}

const squeeze = (text: string): string => text.replace(/\s/g, '');
