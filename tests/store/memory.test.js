import { expect, test } from 'vitest';
import { readMemory, remember } from '../../src/store/memory.js';
import { removeDirectory, temporaryDirectory } from '../../src/support/files.js';

test('the ledger is bounded, and forgets the reading of any finding that it forgets', async ({
  onTestFinished,
}) => {
  const directory = temporaryDirectory();
  onTestFinished(() => removeDirectory(directory));
  const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const finding = (key) => ({ key, branches: [], keys: [`patch of ${key}`], seenAt: Date.now() });

  await remember(directory, { read: { seat: ['patch of old', 'harmless'] }, findings: [finding('old')] }, []);
  await remember(directory, { read: {}, findings: many(400, finding) }, []);
  expect(readMemory(directory).findings).toHaveLength(400);
  expect(readMemory(directory).read).toEqual({ seat: ['harmless'] });

  await remember(directory, { read: { seat: many(10_000, String) }, findings: [] }, []);
  expect(readMemory(directory).read.seat).toEqual(many(10_000, String));
  await remember(
    directory,
    { read: Object.fromEntries(many(24, (index) => [`seat ${index}`, ['a']])), findings: [] },
    [],
  );
  expect(readMemory(directory).read).not.toHaveProperty('seat');
});
