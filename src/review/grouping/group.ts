interface Claim {
  file: string | null;
  claim: string;
  evidence: string;
}

const words = (text: string) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu));

export function sameIssue(a: Claim, b: Claim): boolean {
  const [x, y] = [words(a.claim), words(b.claim)];
  const shared = [...x].filter((word) => y.has(word)).length;
  return a.file === b.file && (a.claim === b.claim || shared / Math.sqrt(x.size * y.size) >= 0.4);
}

export function groupFindings<T extends Claim & { reviewer: string; line: number | null }>(
  findings: T[],
): T[][] {
  const key = (finding: T) => JSON.stringify([finding.file, finding.line, finding.claim, finding.reviewer]);
  const groups: T[][] = [];
  for (const finding of findings.toSorted((a, b) => (key(a) < key(b) ? -1 : 1))) {
    const group = groups.find((members) => members.every((member) => sameIssue(member, finding)));
    if (group) group.push(finding);
    else groups.push([finding]);
  }
  return groups;
}
