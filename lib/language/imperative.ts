import { examples, type Phrases, phrases, regex } from './patterns.ts';
import { join, type Span, slice } from './sentences.ts';
import { namesRivals } from './tools.ts';
import { ATTRIBUTION } from './topics.ts';
import { baseOf } from './verbs.ts';

/** Ways to put an order, and the imperative that each stands for. Applied in order. */
const REWORDINGS: { from: Phrases; to: string }[] = [
  {
    from: phrases({
      name: 'order put as: wish',
      pattern: `
    (i|i'd|i would) (want|need|expect|like|prefer) (you to|that you|if you); (let's|can we)
    (i'd|i would) rather you; my preference is [that you|to]
    (it's|it is) [very|really] (important|critical|essential) (that you|that we|to); make it a habit to`,
      opens: true,
      matches: examples(`
    i want you to | i need you to | i expect that you | i'd like you to | i would prefer if you | let's | can we
    i'd rather you | i would rather you | my preference is to | it's very important that you
    it is really critical that we | it's essential to | make it a habit to`),
      rejects: ['i want a button'],
    }),
    to: '',
  },
  {
    from: phrases({
      name: 'order put as: wish to avoid',
      pattern: "(i want|i'd like|i would like) to avoid",
      opens: true,
      matches: ['i want to avoid', "i'd like to avoid", 'i would like to avoid'],
      rejects: ['i want to add'],
    }),
    to: 'avoid',
  },
  {
    from: phrases({
      name: 'order put as: we are using',
      pattern: "(we're|we are) using",
      opens: true,
      matches: ["we're using uv", 'we are using uv'],
      rejects: ['we are done'],
    }),
    to: 'we use',
  },
  {
    from: phrases({
      name: 'order put as: the agent by name',
      pattern: '(claude code|claude|cursor ai|cursor|codex) (should|must)',
      opens: true,
      matches: ['claude code should', 'claude must', 'cursor ai should', 'cursor must', 'codex should'],
      rejects: ['claude said'],
    }),
    to: 'you should',
  },
  {
    from: phrases({
      name: 'order put as: standing wish',
      pattern: 'i always want you to',
      opens: true,
      matches: ['i always want you to ask'],
      rejects: ['i always ask'],
    }),
    to: 'always',
  },
  {
    from: phrases({
      name: 'order put as: wish for never',
      pattern: "i (never|don't ever|do not ever) want (you to|to see you)",
      opens: true,
      matches: ['i never want you to', "i don't ever want to see you", 'i do not ever want you to'],
      rejects: ['i never said'],
    }),
    to: 'never',
  },
  {
    from: phrases({
      name: 'order put as: wish against an act',
      pattern: "i (don't|do not) want you [to] !(as)",
      opens: true,
      matches: ["i don't want you to push", 'i do not want you pushing'],
      rejects: ["i don't want you as author"],
    }),
    to: "don't",
  },
  {
    from: phrases({
      name: 'order put as: wish against a thing',
      pattern: 'i {negation} [ever] want [to see] [any] !(to|in)',
      opens: true,
      matches: ["i don't ever want to see any mocks", 'i never want mocks'],
      rejects: ["i don't want to wait"],
    }),
    to: 'no',
  },
  {
    from: phrases({
      name: 'order put as: prohibition',
      pattern: `
    (you|we) (can|may) never; under no circumstances [,] [should you|are you to]
    (you are not|you're not|you aren't|you are never|you're never) [allowed|permitted|supposed] to`,
      opens: true,
      matches: examples(`
    you can never | we may never | under no circumstances should you | you are not allowed to
    you're not permitted to | you aren't supposed to | you are never to | you're never to`),
      rejects: ['you are not done'],
    }),
    to: 'never',
  },
  {
    from: phrases({
      name: 'order put as: should not',
      pattern: "(you|we) (shouldn't|should not|mustn't|must not|may not); not to; to not",
      opens: true,
      matches: examples(`
    you shouldn't | we should not | you mustn't | we must not | you may not | not to push | to not push`),
      rejects: ['you should ask'],
    }),
    to: "don't",
  },
  {
    from: phrases({
      name: 'order put as: should',
      pattern: '(you|we) (should|must|shall|need to|have to|want to|are to|are supposed to)',
      opens: true,
      matches: examples(`
    you should | we must | you shall | you need to | we have to | we want to | you are to | you are supposed to`),
      rejects: ['you are wrong'],
    }),
    to: '',
  },
  {
    from: phrases({
      name: 'order put as: will never',
      pattern: 'you will never',
      opens: true,
      matches: ['you will never push'],
      rejects: ['you will see'],
    }),
    to: 'never',
  },
  {
    from: phrases({
      name: 'order put as: make sure',
      pattern: "(make sure|be sure|ensure|remember) [that] (to|you|we); (don't|do not) forget to",
      opens: true,
      matches: examples(`
    make sure to | be sure you | ensure that we | remember to | don't forget to | do not forget to`),
      rejects: ['make sure it builds'],
    }),
    to: '',
  },
  {
    from: phrases({
      name: 'order put as: always, repeated',
      pattern: 'always [,] always [always]',
      opens: true,
      matches: ['always, always ask', 'always always always ask'],
      rejects: ['always ask'],
    }),
    to: 'always',
  },
  {
    from: phrases({
      name: 'order put as: never ever',
      pattern: "(don't|do not) [you] [,] ever; never [,] ever [ever]",
      opens: true,
      matches: ["don't you ever", 'do not ever', 'never, ever'],
      rejects: ['never push'],
    }),
    to: 'never',
  },
  {
    from: phrases({
      name: 'order put as: only ever',
      pattern: 'only ever',
      opens: true,
      matches: ['only ever use uv'],
      rejects: ['only use uv'],
    }),
    to: 'only',
  },
  {
    from: phrases({
      name: 'order put as: dont',
      pattern: 'dont',
      opens: true,
      matches: ['dont push'],
      rejects: ["don't push"],
    }),
    to: "don't",
  },
];
/** Whoever asks for one commit without the agent's signature wants them all that way. */
const COMMIT_WITHOUT = phrases({
  name: 'commit without',
  pattern: `
    [always] (commit|git commit|push|create|open|make|amend|write) … (without|w/o|with no) [adding|including] [any]
    (skip|omit|exclude|leave out|leave off)`,
  opens: true,
  matches: examples(`
    always commit this without | git commit w/o | push with no | create a pr without adding
    open a pr without including any | make a commit without | amend it without | write the message without
    skip the trailer | omit it | exclude it | leave out the trailer | leave off the trailer`),
  rejects: ['commit with a message'],
});
const MENTIONING = ' mentioning';
const BARE_CHOICE = regex({
  name: 'bare choice',
  pattern: /^(?:it'?s )?(\S+),? (?:not|never|instead of) (\S+)$/,
  matches: ['pnpm, not npm', "it's uv never pip", 'rg instead of grep'],
  rejects: ['use pnpm, not npm'],
});

/** "You must never push" becomes "never push". */
export function inImperative(typed: Span): Span {
  let span = typed;
  for (const { from, to } of REWORDINGS) {
    const length = from.opening(span.plain);
    if (length && span.plain[length] === ' ') span = join(to, slice(span, to ? length : length + 1));
  }
  const without = COMMIT_WITHOUT.opening(span.plain);
  if (without && ATTRIBUTION.test(span.text.slice(0, without + 45).toLowerCase())) {
    const mention = span.plain.startsWith(MENTIONING, without) ? MENTIONING.length : 0;
    return join(`never commit with${mention ? ' any mention of' : ''}`, slice(span, without + mention));
  }
  if (span !== typed) {
    // "You should not be editing" is by now "don't be editing".
    const [progressive, adverb = '', gerund = ''] = /^(\S+ )?be (\w+ing)\b/.exec(span.plain) ?? [];
    const verb = baseOf(gerund);
    if (progressive && verb) return join(adverb + verb, slice(span, progressive.length));
  }
  const [, chosen = '', rejected = ''] = BARE_CHOICE.exec(span.plain) ?? [];
  return chosen && namesRivals(chosen, rejected) ? join('use ', slice(span, span.plain.indexOf(chosen))) : span;
}
