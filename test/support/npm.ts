// npm works from its cache, which `npm ci` has filled, or else from the registry.
import { execFileSync } from 'node:child_process';
import { userInfo } from 'node:os';

const npmSetting = (name) =>
  execFileSync('npm', ['config', 'get', name], {
    env: { ...process.env, HOME: userInfo().homedir },
    encoding: 'utf8',
  }).trim();
const NETWORK = Object.entries(process.env).filter(([name]) =>
  /^(?:https?_proxy|no_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE)$/i.test(name),
);
export const NPM = {
  ...Object.fromEntries(NETWORK),
  npm_config_cache: npmSetting('cache'),
  npm_config_userconfig: npmSetting('userconfig'),
  npm_config_registry: npmSetting('registry'),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_update_notifier: 'false',
};
