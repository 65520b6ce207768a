/**
 * Sixteen hex digits that tell texts apart: two 32-bit multiplicative hashes. Not cryptographic, because loading
 * `node:crypto` costs a hook several milliseconds. Evidence keys are stored, so the result must never change.
 */
export function hash(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul((high << 5) | (high >>> 27), 0x85ebca6b) ^ code;
  }
  return mix(low ^ mixBits(high)) + mix(high ^ text.length);
}

function mixBits(value: number): number {
  const spread = Math.imul(value ^ (value >>> 16), 0xc2b2ae35);
  return (spread ^ (spread >>> 15)) >>> 0;
}

function mix(value: number): string {
  return mixBits(value).toString(16).padStart(8, '0');
}
