import type { ToolRole } from '../call.ts';

/** The thing that a user would have to ask for to make a call right. */
export type Subject =
  /** `pattern` may be a class, such as `<tests>`. */
  | { kind: 'command'; pattern: string; branch?: string }
  | { kind: 'file'; action: 'edit' | 'create' | 'delete' | 'read' | 'commit'; path: string; globs: string[] }
  | { kind: 'text'; text: string }
  /** `name` is the host's name for the tool. */
  | { kind: 'tool'; name: string; role?: ToolRole }
  /** The packages that a command adds. */
  | { kind: 'dependency'; names: string[] }
  /** `check` may be a class too. */
  | { kind: 'skip'; check: string };
