import { oneLine } from '../rules/body.ts';
import { unpasted } from './text.ts';

export const LEARNING_LOG = '.claude/learning-log.md';
export const CATEGORIES = [
  'Bug Root Cause',
  'Architecture Decision',
  'Gotcha',
  'Performance Discovery',
  'Pattern Found',
  'External Service',
] as const;

/** Date and category are as written: a slip in either must not hide the entry. */
export type Discovery = {
  date: string;
  category: string;
  title: string;
  description: string;
  /** `path` or `path:line`, from the project's root. A folder stands for everything in it. */
  files: string[];
  resolution: string;
};

const HEADING = /^#{1,6}[ \t]/;
const FENCE = /^[ \t]*(?:```|~~~)/;
const LABEL = /^[ \t]*(?:[-*][ \t]+)?\*{0,2}(files?|resolution)\*{0,2}:\*{0,2}/i;
const LINE_SUFFIX = /(?::\d[\d:,-]{0,30}|#L\d[\dL-]{0,30})$/;

/** The entries, in the order of the file. Anything else in it is passed over. */
export function parseLearningLog(text: string): Discovery[] {
  const entries: { heading: string[]; description: string[]; files: string[]; resolution: string[] }[] = [];
  let section: string[] | undefined;
  let inCode = false;
  for (const line of unpasted(text).split('\n')) {
    if (FENCE.test(line)) inCode = !inCode;
    const [label, name] = (!inCode && section && LABEL.exec(line)) || [];
    const heading = !inCode && HEADING.test(line) ? line.replace(/^#+/, '').split('|') : undefined;
    if (heading && heading.length >= 3) {
      section = [];
      entries.push({ heading, description: section, files: [], resolution: [] });
    } else if (heading && !line.startsWith('###')) {
      section = undefined;
    } else if (label && name) {
      section = entries.at(-1)?.[/^file/i.test(name) ? 'files' : 'resolution'];
      section?.push(line.slice(label.length));
    } else if (line.trim() !== '---') {
      section?.push(line.replace(/^\\/, ''));
    }
  }
  return entries.map(({ heading: [date = '', category = '', ...title], description, files, resolution }) => ({
    ...{ date: oneLine(date), category: oneLine(category), title: oneLine(title.join('|')) },
    ...{
      description: oneLine(description.join(' ')),
      files: files.flatMap(filesIn),
      resolution: oneLine(resolution.join(' ')),
    },
  }));
}

/** Each text is put on one line, so that none can pass for a heading, a label or a code fence. */
export function renderDiscovery({ date, category, title, description, files, resolution }: Discovery): string {
  const text = oneLine(description);
  const looksLikeMarkup = [HEADING, FENCE, LABEL, /^\\|^---$/].some((markup) => markup.test(text));
  const lines = [
    `## ${date} | ${category} | ${oneLine(title)}`,
    looksLikeMarkup ? `\\${text}` : text,
    files.length && `**Files:** ${files.map((file) => `\`${oneLine(file)}\``).join(', ')}`,
    oneLine(resolution) && `**Resolution:** ${oneLine(resolution)}`,
  ];
  return `${lines.filter(Boolean).join('\n')}\n`;
}

/** Whether the entry names this file, or a folder above it. `path` is from the project's root. */
export function namesFile({ files }: Discovery, path: string): boolean {
  const wanted = comparable(path);
  return files.some((file) => {
    const named = comparable(withoutLine(file)).replace(/\/\**$/, '');
    return wanted === named || wanted.startsWith(`${named}/`);
  });
}

export function withoutLine(file: string): string {
  return file.replace(LINE_SUFFIX, '');
}

function filesIn(line: string): string[] {
  const quoted = line.split('`').filter((_, index) => index % 2 === 1);
  const files = quoted.length ? quoted : line.replace(/^\s*[-*] /, '').split(/[,;]/);
  return files.map(oneLine).filter(Boolean);
}

/** The log is shared between machines, whose file systems differ in slashes, case and accents. */
function comparable(path: string): string {
  return path.replaceAll('\\', '/').replace(/^\.\//, '').normalize('NFC').toLowerCase();
}
