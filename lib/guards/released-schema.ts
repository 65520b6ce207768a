import * as z from 'zod/mini';

const line = z.string().check(z.trim(), z.minLength(1), z.maxLength(500));
const lines = z.array(line).check(z.maxLength(100));
const someLines = lines.check(z.minLength(1));
const sample = z.string().check(z.maxLength(4_000));

/** A shell command, a command on a given branch, or text added to a file. */
const exampleSchema = z.union([
  sample,
  z.strictObject({ command: sample, branch: z.optional(line) }),
  z.strictObject({ file: line, text: sample }),
]);

const shared = {
  /** What to do instead: a sentence, or a command, which a command guard then lets through. */
  instead: z.optional(line),
  /** Commands (command and order guards) or globs (path and content guards) that are let through. */
  except: z.optional(lines),
  wrong: exampleSchema,
  right: exampleSchema,
};

const commandSchema = z.strictObject({
  kind: z.literal('command'),
  /** A program with the subcommands and flags that make it wrong: `npm`, `git push --force`. */
  commands: z.optional(someLines),
  /** Tried on each parsed command, without its messages and printed text. */
  regex: z.optional(line),
  /** Only when the commit or push lands on one of these. */
  branches: z.optional(someLines),
  /** Only when the commit message or pull request holds one of these, in any letter case. */
  message: z.optional(someLines),
  /** The rule itself allows it on request, so a request is no exception. */
  unless_asked: z.optional(z.boolean()),
  ...shared,
});

const pathSchema = z.strictObject({
  kind: z.literal('path'),
  /** `edit` is `modify` (a file that exists) and `create` together. */
  actions: z.array(z.enum(['edit', 'modify', 'create', 'delete', 'read', 'commit'])).check(z.minLength(1)),
  paths: someLines,
  ...shared,
});

const contentSchema = z.strictObject({
  kind: z.literal('content'),
  /** Whole tokens, such as `console.log` or `print(`. */
  tokens: z.optional(someLines),
  regex: z.optional(line),
  /** Default: every file but documentation. */
  paths: z.optional(someLines),
  /** `code` leaves out comments and strings, `comments` only strings. Default: `anywhere`. */
  within: z.optional(z.enum(['code', 'comments', 'anywhere'])),
  ...shared,
});

const orderSchema = z.strictObject({
  kind: z.literal('order'),
  /** The commands that have to wait. `finish` stands for the end of a turn. */
  before: someLines,
  /** Each must have passed since the last code edit. `<tests>`, `<linter>` and the like accept any such command. */
  run: z.optional(someLines),
  /** A file that matches one of these must have been added or changed. */
  changed: z.optional(someLines),
  /** Edits that need no new run. Default: documentation. */
  ignore: z.optional(lines),
  ...shared,
});

/** The `guard` key of a rule file: a stored format, described in docs/guard-format.md. */
export const guardSchema = z.discriminatedUnion('kind', [commandSchema, pathSchema, contentSchema, orderSchema]);

export type ReleasedGuard = z.infer<typeof guardSchema>;
export type Guard = ReleasedGuard;
export type CommandGuard = z.infer<typeof commandSchema>;
export type PathGuard = z.infer<typeof pathSchema>;
export type ContentGuard = z.infer<typeof contentSchema>;
export type OrderGuard = z.infer<typeof orderSchema>;
export type Example = z.infer<typeof exampleSchema>;
