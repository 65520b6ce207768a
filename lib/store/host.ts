// What the code below hosts/ knows of the coding agent that it serves. Each folder in hosts/ gives one `Host`.

export type Host = {
  /** As users call it. */
  name: string;
  /** It can put a stopped call to the user. Where it cannot, the call is denied again. */
  canAsk: boolean;
  /** The most that one reply may tell the agent. */
  contextChars: number;
  configDir: string;
};
