/** One option of a command. Its value is the `next` word unless attached, or can only be `attached`, as in `-uno`. */
export type Flag = { names: string[]; value?: 'next' | 'attached' };

const GREP = '-e|--regexp= -f|--file= -m= -A= -B= -C= --include= --exclude= --exclude-dir=';
const SIGNED = '-S|--gpg-sign? --no-gpg-sign';
const STRATEGY = `${SIGNED} -s|--strategy= -X|--strategy-option= --no-verify --autostash`;
const MERGING = `${STRATEGY} --squash --ff --no-ff --ff-only --allow-unrelated-histories`;
const PICKING = `${SIGNED} -m|--mainline= -X|--strategy-option= -n|--no-commit -s|--signoff --abort`;
const SWITCHING = '--orphan= --conflict= -t|--track -d|--detach -m|--merge';
const REFS = '-d|--delete -l|--list --sort= --format= --points-at=';
const SAVING = '-g|--global -D|--save-dev -E|--save-exact --registry=';
const CONTAINER = `-d|--detach -i|--interactive -t|--tty -e|--env= -v|--volume= -p|--publish= -u|--user= -w|--workdir=
  --name= --network|--net= --env-file= --entrypoint= --mount= --platform=`;
const PIP = '-U|--upgrade -e|--editable -r|--requirement -i|--index-url=';

/**
 * Options by program, or by program and subcommands. `|` joins spellings, `=` marks a value, and `?` one that can only
 * be attached. Git takes any unambiguous start of a long option, so `--ff` must be listed wherever `--ff-only` is.
 */
const FLAGS: Record<string, string> = {
  git: '-C= -c= --git-dir= --work-tree= --namespace= --config-env=',
  'git add': '-A|--all -u|--update -p|--patch -i|--interactive -n|--dry-run -N|--intent-to-add --chmod=',
  'git branch': `${REFS} -m|--move -c|--copy -a|--all -r|--remotes -t|--track -u|--set-upstream-to=`,
  'git checkout': `${SWITCHING} -b= -B= -p|--patch --ours --theirs`,
  'git cherry-pick': PICKING,
  'git clean': '-e|--exclude= -n|--dry-run -i|--interactive',
  'git clone': '-b|--branch= -o|--origin= -c|--config= --depth= --filter=',
  'git commit': `${SIGNED} -m|--message= -F|--file= -C|--reuse-message= -c|--reedit-message= -t|--template= --author=
    --date= --trailer= --fixup= --squash= --cleanup= -u|--untracked-files? -n|--no-verify -a|--all -s|--signoff
    -p|--patch -e|--edit --no-edit --amend --allow-empty --allow-empty-message --dry-run`,
  'git config': '-f|--file= -l|--list --global --system',
  'git fetch': '-p|--prune -t|--tags -j|--jobs= --depth= --all',
  'git grep': GREP,
  'git log': '-S= -G= -n|--max-count= --grep= --author=',
  'git merge': `${MERGING} -m|--message= -F|--file= --abort`,
  'git pull': `${MERGING} -r|--rebase? --no-rebase --depth=`,
  'git push': `-o|--push-option= --repo= --receive-pack= --exec= -d|--delete -u|--set-upstream -n|--dry-run --all --mirror
    --tags --prune --no-verify --force-with-lease --force-if-includes`,
  'git rebase': `${STRATEGY} -i|--interactive -x|--exec= --onto= --autosquash --root --abort`,
  'git reset': '--hard --soft --mixed --merge --keep -p|--patch',
  'git restore': '-s|--source= -S|--staged -W|--worktree -p|--patch',
  'git revert': PICKING,
  'git rm': '--cached -n|--dry-run',
  'git stash': '-m|--message= -u|--include-untracked -a|--all -k|--keep-index -p|--patch',
  'git switch': `${SWITCHING} -c|--create= -C|--force-create= --discard-changes`,
  'git tag': `${REFS} -m|--message= -F|--file= -u|--local-user= -a|--annotate -s|--sign`,
  'git worktree': '-b= -B= --reason=',
  gh: `-R|--repo= -t|--title= -b|--body= -F|--body-file= -B|--base= -H|--head= -l|--label= -a|--assignee= --subject=
    --search= -q|--jq= --json= -w|--web`,
  'gh api': '-X|--method= -H|--header= -f|--raw-field= -F|--field= --input=',
  'gh pr create': '-d|--draft -f|--fill -r|--reviewer= -m|--milestone= -p|--project= -T|--template=',
  'gh pr merge': '-s|--squash -m|--merge -r|--rebase -d|--delete-branch -t|--subject= -A|--author-email=',
  'gh pr review': '-a|--approve -r|--request-changes -c|--comment',
  'gh release': '-d|--draft -p|--prerelease -n|--notes= -F|--notes-file= --target=',
  glab: '-R|--repo= -t|--title= -d|--description= -m|--message=',
  docker: '-v|--volumes -a|--all -f|--force -H|--host= --context= --config= --log-level=',
  'docker build': '-f|--file= -t|--tag= --build-arg= --target= --platform=',
  'docker run': CONTAINER,
  'docker exec': CONTAINER,
  'docker compose': '-f|--file= -p|--project-name= --profile= --env-file= --project-directory= -d|--detach',
  'docker compose logs': '-f|--follow',
  'docker compose rm': '-f|--force',
  'docker logs': '-f|--follow',
  kubectl: '-n|--namespace= -l|--selector= -o|--output= -f|--filename= -k= -c= --context= -A|--all-namespaces',
  helm: '-n|--namespace= -f|--values= --kube-context=',
  npm: `${SAVING} -f|--force -y|--yes -w|--workspace= -C|--prefix= --loglevel=`,
  pnpm: `${SAVING} -F|--filter= -C|--dir= -r|--recursive -w|--workspace-root`,
  yarn: '-D|--dev -E|--exact --cwd=',
  bun: '-g|--global -d|-D|--dev -E|--exact -F|--filter= --cwd=',
  pip: PIP,
  uv: `${PIP} -p|--python= --directory= --project=`,
  cargo: '-p|--package= -F|--features= -r|--release --manifest-path=',
  'pre-commit': '-a|--all-files',
  jest: '-u|--updateSnapshot',
  vitest: '-u|--update',
  grep: GREP,
  rg: `${GREP} -g|--glob= --iglob= -t|--type= -T|--type-not= -r|--replace=`,
  sed: '-e|--expression= -f|--file= -i|--in-place? -E|-r|--regexp-extended',
  perl: '-e= -E= -M? -I?',
  awk: '-f= -F= -v=',
  head: '-n= -c=',
  tail: '-n= -c=',
  cut: '-d= -f= -c=',
  cp: '-t=',
  mv: '-t=',
  rm: '-r|-R|--recursive -f|--force',
  chmod: '-R|--recursive',
  kill: '-9|-KILL|-SIGKILL',
  curl: '-o|--output= -d|--data= -H|--header= -X|--request= -k|--insecure',
  wget: '-O=',
  truncate: '-s=',
  touch: '-r= -d= -t=',
};

const parsed = new Map<string, Flag[]>();

/** The options that may follow these subcommands, those of the innermost first. Git's own end at its subcommand. */
export function flagsOf(program: string, operands: string[]): Flag[] {
  const [first, second] = operands;
  if (program === 'git' && first) return [...listed(`git ${first}`), { names: ['-f', '--force'] }];
  const name = program.replace(/[\d.]{1,5}$/, '').replace('docker-compose', 'docker compose');
  const keys = [`${name} ${first} ${second}`, `${name} ${first}`, name, name.split(' ')[0] ?? ''];
  return [...new Set(keys)].flatMap(listed);
}

/** Whether some command takes this option in another spelling, or cut short. */
export function hasOtherSpellings(name: string): boolean {
  return Object.keys(FLAGS).some((key) => listed(key).some(({ names }) => names.includes(name)));
}

function listed(key: string): Flag[] {
  if (!Object.hasOwn(FLAGS, key)) return [];
  const flags = parsed.get(key) ?? (FLAGS[key] ?? '').split(/\s+/).map(parseFlag);
  parsed.set(key, flags);
  return flags;
}

function parseFlag(text: string): Flag {
  const value = text.endsWith('=') ? 'next' : text.endsWith('?') ? 'attached' : undefined;
  return { names: text.replace(/[=?]$/, '').split('|'), value };
}
