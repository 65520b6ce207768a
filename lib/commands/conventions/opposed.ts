import type { Convention } from '../../conventions/model.ts';
import { meaningOf } from '../../rules/meaning.ts';
import { rivalsOf } from '../../store/learning/rivals.ts';
import type { Rule } from '../../store/rule.ts';

const use = (value: string): string[] => [`Use ${value.split(' ')[0]}`];

/** How a person would put the same choice. People rarely name the language, and a rule that does reads as unrelated. */
const AS_SAID: Record<string, (value: string) => string[]> = {
  quotes: (value) => [`Use ${value} quotes`],
  indent: (value) => ['Use', 'Indent with'].map((verb) => `${verb} ${value === 'tabs' ? 'tabs' : 'spaces'}`),
  semicolons: (value) => [value === 'always' ? 'Use semicolons' : 'Never use semicolons'],
  exports: (value) => [`Use ${value}`],
  package_manager: use,
  test_framework: (value) => [...use(value), `${use(value)} for tests`],
  assertions: use,
  mocking: use,
};

/** The rule in force that asks for the opposite of what the code does. */
export function opposedBy(rules: Rule[], { key, value, rule }: Convention): Rule | undefined {
  const active = rules.filter((other) => other.active);
  const wordings = [rule, ...(Object.hasOwn(AS_SAID, key) ? (AS_SAID[key]?.(value) ?? []) : [])];
  return active.length > 0 ? wordings.flatMap((wording) => rivalsOf(active, meaningOf(wording)))[0] : undefined;
}
