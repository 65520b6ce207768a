import { wordsIn } from '../../language/lexicon.ts';

const PADDING = wordsIn('politeness', 'interjection', 'emphasis', 'swearing');
const isPhrase = (entry: string): boolean => entry.includes(' ');

/** The words that give a rule its shape. Each is matched as spelt, without apostrophes. */
export const GRAMMAR = {
  /** Says nothing about which rule this is. */
  filler: `a an the this that these those it its itself them they their theyre thats there theres here i im ive me my
    we were our us you your youre youve yours is are was been being am do does doing did have has had having will
    would can could may shall should must ought need needs needed want wants wanted like just
    ever again anymore actually also btw so then now all any anything each every
    everything everywhere anywhere whatsoever of remember ensure lets let
    explicitly specifically simply basically consistently instead rather
    which what bitte por favor el la los las der die das le les ${PADDING.filter((entry) => !isPhrase(entry)).join(' ')}`,
  be: 'be',
  always: 'always siempre sempre immer toujours zawsze altijd всегда 总是 始终 一律 必ず',
  never: `never neither dont doesnt cannot cant shouldnt mustnt wont isnt arent avoid avoiding refrain forget neglect omit
    omitting nunca jamais nie niemals kein keine keinen não nao nooit nigdy никогда 不要 禁止 别`,
  /** Negates a noun, or is an interjection. */
  no: 'no zero',
  /** Rejects the other half of a choice. */
  not: 'not statt anstatt nicht pas niet zamiast не вместо',
  /** Forbids what came before it. */
  forbidden: 'forbidden prohibited disallowed',
  /** Rejects what came before it, in favour of what follows. */
  rejected: 'ではなく じゃなくて',
  place: 'in on to for into onto under inside within at as against with via through across throughout',
  when: 'when whenever if while during where wherever',
  before: 'before',
  after: 'after once',
  unless: 'unless except',
  without: 'without until till',
  reason: 'because cuz coz bc',
  and: 'and & plus',
  or: 'or nor either',
  only: 'only exclusively solely',
  pause: 'but however',
  use: 'use uses using used usa utilise utilize utiliza verwende nutze benutze 用 使用',
  prefer: 'prefer prefers preferring favor favour choose pick',
  run: 'run runs running ran execute executes executing executed invoke invoking',
  add: `add adds adding added put puts putting write writes writing written include includes including included insert
    inserting create creates creating created introduce introducing append appending contain contains leave leaving`,
} as const;

/** Wordings and what they come to. The longest match wins; endings are ignored. */
export const WORDINGS: Record<string, string> = {
  '': `${wordsIn('onward', 'future')}, ${[...PADDING, ...wordsIn('address')].filter(isPhrase)}, make sure,
    be sure, keep in mind, as a rule, new rule, standing rule, at all, at all times, in all cases, no matter what,
    under any circumstances, under no circumstances ever, as much as possible, if possible, when possible,
    where possible, wherever possible, whenever possible, i said, i told you,
    ${wordsIn('project')
      .map((noun) => `this ${noun}`)
      .filter((phrase) => phrase !== 'this workspace')}, the codebase, the repo, our codebase, our repo,
    supposed to, have to, has to, need to, want to, want you to, like you to, like to, remember to, try to, try and,
    on your own, by yourself, by default, didnt we, didnt i, didnt that, doesnt your, doesnt the, a partir de ahora,
    ab jetzt`,
  never: `do not, does not, must not, should not, may not, can not, will not, is not, are not, no longer, no more,
    refrain from, stay away from, steer clear of, leave out, leave off, from ever, fail to, forget to, under no circumstances,
    stop with, stop it with, no use of, enough with, why did you, why do you, why are you, why would you, why have you, why are we,
    why do we, you keep, not allowed to, never allowed to, i hate, i dislike`,
  always: 'why didnt you, why dont you, why arent you, why havent you, why did you not, you forgot, you missed',
  'never run': 'skip',
  not: `${wordsIn('rejection')}, in place of, as opposed to, and not, but not, en vez de, en lugar de, em vez de,
    au lieu de, plutôt que`,
  forbidden: `is banned, are banned, is bad, are bad, not allowed, is not allowed, are not allowed, never allowed,
    never ok, is not ok, not permitted, is not permitted, are not permitted`,
  'forbidden edit': 'off limits, off-limits, is read-only, are read-only',
  use: 'stick to, stick with, go with, make use of, reach for, opt for, default to, switch to, go back to, rely on',
  'add a': 'make a, make an, make any, add new, add a new, add any new, create new, create a new, introduce new',
  'add in': 'go in, go into, live in, belong in',
  'run the': 'start the, launch the, spin up the',
  'no a': 'no new',
  when: `${wordsIn('recurrence')}, as long as`,
  with: 'working with, working on, working in, dealing with',
  temporarily: 'for now',
  before: 'prior to, ahead of',
  unless: 'other than, apart from',
  without: 'with no',
  because: 'so that, since it, since they, since that, as it, as they, as that, to prevent',
};
