import { type Phrases, phrases } from './patterns.ts';

/** How comments, shell prompts, diffs, tables and a terminal's own lines begin. */
const PASTED_STARTS = ['//', '/*', '#!', '-- ', '<!--', '@@', '+\t', ...'$❯➜│|⎿⏺●✗✘✖×⚠{}'];
const CODE_ENDS = ['{', ');'];

/** A log level, a turn of a copied conversation, or one of our own lines. */
const PASTED_LABEL = phrases(`
  * (warn|err!); (*error|*warning|*exception|hint|fatal|remote|warn|info|debug|help|usage|tip) :
  (assistant|claude|system|human|user|agent) :
  instincts (:|,|*ed|*t); (userpromptsubmit|sessionstart|pretooluse|posttooluse|stop hook) … (says|hook|feedback)`);

/** A timestamp, a file position, a level in brackets, or one of our rules with its id or confidence. */
const STAMPED =
  /^\W?(?:\d{4}[-/]\d\d[-/]\d\d|\d\d:\d\d:\d\d|\S{1,200}:\d+:\d|\d+:\d+ [ew])|^\[(?:warn|error|info|debug)|ins-\d{8}-|\(0\.\d\d?\)$/;

/** A line that opens somebody else's text: the host's hand-over of a plan, a brief for a subagent, a bot's finding. */
const PASTE_OPENING = phrases(`
  implement the following plan; you are (a|an|the) … (agent|assistant|reviewer|engineer|expert|developer|team)
  (high|medium|low) severity $; verify each finding against`);

/** In a line that ends with a colon, these announce another's words. */
const ANNOUNCEMENT = phrases(`
  <!(i|we) (say|says|said|wrote|writes|reads|replied|suggests|suggested|left this|sent this|sent me this)
  (error|errors|output|log|logs|warning|warnings|translate|summarize|summarise|proofread|rewrite this)
  (this|the|a) (review|comment|email|message|text|issue|article|post|readme|doc|prompt)`);
const ANNOUNCEMENT_CHARS = 60;

const SOURCES =
  'issue|ticket|email|e-mail|mail|message|comment|comments|review|feedback|log|logs|output|readme|doc|docs|document*|text|' +
  'thread|post|article|report|description|spec|transcript|excerpt|snippet|quote|reply|response|note|notes|page|guide*|' +
  'contents|content|body|story|card|memo|letter|chat|dm|slack|jira|wiki|changelog|contributing|prompt|advice|answer';
const SAYS =
  'say|says|said|wrote|writes|reads|states|replied|commented|sent|posted|suggests|suggested|recommends|left|emailed|messaged|texted';
/** A sentence, with or without a colon, that hands over to another's words. */
const INTRODUCTION = phrases(`
  (here is|here's|here are|below is|below are|following is|attached is|this is from|this came from) ~ ~ (${SOURCES})
  (here is|here's|this is|below is|look at|see|read) what !(i|we|you) ~ (${SAYS}|got|gave|wants|asked)
  this is (a|an|the|their|his|her) [*] (${SOURCES}) ($|:|from|text|body|i got|we got); (${SOURCES}) (below|follows|as follows)
  (pasting|pasted|forwarding|forwarded|quoting|fwd|verbatim); (copied|taken|quoted) [this|it] from; copying (this|the|from)
  (got|received|found|saw) (this|the following|an|a) [*] (email|message|comment|ticket|dm|note); (got|received|found|saw) this (from|in|on)
  <!(i|we|you|i've|just|already|to) (${SAYS}) [me|us] [this|the following|as follows] [${SOURCES}] ($|:)
  (summari*|translate|proofread|rewrite|reply to|respond to|answer|read|triage) (this|the following) [*] (${SOURCES}|$|:)
  ^ [a|an|new] [*] (email|message|comment|ticket|issue|note|feedback|reply) from
  (${SOURCES}) (says|said|reads|states); ^ from (the|a|an|their|his|her|our) ~ (${SOURCES}) ($|:|,|-)
  ^ [the|their|original] [github|customer|user|support|bug|pr|code|review] (${SOURCES}) (text|body|description|from|#*|1*|2*|3*|4*|5*|6*|7*|8*|9*)
  ^ [github|customer|support|bug|pr|code|review] (issue|ticket|email|comment|review|readme|log|subject|from) ($|:)`);
/** The same, said afterwards. */
const ATTRIBUTED_ABOVE = phrases(`
  (that's|that is|that was|this is|this was|the above is) [all] (what|from) ~ (${SOURCES}|${SAYS}); ^ [-|—] from the * $`);
const OWN_FILE = phrases('(claude.md|agents.md|rule|rules|my feedback|my notes|my review|my comments|my answer)');

const IS_ORDER = phrases("[please] (always|never|don't|do not|stop|no|avoid|from now on|going forward|when|whenever)");
/** These two bound the time that a long paste can cost. */
const INTRODUCTION_CHARS = 160;
const MAX_INTRODUCTIONS = 30;

/** The index of the first sentence that may be another's words, or the number of sentences. */
export function attributedFrom(sentences: string[]): number {
  const isIn = (table: Phrases, sentence: string): boolean =>
    table.test(sentence.slice(0, INTRODUCTION_CHARS)) && !OWN_FILE.test(sentence.slice(0, INTRODUCTION_CHARS));
  if (sentences.length > 1 && sentences.slice(-2).some((sentence) => isIn(ATTRIBUTED_ABOVE, sentence))) return 0;
  const index = sentences
    .slice(0, MAX_INTRODUCTIONS)
    .findIndex((sentence) => isIn(INTRODUCTION, sentence) && !IS_ORDER.opening(sentence));
  return index < 0 ? sentences.length : index;
}

/** Whether a program printed this line, or it belongs to a source file. Lines are in lower case. */
export function isPastedLine(line: string): boolean {
  if (PASTED_STARTS.some((start) => line.startsWith(start)) || CODE_ENDS.some((end) => line.endsWith(end))) return true;
  return PASTED_LABEL.opening(line) > 0 || (/\d|^\[/.test(line) && STAMPED.test(line));
}

/** The index of the line from which a prompt is a paste to its end, or Infinity. */
export function pasteStart(lines: string[]): number {
  // People who chat do not write two headings: that is a document.
  const isDocument = lines.filter(isHeading).length >= 2;
  const start = lines.findIndex(
    (line, index) => (isDocument && isHeading(line)) || PASTE_OPENING.opening(line) > 0 || announces(lines[index - 1]),
  );
  return start < 0 ? Infinity : start;
}

function isHeading(line: string): boolean {
  return ['# ', '## ', '### ', '#### '].some((start) => line.startsWith(start));
}

function announces(line = ''): boolean {
  if (!line.endsWith(':')) return false;
  return (
    line.startsWith('instincts') || ANNOUNCEMENT.test(line.slice(line.lastIndexOf('. ') + 1).slice(-ANNOUNCEMENT_CHARS))
  );
}
