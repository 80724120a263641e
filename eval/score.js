// Compares reports with the cases' labels.

/** A quote often starts a little above the faulty line. */
const LINES_OFF = 3;

function describes(finding, { file, lines, words }) {
  const claims = [finding, ...finding.statements].map(({ claim }) => claim.toLowerCase());
  return (
    finding.file === file &&
    lines.some((line) => Math.abs(line - finding.line) <= LINES_OFF) &&
    words.some((word) => claims.some((claim) => claim.includes(word.toLowerCase())))
  );
}

/** The most pairs of a defect and a finding that use neither twice. */
function bestPairs([defect, ...rest], findings) {
  if (!defect) return [];
  const choices = findings
    .filter((finding) => describes(finding, defect))
    .map((finding) => {
      const others = findings.filter((other) => other !== finding);
      return [{ defect, finding }, ...bestPairs(rest, others)];
    });
  return [...choices, bestPairs(rest, findings)].reduce((a, b) => (b.length > a.length ? b : a));
}

/** Only what a user is shown counts, and a second finding on one defect is noise. */
export function scoreCase(defects, report) {
  const shown = report.findings.filter(
    ({ grounded, dismissed, status }) => grounded && !dismissed && status !== 'withdrawn',
  );
  const pairs = bestPairs(defects, shown);
  return {
    found: pairs.length,
    missed: defects.filter((defect) => !pairs.some((pair) => pair.defect === defect)),
    extra: shown.filter((finding) => !pairs.some((pair) => pair.finding === finding)),
  };
}

/** Whether the whole panel read the whole change. Anything less would measure an outage. */
export const isComplete = ({ outcome }) => outcome === 'clean' || outcome === 'findings';
