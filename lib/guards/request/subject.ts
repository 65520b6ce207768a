/** The thing that a user would have to ask for to make a call right. */
export type Subject =
  | { kind: 'command'; pattern: string; branch?: string }
  | { kind: 'file'; action: 'edit' | 'delete' | 'read' | 'commit'; path: string; globs: string[] }
  | { kind: 'text'; text: string }
  | { kind: 'skip'; check: string };
