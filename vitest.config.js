import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['tests/**/*.test.js'],
          exclude: ['tests/contract/**'],
          testTimeout: 60_000,
          // Most of a test is waiting for child processes.
          maxWorkers: Math.max(availableParallelism(), 3),
          sequence: { groupOrder: 1 },
        },
      },
      { test: { name: 'contract', include: ['tests/contract/**/*.test.js'], testTimeout: 180_000 } },
    ],
  },
});
