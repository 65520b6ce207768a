import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import type * as z from 'zod';
import { checkCommand } from '../commands/check.ts';
import { type Context, settleWaitingWork } from '../commands/context.ts';
import { preferencesOf } from '../commands/preferences.ts';
import { recordRule } from '../commands/record-rule.ts';
import { syncInstructionFile } from '../commands/sync/sync.ts';
import { redactAll } from '../rules/secrets.ts';
import { type Client, contextFor, pathFor } from './client.ts';
import { inProject } from './roots.ts';
import { checkInput, preferencesInput, recordInput, suggestInput } from './schemas.ts';

const READS = { readOnlyHint: true, openWorldHint: false };
const WRITES = { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false };

/** The SDK checks the arguments, and gives the client whatever an action throws as a tool error. */
export function registerTools(server: McpServer, client: Client): void {
  server.registerTool(
    'get_learned_preferences',
    {
      description: "List the user's rules for this project, each with its confidence, scope and category.",
      inputSchema: preferencesInput,
      annotations: READS,
    },
    inProject(server, client, async ({ category, min_confidence: minConfidence, limit }) =>
      answer(preferencesOf(await settled(client), { category, minConfidence, limit })),
    ),
  );
  server.registerTool(
    'suggest_claudemd_update',
    {
      description: 'Show what update_claudemd would change, as a list of rules and a diff. Writes nothing.',
      inputSchema: suggestInput,
      annotations: READS,
    },
    inProject(server, client, (input) => syncFile(client, input, false)),
  );
  server.registerTool(
    'update_claudemd',
    {
      description:
        'Write the rules in force into a marked block of CLAUDE.md or another instruction file, after a backup. ' +
        "The rest of the file is kept. Project rules go to the project's files, global rules to the user's.",
      inputSchema: suggestInput,
      annotations: WRITES,
    },
    inProject(server, client, (input) => syncFile(client, input, true)),
  );
  server.registerTool(
    'record_rule',
    {
      description:
        'Record a lasting rule that the user stated, with its guards, in one call. It applies if the quote bears it ' +
        'out, or once the user agrees. `trial` shows what the guards would have stopped: narrow them if that was ' +
        'innocent work. The arguments from `fires` on are optional answers for the quality gate.',
      inputSchema: recordInput,
      annotations: WRITES,
    },
    inProject(server, client, (input) => record(client, input)),
  );
  server.registerTool(
    'check_command',
    {
      description: "Say whether one of the user's rules would stop a shell command, and what to do instead.",
      inputSchema: checkInput,
      annotations: READS,
    },
    inProject(server, client, async ({ command }) => answer(await checkCommand(await settled(client), command))),
  );
}

async function syncFile(client: Client, input: z.infer<typeof suggestInput>, write: boolean): Promise<CallToolResult> {
  const context = await settled(client, input.project_path);
  const file = input.file_path && pathFor({ ...client, cwd: context.cwd }, input.file_path);
  const result = await syncInstructionFile(context, { file, minConfidence: input.min_confidence, write });
  return answer(result, result.problems.length > 0);
}

async function record(client: Client, input: z.infer<typeof recordInput>): Promise<CallToolResult> {
  const { rule, quote, global, guards, failure_mode, why, wrong, right, covered_by, ...answers } = input;
  const addition = {
    text: rule,
    quote,
    global,
    details: { why, wrong, right },
    fields: { failure_mode, guard: guards },
  };
  return answer(await recordRule(await settled(client), addition, { ...answers, coveredBy: covered_by }));
}

async function settled(client: Client, projectPath?: string): Promise<Context> {
  const context = contextFor(client, projectPath);
  await settleWaitingWork(context);
  return context;
}

/** Redacted as a whole, since a rule file written by hand never was. */
function answer(value: object, isError = false): CallToolResult {
  const text = JSON.stringify(redactAll(value));
  return { content: [{ type: 'text', text }], structuredContent: JSON.parse(text), isError };
}
