import { test } from 'vitest';
import { readCases } from '../guard/cases.ts';
import { playScenario } from '../support/scenario.ts';

test.for(readCases('scenarios'))('$area: $name', (scenario) => playScenario(scenario));
