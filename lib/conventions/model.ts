import type { Node } from 'web-tree-sitter';

/** The headings of conventions.md, in order. */
export const SECTIONS = [
  'Naming',
  'Folder Layout',
  'DI Registration',
  'Error Handling',
  'Test Conventions',
  'Code Style',
  'Tooling',
  'Declared Standards',
] as const;

export type Section = (typeof SECTIONS)[number];

export type FileLine = { file: string; line: number };

/** `quote` is the text of the line. It is absent where the file's name is the evidence. */
export type Citation = FileLine & { quote?: string };

export type Convention = {
  /** Stays the same when the value changes. */
  id: string;
  key: string;
  value: string;
  /** `enforced` says only that the code keeps to it. People read it as "consistent". */
  status: 'enforced' | 'tentative';
  stack: string;
  section: Section;
  title: string;
  /** The convention as an instruction to the agent. */
  rule: string;
  /** Of the `cases` seen, `agreeing` showed this value. */
  agreeing: number;
  cases: number;
  evidence: Citation[];
  counterExamples: (Citation & { value: string })[];
  source: 'code' | 'config' | 'model';
  /** The config line that asks for the same thing. */
  declared?: Citation;
  /** The config asks for something else: its line is the first counter-example. */
  overruled?: boolean;
};

/** A listed file. `path` is relative to the root, with forward slashes. */
export type Entry = { path: string; bytes: number };

export type TextFile = { path: string; text: string };

export type SourceFile = TextFile & {
  /** `text` with comments and the insides of strings turned to spaces, so that offsets and lines still agree. */
  code: string;
  /** The syntax nodes of these types. None where the language has no grammar. */
  nodes: (...types: string[]) => Node[];
};

/** What is known of one stack before its code is read. */
export type Outline = { sources: Entry[]; tests: Entry[]; manifests: SourceFile[]; all: Entry[] };

/** One case of a convention. Sightings contest each other only when they are `about` the same thing. */
export type Sighting = Citation & {
  value: string;
  about?: string;
  /** It counts against the others, and is no convention itself. */
  isException?: boolean;
};

export const STATUS_WORDS = { enforced: 'consistent', tentative: 'tentative' } as const;

/** Looks for one convention. */
export type Probe = {
  key: string;
  title: string;
  section: Section;
  /** `subject` is what the sightings were about, else the stack's name. */
  rule: (value: string, subject: string) => string;
  /** A value that only says something was left out. It is reported, and never enforced. */
  omission?: string;
  /** Looks at the listing and the manifests. */
  inOutline?: (outline: Outline) => Sighting[];
  inSource?: (file: SourceFile, outline: Outline) => Sighting[];
  inTest?: (file: SourceFile, outline: Outline) => Sighting[];
  /** Consulted only when the code shows nothing. A dependency may be unused, so this alone enforces nothing. */
  inManifest?: (file: SourceFile) => Sighting[];
};

export type Stack = {
  id: string;
  name: string;
  /** Reads it starts with, out of 50. */
  budget: number;
  /** Given the whole listing, tells which paths are this stack's code. */
  claim: (all: Entry[]) => (path: string) => boolean;
  /** Matches the path of a file that is marked as a test. */
  testFile: RegExp;
  /** Its runners also find tests that only their folder marks. */
  runsUnmarkedTests?: boolean;
  /** Project files, read before the code: at most `most` of each pattern. */
  manifests: { pattern: RegExp; most: number }[];
  /** Kinds of source file that the sample should hold, the most telling first. */
  kinds: RegExp[];
  probes: Probe[];
};
