// What a value is by its own look, whatever stands around it.

/** For each letter from a to z, those that often follow it in words and names. */
const FOLLOWERS =
  'bcdfgiklmnprstuvwxy aeijlorsuy acehiklortuy adeilorsuy abcdefglmnpqrstvwxy aefilortu aeghilnorsu aeiortu abcdefglmnoprstvxz aeosu aeis adeilostuy abeilmopsu acdefgiknopstuvy abcdfgiklmnoprstuvwx adeghiloprstuy lu acdegikmnorstuvy acehikopqstuy acehilmoprstuy abcdegilmnprst aeio aehinors eipt elnops aeio'.split(
    ' ',
  );

/** A variable, a placeholder, a pattern, a path, a call, or the place where the secret is kept. */
const REFERENCE =
  /^(?:\$[{(]|\$[A-Z_]+\d?\b|\$[a-z_:]+$|%\w+%|%s|[<{[(=>|\\…]|#\{|\.[*+.]|\*+$|[~.]{0,2}\/[a-z.][\w.-]*(?:\/|$)|\.env|[a-z]+:\/\/|[A-Za-z_.]+[([]|[a-z]+(?:\.[A-Za-z_]+)+!?$|[A-Z]+(?:_[A-Z]+)+$)/;
/** A mode, a type or a stand-in: `credentials: "include"`, `password: string`, `TOKEN=your-token`. */
const KEYWORD =
  /^(?:\d|on|off|yes|no|true|false|null|nil|none|undefined|include|omit|inherit|same-origin|read|write|required|optional|enabled|disabled|str|string|text|int|number|bool|boolean|await|new|bearer|basic|x{3,}|your[\w-]*)$/i;

/** Technical terms that mix letters and digits as random text does. */
const TERMS = /(?:sha|base|aes|rsa|utf|argon|pbkdf|oauth|poly|chacha|int)-?\d+|hmac|x509|[hre]s256|ed25519|i18n|k8s/gi;

export const HEX_OR_UUID = /^(?:0x)?[\da-f-]+$/i;

/** The value itself, and not something that stands for it. */
export function isLiteral(value: string): boolean {
  return /[^\s!-/:-@]/.test(value) && !KEYWORD.test(value) && !REFERENCE.test(value);
}

/** Made by a machine. `least` is the shortest length that counts. */
export function looksRandom(value: string, least: number): boolean {
  // A run of one or two characters is a rule or a placeholder.
  if (value.length < least || new Set(value.slice(0, 200)).size < 3) return false;
  if (HEX_OR_UUID.test(value)) return /\d/.test(value) && /[a-f]/i.test(value);
  return oddness(value.replace(TERMS, ' ')) > 0.42;
}

/** Letters with digits, as in a password that a person made up. A version, a size or a name such as `sha256` is not. */
export function looksMadeUp(value: string): boolean {
  return (
    /^(?=.*\d)(?=.*[a-z])[^\s/]{6,}$/i.test(value.replace(TERMS, '')) &&
    !/\.[a-z]|\d\.\d|^\d+-?[a-z]+$|^[a-z]+\d?(?:[_-][a-z]+\d?)+$/i.test(value)
  );
}

/**
 * The share of neighbouring characters that seldom meet in words: about 0.65 for random text, and under 0.3 for names.
 * Counting distinct characters, as Shannon entropy does, cannot tell the two apart at these lengths.
 */
function oddness(value: string): number {
  let pairs = 0;
  let odd = 0;
  for (const [, first = '', second = ''] of value.slice(0, 200).matchAll(/([A-Za-z\d])(?=([A-Za-z\d]))/g)) {
    const digits = Number(first <= '9') + Number(second <= '9');
    pairs += digits === 2 ? 0.3 : 1;
    if (digits) odd += digits % 2;
    else if (first >= 'a' && second < 'a') odd += 0.7;
    else if (!FOLLOWERS[Number.parseInt(first, 36) - 10]?.includes(second.toLowerCase())) odd += 1;
  }
  return odd / (pairs + 1);
}
