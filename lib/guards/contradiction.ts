// Whether a rule and a written line cannot both be followed. In doubt they can: a wrong yes would lift a guard.
import { areRivals } from '../language/tools.ts';
import { isTool } from '../rules/meaning/knowledge.ts';
import { type Meaning, meaningOf } from '../rules/meaning.ts';
import { placeOf } from '../rules/place.ts';
import { compare } from '../rules/similarity.ts';
import { compileGuards } from './compile.ts';
import { exceptionKind, withException } from './exception.ts';
import type { Guard } from './schema.ts';
import { stopsText } from './traits.ts';

/** What a sentence asks for: its readings, its outright bans on commands, and the commands to use in their place. */
export type Stance = { meanings: Meaning[]; bans: Guard[]; choices: string[] };

/** From its words alone, since the agent may have added to its guards. */
export function stanceOfRule(text: string): Stance {
  return stanceOf([meaningOf(text)], compileGuards(text));
}

/** `rule` is `text` with its heading. The text counts by itself too, unless the heading turns it round, as "Never:" does. */
export function stanceOfLine({ rule, text, guards }: { rule: string; text: string; guards: Guard[] }): Stance {
  const [whole, bare] = [meaningOf(rule), meaningOf(text)];
  const isTurned = whole.bans.terms.length > 0 !== bare.bans.terms.length > 0;
  const isNarrowed =
    whole.conditions.terms.length + whole.places.length > bare.conditions.terms.length + bare.places.length;
  const stance = stanceOf(isTurned || isNarrowed ? [whole] : [whole, bare], guards);
  // Few real lines compile, but "use uv for everything" still names its tool.
  const words = text.toLowerCase().split(/[^\w-]+/);
  const used = words.filter((word, at) => isTool(word) && ['use', 'uses'].includes(words[at - 1] ?? ''));
  const named = stance.meanings.flatMap(({ chooses, wants, conditions }) =>
    chooses && conditions.terms.length === 0 && !placeOf(text) ? used.filter((tool) => wants.terms.includes(tool)) : [],
  );
  return { ...stance, choices: [...new Set([...stance.choices, ...named])] };
}

export function contradict(rule: Stance, line: Stance): boolean {
  return (
    areOpposite(rule, line) ||
    line.choices.some((choice) => rulesOut(rule, choice)) ||
    rule.choices.some((choice) => rulesOut(line, choice))
  );
}

/** What is left of a line's guards under a rule that contradicts it. "Never use npm or yarn" still stops npm after "use yarn". */
export function guardsLeft(guards: Guard[], line: Stance, rule: Stance): Guard[] {
  if (areOpposite(rule, line)) return [];
  return guards
    .filter(({ instead }) => !(instead && rulesOut(rule, instead)))
    .map((guard) => (exceptionKind(guard) === 'command' ? rule.choices.reduce(withException, guard) : guard));
}

function stanceOf(meanings: Meaning[], guards: Guard[]): Stance {
  const bans = guards.filter(isOutrightBan);
  return { meanings, bans, choices: bans.flatMap(({ instead }) => instead ?? []) };
}

/** "Use vite" says how to do a job, and so does not contradict "never start the dev server" or "only when I ask". */
function isOutrightBan({ on, when, require, forbid = [], unless_asked }: Guard): boolean {
  const bansJob = forbid.some(({ command = [] }) => command.some((item) => String(item).startsWith('<')));
  return on.includes('run') && !when && !require && !unless_asked && !bansJob;
}

function areOpposite(a: Stance, b: Stance): boolean {
  return a.meanings.some((ours) => b.meanings.some((theirs) => compare(ours, theirs).relation === 'opposite'));
}

function rulesOut({ bans, choices }: Stance, command: string): boolean {
  if (choices.includes(command)) return false;
  return choices.some((own) => areRivals(own, command, 'exclusive')) || bans.some((ban) => stopsText(ban, command));
}
