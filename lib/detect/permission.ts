// "From now on you can merge PRs" is worded like a rule, but it lifts one.
import { examples, regex } from '../language/patterns.ts';
import { type Sentence, sentencesOf } from '../language/sentences.ts';
import { mayTakeBack } from './take-back-cues.ts';

const LASTING = '(?:from now on|from here on(?: out)?|going forward|in (?:the )?future|henceforth)';
const LEAVE =
  "(?:you (?:can|may)|you(?:'?re| are) (?:allowed|free) to|feel free to|you have (?:my )?permission to|it(?:'?s| is) (?:fine|ok|okay) to)";
const LASTING_PERMISSION = regex({
  name: 'a lasting permission',
  pattern: new RegExp(
    `^(?:(?:ok|okay|actually|also|and|so|btw),? )*(?:${LASTING},? ${LEAVE} (.+?)|${LEAVE} (.+?),? ${LASTING})[.!]*$`,
    'i',
  ),
  matches: examples("from now on you can merge PRs | Ok, you're allowed to push to main going forward."),
  rejects: examples(
    "you can merge PRs for now | from now on you can't merge PRs | if CI passes you can merge from now on",
  ),
});

/** With one of these, "you can" sets a limit or goes on to something else. */
const RESTRICTS = /\b(?:not|never|only|no longer|stop|instead|but|must|should|always|don'?t)\b/i;

/** What a lasting permission of the user's allows. `restricts` is for a sentence that only opens like one. */
export function permissionIn({ text, pasted, attributed, question }: Sentence): { permits?: string; restricts?: true } {
  if (pasted || attributed || question) return {};
  const [, before, after] = LASTING_PERMISSION.exec(text.replaceAll('’', "'")) ?? [];
  const permits = before ?? after;
  return permits && RESTRICTS.test(permits) ? { restricts: true } : { permits };
}

export function withoutPermissions(typed: string): string {
  const permissions = mayTakeBack(typed) ? sentencesOf(typed).filter((it) => permissionIn(it).permits) : [];
  return permissions.reduce((rest, { text }) => rest.replace(text, ''), typed);
}
