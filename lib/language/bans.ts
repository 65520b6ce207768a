import { withoutClosing, withoutOpening } from './filler.ts';
import { anyOf } from './lexicon.ts';
import { regex } from './patterns.ts';
import { withReferent } from './referents.ts';

/** The clause parser has put "you are not allowed to" and its like into the imperative by now. */
const NEGATION = regex({
  name: 'a ban in the active voice',
  pattern: new RegExp(
    `^(?:${anyOf('negation')}|i ${anyOf('negation')} want to|under no circumstance|(?:must|should|shall|may|can) ?not|(?:must|should|ca)n't|(?:you'?re |are )?(?:(?:not|never) (?:ever )?(?:allowed|supposed|permitted)|forbidden) to|no more|no longer|no|not|stop|quit|avoid|refrain from)` +
      '(?: (?:ever|again|even|to|try|attempt|just|directly|manually|be|go(?: and)?|(?:may |should |are )?you|accidentally|blindly))* (.+)',
    'i',
  ),
  matches: [
    ...['never ever push', "don't even try to push", "I don't want to push"],
    ...['under no circumstance should you push', 'must not push', 'should not just push'],
    ...['shall not directly push', 'may not push', 'cannot push', "mustn't push", "shouldn't be pushing"],
    ...["can't push", "you're not ever allowed to push", 'are never supposed to push', 'not permitted to push'],
    ...['forbidden to push', 'no more npm', 'no npm', 'not npm', 'stop using npm', 'quit using npm', 'avoid npm'],
    'refrain from pushing',
  ],
  rejects: ['nothing works', 'always push'],
});

/** The active verb for each way of saying what happens to a thing. */
const HAPPENINGS: [RegExp, string][] = [
  [
    regex({
      name: 'being committed',
      pattern:
        /^(?:committ?ed|checked in|staged|tracked|(?:ends? up|go(?:es)?|lands?|appears?|included|added) (?:in|into|to) (?:git|version control|(?:an?y? |the )?commits?))$/i,
      matches: [
        ...['committed', 'checked in', 'staged', 'tracked', 'end up in git', 'go into version control'],
        ...['land in a commit', 'appear in the commit', 'included in any commit', 'added to git'],
      ],
      rejects: ['added to the list'],
    }),
    'commit',
  ],
  [/^(?:pushed)$/i, 'push'],
  [/^(?:force[- ]pushed)$/i, 'force push'],
  [/^(?:merged)$/i, 'merge'],
  [
    regex({
      name: 'being edited',
      pattern: /^(?:(?:hand[- ])?edited|updated|written to|overwritten)$/i,
      matches: ['hand-edited', 'updated', 'written to', 'overwritten'],
      rejects: ['written'],
    }),
    'edit',
  ],
  [
    regex({
      name: 'being modified',
      pattern: /^(?:modified|changed|touched|altered)$/i,
      matches: ['modified', 'changed', 'touched', 'altered'],
      rejects: ['moved'],
    }),
    'modify',
  ],
  [
    regex({
      name: 'being deleted',
      pattern: /^(?:deleted|removed)$/i,
      matches: ['deleted', 'removed'],
      rejects: ['renamed'],
    }),
    'delete',
  ],
  [
    regex({
      name: 'being read',
      pattern: /^(?:read|opened|printed)$/i,
      matches: ['read', 'opened', 'printed'],
      rejects: ['ready'],
    }),
    'read',
  ],
  [
    regex({
      name: 'being used',
      pattern: /^(?:used|called|appear)$/i,
      matches: ['used', 'called', 'appear'],
      rejects: ['useful'],
    }),
    'use',
  ],
  [
    regex({
      name: 'being run',
      pattern: /^(?:run|executed)$/i,
      matches: ['run', 'executed'],
      rejects: ['running'],
    }),
    'run',
  ],
];
const HAPPENS = `(?: (?:ever|to|be|gets?|is|should|may|directly|manually))* (?<happening>${HAPPENINGS.map(([{ source }]) => source.slice(1, -1)).join('|')})\\b(?<rest>.*)`;
const NEGATED_SUBJECT = regex({
  name: 'the subject of a ban in the passive voice',
  pattern: /^(?<thing>.+?) (?:(?:must|should|can|may|is|are|does|do)(?: ?not| never|n't)|never)/,
  matches: [
    ...['.env must not be read', "dist shouldn't be edited", 'main cannot be pushed', 'docs may not be edited'],
    ...['vendor is not to be touched', 'logs are not committed', '.env does not go in git', "keys don't get pushed"],
    '.env never gets staged',
  ],
  rejects: ['.env must be committed'],
});
const NO_SUBJECT = regex({
  name: 'the subject of a passive ban that opens with "no"',
  pattern: /^(?:nothing|no (?=\S))(?<thing>.*?)(?= (?:ever|gets?|is|should|may) )/,
  matches: [
    'nothing gets pushed',
    'no keys ever go in git',
    'nothing is edited',
    'no file should be edited',
    'no log may be read',
  ],
  rejects: ['nothing changed'],
});
const PASSIVES = [NEGATED_SUBJECT, NO_SUBJECT].map(({ source }) => new RegExp(source + HAPPENS, 'i'));

/** Other ways to forbid, each with the verb that it implies. */
const INDIRECT: [RegExp, string][] = [
  [
    regex({
      name: 'a branch closed to commits',
      pattern: /^(.+?) is off[- ]limits for (?:direct )?commits$/i,
      matches: ['main is off limits for direct commits'],
      rejects: ['main is off limits'],
    }),
    'commit to',
  ],
  [
    regex({
      name: 'git work that the user keeps',
      pattern:
        /^leave (?:the |all )?((?:commit|push|merg)\w*(?: and \w+)?) to me$|^(?:i(?:'ll| will)?|let me) (?:always )?(?:do|handle) (?:the|all|all the) ((?:commit|push)\w*(?: and \w+)?)(?: myself)?$/i,
      matches: [
        ...['leave the committing to me', 'leave all pushing to me', 'leave merging to me', "I'll do the commits"],
        ...['I will handle all the pushing myself', 'let me do all commits'],
      ],
      rejects: ['leave the docs to me'],
    }),
    'do',
  ],
  [
    regex({
      name: 'a thing that is off limits',
      pattern: /^(.+?) (?:is|are) (?:strictly )?(?:off[- ]limits|frozen|untouchable)(?: (?:for|to) you)?$/i,
      matches: ['vendor is strictly off limits for you', 'migrations are frozen', 'dist is untouchable to you'],
      rejects: ['main is frozen until Friday'],
    }),
    'touch',
  ],
  [
    regex({
      name: 'keeping away from a thing',
      pattern:
        /^(?:(?:keep your )?hands off(?: of)?|stay (?:out of|away from)|keep (?:out of|away from)) (.+)|^leave (.+) (?:alone|untouched)$/i,
      matches: [
        ...['keep your hands off vendor', 'stay out of infra', 'stay away from .env', 'keep out of dist'],
        ...['keep away from infra', 'leave dist alone', 'leave dist untouched'],
      ],
      rejects: ['leave dist empty'],
    }),
    'touch',
  ],
  [
    regex({
      name: 'a thing that is read-only',
      pattern: /^(.+?) (?:is|are) read[- ]only(?: for you)?$|^treat (.+) as read[- ]only$/i,
      matches: ['vendor is read-only for you', 'fixtures are read only', 'treat dist as read-only'],
      rejects: ['the field is read-only in forms'],
    }),
    'modify',
  ],
  [
    regex({
      name: 'keeping a thing out of git',
      pattern: /^(?:keep|leave|exclude) (.+) (?:out of|from) (?:git|version control|(?:\w+ )?commits?)$/i,
      matches: ['keep .env out of git', 'leave notes out of version control', 'exclude dist from your commits'],
      rejects: ['keep logic out of views'],
    }),
    'commit',
  ],
  [
    regex({
      name: 'leaving a thing out when committing',
      pattern: /^(?:keep|leave) (.+) out when(?: you)? (?:commit|stag)\w*$/i,
      matches: ['keep .env out when you commit', 'leave dist out when staging'],
      rejects: ['leave dist out when linting'],
    }),
    'commit',
  ],
  [
    regex({
      name: 'keeping a thing uncommitted',
      pattern: /^(?:keep|leave) (.+) (?:uncommitted|untracked)$/i,
      matches: ['keep .env untracked', 'leave notes.md uncommitted'],
      rejects: ['keep it short'],
    }),
    'commit',
  ],
  [
    regex({
      name: 'a thing that stays out of git',
      pattern: /^(.+?) (?:always |must |should )?stays? (?:out of (?:git|commits)|untracked|uncommitted)$/i,
      matches: [
        ...['.env stays out of git', 'notes must stay out of commits', 'dist always stays untracked'],
        'logs should stay uncommitted',
      ],
      rejects: ['main stays green'],
    }),
    'commit',
  ],
  [
    regex({
      name: 'a thing that is banned',
      pattern:
        /^(.+?) (?:is|are) (?:\w+ly |now )?(?:banned|forbidden|prohibited|off[- ]limits|a no[- ]go|(?:not|never) (?:allowed|permitted|ok|okay))(?: (in .+))?$/i,
      matches: [
        ...['npm is now banned', 'enums are strictly forbidden', 'sudo is prohibited', 'yarn is off limits'],
        ...['pip is a no-go', 'any is not allowed in src', 'var is never permitted', 'eval is not ok'],
        'eval is never okay',
      ],
      rejects: ['npm is not installed'],
    }),
    'use',
  ],
];

const CHOOSES = regex({
  name: 'a clause that chooses a thing',
  pattern: /\b(?:use[sd]?|using|with|via|through|prefer|only|always)\b/i,
  matches: [
    ...['we use fd', 'using uv', 'search with rg', 'install via uv', 'go through make', 'prefer rg', 'uv only'],
    'always rg',
  ],
  rejects: ['it is slow'],
});
const DESCRIBES = regex({
  name: 'a thing described, and perhaps named next',
  pattern: /^(run|start|commit|edit|touch|modify|change|read|open|delete) (?:the|my|our)(?: [a-z]+){1,3}$/i,
  matches: [
    ...['run the seed script', 'start the dev server', 'commit my notes', 'edit our config', 'touch the schema'],
    ...['modify the lockfile', 'change the client', 'read my keys', 'open my secrets', 'delete the cache'],
  ],
  rejects: ['run npm'],
});

/** What each clause forbids, in the active voice and without filler: "edit files in vendor/". */
export function bansByClause(clauses: string[]): string[][] {
  return clauses.map((clause, index) => {
    const earlier = clauses.slice(0, index);
    const phrases = phrasesOf(withoutOpening(clause), earlier).map((phrase) =>
      withoutClosing(withReferent(phrase, earlier)),
    );
    return [...phrases, ...phrases.flatMap((phrase) => withApposition(phrase, clauses[index + 1]))];
  });
}

export function isNegated(order: string): boolean {
  return NEGATION.test(order);
}

function phrasesOf(clause: string, earlier: string[]): string[] {
  const passive = PASSIVES.map((form) => form.exec(clause)?.groups).find(Boolean);
  const negated = NEGATION.exec(clause)?.[1];
  const phrases = negated
    ? [negated, ...(/^(?:not|never) /i.test(clause) ? withEarlierVerb(negated, earlier) : [])]
    : [];
  if (passive) {
    const verb = HAPPENINGS.find(([words]) => words.test(passive.happening ?? ''))?.[1];
    phrases.push(`${verb} ${passive.thing}${passive.rest}`.replace(/ +/g, ' '));
  }
  for (const [form, verb] of negated ? [] : INDIRECT) {
    const object = (form.exec(withoutClosing(clause)) ?? form.exec(clause))?.slice(1).filter(Boolean).join(' ');
    if (object) phrases.push(`${verb} ${object}`, ...(verb === 'use' ? [object] : []));
  }
  return phrases;
}

/** "Use fd, not find" forbids using find, and "commit to a branch, never to main" forbids committing to main. */
function withEarlierVerb(object: string, earlier: string[]): string[] {
  const verb = /^(commit|push|work)\b/i.exec(withoutOpening(earlier.at(-1) ?? ''))?.[1];
  if (verb) return [`${verb} to ${object.replace(/^(?:directly |straight )?(?:to|on) /i, '')}`];
  const chooses = earlier.some((clause) => CHOOSES.test(clause) && !isNegated(withoutOpening(clause)));
  return chooses ? [`use ${object.replace(/^(?:with|via|through) /i, '')}`] : [];
}

/** "Never start the dev server (npm run dev)" and "never commit my notes, notes.txt" name the thing second. */
function withApposition(phrase: string, next = ''): string[] {
  const verb = DESCRIBES.exec(phrase)?.[1];
  return verb && next && !/^use /i.test(next) ? [`${verb.replace(/start/i, 'run')} ${next}`] : [];
}
