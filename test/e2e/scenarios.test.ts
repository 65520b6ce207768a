import { test } from 'vitest';
import { readCases } from '../guards/cases.ts';
import { playScenario } from '../support/scenario.ts';

test.for(readCases('scenarios'))('$area: $name', (scenario) => playScenario(scenario));
