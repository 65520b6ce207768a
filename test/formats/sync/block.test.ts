import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findBlock, removeBlock, replaceBlock, stripBlocks } from '../../../lib/formats/sync/block.ts';
import { Refusal } from '../../../lib/rules/refusal.ts';

const FILE = 'CLAUDE.md';
const BEGIN = '<!-- instincts:begin -->';
const END = '<!-- instincts:end -->';
const markdown = ['\n', '\r\n', '\r', '\uFEFF', '```', '~~~~', '# Title', '- item', '<!--', '-->', '  ', '$&', '日本'];
const textOf = (pieces) =>
  fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string()), { maxLength: 20 }).map((all) => all.join(''));
const usersText = textOf(markdown);
const anyText = textOf([...markdown, `\n${BEGIN}\n`, `\n${END}\n`, BEGIN, END]);
const runs = { numRuns: 2000 };

describe('the managed block', () => {
  it('gives back the exact file when it is added, replaced and removed', () => {
    const property = fc.property(usersText, anyText, anyText, (text, first, second) => {
      const written = replaceBlock(replaceBlock(text, first, FILE), second, FILE);
      expect(written.startsWith(text)).toBe(true);
      expect(findBlock(written, FILE).edited).toBe(false);
      expect(replaceBlock(written, second, FILE)).toBe(written);
      expect(removeBlock(written, FILE)).toBe(text);
    });
    fc.assert(property, runs);
  });

  it('keeps the text on both sides of a block in the middle', () => {
    const unfenced = usersText.filter((text) => !/```|~~~/.test(text));
    const property = fc.property(unfenced, usersText, anyText, (before, after, content) => {
      const written = replaceBlock(`${before}\n${BEGIN}\n${END}${after}`, content, FILE);
      const { start, end } = findBlock(written, FILE);
      expect([written.slice(0, start), written.slice(end)]).toEqual([`${before}\n`, after]);
    });
    fc.assert(property, runs);
  });

  it('fails only by refusing, and strips any text without moving a line', () => {
    const property = fc.property(anyText, (text) => {
      expect(stripBlocks(text).split('\n')).toHaveLength(text.split('\n').length);
      try {
        replaceBlock(text, '- Use pnpm', FILE);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
      }
    });
    fc.assert(property, runs);
  });

  it('follows the line endings of the file', () => {
    expect(replaceBlock('# Notes\r\n', '- a\n- b', FILE)).not.toMatch(/[^\r]\n/);
  });

  it('is found again in a file whose lines end in CR alone', () => {
    const written = replaceBlock('# Notes\n', '- a\n- b', FILE).replaceAll('\n', '\r');
    expect(findBlock(written, FILE)).toMatchObject({ content: '- a\n- b', edited: false });
  });

  it('notices a changed word, but not what git or a formatter does to white space', () => {
    const written = replaceBlock('', '## Rules\n- Use pnpm, not npm', FILE);
    expect(findBlock(written.replace('pnpm', 'yarn'), FILE).edited).toBe(true);
    const formatted = written.replace('Rules\n', 'Rules\n\n').replace(', ', ',\n  ').replaceAll('\n', '\r\n');
    expect(findBlock(formatted, FILE).edited).toBe(false);
    expect(replaceBlock(formatted, '## Rules\n- Use pnpm, not npm', FILE)).toBe(formatted);
  });

  it.each([
    [`a\n${BEGIN}\nb\n`, 'CLAUDE.md: the instincts:begin marker on line 2 has no end marker'],
    [`${END}\n${BEGIN}\n`, 'the instincts:end marker on line 1 has no begin marker above it'],
    [`${BEGIN}\n${BEGIN}\n${END}\n`, 'the instincts:begin marker on line 1 has no end marker'],
    [`${BEGIN}\n${END}\n${BEGIN}\n${END}\n`, 'there is a second instincts:begin marker on line 3'],
  ])('refuses broken markers: %j', (text, message) => {
    expect(() => replaceBlock(text, '- a', FILE)).toThrow(message);
  });

  it('takes markers in a code fence or a sentence for examples', () => {
    expect(findBlock(`It starts at \`${BEGIN}\`:\n\`\`\`md\n${BEGIN}\n\`\`\`\n`, FILE)).toBeUndefined();
  });

  it("strips our rules and leaves the user's, even below a marker that lost its partner", () => {
    expect(stripBlocks(`- mine\n${BEGIN}\n- ours\n${END}\n${BEGIN}\n- also mine`)).toBe('- mine\n\n\n\n\n- also mine');
  });
});
