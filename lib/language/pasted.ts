import { examples, type Phrases, phrases, regex } from './patterns.ts';
import { isEnglish, knownProgram } from './tools.ts';

/** How comments, shell prompts, diffs, tables and a terminal's own lines begin. */
const PASTED_STARTS = ['//', '/*', '#!', '-- ', '<!--', '@@', '+\t', ...'>$❯➜│|⎿⏺●✗✘✖×⚠{}'];
const CODE_ENDS = ['{', ');'];
const COMMAND_SHAPE = regex({
  name: 'shape of a command',
  pattern: /^\S*[/=]|^\S+ -|^(?!never|always|don|stop|no |use |avoid)\S+ \S+ (?:--?\w|\.\/)/,
  matches: ['./run.sh', 'ci=1 acme', 'acme --no-cache', 'acme sync --no-cache', 'go run ./cmd'],
  rejects: ['never use --force', 'always pass -s', "don't pass -f", 'stop passing -f', 'use acme -q', 'we are on bun'],
});

/** A log level, a turn of a copied conversation, or one of our own lines. */
const PASTED_LABEL = phrases({
  name: 'label of a pasted line',
  pattern: `
    * (warn|err!); (*error|*warning|*exception|hint|fatal|remote|warn|info|debug|help|usage|tip) :
    (assistant|claude|system|human|user|agent) :
    instincts (:|,|*ed|*t); (userpromptsubmit|sessionstart|pretooluse|posttooluse|stop hook) … (says|hook|feedback)`,
  opens: true,
  matches: examples(`
    npm warn deprecated | npm err! code 1 | typeerror: x | userwarning: x | ioexception: x | hint: x | fatal: x
    remote: x | warn: x | info: x | debug: x | help: x | usage: x | tip: x | assistant: hi | claude: hi | system: hi
    human: hi | user: hi | agent: hi | instincts: 3 rules | instincts learned a rule | userpromptsubmit says
    sessionstart hook | pretooluse:bash hook | posttooluse says | stop hook feedback`),
  rejects: ['note: never push', 'instincts are useful'],
});

/** A timestamp, a file position, a level in brackets, or one of our rules with its id or confidence. */
const STAMPED = regex({
  name: 'stamped line',
  pattern:
    /^\W?(?:\d{4}[-/]\d\d[-/]\d\d|\d\d:\d\d:\d\d|\S{1,200}:\d+:\d|\d+:\d+ [ew])|^\[(?:warn|error|info|debug)|ins-\d{8}-|\(0\.\d\d?\)$/,
  matches: examples(`
    2025-01-02 started | 12:30:01 started | src/a.ts:3:1 bad | 3:1 error | [warn] x | [error] x | [info] x
    [debug] x | ins-20250102-abc | never push (0.85)`),
  rejects: ['use node 20'],
});

/** A line that opens somebody else's text: the host's hand-over of a plan, a brief for a subagent, a bot's finding. */
const PASTE_OPENING = phrases({
  name: 'opening of a paste',
  pattern: `
    implement the following plan; you are (a|an|the) … (agent|assistant|reviewer|engineer|expert|developer|team)
    (high|medium|low) severity $; verify each finding against`,
  opens: true,
  matches: examples(`
    implement the following plan: | you are a coding agent | you are an assistant | you are the reviewer
    you are a senior engineer | you are an expert | you are a go developer | you are the qa team | high severity
    medium severity | low severity | verify each finding against the code`),
  rejects: ['you are wrong'],
});

/** In a line that ends with a colon, these announce another's words. */
const ANNOUNCEMENT = phrases({
  name: 'announcement of a paste',
  pattern: `
    <!(i|we) (say|says|said|wrote|writes|reads|replied|suggests|suggested|left this|sent this|sent me this)
    (error|errors|output|log|logs|warning|warnings|translate|summarize|summarise|proofread|rewrite this)
    (this|the|a) (review|comment|email|message|text|issue|article|post|readme|doc|prompt)`,
  matches: examples(`
    the docs say: | it says: | bob said: | bob wrote: | bob writes: | it reads: | bob replied: | it suggests:
    bob suggested: | bob left this: | bob sent this: | bob sent me this: | error: | errors: | output: | log: | logs:
    warning: | warnings: | translate: | summarize: | summarise: | proofread: | rewrite this: | this review:
    the comment: | a message: | this email: | this text: | the issue: | this article: | this post: | the readme:
    this doc: | this prompt:`),
  rejects: ['i said:', 'we said:', 'new rules:'],
});
const ANNOUNCEMENT_CHARS = 60;

const SOURCES =
  'issue|ticket|email|e-mail|mail|message|comment|comments|review|feedback|log|logs|output|readme|doc|docs|document*|text|' +
  'thread|post|article|report|description|spec|transcript|excerpt|snippet|quote|reply|response|note|notes|page|guide*|' +
  'contents|content|body|story|card|memo|letter|chat|dm|slack|jira|wiki|changelog|contributing|prompt|advice|answer';
const SAYS =
  'say|says|said|wrote|writes|reads|states|replied|commented|sent|posted|suggests|suggested|recommends|left|emailed|messaged|texted';
/** A sentence, with or without a colon, that hands over to another's words. */
const INTRODUCTION = phrases({
  name: "introduction of another's words",
  pattern: `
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
    ^ [github|customer|support|bug|pr|code|review] (issue|ticket|email|comment|review|readme|log|subject|from) ($|:)`,
  matches: examples(`
    here is the issue | here's the e-mail | here are the comments | below is the feedback | below are the logs
    following is the output | attached is the document | this is from the readme | this came from slack
    here is the mail | here is the doc | here is the thread | here is the post | here is the article
    here is the report | here is the spec | here is the transcript | here is an excerpt | here is a snippet
    here is a quote | here is the response | here are the notes | here is the page | here is the guide
    here are the contents | here is the content | here is the story | here is the card | here is the memo
    here is the letter | here is the chat | here is the jira | here is the wiki | here is the changelog
    here is contributing | here is the prompt | here is the advice | here is the answer | here is what they say
    here's what bob writes | this is what it states | below is what bob replied | look at what bob commented
    see what bob posted | read what it suggests | see what bob suggested | see what it recommends | see what bob left
    see what bob emailed | see what bob messaged | see what bob texted | see what bob got | see what it gave
    see what bob wants | see what bob asked | this is a ticket | this is an email from bob | this is the issue text
    this is their issue body | this is his reply i got | this is her note we got | docs below | text follows
    log as follows | pasting it | i pasted it | forwarding it | bob forwarded it | quoting bob | fwd: hi | verbatim:
    copied from x | taken from x | quoted it from x | copying this | copying the lot | copying from x
    got this email today | received the following message today | found an old comment | saw a ticket | got a dm
    got a note | got this from bob | received this in x | found this on x | saw this in x | bob wrote this:
    bob sent me the following | summarize this | translate the following | proofread this | rewrite this
    reply to this | respond to this | answer this | read this | triage this | a new email from bob
    the ticket says to | the doc said to | the page reads so | the spec states so | from the wiki: | from a review,
    from an issue - | from their docs | from his dm | from her reply | from our wiki | the github issue text
    original bug report text | ticket #12 | issue 42 | review from bob | customer email: | pr comment: | issue:
    ticket: | code review: | readme: | log: | subject: | from:`),
  rejects: examples(`
    here is what i said then | here is what we said then | here is what you said then | i said: | we wrote:
    you said: | i've said: | i just said: | i already said: | i want to say: | fix the issue`),
});
/** The same, said afterwards. */
const ATTRIBUTED_ABOVE = phrases({
  name: "another's words above",
  pattern: `
    (that's|that is|that was|this is|this was|the above is) [all] (what|from) ~ (${SOURCES}|${SAYS}); ^ [-|—] from the * $`,
  matches: examples(`
    that's what bob said | that is from the ticket | that was all from slack | this is what bob wrote
    this was from the docs | the above is from jira | - from the wiki`),
  rejects: ["that's what i want"],
});
const OWN_FILE = phrases({
  name: "the user's own text",
  pattern: '(claude.md|agents.md|rule|rules|my feedback|my notes|my review|my comments|my answer)',
  matches: examples(`
    claude.md says | agents.md says | the rule says | here are the rules | here is my feedback | here are my notes
    here is my review | here are my comments | here is my answer`),
  rejects: ['here is the review'],
});

const IS_ORDER = phrases({
  name: 'opening of an order',
  pattern: '[please] (always|{negation}|stop|no|avoid|{onward}|when|whenever)',
  opens: true,
  matches: examples(`
    please always read this | never quote it | stop pasting it | no pasted logs | avoid quoting
    from now on read this | when pasting | whenever pasting`),
  rejects: ['here is the log'],
});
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

/** The length of the sign before a prompt that was copied from a terminal. It is 0 if a command follows the sign. */
export function promptSignLength(line: string): number {
  const [sign = '', word = ''] = /^[>❯›$]\s*(?=(\S+))/.exec(line) ?? [];
  const isCommand =
    sign === '$' || COMMAND_SHAPE.test(line.slice(sign.length)) || (knownProgram(word) && !isEnglish(word));
  return isCommand && !/, | not /.test(line) ? 0 : sign.length;
}

/** Whether a program printed this line, or it belongs to a source file. Lines are in lower case. */
export function isPastedLine(line: string): boolean {
  if (PASTED_STARTS.some((start) => line.startsWith(start)) || CODE_ENDS.some((end) => line.endsWith(end))) return true;
  return PASTED_LABEL.opening(line) > 0 || (/\d|^\[/.test(line) && STAMPED.test(line));
}

/** The index of the line from which a prompt is a paste to its end, or Infinity. */
export function pasteStart(lines: string[]): number {
  // People who chat do not write two headings: that is a document.
  const isDocument = lines.filter(isHeading).length >= 2 && lines.some((line) => line && !line.startsWith('# '));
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
