import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { sandbox } from '../helpers/sandbox.js';
import { modelServer } from './servers/model-server.js';
import { installVendor, VENDORS } from './vendors.js';

const DEMO = fileURLToPath(new URL('../../scripts/demo.js', import.meta.url));
const finding = {
  severity: 'high',
  file: 'src/reset.js',
  line: 13,
  claim: 'A missing code matches when no reset was requested',
  evidence: "if (codes.get(email) !== code) throw new Error('Wrong code');",
  suggestion: null,
};

// The demo moves the cache and data directories, which a CLI may mind.
test.each(VENDORS)('npm start finds %s by itself, and prints its finding', async (name) => {
  const box = await sandbox();
  const { url } = await modelServer([{ json: { findings: [finding] } }]);
  installVendor(box, name, url);
  const { all } = await box.exec(process.execPath, [DEMO], { env: { ADVERSARIAL_REVIEW_DEPTH: 'quick' } });
  expect(all).toContain(finding.claim);
  expect(all).toContain('2 of 2 files read');
});
