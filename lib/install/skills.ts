// A skill in the user's folder is ours only while it is, to the letter, one that a release of ours shipped.

import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { skillFile } from '../hosts/claude-code/folders.ts';
import { releasesDir } from '../hosts/installed.ts';
import { listNames, readText, writeAtomic } from '../store/files.ts';

export type SkillPlan = { name: string; file: string; text: string; isOurs: boolean };

export function planSkills(source: string, home: string, configDir: string): SkillPlan[] {
  const packages = [source, ...listNames(releasesDir(home)).map((name) => join(releasesDir(home), name))];
  return listNames(join(source, 'skills')).map((name) => {
    const shipped = packages.map((dir) => readText(join(dir, 'skills', name, 'SKILL.md')));
    const file = skillFile(configDir, name);
    const isOurs = existsSync(file) ? shipped.includes(readText(file) ?? '') : listNames(dirname(file)).length === 0;
    return { name, file, text: shipped[0] ?? '', isOurs };
  });
}

export function writeSkills(skills: SkillPlan[]): void {
  for (const { file, text, isOurs } of skills) if (isOurs && readText(file) !== text) writeAtomic(file, text);
}

export function removeSkills(skills: SkillPlan[]): void {
  for (const { file } of skills.filter(({ isOurs }) => isOurs)) {
    rmSync(file, { force: true });
    for (const dir of [dirname(file), dirname(dirname(file))])
      if (existsSync(dir) && readdirSync(dir).length === 0) rmdirSync(dir);
  }
}
