import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { REPO } from './support/scratch.ts';

const PAGES = readdirSync(join(REPO, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const read = (page) => readFileSync(join(REPO, page), 'utf8');
const proseOf = (page) => read(page).replace(/^```[\s\S]*?^```/gm, '');

/** As GitHub makes them from the headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));

describe.each(['README.md', ...PAGES])('%s', (page) => {
  it('links only to files and headings that exist', () => {
    const broken = linksOf(page).filter(
      ({ file, anchor }) => !existsSync(join(REPO, file)) || (anchor && !anchorsOf(file).includes(anchor)),
    );
    expect(broken).toEqual([]);
  });

  it('names only source and test paths that exist', () => {
    // Of a path with a placeholder, such as `lib/hosts/<name>/`, the part before the placeholder is checked.
    const paths = read(page).match(/(?<![\w./-])(?:lib|test|hooks)\/[\w./-]*/g) ?? [];
    expect(paths.filter((path) => !existsSync(join(REPO, path.replace(/\.$/, ''))))).toEqual([]);
  });
});

it('lists every page of the manual in the README', () => {
  expect(linksOf('README.md').map(({ file }) => file)).toEqual(expect.arrayContaining(PAGES));
});
