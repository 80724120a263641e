import { findGh } from '../../github/gh.js';
import { addToProfile, findProfile } from '../../install/profile.js';
import { registerRepository } from '../../install/repositories.js';
import { isShimFirst, removeUnusedShim, setWantsShim, shimPath, writeShim } from '../../install/shim.js';
import { codeOf, messageOf } from '../../model/errors.js';
import type { SetupOptions } from './define.js';
import { confirm, say } from './dialogue.js';

async function putOnPath(options: SetupOptions): Promise<void> {
  const profile = findProfile();
  const ready = isShimFirst();
  if (ready && !options.editProfile) return say(`"gh pr create" is reviewed too, through ${shimPath()}.`);
  if (!findGh() && !options.editProfile)
    return say('gh is not installed. Once it is, run this again to have "gh pr create" reviewed too.');
  const question = `To review before "gh pr create", a shim has to come before gh on PATH. Add this to ${profile.path}?\n${profile.line}`;
  if (!profile.hasLine && !options.editProfile && !(await confirm(options, question, false))) {
    return say(
      `"gh pr create" is not reviewed until the shim comes before gh on PATH. Give --edit-profile, or add this to ${profile.path}:`,
      `  ${profile.line}`,
    );
  }
  if (!profile.hasLine) addToProfile(profile);
  say(`${profile.path} puts the gh shim on PATH. "gh pr create" is reviewed in every new shell.`);
}

export async function installShim(stateDir: string, options: SetupOptions): Promise<void> {
  const wanted = options.gh !== false;
  setWantsShim(stateDir, wanted);
  try {
    registerRepository(stateDir);
    if (!wanted) return void removeUnusedShim();
    writeShim();
    await putOnPath(options);
  } catch (error) {
    // An agent's sandbox lets the repository be written, but not the home directory.
    if (!codeOf(error)) throw error;
    if (wanted) say(`"gh pr create" is not reviewed: ${messageOf(error)}. Mend that and run this again.`);
  }
}
