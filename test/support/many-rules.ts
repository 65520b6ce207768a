import { change } from '../../lib/store/change.ts';
import { learn } from '../../lib/store/learning/learn.ts';

const AREAS = 'billing search checkout profile inbox reports catalog shipping loyalty payroll'.split(' ');
const PARTS = 'handlers reducers adapters mappers workers widgets queries schemas presenters validators'.split(' ');
const MANNERS = [
  ...[
    'idempotent',
    'stateless',
    'documented',
    'pure',
    'typed',
    'versioned',
    'localised',
    'paginated',
    'cached',
    'audited',
  ],
  ...['traced', 'bounded', 'ordered', 'immutable', 'cancellable', 'lazy', 'retried', 'throttled', 'batched', 'signed'],
];
const GUARDED = [
  (n) => `Never run \`deploy${n} --now\``,
  (n) => `Never edit files in generated${n}/`,
  (n) => `Never commit notes${n}.md`,
  (n) => `Never push to the release${n} branch`,
  (n) => `Never use \`legacy${n}()\` in new code`,
];

/** Up to 2,000 rules that are all different. The first `guarded` compile to guards. */
export function manyRules(count, guarded = 0) {
  return Array.from({ length: count }, (_, n) => {
    if (n < guarded) return n === 0 ? 'Always use pnpm instead of npm' : GUARDED[n % GUARDED.length](n);
    return `Keep the ${AREAS[n % 10]} ${PARTS[Math.floor(n / 10) % 10]} ${MANNERS[Math.floor(n / 100)]}`;
  });
}

export function stateRules(context, texts, { global = false } = {}) {
  const evidence = (text) => ({
    session: 'earlier',
    kind: 'stated',
    summary: text,
    ts: context.now.toISOString(),
    key: text,
  });
  return change(context, {}, (draft) =>
    texts.map((text) => learn(draft, { text, global, source: 'user', evidence: evidence(text) }).rule),
  );
}
