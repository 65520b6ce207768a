import * as z from 'zod/mini';

const fraction = z.number().check(z.gte(0), z.lte(1));
const count = z.int().check(z.gte(0));
const texts = z.array(z.string());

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

export const evidenceSchema = z.looseObject({
  session: z.string(),
  kind: z.string(),
  /** The user's clause, or a description of what was seen. Never leaves the store. */
  summary: z.string(),
  ts: z.string(),
  /** Identifies the prompt or file, so that it counts once whoever reports it. */
  key: z.optional(z.string()),
  /** `file:line`, relative to the repository, for observed evidence. */
  at: z.optional(z.string()),
  /** Slug of the project it came from. */
  project: z.optional(z.string()),
  /** The rule's confidence once this was counted. */
  confidence: z.optional(z.number()),
  /** Undone. Kept so that the same prompt cannot count again. */
  voided: z.optional(z.boolean()),
});

/** The frontmatter of a rule file, complete and normalised: dates are ISO 8601 timestamps. */
export const frontmatterSchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  type: z.string(),
  /** For readers. The folder that holds the file decides where the rule applies. */
  scope: z.enum(['project', 'global', 'team', 'candidate-for-promotion']),
  status: z.enum(['candidate', 'active', 'memory', 'archived']),
  /** As of `score.last_applied_at`. Decay is computed on reading and never written back. */
  confidence: fraction,
  /** Set by `confirm --sometimes`. */
  confidence_cap: z.optional(fraction),
  score: z.looseObject({
    /** Sessions in which the guard was followed. */
    successes: count,
    /** Sessions in which the guard stopped a call. */
    failures: count,
    /** Sessions in which the user made an exception. */
    exceptions: z.optional(count),
    confirmations: count,
    corrections: count,
    last_applied_at: z.string(),
    half_life_days: z.number().check(z.positive()),
    decay_floor: fraction,
  }),
  signals: z.looseObject({ trigger_patterns: texts, anti_patterns: texts }),
  evidence: z.array(evidenceSchema),
  lineage: z.looseObject({
    parent_ids: texts,
    cluster_id: z.nullable(z.string()),
    promoted_from: z.nullable(z.string()),
    version: count,
  }),
  created_at: z.string(),
  updated_at: z.string(),
  failure_mode: z.optional(z.string()),
  /** `YYYY-MM-DD (APPROVED)` or `YYYY-MM-DD (APPROVED WITH WARNINGS)`. */
  curator_approved: z.optional(z.string()),
  stack: z.optional(z.string()),
  category: z.optional(z.string()),
  /** Who recorded it: prompt, user, agent, backfill, observed, conventions, imported, or free text. */
  source: z.optional(z.string()),
  /** An instruction file that already gives the agent this text, so that it is guarded but not injected. */
  stated_in: z.optional(z.string()),
  /** The agent asked for this rule to hold in every project, which `confirm` grants. */
  proposed_global: z.optional(z.boolean()),
  superseded_by: z.optional(z.string()),
  archived_because: z.optional(z.enum(['faded', 'forgotten', 'superseded', 'undone', 'merged', 'moved'])),
  /** Validated when it is armed: a faulty guard must not cost the user the rule. `false`: the user removed it. */
  guard: z.optional(z.unknown()),
});

export type Evidence = z.infer<typeof evidenceSchema>;
export type Frontmatter = z.infer<typeof frontmatterSchema>;

/** A rule file's content. `body` is the Markdown below the frontmatter; `ruleOf` reads the rule from it. */
export type Instinct = Frontmatter & {
  body: string;
  /** The user's rules that they let this team rule override, as it was then worded. Kept in personal.json alone. */
  overrides?: { ids: string[]; wording: string };
};

export type Scope = 'project' | 'team' | 'global';
