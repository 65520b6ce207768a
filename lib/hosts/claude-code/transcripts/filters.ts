// Tests on a raw line that spare parsing it. Quotes inside a JSON string are escaped, so text cannot pass for a field.

/** Leaves out the host's bookkeeping: hook runs, command progress, file snapshots and copies of API requests. */
export function holdsStep(line: Buffer): boolean {
  return line.includes('"assistant"') || line.includes('"user"') || line.includes('"queue');
}

/** Also leaves out the results of calls that succeeded, which are most of a transcript. */
export function holdsPrompt(line: Buffer): boolean {
  if (line.includes('"tool_result"')) return line.includes('"is_error":true') || line.includes('"is_error": true');
  return holdsStep(line);
}
