import * as z from 'zod';
import { mayHoldRule } from '../../lib/detect/cues.ts';
import { detect } from '../../lib/detect/detect.ts';
import { checkQuote } from '../../lib/detect/quote.ts';
import { typedText } from '../../lib/detect/typed.ts';
import { Refusal } from '../../lib/rules/refusal.ts';

const rowSchema = z.object({
  text: z.string(),
  label: z.enum(['rule', 'oneoff', 'none', 'unsure']),
  stratum: z.string().default('random'),
  repo: z.string().default(''),
  gist: z.string().nullish(),
});

export type Row = z.infer<typeof rowSchema>;
export type Figure = { name: string; count: number; of: number; least?: number; most?: number };

const QUOTE_WORDS = 6;

export function parseRows(content: string, file: string): Row[] {
  return content.split('\n').flatMap((line, index) => {
    if (!line.trim()) return [];
    try {
      return [rowSchema.parse(JSON.parse(line.trim()))];
    } catch {
      throw new Refusal(
        `${file}:${index + 1}: expected JSON with a text, and a label of rule, oneoff, none or unsure.`,
      );
    }
  });
}

/** Ordinary prompts are those of the random stratum that are not rules. Unsure rows count nowhere. */
export function detectionFigures(rows: Row[]): Figure[] {
  const judged = rows.filter(({ label }) => label !== 'unsure').map((row) => ({ ...row, ...detect(row.text) }));
  const rules = judged.filter(({ label }) => label === 'rule');
  const ordinary = judged.filter(({ label, stratum }) => label !== 'rule' && stratum === 'random');
  const recorded = judged.filter(({ verdict }) => verdict === 'rule');
  return [
    { name: 'Verdict rule: precision', ...share(recorded, ({ label }) => label === 'rule'), least: 0.85 },
    { name: 'Verdict rule: recall', ...share(rules, ({ verdict }) => verdict === 'rule'), least: 0.15 },
    { name: 'Verdict rule: ordinary prompts', ...share(ordinary, ({ verdict }) => verdict === 'rule'), most: 1 / 300 },
    { name: 'Any verdict: recall', ...share(rules, ({ verdict }) => verdict !== 'none'), least: 0.8 },
    { name: 'Any verdict: ordinary prompts', ...share(ordinary, ({ verdict }) => verdict !== 'none'), most: 0.12 },
    { name: 'Ordinary prompts that load the detector', ...share(ordinary, ({ text }) => mayHoldRule(typedText(text))) },
  ];
}

/** Plays an agent that adds each rule's gist, quoting the user's closest words, and one that adds a stranger's rule. */
export function quoteFigures(rows: Row[]): Figure[] {
  const claims = rows.flatMap(({ text, label, gist, repo }) => {
    const typed = typedText(text);
    return label === 'rule' && gist
      ? [{ gist, repo, quote: closestWords(typed, gist), prompts: [{ text: typed }] }]
      : [];
  });
  const mismatched = claims.flatMap((claim) =>
    claims.filter(({ repo }) => repo !== claim.repo).map(({ gist }) => ({ ...claim, gist })),
  );
  const activates = ({ quote, gist, prompts }: (typeof claims)[number]): boolean => {
    const check = checkQuote(quote, gist, prompts);
    return check.ok && check.kind === 'stated';
  };
  return [
    { name: "Quote check: the user's rule activates", ...share(claims, activates) },
    { name: "Quote check: a stranger's rule activates", ...share(mismatched, activates) },
  ];
}

function share<T>(items: T[], counts: (item: T) => boolean): { count: number; of: number } {
  return { count: items.filter(counts).length, of: items.length };
}

function closestWords(typed: string, gist: string): string {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const stems = new Set(wordsOf(gist).map((word) => word.slice(0, 5)));
  const overlap = (words: string[]): number => words.filter((word) => stems.has(word.slice(0, 5))).join('').length;
  const windows = typed.split(/[.!?]\s|\n/).flatMap((sentence) => {
    const words = wordsOf(sentence);
    return words.map((_, start) => words.slice(start, start + QUOTE_WORDS));
  });
  return (windows.sort((a, b) => overlap(b) - overlap(a))[0] ?? []).join(' ');
}
