import { expect, it } from 'vitest';
import { topicOf } from '../../lib/rules/topic.ts';

it.each([
  ['Use uv instead of pip', 'python', 'python-pkg'],
  ['Use pnpm, not npm.', 'javascript', 'js-pkg'],
  ['Run `pnpm test` before you commit', 'javascript', 'workflow'],
  ['Use OnPush in Angular components', 'angular', 'tool-preference'],
  ['Use sealed on all handler classes', 'dotnet', 'architecture'],
  ['Name SQL tables in snake_case', 'sql', 'naming'],
  ['Keep credentials in KeyVault', 'azure', 'security'],
  ['Never edit cmd/main.go', 'go', 'general'],
  ['Never delete remote branches', 'cross-stack', 'version-control'],
  ['Go ahead', 'cross-stack', 'general'],
])('lists "%s" under %s and %s', (rule, stack, category) => {
  expect(topicOf(rule)).toEqual({ stack, category });
});
