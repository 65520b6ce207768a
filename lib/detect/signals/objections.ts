import { hash } from '../../rules/hash.ts';
import { actionsOf } from './actions.ts';
import { ENOUGH_TIMES, type Moment, type Signal, scoreOf, times } from './signal.ts';

const SHOWN_EXAMPLES = 3;

/** One re-edit or refusal by the user. */
export type Objection = {
  kind: 're-edit' | 'refusal';
  /** What it was about, as `actionsOf` names it. Objections with the same subject add up. */
  subject: string;
  /** The evidence key. */
  key: string;
  session: string;
  example: string;
  /** For a re-edit: the file, when it changed, and the subagent that had edited it. */
  file?: { path: string; changed: number; agent?: string };
};

/** A signal for each subject on which the user acted in this session, counted with the project's earlier objections. */
export function objectionSignals(objections: Objection[], session: string, moments: Moment[]): Signal[] {
  const groups = new Map<string, Objection[]>();
  for (const objection of new Map(objections.map((objection) => [objection.key, objection])).values()) {
    const id = `${objection.kind} ${objection.subject}`;
    groups.set(id, [...(groups.get(id) ?? []), objection]);
  }
  const done = moments.flatMap((moment) => ('tool' in moment ? actionsOf(moment) : []));
  return [...groups].flatMap(([id, group]) => {
    const own = group.filter((objection) => objection.session === session);
    if (!own[0]) return [];
    const { kind, subject } = own[0];
    const allowed = kind === 'refusal' ? done.filter((action) => action === subject).length : 0;
    const what =
      kind === 'refusal' ? `refused to let the agent ${phraseOf(subject)}` : `revised the agent's ${subject}`;
    const earlier = group.length > own.length ? `, and ${times(group.length - own.length)} in earlier sessions` : '';
    return {
      id: hash(id),
      kind,
      evidence: 'implicit',
      summary: `The user ${what}: ${times(own.length)}${earlier}.`,
      count: own.length,
      total: group.length,
      significance: significanceOf(group.length, own.length / (own.length + allowed)),
      examples: [...own, ...group.filter((objection) => !own.includes(objection)).reverse()]
        .slice(0, SHOWN_EXAMPLES)
        .map((objection) => objection.example),
      keys: group.map((objection) => objection.key),
    };
  });
}

/** Repeats make an objection significant. Refusing what the same session mostly allowed was about the moment, not the thing. */
function significanceOf(total: number, objectedShare: number): number {
  const repeats = total < ENOUGH_TIMES ? 0.15 * total : 0.45 + 0.05 * total;
  return scoreOf(Math.min(1, repeats) * (objectedShare > 0.5 ? 1 : objectedShare * 0.9));
}

function phraseOf(subject: string): string {
  return subject.startsWith('edit of ') ? `make an ${subject}` : `run \`${subject}\``;
}
