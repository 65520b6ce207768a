import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SHAPES } from '../../lib/rules/secrets/shapes.ts';
import { holdsSecret, redact, redactShape } from '../../lib/rules/secrets.ts';

// Put together here, so that no scanner takes this file for a leak.
const fake = (prefix, length) => prefix + 'aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xYz'.repeat(3).slice(0, length);
const HEX = '9f8e7d6c' + '5b4a3921' + '0fedcba9' + '87654321';
const UUID = ['3f2b8c1e', '7a4d', '4e9b', 'b6c2', '91d0e5f7a8c3'].join('-');

/** A text, and the secret that goes where its % is. */
const SAMPLES = [
  ['use % for the API', fake('sk-ant-api03-', 40)],
  ['gh auth login --with-token <<< %', fake('ghp_', 36)],
  ['the id is %', 'AKIA' + 'IOSFODNN7EXAMPLE'],
  ['aws_secret_access_key = %', 'wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY'],
  ['curl -H "Authorization: Bearer %" x', 'abc123def'],
  ['curl -H "Authorization: Basic %" x', 'dXNlcjpwYXNz'],
  ['curl -H "X-Api-Key: %" x', 'k9f8e7d6c5'],
  ['curl -u admin:% x', 'letmein'],
  ['cookie %', `${fake('eyJ', 20)}.${fake('eyJ', 30)}.${fake('', 20)}`],
  ['PGPASSWORD=% psql', 'letmein'],
  ['export API_TOKEN="%"', 'two words'],
  ['{"clientSecret": "%"}', 'plain'],
  ['password: %', 'swordfish'],
  ['mysql -u root -p% shop', 'letmein'],
  ['docker login -u me -p % host', 'letmein'],
  ['tool --password % --fast', 'letmein'],
  ['git clone https://me:%@example.com/a.git', 'p@ss!word'],
  ['My password is %, remember', 'correcthorse'],
  ['the password for the staging db is %', 'Tr0ub4dor&3'],
  ['log in with password %', 'hunter22'],
  ['Server=db;User Id=sa;Password=%;Encrypt=true', 'Str0ng!'],
  ['-----BEGIN RSA PRIVATE KEY-----\n%\n-----END RSA PRIVATE KEY-----', 'MIIEow'],
  ['export SECRET_KEY_BASE=%', 'letmein'],
  ['DB_PASSWORD_2=% GITHUB_PAT=x make', 'letmein'],
  ['GITHUB_PAT=% make', 'letmein'],
  ['git clone https://%@example.com/a.git', '0123456789abcdef0123456789abcdef01234567'],
  ['aws configure set aws_secret_access_key %', 'letmein'],
  ['npm config set //example.com/:_authToken %', 'letmein'],
  ['gh secret set DEPLOY --body %', 'letmein'],
  ['echo % | docker login -u me --password-stdin', 'letmein'],
  ["ALTER USER a WITH PASSWORD '%'", 'letmein'],
  ['log in with user bob and password %', 'swordfish'],
  ['I changed the admin password to %', 'swordfish'],
  ['we switched the passphrase to %', 'swordfish'],
  ['set the password for staging to %', 'swordfish'],
  ['here it is: %', fake('', 44)],
  ['**Password:** %', 'swordfish'],
  ['**Password**: `%`', 'swordfish'],
  ['- __Token:__ %', 'swordfish'],
  ['| Password | % |', 'swordfish'],
  ["'password' => '%',", 'swordfish'],
  [':secret => "%"', 'swordfish'],
  ["$db_pass = '%';", 'swordfish'],
  ["define('DB_PASSWORD', '%');", 'swordfish'],
  ['os.environ["API_KEY"] = "%"', 'swordfish'],
  ['api_key: str = "%"', 'swordfish'],
  ['token := "%"', 'swordfish'],
  ['client_secret: %', 'swordfish'],
  ['password: |\n  %', 'swordfish'],
  ['- name: DB_PASSWORD\n  value: %', 'swordfish'],
  ['<password>%</password>', 'swordfish'],
  ['<add key="ApiKey" value="%" />', 'swordfish'],
  ['<property name="password">%</property>', 'swordfish'],
  ['<key>Token</key>\n<string>%</string>', 'swordfish'],
  ['spring.datasource.password=%', 'swordfish'],
  ['dataSource.setPassword("%")', 'swordfish'],
  ['curl -d "{\\"user\\":\\"a\\",\\"password\\":\\"%\\"}" x', 'swordfish'],
  ["curl -d 'user=a&password=%&b=1' x", 'swordfish'],
  ['echo % | gh secret set DEPLOY', 'swordfish'],
  ['echo -n "%" | npx wrangler secret put KEY', 'swordfish'],
  ['echo % | sudo -S make install', 'swordfish'],
  ['kubectl create secret generic db --from-literal=url=%', 'swordfish'],
  ['az keyvault secret set --name a --value %', 'swordfish'],
  ['dotnet user-secrets set Db:Password %', 'swordfish'],
  ['keytool -list -storepass %', 'swordfish'],
  ['tool --client-secret=% run', 'swordfish'],
  ['ENV API_TOKEN %', 'swordfish'],
  ['machine example.com login me password %', 'swordfish'],
  ['redis-cli -h db -a %', 'swordfish'],
  ['unzip -P % a.zip', 'swordfish'],
  ['ConvertTo-SecureString "%" -AsPlainText', 'swordfish'],
  ['the password for the shared staging database is %', 'swordfish'],
  ['das Passwort ist %', 'swordfish'],
  ['密码是%', 'swordfish'],
  ['the api key for staging is %', HEX],
  ['the token we use for the nightly deploy job: %', HEX],
  ['% is the staging key', HEX],
  ['here is the new secret\n%', HEX],
  ['curl "https://example.com/v1?q=a&key=%"', HEX],
  ['https://example.com/a?sv=1&sig=%', HEX],
  ['Ocp-Apim-Subscription-Key: %', HEX],
  ['Cookie: theme=dark; sessionid=%', HEX],
  ['post to https://example.com/webhook/%', HEX],
  ['always send %', HEX],
  ["password = '''%'''", 'swordfish'],
  ["ENV['STRIPE_SECRET'] ||= '%'", 'swordfish'],
  ['const pw = process.env.PW ?? "%"', 'swordfish'],
  ['requests.get(u, auth=("bob", "%"))', 'swordfish'],
  ['htpasswd -b .htpasswd bob %', 'swordfish'],
  ['jdbc:oracle:thin:scott/%@db:1521/x', 'swordfish'],
  ['root:%@tcp(db:3306)/app', 'swordfish'],
  ['mysqladmin -u root password %', 'swordfish'],
  ['{&quot;password&quot;:&quot;%&quot;}', 'swordfish'],
  ['variable "db_password" {\n  default = "%"\n}', 'swordfish'],
  ['#define WIFI_PASS "%"', 'swordfish'],
  ['https://example.com/cb?code=%&state=1', fake('', 16)],
  ['my PIN is %', '482917'],
  ['use "%" as the password for the test user', 'Winter2031!'],
  ['the password, if you need it, is %', 'Winter2031!'],
  ['<entry key="db.password">%</entry>', 'swordfish'],
  ['vault kv put secret/app db=%', 'swordfish'],
  ['7z a -p% a.7z docs', 'swordfish'],
  ['the heroku api key is %', UUID],
  ['the api key for staging is %', `${HEX}0a1b2c3d`],
  ['log in as admin / %', 'hunter22'],
  ['try %', 'xK9#mP2$' + 'vL8@qR5!z'],
  ['try %', fake('', 24)],
  ['try %', `shpat_${HEX}`],
  ['try %', `${fake('SG.', 22)}.${fake('', 43)}`],
  ['try %', fake('1234567890:AA', 33)],
];

it.each(SAMPLES)('redacts the secret in %j', (text, secret) => {
  const clean = redact(text.replace('%', () => secret));
  expect(clean).toContain('[redacted]');
  expect(clean).not.toContain(secret.slice(-5));
  expect(holdsSecret(text.replace('%', () => secret))).toBe(true);
  expect(holdsSecret(clean)).toBe(false);
});

it.each(SHAPES)('finds a sample with the shape $name alone', (shape) => {
  const found = SAMPLES.filter(([text, secret]) => {
    const sample = text.replace('%', () => secret);
    return shape.hint.test(sample.toLowerCase()) && !redactShape(sample, shape).includes(secret);
  });
  expect(found).not.toEqual([]);
});

it('keeps the quotes and the rest of a command', () => {
  expect(redact('A_TOKEN="two words" make && curl "x?token=abc&page=2"')).toBe(
    'A_TOKEN="[redacted]" make && curl "x?token=[redacted]&page=2"',
  );
});

it.each([
  'Never commit the token file or any secret',
  'Always hash the password with bcrypt; the password is never logged',
  'Store the API key in .env, and sign each token with key rotation on',
  'git show 394f81fab87f394f81fab87f394f81fab87f394f',
  'cat src/components/UserProfile2/SettingsPanel/AccountTab.tsx',
  'rename AbstractSingletonProxyFactoryBean2Configuration',
  'TOKEN=$GITHUB_TOKEN make && mkdir -p build',
  'the session ab88b0f3-7c2b-48a8-ae0c-2439f682e96a',
  'use the task-runner-for-everything and sk-learn-compatible-api',
  'open http://localhost:3000/@scope/page',
  'auth: use the middleware',
  'always set credentials: "include" in fetch calls',
  'always hash the password to bcrypt format',
  'never run with AUTH_BYPASS=1',
  'TOKEN_URL=http://localhost PASSWORD_MIN_LENGTH=12 make',
  'fixed the token refresh in 394f81fab87f394f81fab87f394f81fab87f394f',
  'pin the action to 394f81fab87f394f81fab87f394f81fab87f394f',
  'the md5 is 9e107d9d372bb6826bd81d3542a419d6',
  'git checkout claude/fix-login-011CUq8ZxKpW3vRt7YbN2mJd',
  'npm i @aws-sdk/client-secrets-manager@3.540.0-beta.1',
  'block password\\s*=\\s*\\S+ and api_key=.* and token=[A-Za-z0-9]{32}',
  'max_tokens=4096 author=jane passed=12 cache_key=deps2024',
  'password: string; token = getToken(); secret: process.env.SECRET',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a workflow's expression
  'password: ${{ secrets.DB_PASSWORD }}',
  'never pass --password on the command line',
  'docker login --password-stdin example.com',
  'the api key is in config/keys/staging2.json',
  'sign the token with sha256, and keep the secret base64 encoded',
  'hash each password with argon2id or pbkdf2_sha256, as in LoginFormV2',
  'derive the key with PBKDF2WithHmacSHA256, and sign the token HS256',
  'the primary key is user_id2',
  'Password: must be twelve characters',
  'never call getOAuth2TokenForS3BucketV4 or useI18nKeyX509Cert',
  'the call toolu_01A09q90qw90lq917835lq9xK failed',
  'cat /var/folders/zz/zyxvpxvq6csfxvn_n0000gq7000k3x/T/out.log',
  'grep -rn "password:" src "docs"',
  'ssh-keygen -t ed25519 && ssh --key ~/.ssh/id_ed25519',
  'git log -p && npm_config_cache=.cache npm test',
])('leaves %j alone', (text) => {
  expect(redact(text)).toBe(text);
});

it('never throws, and never brings back what it took out', () => {
  const pieces = fc.constantFrom(
    'password',
    '=',
    ': ',
    ' is ',
    '"',
    "'",
    ' ',
    '\n',
    'token',
    '://',
    '@',
    'Bearer ',
    'x9',
    '--',
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(pieces, fc.string({ maxLength: 5 }))), fc.array(pieces), (before, after) => {
      const token = fake('ghp_', 36);
      expect(redact(redact(`${before.join('')} ${token} ${after.join('')}`))).not.toContain(token);
    }),
    { numRuns: 500 },
  );
});

it('keeps a long run of one letter', () => {
  const text = `Pad it with ${'W'.repeat(60)}`;
  expect(redact(text)).toBe(text);
});
