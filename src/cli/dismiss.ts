import { openPlace } from '../config/place.js';
import { UserError } from '../model/errors.js';
import { findFinding } from '../review/stored-reports.js';
import { dismissalOf, readDismissals, updateDismissals } from '../store/dismissals.js';
import { readMemory } from '../store/memory.js';
import { printable, shorten } from '../support/text.js';
import { print } from './output.js';

export async function dismiss(
  typed: string,
  { reason, undo }: { reason?: string; undo?: boolean },
): Promise<void> {
  const { stateDir } = await openPlace('.');
  const wanted = typed.trim().toLowerCase();
  const finding =
    findFinding(stateDir, wanted)?.finding ??
    readMemory(stateDir).findings.find((each) => each.finding.id === wanted)?.finding;
  const id = finding?.id ?? wanted;

  if (undo) {
    if (!readDismissals(stateDir).some((each) => each.id === id))
      throw new UserError(`${typed} is not dismissed, so there is nothing to undo.`);
    await updateDismissals(stateDir, (all) => all.filter((each) => each.id !== id));
    return print(`${id} will be shown again.`);
  }
  if (!finding)
    throw new UserError(
      `No recent report has a finding ${typed}. "adversarial-review show" lists the latest ones.`,
    );
  await updateDismissals(stateDir, (all) => [
    ...all.filter((each) => each.id !== id),
    dismissalOf(finding, reason ?? all.find((each) => each.id === id)?.reason ?? null),
  ]);
  const claim = printable(shorten(finding.claim.replace(/\s+/g, ' '), 100));
  print(`Dismissed ${id}: ${claim}\nTo undo: adversarial-review dismiss ${id} --undo`);
}
