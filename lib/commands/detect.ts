// `detect`: what the prompt hook would make of a text, with nothing recorded.

import { type DetectedRule, type Detection, detect } from '../detect/detect.ts';
import { typedText } from '../detect/typed.ts';
import { parseJson } from '../formats/text.ts';
import { compileGuards } from '../guards/compile.ts';
import { type Enforcement, enforcementOf } from '../guards/enforcement.ts';
import { isFields } from '../rules/fields/keys.ts';
import { messageOf } from '../rules/refusal.ts';
import { redact } from '../rules/secrets.ts';

export type Preview = {
  verdict: Detection['verdict'];
  rules: (DetectedRule & Partial<Enforcement>)[];
  error?: string;
};

export function previewPrompt(prompt: string): Preview {
  const { verdict, rules } = detect(redact(typedText(prompt)));
  const described = rules.map((rule) => {
    const guards = compileGuards(rule.text);
    return { ...rule, ...(guards.length > 0 && enforcementOf(rule.text, guards)) };
  });
  return { verdict, rules: described };
}

export function previewLine(line: string): Preview {
  try {
    const record = parseJson(line);
    if (!isFields(record) || typeof record.text !== 'string') throw new Error('has no "text"');
    return previewPrompt(record.text);
  } catch (error) {
    return { verdict: 'none', rules: [], error: messageOf(error) };
  }
}
