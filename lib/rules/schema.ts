import * as z from 'zod/mini';
import { date } from './fields/dates.ts';
import {
  choice,
  count,
  flag,
  fraction,
  list,
  lowerCaseText,
  mapping,
  optionals,
  positive,
  text,
  tidied,
} from './fields/values.ts';

/** Kinds this release writes. A file may hold others, which are kept and climb no ladder. */
export type EvidenceKind =
  | 'stated'
  | 'correction'
  /** Praise for a non-obvious choice. */
  | 'confirmation'
  | 'observed'
  | 'implicit'
  /** A habit: a tool sequence or choice. */
  | 'pattern'
  /** The agent's word, without a quote that passed the check. */
  | 'unverified'
  | 'imported'
  /** The `confirm` command. */
  | 'confirmed'
  | 'contradiction';

const NONE = /^["']?(?:none|null|n\/a|no|false|-)["']?$/i;
const APPROVAL = /^([^(]{1,80})(\(approved[a-z ]*\))$/i;

const tally = z._default(count, 0);
const texts = z._default(list(text), () => []);
const textOrNull = z._default(z.nullable(text), null);
const textUnlessNone = z.pipe(
  text,
  z.transform((written) => (NONE.test(written.trim()) ? undefined : written)),
);

const evidenceSchema = mapping({
  session: z._default(text, ''),
  kind: z._default(lowerCaseText, 'note'),
  /** The user's clause, or a description of what was seen. Never leaves the store. */
  summary: z._default(text, ''),
  ...optionals({
    ts: date,
    /** Identifies the prompt or file, so that it counts once whoever reports it. */
    key: text,
    /** `file:line`, relative to the repository, for observed evidence. */
    at: text,
    /** Slug of the project it came from. */
    project: text,
    /** The rule's confidence once this was counted. */
    confidence: fraction,
    /** Undone. Kept so that the same prompt cannot count again. */
    voided: flag,
  }),
});

export const scoreSchema = mapping({
  /** Sessions in which the guard was followed. */
  successes: tally,
  /** Sessions in which the guard stopped a call. */
  failures: tally,
  /** Sessions in which the user made an exception. */
  exceptions: z.optional(count),
  /** The same three counts for each guard, which `key` names. */
  guards: z.optional(list(mapping({ key: text, followed: tally, stopped: tally, excepted: tally }))),
  confirmations: tally,
  corrections: tally,
  ...optionals({ last_applied_at: date, half_life_days: positive, decay_floor: fraction }),
});
export const signalsSchema = mapping({ trigger_patterns: texts, anti_patterns: texts });
export const lineageSchema = mapping({
  parent_ids: texts,
  cluster_id: textOrNull,
  promoted_from: textOrNull,
  version: z._default(count, 1),
});

/** Every key of the frontmatter, in the order in which a new file has them. A file may leave out any. */
const FIELDS = optionals({
  id: text,
  name: text,
  description: text,
  type: text,
  /** For readers. The folder that holds the file decides where the rule applies. */
  scope: choice(['project', 'global', 'team', 'candidate-for-promotion'], {
    'project-local': 'project',
    local: 'project',
    user: 'global',
  }),
  status: choice(['candidate', 'active', 'memory', 'archived'], { superseded: 'archived', deprecated: 'archived' }),
  /** As of `score.last_applied_at`. Decay is computed on reading and never written back. */
  confidence: fraction,
  /** Set by `confirm --sometimes`. */
  confidence_cap: fraction,
  score: scoreSchema,
  signals: signalsSchema,
  evidence: list(tidied((item) => (typeof item === 'string' ? { summary: item } : item), evidenceSchema)),
  lineage: lineageSchema,
  created_at: date,
  updated_at: date,
  failure_mode: text,
  /** `YYYY-MM-DD (APPROVED)` or `YYYY-MM-DD (APPROVED WITH WARNINGS)`. */
  curator_approved: z.pipe(textUnlessNone, z.transform(tidyApproval)),
  stack: text,
  category: text,
  /** Who recorded it: prompt, user, agent, backfill, observed, conventions, imported, or free text. */
  source: text,
  /** An instruction file that already gives the agent this text, so that it is guarded but not injected. */
  stated_in: text,
  /** The line of an instruction file that it enforces. `id` follows from the line's text, and `line` is for readers. */
  from_line: mapping({
    file: text,
    id: text,
    /** `kept`: the agent took the line out, and the user has not agreed. */
    ...optionals({ line: count, partly: flag, kept: flag }),
  }),
  /** The agent asked for this rule to hold in every project, which `confirm` grants. */
  proposed_global: flag,
  /** The sessions for which the user has lifted it. */
  suspended_in: list(text),
  superseded_by: textUnlessNone,
  archived_because: choice(['faded', 'forgotten', 'superseded', 'undone', 'merged', 'moved', 'unwritten']),
  /** Validated when it is armed: a faulty guard must not cost the user the rule. `false`: the user removed it. */
  guard: z.unknown(),
});

export const RULE_KEYS = Object.keys(FIELDS) as (keyof typeof FIELDS)[];
export const KEY_ALIASES = { created: 'created_at', updated: 'updated_at', 'last validated': 'updated_at' };

/** Reads the frontmatter of a rule file. Dates come out as ISO 8601 timestamps. */
export const frontmatterSchema = mapping(FIELDS, KEY_ALIASES);

type Written = z.output<z.ZodMiniObject<typeof FIELDS>>;
/** `Read`, once the keys that a file may leave out are filled in. */
type Filled<Read, Key extends keyof Read> = Read & { [Name in Key]-?: NonNullable<Read[Name]> };

export type Evidence = Filled<z.output<typeof evidenceSchema>, 'ts'>;
export type Frontmatter = Filled<
  Omit<Written, 'score' | 'evidence'>,
  | 'id'
  | 'name'
  | 'description'
  | 'type'
  | 'scope'
  | 'status'
  | 'confidence'
  | 'signals'
  | 'lineage'
  | 'created_at'
  | 'updated_at'
> & {
  score: Filled<z.output<typeof scoreSchema>, 'last_applied_at' | 'half_life_days' | 'decay_floor'>;
  evidence: Evidence[];
};

/** A rule file's content. `body` is the Markdown below the frontmatter; `ruleOf` reads the rule from it. */
export type Instinct = Frontmatter & {
  body: string;
  /** The user's rules that they let this team rule override, as it was then worded. Kept in personal.json alone. */
  overrides?: { ids: string[]; wording: string };
};

export type Scope = 'project' | 'team' | 'global';

/** A stamp in another shape is kept as it is: it must not cost the user the rule. */
function tidyApproval(written: string | undefined): string | undefined {
  const [, day, verdict = ''] = APPROVAL.exec(written ?? '') ?? [];
  const approvedAt = day && date.safeParse(day).data;
  return approvedAt ? `${approvedAt.slice(0, 10)} ${verdict.toUpperCase()}` : written;
}
