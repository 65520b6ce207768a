import { regex } from '../../language/patterns.ts';
import { ruleOf } from '../body.ts';
import { LIMITS } from '../limits.ts';
import type { Finding, Proposal } from './model.ts';

const BODY_LINES = 2;

/** Each is met by any of its keys. A YAML file tells its origin by its evidence, and its last use by its score. */
const REQUIRED: Record<string, string[]> = {
  confidence: ['confidence'],
  source: ['source', 'evidence'],
  'created_at (Created)': ['created_at'],
  'updated_at (Last validated)': ['updated_at', 'score'],
};

/** Missing ones are only remarked on, and only in the bold-key form, which is where they are customary. */
const RECOMMENDED = ['Schema version', 'Last validated session', 'Superseded by', 'Origin', 'source_entry_ids'];

/** These grow with use, and a rule must not fail for having been useful. */
const UNCOUNTED_KEY = /^(?:evidence|score)[ \t]*:/i;
const DESCRIBES = regex({
  name: 'sentence that opens as a description',
  pattern: /^(?:the|this|that|these|those|it|its|there|our|a|an|some|sometimes|last|yesterday|i|we)\b/i,
  matches: [
    'The build is slow',
    'This failed',
    'That broke',
    'These are old',
    'Those are old',
    'It crashed',
    'Its tests are slow',
    'There is a cache',
    'Our CI is slow',
    'A test failed',
    'An import broke',
    'Some tests hang',
    'Sometimes it hangs',
    'Last week it broke',
    'Yesterday it broke',
    'I saw a crash',
    'We had an outage',
  ],
  rejects: ['Add a test'],
});
const DIRECTS = regex({
  name: 'word that makes a description an order',
  pattern:
    /\b(?:always|never|must|should|shall|only|avoid|prefer|use|instead|needs? to|ha(?:s|ve) to|do(?:es)? not|don['’]t)\b/i,
  matches: [
    'We always squash',
    'It never runs as root',
    'The build must pass',
    'It should be typed',
    'It shall be logged',
    'We only squash',
    'We avoid enums',
    'We prefer tabs',
    'We use pnpm',
    'A map instead',
    'It needs to build',
    'It has to build',
    'We have to squash',
    'We do not rebase',
    'It does not push',
    "We don't rebase",
  ],
  rejects: ['The build is slow'],
});

/** Stage 1. Types, ranges and dates were checked when the text was parsed. */
export function checkFormat({ instinct, given, file }: Proposal): Finding {
  const missing = Object.entries(REQUIRED).filter(([, keys]) => given && !keys.some((key) => given.includes(key)));
  const issues = missing.map(([name]) => `Missing required field: ${name}`);
  if (!instinct.failure_mode?.trim()) issues.push('Missing required field: failure_mode');

  const lines = instinct.body.split('\n').filter((line) => /[\p{L}\p{N}]/u.test(line) && !/^#{1,6}[ \t]/.test(line));
  if (lines.length < BODY_LINES) issues.push(`Body has ${lines.length} line; minimum is ${BODY_LINES}`);
  if (!isActionable(ruleOf(instinct.body))) issues.push('Body describes something but does not say what to do');

  const bytes = countedBytes(file);
  if (bytes >= LIMITS.gatedRuleBytes) {
    issues.push(
      `Size is ${bytes} bytes without evidence and counters; it must be under ${LIMITS.gatedRuleBytes / 1024} KB`,
    );
  }
  return { result: issues.length > 0 ? 'FAIL' : 'PASS', issues, notes: notesOn(file) };
}

function isActionable(rule: string): boolean {
  return DIRECTS.test(rule) || rule.split(/[.!?:;]\s+/).some((sentence) => !DESCRIBES.test(sentence));
}

function countedBytes(file: string): number {
  let fences = 0;
  let isCounted = true;
  const counted = file.split(/\r?\n/).filter((line) => {
    if (line.trim() === '---') fences++;
    if (fences !== 1 || /^\w/.test(line)) isCounted = fences !== 1 || !UNCOUNTED_KEY.test(line);
    return isCounted;
  });
  return Buffer.byteLength(counted.join('\n'));
}

function notesOn(file: string): string[] {
  const keys = file.toLowerCase().replace(/[_ ]/g, '');
  const has = (key: string): boolean => keys.includes(`**${key.toLowerCase().replace(/[_ ]/g, '')}`);
  const absent = has('Confidence') ? RECOMMENDED.filter((key) => !has(key)) : [];
  return absent.length > 0 ? [`recommended fields are missing: ${absent.join(', ')}`] : [];
}
