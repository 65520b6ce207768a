// The question in the real program: the host shows it, and only the user's yes makes the rule apply.
import { describe, expect, it } from 'vitest';
import { CLAUDE_BIN } from '../support/claude.ts';
import { sandbox } from '../support/sandbox.ts';

const bash = (command) => ({ tool: 'Bash', input: { command } });
const FLAG = 'Never pass --no-verify to git commit';
const FORCE = 'Never run git push --force';

describe.skipIf(!CLAUDE_BIN)('a rule that code cannot check', () => {
  it('applies after a yes, waits after a no, and is then mentioned at the next start', async () => {
    const box = sandbox();
    await box.install();
    const asked = [];
    const first = await box.claude({
      prompts: ["don't use that flag", "and don't use that one either"],
      script: [
        bash(`instincts add '${FLAG}' --quote 'dont use that flag'`),
        'Understood.',
        bash(`instincts add '${FORCE}' --quote 'dont use that one'`),
        'Understood.',
      ],
      onPermission(request) {
        asked.push(request.decision_reason);
        return asked.length === 1 ? { behavior: 'allow' } : { behavior: 'deny', message: 'No.' };
      },
    });
    expect(asked).toEqual([expect.stringContaining(`"${FLAG}"\nIt stops`), expect.stringContaining(FORCE)]);
    expect(first.notices.join('\n')).toContain('Instincts kept');
    const { instincts } = await box.json(['status']);
    expect(Object.fromEntries(instincts.map(({ rule, active }) => [rule, active]))).toMatchObject({
      [FLAG]: true,
      [FORCE]: false,
    });

    const second = await box.claude({
      prompts: ['Carry on.'],
      script: [bash('git commit --no-verify -m x'), 'Stopped.'],
    });
    expect(JSON.stringify(second.events)).toContain('does not apply without your yes');
    expect(JSON.stringify(second.main.at(-1))).toMatch(/"is_error":true/);
    expect(box.git('log', '--oneline').trim().split('\n')).toHaveLength(1);
  }, 120_000);
});
