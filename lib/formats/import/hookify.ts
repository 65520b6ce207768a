import { bodyOf, clip, oneLine } from '../../rules/body.ts';
import { type Fields, foldKey } from '../../rules/fields/keys.ts';
import { choice, flag, list, lowerCaseText, mapping, optionals, readWith, text } from '../../rules/fields/values.ts';
import { STATED_CONFIDENCE } from '../rule-fields.ts';
import { type Condition, guardOfConditions } from './hookify-guard.ts';
import type { Incoming, Skipped } from './incoming.ts';

const RULE_CHARS = 300;
const ALERT = /^(?:blocked|warning|reminder|error|stop)[:!] /i;
/** The field that a lone `pattern` is tried on. */
const PATTERN_FIELDS: Record<string, string> = { bash: 'command', file: 'new_text', prompt: 'user_prompt' };

const headerSchema = mapping(
  optionals({
    name: text,
    enabled: flag,
    event: lowerCaseText,
    action: choice(['warn', 'block']),
    tool_matcher: text,
    pattern: text,
    conditions: list(mapping(optionals({ field: text, operator: text, pattern: text }))),
  }),
);

export function isHookify(fields: Fields, fileName: string): boolean {
  const keys = Object.keys(fields).map(foldKey);
  return (
    /^hookify\./i.test(fileName) || (keys.includes('event') && keys.some((key) => /^(?:pattern|conditions)$/.test(key)))
  );
}

/** The message is the rule. Only a rule that blocks gets a guard: a guard denies, which a warning never did. */
export function readHookify(fields: Fields, message: string): Incoming | Skipped {
  const { name = '', enabled = true, event = 'all', action = 'warn', ...when } = readWith(headerSchema, fields);
  if (!enabled) return { skipped: 'it is disabled' };
  const lone = when.pattern ? [{ field: PATTERN_FIELDS[event] ?? 'content', pattern: when.pattern }] : [];
  const conditions: Condition[] = when.conditions?.length ? when.conditions : lone;
  const gist = gistOf(message) || name.replaceAll('-', ' ');
  const obstacle = (action === 'warn' && 'it only warns') || (when.tool_matcher && 'it is limited to certain tools');
  const outcome = obstacle ? { reason: obstacle } : guardOfConditions(event, conditions);
  if ('guard' in outcome)
    return { rule: gist, confidence: 1, enforced: true, guard: outcome.guard, body: bodyFor(gist, message) };
  // Without a guard the message is read out of the blue, so it has to say when it holds.
  const rule = gist && `${gist} (When ${clip(occasionOf(event, conditions, when.tool_matcher), RULE_CHARS)}.)`;
  return { rule, confidence: STATED_CONFIDENCE, body: bodyFor(rule, message), note: `no guard, as ${outcome.reason}` };
}

/** The opening of the message as plain sentences, without code blocks, emphasis and emoji. */
function gistOf(message: string): string {
  const prose = message.split(/^[ \t]*```.*$/m).filter((_, index) => index % 2 === 0);
  const lines = prose.flatMap((part, index) => {
    const own = part.split('\n').map(plainLine).filter(Boolean);
    // A line that leads into a code block means nothing without it.
    return index < prose.length - 1 && own.at(-1)?.endsWith(':') ? own.slice(0, -1) : own;
  });
  const kept: string[] = [];
  for (const line of lines) {
    if (kept.length && [...kept, line].join(' ').length > RULE_CHARS) break;
    kept.push(line);
  }
  while (kept.length > 1 && kept.at(-1)?.endsWith(':')) kept.pop();
  return clip(kept.join(' ').replace(ALERT, ''), 2 * RULE_CHARS);
}

function plainLine(line: string): string {
  const bare = oneLine(line.replace(/\p{Extended_Pictographic}|\ufe0f|\u200d/gu, ''));
  const [marker = ''] = /^(?:#+ |[-*] (?:\[.\] )?|\d+\. |(?=\*\*.*\*\*$))/.exec(bare) ?? [];
  const words = bare.slice(marker.length).replace(/\*\*(?![/*.]\S)/g, '');
  // Titles and list items end without a full stop.
  return words !== bare && (marker || bare.endsWith('**')) && /[^.:;,!?]$/.test(words) ? `${words}.` : words;
}

function occasionOf(event: string, conditions: Condition[], tools: string | undefined): string {
  const tests = conditions.map(({ field, operator = 'regex_match', pattern }) => {
    const verb = operator === 'regex_match' ? 'matches' : operator.replaceAll('_', ' ');
    return `the ${field} ${verb} \`${pattern}\``;
  });
  return [...(tools ? [`the tool is ${tools}`] : []), ...tests].join(' and ') || `a ${event} event occurs`;
}

function bodyFor(rule: string, message: string): string {
  const saysMore = !rule.startsWith(oneLine(message));
  return bodyOf(rule) + (saysMore ? `\n## Message\n${message.trim()}\n` : '');
}
