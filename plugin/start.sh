# Starts a part of the plugin: `hooks <script>` or `runner run <arguments>`.
# No code of a plugin runs when it is installed, so each part is bundled when it is first needed.
root=$(cd "$(dirname "$0")" && pwd)
export CLAUDE_PLUGIN_ROOT="$root"
part=$1
script=$2
# We use no network, and extra certificates would double Node's start-up time.
unset NODE_EXTRA_CA_CERTS

cannot_run() {
  [ "$part" = runner ] && echo "Instincts cannot run: $1" >&2 && exit 1
  [ "$script" = session-start ] && echo "{\"systemMessage\":\"Instincts is off: $1\"}"
  exit 0
}

NO_NODE='it needs Node 20.19 or later on the PATH. Install that, then uninstall the plugin and install it again.'
command -v node >/dev/null || cannot_run "$NO_NODE"

# Only a plugin that runs from a clone has source that changes.
if [ -h "$root/source/lib" ] && [ -n "$(find "$root/source/lib/" -newer "$root/build" 2>/dev/null)" ]; then rm -rf "$root/build"; fi

case $part in
  hooks) bundle=$root/build/hooks/$script.cjs ;;
  runner) bundle=$root/build/runner/run.mjs ;;
esac
if [ -f "${bundle-}" ]; then
  shift 2
  exec node "$bundle" "$@"
fi

(cd -P "$root/source/lib" && exec node -e '
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) process.exit(20);
  const has = (name) => module.paths.some((dir) => fs.existsSync(path.join(dir, name, "package.json")));
  process.exit(Object.keys(require("../package.json").dependencies).every(has) ? 0 : 1)') 2>/dev/null
case $? in
  0) exec node "$root/source/lib/install/plugin-start.js" "$root" "$@" ;;
  20) cannot_run "$NO_NODE" ;;
  *) cannot_run 'some of its files are missing. Uninstall the plugin and install it again. Your rules are kept.' ;;
esac
