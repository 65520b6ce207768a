// The places in which secrets turn up. A new kind of place is a new row, and a sample in the tests.
import { type Around, isAssigned, isNamedNearby, isPassword, isRandomAlone, LABEL, PASSWORD } from './context.ts';
import { isLiteral, looksMadeUp, looksRandom } from './values.ts';

export type Shape = {
  name: string;
  /** Found in the lower-cased text. Most texts fail most hints, and so compile few patterns. */
  hint: RegExp;
  /** Group 1 is kept and group 2 is the secret. Every repeat is bounded or anchored, so that time stays linear. */
  pattern: string;
  exactCase?: true;
  /** Tells a secret from an ordinary word in the same position. */
  only?: (value: string, around: Around) => boolean;
};

const raw = String.raw;
const HAS_LABEL = new RegExp(LABEL);
const HAS_PASSWORD = new RegExp(`${PASSWORD}|pw`);
const NAME = raw`(?<![\w-])[\w-]{0,60}?(?:${LABEL})[\w-]{0,40}`;
/** A quote, which JSON inside a command or a string escapes. */
const QUOTE = raw`(?:"""|'''|\\{0,3}["'\x60“]|&quot;)`;
/** More of the same shell command. */
const ARGUMENTS = raw`[^\n|;&]{0,200}?`;

/** A label and then a value: all that is inside its quotes, or else up to the next space, parameter or command. */
function valueAfter(label: string, ahead = ''): string {
  const quoted = raw`(?<=\\")[^"\\\n]{1,300}|(?<=")(?:[^"\\\n]|\\.){1,300}(?=")|(?<=')[^'\n]{1,300}(?=')|(?<=\x60)[^\x60\n]{1,300}(?=\x60)`;
  const bare = raw`(?!--?[a-z]+\b)(?:[^\s"'\x60;&,\\<|，。]|[&,](?![\s&"']|quot;|[\w-]{1,40}[=:])){1,2000}`;
  return raw`(${label}${QUOTE}?)(?!\s)(${quoted}|${bare})${ahead}`;
}

export const SHAPES: Shape[] = [
  {
    name: 'private key',
    hint: /private key/,
    pattern: '()(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[^]*?(?:-----END [A-Z ]{1,50}-----|$))',
  },
  { name: 'URL password', hint: /:\/\//, pattern: raw`(://[^\s:/@]{0,200}:)([^\s/]{1,200})(?=@)`, only: isLiteral },
  { name: 'URL user', hint: /:\/\//, pattern: raw`(https?://)([\w-]{20,200})(?=(?::[^\s/]{0,200})?@)` },
  {
    name: 'URL path',
    hint: /hook|\/bot|\/v\d\//,
    pattern: raw`(hooks\.slack\.com/\w{1,12}/|(?:webhook\w{0,2}|://hooks?\.[\w.]{1,40}|/hooks|(?:infura.io|alchemy.com)/v\d)/|telegram.org/bot)([\w/:@-]{16,300})`,
    only: (value) => value.split('/').some((part) => looksRandom(part, 16)),
  },
  {
    name: 'auth header',
    hint: /bearer|authorization/,
    pattern: raw`(authorization[\\"'\]]{0,4} ?[:=,]>?[ \t\\"']{0,5}(?:\w{3,10} )?|\bbearer[ \t]{1,5})([\w.~+/=:-]{4,})`,
    only: (value, { label }) =>
      isLiteral(value) && (/:.*(?:basic|token|bearer) $/i.test(label) || looksMadeUp(value) || looksRandom(value, 12)),
  },
  {
    name: 'vendor prefix',
    hint: /[_.-][\w-]{10}/,
    pattern: raw`()(?<![\w-])((?:(?:sk|gl[a-z]{2,4}|xox[a-z]|xapp|pypi|xai|pplx|sq0[a-z]{3}|GOCSPX|NRAK|PMAK|xkeysib|key|AGE-SECRET-KEY)-|(?:[sr]k|gh[pousr]|github_pat|npm|hf|whsec|shp[a-z]{2}|do[opr]_v1|dckr_pat|lin_api|ntn|sbp|sntry[su]|gsk|r8|pul|nfp|figd|gl[cs]a?)_|(?:SG|hv[sb]|ya29|dp\.[a-z]{2})\.)[\w-]{10,}(?:\.[\w-]{16,})*)`,
    exactCase: true,
    only: (value) => value.split(/[_.-]/).some((part) => looksRandom(part, 12) || /^(?=.*\d).{16}|.{24}/.test(part)),
  },
  {
    name: 'vendor code',
    hint: /a[ks]ia|aiza|dapi|:aa/,
    pattern: raw`()\b(A[KS]IA[A-Z\d]{12,}|AIza[\w-]{20,}|dapi[\da-f]{32}|\d{8,10}:AA[\w-]{30,})`,
    exactCase: true,
  },
  { name: 'JWT', hint: /eyj/, pattern: raw`()(?<![\w.-])(eyJ[\w-]{8,}\.[\w.-]{8,})`, exactCase: true },
  {
    // PASSWORD=x, "apiKey": "x", 'password' => 'x', **Token:** x, secret: str = "x", ?key=x, | Password | x |
    name: 'assignment',
    hint: HAS_LABEL,
    pattern: valueAfter(
      raw`${NAME}(?:&quot;|[\\"'\x60*\])]{0,5})(?:: ?&?\w{1,12}(?= =)| string)?(?:[ \t]{0,20}(?:=>|(?:[:?]|\|\|)?=|%3D|(?:\|\||\?\?)(?= ["'])|[:：](?!:)(?: [|>]-?\s{1,20}|\r?\n[ \t]{1,20}(?=\S{1,200}(?:\r?\n|$)(?<!:\s?)))?)(?:(?:\*\*|__)(?= ))?| {1,20}\|(?= {1,20}\S{1,200} {1,20}\|\s{0,2}(?:\||$)))[ \t]{0,20}(?:\*\*|[bru@[](?=["']))?`,
    ),
    only: isAssigned,
  },
  {
    // <password>x</password>, key="ApiKey" value="x", name: DB_PASSWORD ⏎ value: x, define('DB_PASSWORD', 'x'), setPassword("x")
    name: 'pair',
    hint: HAS_LABEL,
    pattern: valueAfter(
      raw`(?:<${NAME}(?: [^<>\n]{0,60}|")?>(?:<!\[CDATA\[)?|<\w{1,20} (?:name|key)="(?:[\w.]{0,60}\.)?${NAME}">|${NAME}(?:${QUOTE}?(?:,| \{)?\s{1,30}${QUOTE}?(?:value|default)${QUOTE}? ?[=:] ?|</key>\s{0,20}<string>)|\(["':]${NAME}["']?, ?(?=["'])|\b(?:set|with)(?:Password|Token|Secret|ApiKey)\((?=["']))`,
    ),
    only: (value, around) => isAssigned(value, { ...around, label: around.label.replace(/^<\w+ \w+=/, '') }),
  },
  {
    // --password x, -storepass x, aws configure set aws_secret_access_key x, ENV API_TOKEN x, .netrc, SQL
    name: 'argument',
    hint: HAS_LABEL,
    pattern: valueAfter(
      raw`(?:(?<!\S)(?=-)(?!--(?:no|with|ask)-)|\b(?:config(?:ure)?|secrets?|env)[ :](?:set|put|add) (?:--?\w{1,10} )?(?:\S{0,100}[.:])?|\b(?:setx?|setenv|env|define) (?:-\w{1,3} )?(?=[a-z]{1,20}_)|\blogin \S{1,60}\s{1,9}(?=password)|\b(?=requirepass|masterauth|authtoken)|\bmysqladmin${ARGUMENTS} )${NAME}[ \t]{1,3}`,
    ),
    only: (value, around) =>
      (around.quoted || isPassword(value, around)) &&
      isAssigned(value, { ...around, label: `${around.label.trim()}=` }),
  },
  {
    name: 'SQL or script',
    hint: /password|identified|securestring/,
    pattern: valueAfter(
      raw`\b(?:password (?=')|identified (?:with \w{1,40} )?by (?=["'])|ConvertTo-SecureString (?:-String )?)`,
    ),
    only: isLiteral,
  },
  {
    name: 'secret command',
    hint: /secret|vault|ssm|security add/,
    pattern: valueAfter(
      raw`\b(?:secrets?(?:manager)?|vault|ssm|security) (?:set|put|create|generic|add|kv|update)${ARGUMENTS} (?:(?:--body|-b|-w|--value|--secret-string)[ =]|--from-literal[ =][\w.-]{1,60}=|(?:value|(?<=kv put \S{1,100} )\w{1,40})=|<<< ?)`,
    ),
    only: isLiteral,
  },
  {
    name: 'piped value',
    hint: /echo|printf/,
    pattern: valueAfter(
      raw`\b(?:echo|printf) (?:-[ne]{1,2} |["']?%s(?:\\n)?["']? )?`,
      raw`(?=["']? ?\|(?: ?base64 ?\|)?${ARGUMENTS}(?:-stdin|with-token|secrets? (?:set|put|create|versions)|env add|\blogin\b|passwd|sudo -S\b|pass insert|kv put|secret-tool))`,
    ),
    only: isLiteral,
  },
  {
    name: 'user and password',
    hint: /curl|http|smb/,
    pattern: raw`(\s(?:-u|--(?:proxy-)?user|--auth|-a)[ =]?["']?[^\s:%]{1,100}[:%])(?!//)([^\s"']+)`,
    only: isLiteral,
  },
  {
    // auth=("bob", "x"), htpasswd -b file bob x, net user bob x
    name: 'password after the user',
    hint: /auth|credential|login\(|passwd|[ _]user /,
    pattern: valueAfter(
      raw`(?:(?:auth|credentials?|login) ?=? ?\(["'][^"'\n]{1,60}["'], ?(?=["'])|\b(?:htpasswd -\w{0,4}b\w{0,4} \S{1,200}|add_user|net user) \S{1,60} (?!/))`,
    ),
    only: isLiteral,
  },
  {
    name: 'database address',
    hint: /@tcp|thin:|sqlplus/,
    pattern: raw`(\w:(?=[^\s:@]{1,100}@tcp\()|(?:thin:|sqlplus )\w{1,40}/)([^\s@]{1,100})(?=@)`,
    only: isLiteral,
  },
  {
    name: 'random parameter',
    hint: /code=|appid=|login=|curl|codecov/,
    pattern: raw`([?&](?:code|appid)=|\.login=| -u |codecov -t )([\w-]{12,200})`,
    only: (value) => looksRandom(value, 12),
  },
  {
    name: 'PIN in a sentence',
    hint: /pin|code/,
    pattern: raw`(\b(?:pin(?: code)?|(?:backup|recovery|2fa|access) code) is )(\d[\d-]{3,20})(?!\.?\w)`,
  },
  {
    name: 'short flag',
    hint: / -[pawkn]/,
    pattern: valueAfter(
      raw`\b(?:(?:mysql|mariadb)\w{0,8}\b${ARGUMENTS} -p|(?:sshpass|twine|7z|login|mongo\w{0,7})\b(?:(?! -p)[^\n|;&]){0,200} -p ?|(?:sqlcmd|mosquitto_\wub|bcp|zip|unzip)\b${ARGUMENTS} -P ?|redis-cli${ARGUMENTS} -a |ldap\w{3,6}${ARGUMENTS} -w |ssh-keygen${ARGUMENTS} -N |openssl${ARGUMENTS} (?:-k |pass:))`,
    ),
    exactCase: true,
    only: isLiteral,
  },
  {
    // "the password for staging is x", "switch the password to x", but not "hash the password to bcrypt format"
    name: 'password in a sentence',
    hint: HAS_PASSWORD,
    pattern: valueAfter(
      raw`(?:(?:${PASSWORD}|\bpwd?)(?: (?:for|of|on|to)(?: [\w.@'-]{1,40}){1,5}?)?(?:(?: (?:is|was|ist|es|est|é)(?: now| still| just)?:?|:| (?<!\b(?:hash|convert|migrate|encode|encrypt|add|send|pass|write|move|log|commit)\w{0,3} (?:\S{1,40} ){1,3})to:?) |[是は] ?)|\buser(?:name)? \S{1,60} (?:and |with |/ )?pass(?:word)? )`,
    ),
    only: isPassword,
  },
  {
    // "use token x", "log in as admin / x"
    name: 'word after a label',
    hint: /pass|pw|token|secret|key|cred|log ?in/,
    pattern: valueAfter(
      raw`\b(?:(?:${PASSWORD}|pass|pwd?|token|secret|(?:api|access|license)[ _-]?key)(?:(?: (?:for|of)(?: [\w.-]{1,40}){1,4}?)? is|'s| should be| will be| -)?:? |(?:cred(?:ential)?s|log ?in)(?: \w{1,20}){0,3}?:? [\w.@-]{1,60}(?: ?/ ?|:))`,
    ),
    only: (value) => isLiteral(value) && looksMadeUp(value),
  },
  {
    name: 'random near a label',
    hint: HAS_LABEL,
    pattern: raw`()(?<![\w+/~.-])([\w+/~][\w+/~.!#$%^&*@-]{7,}={0,2})`,
    only: isNamedNearby,
  },
  {
    name: 'random word',
    hint: /[\w+/-]{20}/,
    pattern: raw`()(?<![\w+/-])([\w+/-]{20,}={0,2})`,
    only: isRandomAlone,
  },
  {
    name: 'generated password',
    hint: /[a-z\d][!#$%^&*][a-z\d]/,
    pattern: raw`()(?<![^\s"'\x60])([\w!#$%^&*@+?~-]{14,100})(?![^\s"'\x60.,])`,
    only: (value) => /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d).*[!#$^&*]/.test(value) && looksRandom(value, 14),
  },
];
