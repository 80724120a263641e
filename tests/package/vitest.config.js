// `npm run test:install`. These tests need the npm registry, so their names keep them out of `npm test`.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['tests/package/*.registry.js'], testTimeout: 600_000 },
});
