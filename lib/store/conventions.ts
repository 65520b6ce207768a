// What `instincts conventions` keeps of a project between runs.
import type { Claim } from '../conventions/claims.ts';
import type { Compiled } from '../conventions/standards/in-force.ts';
import { type InProject, projectStatePath } from './context.ts';
import { readOwn } from './files.ts';
import type { Step } from './transaction.ts';

const STANDARDS = 'standards.json';
const CLAIMS = 'added-conventions.json';

export const readCompiledStandards = (context: InProject): Compiled[] => readList(context, STANDARDS);

export function standardsStep(context: InProject, standards: Compiled[]): Step {
  return {
    write: projectStatePath(context, STANDARDS),
    content: JSON.stringify(standards),
    options: { durable: false },
  };
}

export const readClaims = (context: InProject): Claim[] => readList(context, CLAIMS);

export function claimsStep(context: InProject, claims: Claim[]): Step {
  return { write: projectStatePath(context, CLAIMS), content: `${JSON.stringify(claims, null, 2)}\n` };
}

function readList<Item>(context: InProject, name: string): Item[] {
  const stored = readOwn<Item[]>(projectStatePath(context, name));
  return Array.isArray(stored) ? stored : [];
}
