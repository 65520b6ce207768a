import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Env } from '../commands/context.ts';
import { rulesDocument } from '../commands/preferences.ts';
import { type Promotion, watchRules } from '../commands/watch-rules.ts';
import { launchDirOf } from '../hosts/claude-code/folders.ts';
import { answerHooksIn } from '../hosts/claude-code/serve-hooks.ts';
import { setupOf } from '../hosts/installed.ts';
import { messageOf } from '../rules/refusal.ts';
import { type Client, contextFor } from './client.ts';
import { inProject } from './roots.ts';
import { registerTools } from './tools.ts';

const RULES_URI = 'instincts://rules';
const INSTRUCTIONS =
  "Instincts keeps the user's standing rules for this project. When the user states a lasting rule and the " +
  '`instincts` command is missing or cannot write, record it with record_rule.';

/** Serves one client on stdin and stdout, until it hangs up. */
export function serve(env: Env, cwd: string, version: string): void {
  const client: Client = { env, startedIn: cwd, cwd: launchDirOf(env) ?? cwd };
  let announce = (_: Promotion[]): void => {};
  // The SDK may build a server to answer a probe, and another to keep.
  serveStdio(
    ({ era }) => {
      const server = createServer(client, version);
      announce = announcerFor(server, era);
      return server;
    },
    { transport: new StdioServerTransport(answerHooksIn(process.stdin, process.stdout, env)), onerror: complain },
  );
  // Watching reads every rule at the start and after each change, while tool calls would wait. The hooks tell the user.
  if (launchDirOf(env) && setupOf(env) !== 'scripts') return;
  try {
    client.onMove = watchRules(
      () => contextFor(client),
      (promotions) => announce(promotions),
    );
  } catch (error) {
    // Each tool call meets the same fault, and there the client can read it.
    complain(error);
  }
}

function createServer(client: Client, version: string): McpServer {
  const capabilities = { logging: {}, resources: { subscribe: true } };
  const server = new McpServer({ name: 'instincts', version }, { capabilities, instructions: INSTRUCTIONS });
  registerTools(server, client);
  const mimeType = 'text/markdown';
  const about = { title: 'Rules in force', description: "The user's rules for this project, by category", mimeType };
  server.registerResource(
    'rules',
    RULES_URI,
    about,
    inProject(server, client, ({ href }: URL) => ({
      contents: [{ uri: href, mimeType, text: rulesDocument(contextFor(client)) }],
    })),
  );
  return server;
}

/** In the newer protocol the SDK keeps the subscriptions, and a log message may only answer a request. */
function announcerFor({ server }: McpServer, era: string): (promotions: Promotion[]) => void {
  if (era === 'modern') return () => void server.sendResourceUpdated({ uri: RULES_URI }).catch(complain);
  const subscribed = new Set<string>();
  server.setRequestHandler('resources/subscribe', ({ params }) => {
    subscribed.add(params.uri);
    return {};
  });
  server.setRequestHandler('resources/unsubscribe', ({ params }) => {
    subscribed.delete(params.uri);
    return {};
  });
  return (promotions) => {
    for (const promotion of promotions) {
      const data = { event: 'promoted', ...promotion };
      server.sendLoggingMessage({ level: 'notice', logger: 'instincts', data }).catch(complain);
    }
    if (subscribed.has(RULES_URI)) server.sendResourceUpdated({ uri: RULES_URI }).catch(complain);
  };
}

function complain(error: unknown): void {
  console.error(`instincts mcp: ${messageOf(error)}`);
}
