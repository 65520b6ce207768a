// The one shape of a guard. It is a stored format, described in docs/guard-format.md.
import * as z from 'zod/mini';

export const MOMENTS = [
  'run',
  'read',
  'edit',
  'create',
  'delete',
  'branch',
  'commit',
  'push',
  'pr',
  'tool',
  'finish',
] as const;

const line = z.string().check(z.minLength(1), z.maxLength(500));
const sample = z.string().check(z.maxLength(4_000));
const count = z.int().check(z.positive());

/** People write one item for a list of one. */
function listOf<Item extends z.ZodMiniType>(item: Item) {
  const asList = z.transform((value: unknown) => (Array.isArray(value) ? value : [value]));
  return z.pipe(asList, z.array(item).check(z.minLength(1), z.maxLength(100)));
}

const regex = z.strictObject({ regex: line });
const names = z.optional(listOf(line));
const texts = z.optional(listOf(z.union([line, regex])));

const facts = {
  /** With `each`, a regex is tried on each parsed command instead of the whole line. */
  command: z.optional(listOf(z.union([line, z.extend(regex, { each: z.optional(z.boolean()) })]))),
  tool: names,
  /** Text in the input of a tool that is no shell command, read or edit. */
  input: texts,
  path: texts,
  cwd: names,
  /** The file is not one that the project already had. */
  new: z.optional(z.boolean()),
  added: texts,
  removed: texts,
  file: z.optional(listOf(z.union([line, regex, z.strictObject({ max_lines: count })]))),
  code: names,
  message: texts,
  branch: texts,
  did: names,
  changed: names,
  exists: names,
};

const plainTest = z.strictObject({
  ...facts,
  /** Where `added`, `removed` and `file` look. `code` leaves out comments and strings, `comments` only strings. */
  in: z.optional(z.enum(['code', 'comments', 'anywhere'])),
  /** Edits after which a command in `did` need not run again. Default: documentation. */
  ignore: z.optional(z.array(line)),
});
const test = z.extend(plainTest, { not: z.optional(plainTest) });
/** `true` always holds, as an empty test does. */
const tests = z.optional(
  listOf(
    z.pipe(
      z.transform((value: unknown) => (value === true ? {} : value)),
      test,
    ),
  ),
);

const setting = {
  branch: z.optional(line),
  cwd: z.optional(line),
  /** Steps that have passed, written as for `did`. */
  did: names,
  /** Files that have been changed and staged. */
  changed: names,
  /** Files that exist, with their text. */
  files: z.optional(z.record(line, sample)),
};

/** Text alone is a shell command, or at `finish` the reply. */
const example = z.union([
  sample,
  z.strictObject({ command: sample, ...setting }),
  z.strictObject({ file: line, text: sample, was: z.optional(sample), ...setting }),
  z.strictObject({ read: line, ...setting }),
  z.strictObject({ reply: sample, ...setting }),
  z.looseObject({ tool: line, ...setting }),
]);

export const guardSchema = z.strictObject({
  on: listOf(z.enum(MOMENTS)),
  when: tests,
  forbid: tests,
  require: tests,
  /** The rule itself allows it on request, so a request is no exception. */
  unless_asked: z.optional(z.boolean()),
  /** What to do instead: a command, or a sentence with a full stop. */
  instead: z.optional(line),
  wrong: z.optional(listOf(example)),
  right: z.optional(listOf(example)),
});

export const FACT_NAMES = Object.keys(facts);

export type Moment = (typeof MOMENTS)[number];
export type FactName = keyof typeof facts;
/** All of its keys must hold. Of a list of tests, any one. */
export type Test = z.infer<typeof test>;
export type Example = z.infer<typeof example>;
export type Guard = z.infer<typeof guardSchema>;
