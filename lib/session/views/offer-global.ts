import { commandToType } from '../../rules/command-line.ts';
import { compare } from '../../rules/similarity.ts';
import type { Context } from '../../store/context.ts';
import { readOtherProjects } from '../../store/library.ts';
import { isInForce, type Rule } from '../../store/rule.ts';

/** For a rule that the user has now given in a second project. The other projects are read once, and only if needed. */
export function globalOffers(context: Context): (rule: Rule) => string | undefined {
  let others: ReturnType<typeof readOtherProjects> | undefined;
  return ({ id, text, scope, borrowed, meaning }) => {
    if (scope !== 'project' || borrowed) return undefined;
    const isSame = (rule: Rule): boolean =>
      isInForce(rule) && (rule.text === text || compare(meaning, rule.meaning).relation === 'same');
    others ??= readOtherProjects(context);
    const other = others.find(({ rules }) => rules.some(isSame));
    return (
      other && `You have this rule in ${other.slug} too. To make it global: ${commandToType('promote', id, '--global')}`
    );
  };
}
