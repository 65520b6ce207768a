// Whether each parser of ours takes linear time: eight times the input should cost about eight times as much.
import { detect } from '../../lib/detect/detect.ts';
import { readImportFile } from '../../lib/formats/import/read.ts';
import { memoryBullets } from '../../lib/formats/index-files.ts';
import { passagesOf } from '../../lib/formats/instructions.ts';
import { parseLearningLog } from '../../lib/formats/learning-log.ts';
import { parseRuleFile } from '../../lib/formats/rule-file.ts';
import { findBlock, replaceBlock, stripBlocks } from '../../lib/formats/sync/block.ts';
import { entryKey, parseEntries } from '../../lib/formats/sync/entries.ts';
import { compileGuards } from '../../lib/guards/compile.ts';
import { finishedCallOf } from '../../lib/hosts/claude-code/call.ts';
import { meaningOf } from '../../lib/rules/meaning.ts';
import { redact } from '../../lib/rules/secrets.ts';
import { printTable } from './measure.ts';

/** `chars` is the largest input: where a parser has a limit, just under it. */
const PARSERS = {
  detector: { parse: detect, chars: 8_000 },
  'detector, past its limit': { parse: detect, chars: 400_000 },
  'guard compiler': { parse: compileGuards, chars: 400 },
  'meaning of a rule': { parse: meaningOf, chars: 2_000 },
  'rule file, bold-key too': {
    parse: (text) => parseRuleFile(`**Confidence**: 0.8\n${text}`, { name: 'a', modified: new Date() }),
    chars: 200_000,
  },
  'import file': { parse: (text) => readImportFile({ name: 'a.md', text }), chars: 200_000 },
  'import file, records in a row': {
    parse: (text) => readImportFile({ name: 'a.yaml', text: `---\ntrigger: a\n${text}\n---\n${text}` }),
    chars: 200_000,
  },
  'CLAUDE.md': { parse: passagesOf, chars: 200_000 },
  'learning log': { parse: (text) => parseLearningLog(`## a | b | c\n**Files:** ${text}`), chars: 200_000 },
  'managed block': { parse: stripBlocks, chars: 200_000 },
  'entries of a block': {
    parse: (text) => parseEntries(findBlock(replaceBlock('', text, 'a'), 'a').content),
    chars: 200_000,
  },
  'a rule as an entry': { parse: (text) => entryKey(`@ ${text}`), chars: 200_000 },
  'MEMORY.md': { parse: memoryBullets, chars: 200_000 },
  redaction: { parse: redact, chars: 200_000 },
  'logged command': { parse: (command) => finishedCallOf({ cwd: '/', tool_input: { command } }), chars: 200_000 },
};

/** What makes a careless pattern backtrack: long runs, and openings that never close. */
const UNITS = [
  ...[
    ' ',
    '\n',
    'a',
    'a ',
    'aA1',
    '`',
    '"',
    '*',
    '-',
    '.',
    '(',
    'a/',
    ', ',
    '<a-b>',
    '<<A ',
    '```\n',
    '- a\n',
    '- a\n  b\n',
    '# a\n',
  ],
  ...[
    'never use ',
    'use a not ',
    "don't ",
    'always run a before ',
    'no, ',
    '**Key**: a\n',
    '---\n',
    '<!-- instincts:begin -->\n',
  ],
  ...[
    'password=',
    'password is ',
    'token ',
    '://a:',
    'eyJ',
    'sk-',
    'mysql ',
    'echo ',
    'secret set ',
    'set password ',
    'TOKEN_',
    '--token ',
    '-----BEGIN PRIVATE KEY',
  ],
];

export function run() {
  const rows = Object.entries(PARSERS).map(([name, { parse, chars }]) => {
    const results = UNITS.map((unit) => {
      const [small, large] = [chars / 8, chars].map((size) =>
        time(parse, `never ${unit.repeat(Math.max(1, (size - 8) / unit.length))}x`),
      );
      // Below a millisecond the ratio is noise.
      return { unit, large, growth: large < 1 ? 0 : large / small };
    });
    const worst = results.reduce((a, b) => (b.growth > a.growth ? b : a));
    const slowest = Math.max(...results.map(({ large }) => large));
    const verdict = worst.growth > 24 ? `NOT LINEAR on ${JSON.stringify(worst.unit)}` : 'linear';
    return [name, chars, slowest.toFixed(1), worst.growth ? worst.growth.toFixed(1) : '-', verdict];
  });
  printTable('Parsers on hostile input (quadratic growth would be 64)', [
    ['', 'chars', 'slowest ms', 'growth', ''],
    ...rows,
  ]);
}

function time(parse, text) {
  const once = () => {
    const began = performance.now();
    try {
      parse(text);
    } catch (error) {
      if (error.name !== 'Refusal') throw error;
    }
    return performance.now() - began;
  };
  // The quickest run is the one that nothing else disturbed.
  return Math.min(once(), once(), once(), once(), once());
}
