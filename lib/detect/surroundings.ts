/** Decides whether a heading or a neighbouring sentence narrows a sentence or takes it back. */
import { NARROWING, THIS_PROJECT } from '../language/markers.ts';
import { announcedBy, isFiller, opensWithCondition } from '../language/openings.ts';
import { examples, phrases } from '../language/patterns.ts';
import type { Sentence } from '../language/sentences.ts';
import { CONDITIONAL } from './completeness.ts';

const TAKES_BACK = phrases({
  name: 'sentence that takes back',
  pattern: `
    (but|however|although|though|except|apart from|other than|as long as) !(first|now|let's|can|please|why|what)
    [the] [only|one] exception*; not !(sure|bad); (this|that|it) [only] (applies|is only); (just|only) (in|on|for|if|when)`,
  opens: true,
  matches: examples(`
    but hotfixes can | however, docs can | although tags can | though forks can | except hotfixes | apart from docs
    other than tags | as long as ci is red | the only exception is docs | one exception is docs | not on forks
    this only applies to ci | that is only for ci | it applies to python | just in ci | only on main | only for docs
    only if it is red | only when asked`),
  rejects: examples(`
    but first fix ci | but now fix ci | but let's go on | but can you fix ci | but please fix ci | but why is it red
    but what broke | not sure why | not bad`),
});
/** A heading that only says that a list follows. */
const ANY_LIST = phrases({
  name: 'heading of any list',
  pattern: '(thing*|note*|point*|suggestion*|feedback|reminder*|rule*|preference*|comments) … :',
  matches: examples(`
    a few things: | some notes: | two points: | suggestions: | some feedback: | reminders: | my rules: | preferences:
    review comments:`),
  rejects: ['frontend:'],
});

/** Whether the text around a sentence leaves it as it is. */
export function isSelfContained({ heading, attributed }: Sentence, previous?: Sentence, next?: Sentence): boolean {
  if (attributed || (next && TAKES_BACK.opening(next.plain))) return false;
  if (previous && previous !== heading && isBareCondition(previous)) return false;
  if (!heading || THIS_PROJECT.opening(heading.plain) === heading.plain.length - 1) return true;
  if (CONDITIONAL.test(heading.plain) || NARROWING.test(heading.plain)) return false;
  return Boolean(announcedBy(heading)) || isFiller(heading) || ANY_LIST.test(heading.plain);
}

/** "When you work on the API." with the order on the next line. */
function isBareCondition({ plain, question }: Sentence): boolean {
  const opens = opensWithCondition(plain) || CONDITIONAL.opening(plain) > 0;
  return opens && !question && !/, \w/.test(plain) && !/^(?:in|for) (?:the )?(?:future|general)/.test(plain);
}
