export const ANSWERS = {
  conflicts: 'none',
  fires: 'Adding a price column to the orders table',
  harm: 'Summing float prices loses a cent on a large invoice',
  consistent: true,
};

export const ANSWER_FLAGS = [
  '--conflicts',
  'none',
  '--fires',
  ANSWERS.fires,
  '--harm',
  ANSWERS.harm,
  '--consistent',
  'yes',
];

const EXAMPLES = '**Wrong:** price = 19.99\n**Right:** priceCents = 1999\n';
export const MONEY = 'Store money as integer cents, never as floats.';

/** A rule that the gate approves, unless a part is overridden. A field set to undefined is left out. */
export function boldKey({ rule = MONEY, examples = EXAMPLES, ...overrides } = {}) {
  const dates = { Created: '2026-07-19', 'Last validated': '2026-07-19' };
  const fields = {
    Confidence: 0.8,
    Source: 'review',
    ...dates,
    failure_mode: 'Amounts are off by a cent',
    ...overrides,
  };
  return `${linesOf(fields, (key) => `**${key}**`)}\n${rule}\n${examples}`;
}

export function yaml({ rule = MONEY, examples = EXAMPLES, ...overrides } = {}) {
  const today = new Date().toISOString();
  const fields = {
    confidence: 0.8,
    source: 'review',
    created_at: today,
    updated_at: today,
    failure_mode: 'Amounts are off by a cent',
    ...overrides,
  };
  return `---\n${linesOf(fields, (key) => key)}---\n## Operational Rule\n${rule}\n${examples}`;
}

/** A block of evidence, one piece from each project. */
export function evidenceFrom(...projects) {
  return projects
    .map((project) => `\n  - { session: s, kind: stated, summary: said so, project: ${project} }`)
    .join('');
}

function linesOf(fields, spell) {
  return Object.entries(fields)
    .flatMap(([key, value]) => (value === undefined ? [] : `${spell(key)}: ${value}\n`))
    .join('');
}
