import { randomUUID } from 'node:crypto';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const REFUSED =
  "The user doesn't want to proceed with this tool use. The tool use was rejected (eg. if it was a file edit, the new_string was NOT written to the file).";

/** Builds a session's transcript as the host writes it. Each record is a second after the one before. */
export function transcript({
  session = randomUUID(),
  cwd = '/work/app',
  branch = 'feature',
  at = '2026-03-01',
  ...more
} = {}) {
  let clock = new Date(at).getTime();
  const records = [];
  const self = {
    session,
    records,
    add(record) {
      clock += 1000;
      const context = { sessionId: session, cwd, gitBranch: branch, timestamp: new Date(clock).toISOString() };
      records.push({ isSidechain: false, uuid: randomUUID(), ...context, ...more, ...record });
      return self;
    },
    user: (content, fields) => self.add({ type: 'user', message: { role: 'user', content }, ...fields }),
    agent: (text) => self.add({ type: 'assistant', message: { content: [{ type: 'text', text }] } }),
    /** With `error`, the call ends in one. The other fields go on the result's record. */
    call(name, input, { error, ...fields } = {}) {
      const id = `toolu_${randomUUID()}`;
      self.add({ type: 'assistant', message: { content: [{ type: 'tool_use', id, name, input }] } });
      return self.user([{ type: 'tool_result', tool_use_id: id, content: error ?? 'ok', is_error: !!error }], fields);
    },
    run: (command, end) => self.call('Bash', { command }, end),
    edit: (path, before, after, end) =>
      self.call('Edit', { file_path: path, old_string: before, new_string: after }, end),
    refuse: (command, words) =>
      self.run(command, { error: words ? `${REFUSED} To tell you how to proceed, the user said:\n${words}` : REFUSED }),
    text: () => records.map((record) => `${JSON.stringify(record)}\n`).join(''),
    /** Writes it into a config folder, dated like its last record, and returns the file. */
    save(configDir, name = `${session}.jsonl`) {
      const file = join(configDir, 'projects', cwd.replace(/[^a-z0-9]/gi, '-'), name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, self.text());
      utimesSync(file, new Date(clock), new Date(clock));
      return file;
    },
  };
  return self;
}
