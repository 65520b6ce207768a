import { spacedWords } from './cues.ts';

/** Every phrase in `take-back.ts` has one of these. A space at an entry's edge stands for the edge of a word. */
const CUES = [
  ' fine , allowed , alright , acceptable , permitted , is ok, are ok, its ok, you may , free to , permission ',
  ' rule , rules , ban , instinct, restriction, i said , i told you , my mind , dont mind ',
  ' switched , switching , moved , migrated , migrating , back to , dropped , ditched , replaced ',
  ' no longer , anymore , any more , now use , now on ',
].flatMap((list) => list.split(','));
/** These are so common that they count only beside a word for when. */
const WEAK_CUES = [' you can ', ' we use ', ' were using ', ' are using ', ' were on ', ' are on '];
const TIME = / (?:now|again|always|today|session|forward|future|here on|henceforth|whenever|anytime|any time) /;

/** The cheap test that comes first. False guarantees that the prompt takes no rule back. */
export function mayTakeBack(typed: string): boolean {
  const words = spacedWords(typed);
  const has = (cue: string): boolean => words.includes(cue);
  return CUES.some(has) || (WEAK_CUES.some(has) && TIME.test(words));
}
