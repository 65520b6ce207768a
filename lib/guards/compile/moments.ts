import { itemsOf } from '../../language/lists.ts';
import { regex } from '../../language/patterns.ts';
import { MOMENT_COMMANDS } from '../guard.ts';
import type { Guard, Moment } from '../schema.ts';
import { commandOf } from './command-names.ts';
import { globsOf } from './places.ts';

/** The part of a guard that says when it applies. */
export type Occasion = Pick<Guard, 'on' | 'when'>;

/** Words that can stand around a moment without narrowing it: "before you ever open a new PR", "before any PR goes up". */
const AROUND_A_MOMENT = regex({
  name: 'a word that does not narrow a moment',
  pattern: new RegExp(
    `\\b(?:${[
      "you|we|i|ever|even|can|go|goes|going|try|about|to|is|are|gets?|you'?re|actually",
      '(?:open|creat|mak|rais|submit|send|fil|put|do|runn?)(?:e|es|s|ed|ing|ting)?|made|up|out',
      'an?|the|any|every|each|single|all|your|my|new|git',
      'anything|stuff|code|changes?|work|branch|it|them|remote|origin|github|for review',
    ].join('|')})(?: |$)`,
    'gi',
  ),
  matches: [
    ...['you', 'we', 'I', 'ever', 'even', 'can', 'go', 'goes', 'going', 'try', 'about', 'to', 'is', 'are', 'gets'],
    ...["you're", 'actually', 'opens', 'create', 'making', 'raised', 'submitting', 'send', 'file', 'put', 'do'],
    ...['running', 'made', 'up', 'out', 'a', 'the', 'any', 'every', 'each', 'single', 'all', 'your', 'my', 'new'],
    ...['git', 'anything', 'stuff', 'code', 'changes', 'work', 'branch', 'it', 'them', 'remote', 'origin'],
    ...['GitHub', 'for review'],
  ],
  rejects: ['backend', 'commit'],
});

const GIT_MOMENTS: [RegExp, string][] = [
  [
    regex({
      name: 'the moment of a commit',
      pattern: /^commit(?:s|t?ing|ted)?$/i,
      matches: ['commits', 'committing', 'committed'],
      rejects: ['commit hash'],
    }),
    'git commit',
  ],
  [
    regex({
      name: 'the moment of a push',
      pattern: /^push(?:es|ing|ed)?$/i,
      matches: ['pushes', 'pushing', 'pushed'],
      rejects: ['push back'],
    }),
    'git push',
  ],
  [
    regex({
      name: 'the moment of a pull request',
      pattern: /^(?:gh )?(?:prs?|pull requests?)$/i,
      matches: ['gh pr', 'pull requests'],
      rejects: ['pr title'],
    }),
    'gh pr create',
  ],
  [
    regex({
      name: 'the moment of a merge',
      pattern: /^merg(?:e|ing)(?: pr| pull request)?$/i,
      matches: ['merge PR', 'merging pull request'],
      rejects: ['merge sort'],
    }),
    'gh pr merge',
  ],
];

const FINISHING = regex({
  name: 'the moment of finishing',
  pattern: new RegExp(
    `^(?:you )?(?:${[
      '(?:finish|stop|wrap)(?:ping|ing)?(?: up)?(?: (?:an?|the|your|any|each) (?:task|turn|work))?|end(?:ing)? (?:your|the|a) turn',
      "(?:say|tell|call|claim|declar|consider|mark|report)\\w*(?: [\\w']+){0,4} (?:done|finished|complete)",
      "(?:you'?re|are) done|hand(?:ing)? (?:\\w+ )?(?:back|off)",
    ].join('|')})$`,
    'i',
  ),
  matches: [
    'handing off',
    ...['you finish a task', 'stopping', 'wrapping up the work', 'finishing your turn', 'finishing any task'],
    ...['finishing each task', 'ending your turn', 'you end the turn', 'you end a turn', "saying you're done"],
    ...['you tell me it is finished', 'calling it complete', "claiming it's done", 'declaring it done'],
    ...['considering it done', 'marking it done', 'reporting done', "you're done", 'you are done'],
    'handing it back',
  ],
  rejects: ['finishing the parser'],
});

/** Each gives `needs` and `moments`. */
export const FORMS = [
  regex({
    name: '"never do it without the check"',
    pattern:
      /^(?:never|don't|do not|no|not|must not) (?:ever )?(?<moments>.+?) (?:without|until|till|unless|before) (?<needs>.+)$/i,
    matches: [
      ...['never ever push without tests', "don't commit until lint passes", 'do not push till tests pass'],
      ...['no commits unless tests pass', 'not push before testing', 'must not push without tests'],
    ],
    rejects: ['push without tests'],
  }),
  regex({
    name: '"before it, the check"',
    pattern:
      /^(?:before|prior to) (?<moments>[^,:]+?)(?:[,:] | (?=(?:always|run|do|please|make sure|i want|you (?:always|must|should|have to|need to)|we)\b))(?<needs>.+)$/i,
    matches: [
      ...['before you commit, lint', 'prior to pushing always lint', 'before a PR run lint', 'before a PR do lint'],
      ...['before a PR please lint', 'before a PR make sure it builds', 'before a PR I want lint'],
      ...['before a PR you must lint', 'before a PR you should lint', 'before a PR you have to lint'],
      ...['before a PR you need to lint', 'before a PR we lint'],
    ],
    rejects: ['before lunch'],
  }),
  regex({
    name: '"when you open a PR, the check"',
    pattern: /^(?:when|whenever) (?<moments>[^,]+\b(?:pr|pull request)s?),? (?<needs>.+)$/i,
    matches: ['when you open a PR, add a changeset', 'whenever you open a pull request run lint'],
    rejects: ['when you commit, lint'],
  }),
  regex({
    name: '"when you do it, the check first"',
    pattern:
      /^(?:when|whenever) (?:you(?:'re| are)? )?(?:about to |going to |want to )?(?<moments>[^,]+), (?<needs>.+ first)$/i,
    matches: ['when you commit, lint first', 'whenever you are about to push, test first'],
    rejects: ['when you commit, lint'],
  }),
  regex({
    name: '"when you are about to, the check"',
    pattern: /^(?:when|whenever) you(?:'?re| are) (?:about|going|ready) to (?<moments>[^,]+), (?<needs>.+)$/i,
    matches: [
      ...["when you're about to push, test", 'whenever you are going to commit, lint'],
      "when you're ready to push, test",
    ],
    rejects: ['when you push, test'],
  }),
  regex({
    name: '"the check first when you do it"',
    pattern: /^(?<needs>.+ first) (?:when|whenever) (?<moments>[^,]+)$/i,
    matches: ['lint first when you commit', 'test first whenever you push'],
    rejects: ['lint when you commit'],
  }),
  regex({
    name: '"only do it after the check"',
    pattern: /^only (?<moments>.+?) (?:after|once|when|if) (?<needs>.+)$/i,
    matches: [
      ...['only push after testing', 'only commit once lint passes', 'only push when tests pass'],
      'only merge if tests pass',
    ],
    rejects: ['push after testing'],
  }),
  regex({
    name: '"the check before it"',
    pattern:
      /^(?<needs>.+?),?(?: right| just| once| comes| goes)? (?:before|prior to|ahead of|(?:when|with|for)(?= (?:\w+ ){1,3}(?:prs?|pull requests?)\b)) (?<moments>[^,]+)(?:,.*)?$/i,
    matches: [
      ...['lint right before you commit', 'test prior to pushing', 'lint ahead of a PR'],
      ...['add a changeset when you open a PR', 'add a changeset with every pull request'],
      'add a changeset for each PR',
    ],
    rejects: ['lint when you can'],
  }),
  regex({
    name: '"every one needs the check"',
    pattern:
      /^(?:every|each|all) (?<moments>prs?|pull requests?|commits?|push) (?:(?:needs?|has|have) to|must|should|needs?|requires?)(?: have| include| be preceded by)? (?<needs>.+)$/i,
    matches: [
      ...['every PR needs to have a changeset', 'each pull request has to include a changeset'],
      ...['all commits have to pass lint', 'every push must be preceded by tests', 'each PR should pass lint'],
      ...['every PR needs a changeset', 'every PR requires a changeset'],
    ],
    rejects: ['every file needs a test'],
  }),
  regex({
    name: '"the check first, then it"',
    pattern: /^(?<needs>.+ first),? (?:and )?(?:only )?then (?<moments>[^,]+)$/i,
    matches: ['lint first, and only then commit'],
    rejects: ['lint, then commit'],
  }),
  regex({
    name: '"never do it if you have not checked"',
    pattern:
      /^(?:never|don't|do not) (?:ever )?(?<moments>.+?) (?:if |that )?you (?:haven't|have not|did ?n'?t) (?<needs>.+?)(?: on(?: it)?| yet)?$/i,
    matches: [
      ...["never push if you haven't run tests", "don't commit code that you have not linted"],
      "do not push if you didn't run tests yet",
    ],
    rejects: ['never push if you are unsure'],
  }),
  regex({
    name: '"never do it if the check fails"',
    pattern:
      /^(?:never|don't|do not) (?:ever )?(?<moments>.+?) (?:if|when|while) (?<needs>.+?) (?:fails?|(?:is|are) (?:failing|red)|(?:does|do) ?n[o']?t pass)$/i,
    matches: [
      ...['never push if tests fail', "don't commit when lint is failing", 'do not push while tests are red'],
      ...['never push if lint does not pass', "never push if tests don't pass"],
    ],
    rejects: ['never push if unsure'],
  }),
  regex({
    name: '"never do it with a failing check"',
    pattern: /^(?:never|don't|do not) (?:ever )?(?<moments>.+?) with (?:failing|red) (?<needs>.+)$/i,
    matches: ['never push with failing tests', "don't merge with red tests", 'do not commit with failing lint'],
    rejects: ['never push with force'],
  }),
  regex({
    name: '"never skip the check"',
    pattern: /^(?:never|don't|do not) (?:ever )?(?:skip|forget(?: to)?) (?<needs>.+?) before (?<moments>[^,]+)$/i,
    matches: [
      ...['never skip lint before a commit', "don't forget to test before pushing", 'do not skip tests before a PR'],
    ],
    rejects: ['skip lint before a commit'],
  }),
];

export const AFTER_EDITS = regex({
  name: 'a check after each edit',
  pattern:
    /^(?<needs>.+?) after (?:every|each|any|making|you make)(?: code| any)? (?:changes?|edits?)$|^after (?:every|each|any|making)(?: code| any)? (?:changes?|edits?),? (?<later>.+)$|^(?<check>.+?) (?:after|when you(?:'re| are) done) (?:chang|edit|modify|mak)ing (?<files>.+)$|^after (?:chang|edit|modify)ing (?<changed>[^,]+), (?<then>.+)$/i,
  matches: [
    'run make after changing Go code',
    'lint when you are done making changes',
    "lint when you're done editing code",
    'after editing a.ts, run make',
    'after modifying a.ts, run make',
    'after changing a.ts, run make',
    'lint after modifying code',
    ...['lint after every change', 'test after each code edit', 'lint after any edits'],
    ...['lint after making changes', 'lint after you make any changes', 'after every edit, lint'],
    ...['after each code change, test', 'after any change, lint', 'after making any edits, lint'],
  ],
  rejects: ['lint after big changes'],
});

const BEFORE_MOMENT = regex({
  name: 'words before a command that is a moment',
  pattern: /^(?:you )?(?:run|running|any|every) /i,
  matches: ['you run make deploy', 'running make deploy', 'any terraform apply', 'every npm publish'],
  rejects: ['make deploy'],
});

const EDITING = regex({
  name: 'the moment of editing some files',
  pattern: /^(?:you )?(?:edit|chang|modify|touch)(?:e|ing)? (.+)$/i,
  matches: ['you edit db/', 'changing db/', 'modifying db/', 'you touch db/'],
  rejects: ['you commit'],
});
const NAMED_MOMENTS: Moment[] = ['commit', 'push', 'pr', 'finish'];

/** The occasions that "you commit or run make deploy" names. Nothing unless each is understood. */
export function occasionsOf(phrase: string): Occasion[] | undefined {
  const path = globsOf(EDITING.exec(phrase)?.[1] ?? '');
  if (path) return [{ on: ['edit'], when: [{ path }] }];
  const named = itemsOf(phrase).map(momentOf);
  if (named.length === 0 || !named.every((name) => name !== undefined)) return undefined;
  const nameOf = (moment: Moment): string => MOMENT_COMMANDS[moment]?.[0] ?? moment;
  const on = NAMED_MOMENTS.filter((moment) => named.includes(nameOf(moment)));
  const command = [...new Set(named)].filter((name) => !on.map(nameOf).includes(name));
  const atCommands: Occasion = { on: ['run'], when: [{ command }] };
  return [...(on.length > 0 ? [{ on }] : []), ...(command.length > 0 ? [atCommands] : [])];
}

function momentOf(phrase: string): string | undefined {
  if (FINISHING.test(phrase)) return 'finish';
  const bare = phrase.replaceAll('`', '').replace(AROUND_A_MOMENT, '').trim();
  const known = GIT_MOMENTS.find(([words]) => words.test(bare))?.[1];
  return known ?? commandOf(phrase.replace(BEFORE_MOMENT, ''), false);
}
