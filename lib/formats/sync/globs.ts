import { armGuards } from '../../guards/arm.ts';
import { editedGlobs } from '../../guards/traits.ts';
import { regex } from '../../language/patterns.ts';
import { ruleOf } from '../../rules/body.ts';
import type { Instinct } from '../../rules/schema.ts';

const OPENING_PLACE = regex({
  name: 'place that opens a rule',
  pattern: /^(?:in|inside|under|within|for|when editing) (?:the |all )?`?([^\s`]+?)`?(?: files| folder)?[,:] /i,
  matches: [
    'In src/api/**, validate input',
    'For all `*.sql` files, use capitals',
    'When editing docs/: wrap lines',
    'Inside the web/ folder, use hooks',
    'Under lib/, no classes',
    'Within app/, use aliases',
  ],
  rejects: ['In most cases, ask', 'Put tests in test/'],
});
/** What every tool's frontmatter can hold without quoting, inside the repository. */
const PORTABLE = /^(?!\/|.*\.\.)[\p{L}\p{N}_*?./+-]+$/u;
const BRACES = /^([^{}]*)\{([^{}]+)\}([^{}]*)$/;

/**
 * The paths a rule is confined to, or none if it applies anywhere. In doubt it applies anywhere: a path-scoped file
 * loads late, and the rule's own words still say where it holds.
 */
export function globsOf(instinct: Instinct): string[] {
  const globs = placesOf(instinct).flatMap(expandBraces).map(anchor);
  return globs.every((glob) => PORTABLE.test(glob)) ? [...new Set(globs)].sort() : [];
}

function placesOf({ guard: stored, signals, body }: Instinct): string[] {
  const armed = stored ? armGuards(stored) : undefined;
  if (armed && 'guards' in armed) {
    const globs = armed.guards.map(editedGlobs);
    // A ban on reading, committing or running something has to be known before any such file is open.
    return globs.every((some) => some.length > 0) ? globs.flat() : [];
  }
  const place = OPENING_PLACE.exec(ruleOf(body))?.[1];
  if (place && isGlob(place)) return [place];
  return signals.trigger_patterns.every(isGlob) ? signals.trigger_patterns : [];
}

function isGlob(text: string): boolean {
  return /(?:^|\/)\*|\/$/.test(text);
}

/** Three of the tools separate globs with commas, so `{ts,tsx}` would be cut in two. */
function expandBraces(glob: string): string[] {
  const [, before, choices, after] = BRACES.exec(glob) ?? [];
  return choices ? choices.split(',').map((choice) => `${before}${choice}${after}`) : [glob];
}

function anchor(glob: string): string {
  const path = glob.replace(/^\.\//, '');
  if (path.endsWith('/')) return `${path}**`;
  return path.includes('/') ? path : `**/${path}`;
}
