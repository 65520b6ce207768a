import fc from 'fast-check';

/** One rule for each way of judging. */
export const RULES = [
  'Use pnpm, never npm',
  'Never commit or push to main',
  'Never commit unless I ask',
  'No co-author line in commits',
  'Never read or edit .env',
  'Never commit NOTES.md',
  'Never add console.log',
  'Run the tests before you push',
];

const SHELL_PIECES = [
  ...'npm pnpm git commit push add checkout main -m -C -F - -- -i -c cd cat sed tee rm mv bash eval sudo xargs test'.split(
    ' ',
  ),
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is shell syntax
  ...'.env .env* NOTES.md a.ts console.log(1) Co-Authored-By: constructor __proto__ X=1 $X ${X:-a} ~ * {a,b} [ ] . ..'.split(
    ' ',
  ),
  ...'; && || | & > >> < << <<< <<EOF EOF ( ) { } $( ` " \' \\ # if then fi for in do done case esac [[ ]] (( ))'.split(
    ' ',
  ),
  '\n',
  '\0',
  '\ud83e',
];

export const commands = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.array(fc.constantFrom(...SHELL_PIECES), { maxLength: 14 }).map((words) => words.join(' ')),
  },
  fc.array(fc.constantFrom(...SHELL_PIECES), { maxLength: 14 }).map((words) => words.join('')),
  fc.string({ unit: 'binary' }),
);

const path = fc.constantFrom('.env', 'a.ts', 'a.ipynb', 'C:\\a.ts', '/', '', '$X/..', 'a\0b', '{a,(}');
const field = (likely) => fc.oneof({ weight: 4, arbitrary: likely }, fc.jsonValue({ maxDepth: 2 }));
const TOOLS = 'Bash Monitor Edit MultiEdit Write NotebookEdit Read Grep mcp__a__push_files mcp__a__constructor Other';

/** Calls that are nearly right, with any field missing or of the wrong type. */
export const calls = fc.record({
  tool: fc.oneof(fc.constant('Bash'), fc.constantFrom(...TOOLS.split(' '))),
  input: fc.record(
    {
      command: field(commands),
      file_path: field(path),
      content: field(commands),
      old_string: field(commands),
      new_string: field(commands),
      edits: fc.jsonValue({ maxDepth: 2 }),
      files: field(fc.array(fc.record({ path: field(path), content: field(commands) }), { maxLength: 2 })),
    },
    { requiredKeys: ['command'] },
  ),
});
