// Agents print a status that their command line would lose: `; echo "exit: $?"`, `${PIPESTATUS[0]}`, `&& echo OK`.

import { escapeRegex } from '../regex.ts';
import type { ShellParser, Step } from '../shell/step.ts';

/** An `echo` whose whole output reaches the agent. It starts at `at`, after the command that it reports on. */
type Echo = { at: number; line: RegExp; stage?: number };

const ECHO = /(;|\n|&&)[ \t]*echo +(?:"([^"\n]{1,80})"|([^"'\n;&|<>]{1,80}?)) *(?=$|[;\n]|&&|\|\|)/g;
const STATUS = /^([^$]*)\$(?:\?|\{PIPESTATUS\[(\d)\]\})([^$]*)$/;
const SUCCESS = /^[^$]*(?:\b|_)(?:ok|pass(?:ed)?|success|green)\b[^$]*$/i;
const MOST_ECHOES = 10;

/** The places, among the command's echoes, of those that reported success. Echoes that look alike must all have. */
export function successesIn(lines: string[], command: string): number[] {
  // A heredoc is not remembered, so the places would shift.
  if (command.includes('<<')) return [];
  return echoesIn(command).flatMap(({ line }, index, all) => {
    const statuses = lines.flatMap((text) => line.exec(text)?.[1] ?? []);
    const alike = all.filter((other) => other.line.source === line.source);
    return statuses.length === alike.length && statuses.every((status) => Number(status) === 0) ? index : [];
  });
}

/** The `steps` that such echoes vouch for: those that would be proven if the line ended just before one. */
export function stepsEchoed(successes: number[], command: string, steps: Step[], parse: ShellParser): Step[] {
  return echoesIn(command).flatMap(({ at, stage }, index) => {
    if (!successes.includes(index)) return [];
    const before = parse(command.slice(0, at), { cwd: '/' });
    const pipeline: Step[] = [];
    for (let step = before.proven.at(-1); step; step = step.pipedFrom) pipeline.unshift(step);
    const vouched = stage === undefined ? before.proven : pipeline.slice(stage, stage + 1);
    return vouched.flatMap((step) => steps[before.steps.indexOf(step)] ?? []);
  });
}

function echoesIn(command: string): Echo[] {
  return [...command.matchAll(ECHO)]
    .flatMap(({ index: at, 1: joint, 2: quoted, 3: bare }): Echo[] => {
      const text = (quoted ?? bare ?? '').trim();
      const [, start, stage, end = ''] = STATUS.exec(text) ?? [];
      if (start === undefined)
        return joint === '&&' && SUCCESS.test(text) ? [{ at, line: new RegExp(`^${escapeRegex(text)}()$`) }] : [];
      const line = new RegExp(`^${escapeRegex(start)}(\\d+)${escapeRegex(end)}$`);
      return [{ at, line, stage: stage === undefined ? undefined : Number(stage) }];
    })
    .slice(0, MOST_ECHOES);
}
