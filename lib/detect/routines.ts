/** Orders that last by what they are about, though they have no "always", "never" or "from now on". */
import type { Clause } from '../language/clauses.ts';
import type { Order } from '../language/orders.ts';
import { examples, phrases, regex } from '../language/patterns.ts';
import { ATTRIBUTION, HAZARD, type Topic } from '../language/topics.ts';

/** What is known of a clause when asking whether it lasts. */
export type Facts = Order &
  Pick<Clause, 'marker'> & {
    /** The condition and the order, in lower case and with quotations left in. */
    words: string;
    topic: Topic;
    /** Opens the prompt, or a sentence in a short one, and no description of a feature runs on into it. */
    standsAlone: boolean;
  };

const ASKING_FIRST = phrases({
  name: 'asking first',
  pattern: `
    unless ~ (ask*|tell|told|say|instruct*|request*|approv*); only ~ (when|if) ~ (ask*|tell|told|say|instruct*|request*)
    without ~ (ask*|permission|approval|consent|confirm*|checking with|being told|telling)`,
  matches: examples(`
    unless i ask | unless i tell you | unless told to | unless i say so | unless instructed | unless requested
    unless i approve | only when asked | only if i tell you | only when told | only push if i say so
    only when instructed | only if requested | without asking | without permission | without my approval
    without consent | without confirming | without checking with me | without being told | without telling me`),
  rejects: ['unless it fails', 'without a flag'],
});
const ROUTINE = phrases({
  name: 'routine',
  pattern: `
    (before|after) [*ing] (every|each|any) (commit|push|pr|pull request|edit|change|code change|task|release)
    (whenever|{recurrence}) (you|you're|you are) !('re|are|ready|can|want|like)
    (for|on|in) (all|every) [new|future] (commit|commits|pr|prs|file you)
    ^ when [you] * [new] (tests|commits|prs|pull requests|comments|docs|migrations|commit messages|code)
    ^ (don't|do not) (commit|push|open a pr|create a pr|open a pull request) (without|before) running`,
  matches: examples(`
    before every commit | before each push | before opening any pr | before every pull request | after each edit
    after every change | after any code change | after each task | before every release | whenever you push
    every time you edit | for every commit | on all new commits | in every pr | for all future prs
    in every file you touch | when you write new tests | when writing commits | when opening prs
    when opening pull requests | when adding comments | when editing docs | when adding migrations
    when writing code | don't commit without running lint | do not push before running tests
    don't open a pr without running lint | don't create a pr before running lint
    don't open a pull request without running lint`),
  rejects: examples(`
    before the commit | whenever you're ready | whenever you are ready | whenever you can | anytime you want
    whenever you like`),
});
/** "Don't change anything without asking" sets the mode of one task. */
const HANDS_OFF = phrases({
  name: 'hands off',
  pattern: "^ (don't|do not) * [any] (anything|changes|edits|files|code)",
  matches: examples(`
    don't change anything | do not make any changes | don't make edits | don't touch files | don't write code`),
  rejects: ["don't push"],
});
const ONTO_TRUNK = phrases({
  name: 'onto the trunk',
  pattern: '(commit*|push*) ~ (to|on|into|onto) [the] [`] (main|master|develop|trunk)',
  matches: ['commit to main', 'push directly on master', 'commit into develop', 'push onto the trunk'],
  rejects: ['push to the fork'],
});
const BY_HAND = phrases({
  name: 'by hand',
  pattern: '(edit*|modify*|chang*|touch*) … (by hand|manually|directly); (manually|hand) edit*',
  matches: examples(`
    edit it by hand | modify it manually | change it directly | touch it by hand | manually edit it | hand-edit it`),
  rejects: ['test it manually'],
});
const A_FILE = regex({
  name: 'file or generated code',
  pattern: /[`/]|\w\.\w|lock ?file|generated|migration/,
  matches: ['src/api', 'go.sum', 'the lockfile', 'generated code', 'a migration'],
  rejects: ['the form'],
});

/** "…before every commit", "…unless I ask": the condition itself looks past this task. */
export function isRoutine({ form, plain, proposed, personal, topic, words }: Facts): boolean {
  if (form === 'remark' || HANDS_OFF.test(plain)) return false;
  if (ASKING_FIRST.test(words)) return topic === 'work' || (personal && words.includes('without'));
  return topic === 'work' && !proposed && ROUTINE.test(words);
}

/** A ban that nobody means for one task only, though it has no "never". */
export function isPerennialBan({ form, negative, proposed, words }: Facts): boolean {
  if (!negative || proposed) return false;
  if (ATTRIBUTION.test(words)) return true;
  if (form === 'none of' || words.includes(' here')) return false;
  return HAZARD.test(words) || ONTO_TRUNK.test(words) || (A_FILE.test(words) && BY_HAND.test(words));
}
