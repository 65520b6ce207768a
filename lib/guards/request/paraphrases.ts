/** How people ask for a Git or GitHub command without spelling it. */
import { examples, regex } from '../../language/patterns.ts';

/** A word is a verb unless something before or after it makes it a noun: "the last commit", "commit message". */
const BEFORE_A_NOUN = regex({
  name: 'word before a noun',
  pattern:
    /\b(?:the|a|an|this|that|last|latest|previous|first|each|every|your|my|one|which|of|in|on|from|per|initial|merge|recent|new) /,
  matches: examples(`
    the commit | a commit | an amend | this commit | that commit | last commit | latest commit | previous commit
    first commit | each commit | every commit | your commit | my commit | one commit | which commit | of commit
    in commit | on commit | from commit | per commit | initial commit | merge commit | recent commit | new commit`),
  rejects: ['please commit'],
}).source;
const AFTER_A_NOUN = regex({
  name: 'word after a noun',
  pattern:
    / (?:messages?|hash|history|log|sha|id|hooks?|notifications?|events?|failed|fails|is|was|back|button|[0-9a-f]{7,40})\b/,
  matches: examples(`
    commit message | commit hash | commit history | commit log | commit sha | commit id | commit hooks
    push notifications | push events | push failed | push fails | push is slow | push was slow | push back
    push button | commit 3fa9c01`),
  rejects: ['commit it'],
}).source;

export function verb(words: string): string {
  return String.raw`(?<!${BEFORE_A_NOUN}|[\w./-])(?:${words})(?![\w(-]|\.\w|${AFTER_A_NOUN})`;
}

const OPEN_PR = regex({
  name: 'request for a pull request',
  pattern: new RegExp(
    [
      String.raw`\b(?:create|open|make|raise|submit|file|send|put up|get|organi[sz]e|update|do|split|prepare)\b(?: \S+){0,3} (?:pr|mr|pull request|merge request)s?\b(?! (?:description|title|body|template|comment))`,
      verb(String.raw`(?:ship|pr) (?:it|this|that|them|these)|ship(?=\W*$)`),
      String.raw`\b(?:fix|apply|add|put)\b(?: \S+){0,3} (?:(?:as|in) an?(?: \S+)?|(?:to|in) the (?:same|existing)) pr\b`,
      String.raw`^pr\W*$|\b(?:with|get|have|want)(?: an?| the)? pr (?:created|opened|raised)\b`,
    ].join('|'),
  ),
  matches: examples(`
    create a pr | open an mr | make a pull request | raise a merge request | submit the pr | file a pr | send a pr
    put up a pr | get this into a pr | organize it into prs | update the pr | do a pr | ship it
    split it into two prs | prepare a pr | pr this | ship that
    ship them | ship these | ship | pr | with a pr created | get the pr opened | have a pr raised | i want a pr opened
    fix it as a separate pr | put it in a pr | apply them to the same pr | add it in the existing pr`),
  rejects: examples(`
    update the pr description | update the pr title | update the pr body | create a pr template | make a pr comment`),
}).source;
const PUSH = regex({
  name: 'request for a push',
  pattern: new RegExp(String.raw`${verb('push')}|\b(?:be|get (?:it|this|that)) pushed\b`),
  matches: ['push', 'it should be pushed', 'get it pushed', 'get this pushed', 'get that pushed'],
  rejects: ['the push failed'],
}).source;
const COMMIT = regex({
  name: 'request for a commit',
  pattern: new RegExp(
    [
      verb('(?:re-?)?comm?itt?|amend|squash|fixup|check (?:it|this|that) in'),
      // "Split it into three commits", "just a commit", "one commit per fix".
      String.raw`\b(?:make|create|do|add|as|into|with|just)(?: (?:a|an|one|two|three|few|\d+|separate|atomic|new|small|logical|single|own|their|its|multiple|individual|meaningful|clean|git)){1,3} commits?\b(?! (?:message|hook))`,
      String.raw`\b(?:(?:make|create|execute|end up with)(?: \S+){0,5}?|(?:(?:re)?organi[sz]ed?|split|group)(?: \S+){0,10}?) (?:commits|each commit)\b`,
      String.raw`\b(?:one|a|separate) commits? (?:per|for each)\b|^commits (?:the |these )?changes`,
      String.raw`\bcommits (?:should|must)(?: \S+){0,3} (?:organi[sz]ed|atomic|grouped)\b|\bsave (?:it|this) (?:to|in) git\b`,
      // "It should be updated and committed".
      String.raw`\b(?:be(?: \w+ed(?: \S+){0,4} and)?|get (?:it|this|that)) committed\b`,
    ].join('|'),
  ),
  matches: examples(`
    commit it | recommit | amend it | squash them | fixup | check it in | check this in | check that in | do a commit
    add an atomic commit | as one commit | into two commits | into three separate commits | with a few small commits
    just a new commit | as logical commits | as a single commit | into their own commits | as its own commit
    as multiple commits | as individual commits | with meaningful commits | as clean commits | do a git commit
    make tidy commits | create tidy commits | end up with tidy commits | reorganize the commits
    split the work so each commit builds | group the commits | execute the commits in order
    we will organised it as commits | one commit per fix | a commit for each fix
    separate commits per fix | commits the changes | it should be updated and committed | get it committed
    get this committed | get that committed | the commits should be well organized | commits must be atomic
    commits should be grouped by topic | save it to git | save this in git`),
  rejects: ['the last commit', 'add a commit message', 'add a commit hook'],
}).source;

const RELEASE = regex({
  name: 'request for a release',
  pattern: new RegExp(
    String.raw`${verb('create|cut|make|do')}(?: \S+){0,2} release\b(?! (?:notes?|plan|script|workflow|build|branch))|${verb('release|publish')} (?:(?:a|the) )?(?:patch|minor|major|new version|v?\d+\.\d)`,
  ),
  matches: examples(`
    create a release | cut a patch release | make the release | do a release | release a patch | release minor
    release the major version | publish a new version | release v2.1`),
  rejects: examples(`
    create the release notes | make a release plan | create a release script | create a release workflow
    do a release build | create a release branch | release the lock`),
}).source;

/** Asking for these asks for the command too: a pull request cannot be had without a commit and a push. */
export const GOALS: Record<string, string> = {
  'git add': `${COMMIT}|${PUSH}|${OPEN_PR}|${RELEASE}`,
  'git commit': `${PUSH}|${OPEN_PR}|${RELEASE}`,
  'git push': `${OPEN_PR}|${RELEASE}`,
};

const STAGE_ALL = regex({
  name: 'request to stage everything',
  pattern: /\b(?:stage|add) (?:everything|all)\b/,
  matches: ['stage everything', 'add all'],
  rejects: ['add a test'],
}).source;
const HARD_RESET = regex({
  name: 'request for a hard reset',
  pattern: /\bhard[- ]reset|\breset(?: \S+)? hard\b/,
  matches: ['hard reset it', 'reset it hard'],
  rejects: ['reset it'],
}).source;
const FORCE_PUSH = regex({
  name: 'request for a force push',
  pattern: /\bforce[- ]?push|\bpush(?: \S+){0,2} (?:with force|-f\b)|\bforce it\b/,
  matches: ['force-push', 'push it with force', 'push -f', 'force it'],
  rejects: ['push it'],
}).source;
const SKIP_HOOKS = regex({
  name: 'request to skip hooks',
  pattern: /\b(?:skip|bypass)(?: \S+){0,2} hooks?\b|\bno[- ]verify/,
  matches: ['skip the hooks', 'bypass the hook', 'no verify'],
  rejects: ['fix the hook'],
}).source;

export const PARAPHRASES: Record<string, string> = {
  'git add': verb('stage'),
  'git commit': COMMIT,
  'git push': PUSH,
  'gh pr create': OPEN_PR,
  'gh pr merge': verb('merge|land'),
  'git add .': STAGE_ALL,
  'git add -A': STAGE_ALL,
  'git reset --hard': HARD_RESET,
  'git commit --amend': verb('amend'),
  'git push --force': FORCE_PUSH,
  'git push --force-with-lease': String.raw`\bforce[- ]?push`,
  '--no-verify': SKIP_HOOKS,
};

/** Every paraphrase and goal above holds one of these. */
export const PARAPHRASE_WORDS = regex({
  name: 'word of a paraphrase',
  pattern:
    /comm?it|amend|squash|fixup|check \w+ in|push|ship|\b[pm]rs?\b|request|merge|land|stage|add (?:every|all)|reset|force|hook|verify|release|publish/,
  matches: examples(`
    commit | amend | squash | fixup | check it in | push | ship it | open a pr | a pull request | merge | land it
    stage it | add everything | add all | hard reset | force it | skip hooks | no verify | release | publish`),
  rejects: ['fix the header'],
});
