// Whether the user clearly agrees to the call that was just stopped. Anything less sure gets the host's question.
import { examples, regex } from '../../language/patterns.ts';
import { acceptedBy } from './offer.ts';

const ANYWAY = regex({
  name: 'going ahead despite a rule',
  pattern:
    /\b(?:(?:run|do|try|retry|go ahead|proceed|make|apply|write|edit)(?: with)?(?: it| that| this)?(?:(?: the)? (?:command|call|edit|change))? (?:anyways?|regardless)|make an? (?:one-time )?exception|(?:override|bypass) (?:it|(?:the|that|your) rule))\b/,
  matches: examples(`
    run it anyway | do that anyways | try this command anyway | retry the call regardless | go ahead anyway
    proceed with it anyway | make the edit anyway | apply the change anyway | write it anyway | edit it anyway
    make an exception | make a one-time exception | override it | bypass the rule | override that rule
    override your rule`),
  rejects: ['update the docs anyway', 'run the tests anyway'],
});
/** The words that set no condition and name no other way. */
const ASSENT =
  /\b(?:y|yes+|yep|yeah?|yup|sure|ok(?:ay)?|fine|absolutely|of course|approved?|please|thanks|go (?:ahead|for it)|(?:do|run) it|proceed|just|and|(?:for )?this (?:once|time)|(?:option )?\d|if you (?:want|like))\b|\u{1f44d}/gu;

/** `offer` closed the agent's message. `command` was stopped, and lends its words: "publish it anyway?" */
export function agreesToCall(reply: string, offer = '', command = ''): boolean {
  const own: string[] = command.match(/(?<!\S)[a-z]+(?!\S)/g) ?? [];
  const read = (text: string): { isAnyway: boolean; saysMore: boolean } => {
    const words = text
      .toLowerCase()
      .replace(/\b([a-z]+)(?=(?: it)? anyway)/, (verb) => (own.includes(verb) ? 'run' : verb));
    const rest = words.split(ANYWAY).join(' ').replace(ASSENT, '');
    return { isAnyway: ANYWAY.test(words), saysMore: /[\p{L}\p{N}]/u.test(rest) };
  };
  const said = read(reply);
  if (said.saysMore || reply.trimEnd().endsWith('?')) return false;
  if (said.isAnyway) return true;
  const offered = read(acceptedBy(reply, offer));
  // A yes to "this, or that?" picks neither.
  return offered.isAnyway && !offered.saysMore && (/\d/.test(reply) || !/\bor\b/i.test(offer));
}
