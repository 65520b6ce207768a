import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { isMcpRegistered, registerMcp, unregisterMcp } from '../../lib/hosts/claude-code/setup/mcp.ts';

const COMMAND = { command: '/a b/instincts', args: ['mcp'] };
const pretty = (state, indent = 2) => `${JSON.stringify(state, null, indent)}\n`;

function setUp(text) {
  const HOME = mkdtempSync(join(process.env.HOME, 'mcp-'));
  const file = join(HOME, '.claude.json');
  if (text !== undefined) writeFileSync(file, text);
  return { env: { HOME }, file, read: () => readFileSync(file, 'utf8') };
}

describe('registering the MCP server', () => {
  it.each([
    ['no servers', pretty({ numStartups: 3 })],
    ['another server', pretty({ mcpServers: { other: { command: 'x' } }, theme: 'dark' }, 4)],
    ['a BOM, tabs and CRLF', `\uFEFF${pretty({ numStartups: 3 }, '\t').replaceAll('\n', '\r\n')}`],
  ])('is repeatable, and undone to the byte, in a file with %s', (_, text) => {
    const { env, read } = setUp(text);
    expect([registerMcp(env, COMMAND), registerMcp(env, COMMAND), isMcpRegistered(env)]).toEqual([true, false, true]);
    expect(JSON.parse(read().trim()).mcpServers.instincts).toEqual({ type: 'stdio', ...COMMAND });
    expect([unregisterMcp(env), unregisterMcp(env)]).toEqual([true, false]);
    expect(read()).toBe(text);
  });

  it('leaves no file behind where there was none', () => {
    const { env, file } = setUp();
    registerMcp(env, COMMAND);
    unregisterMcp(env);
    expect(existsSync(file)).toBe(false);
  });

  it.each([
    ['{"numStartups": ', 'is not valid JSON'],
    ['{"mcpServers": []}', 'has no object to hold "mcpServers"'],
    ['{"mcpServers": {"instincts": {"command": "theirs"}}}', 'another MCP server is called "instincts"'],
  ])('refuses %s and leaves it alone', (text, message) => {
    const { env, read } = setUp(text);
    expect(() => registerMcp(env, COMMAND)).toThrow(message);
    expect(unregisterMcp(env)).toBe(false);
    expect(read()).toBe(text);
  });
});
