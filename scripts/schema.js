// Writes schema/report.schema.json from the Report type and its comments: `node scripts/schema.js`.
import { realpathSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createGenerator } from 'ts-json-schema-generator';

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const SCHEMA_PATH = fromRoot('schema/report.schema.json');

export function reportSchema() {
  const schema = createGenerator({
    path: fromRoot('src/model/report.ts'),
    tsconfig: fromRoot('tsconfig.json'),
    topRef: false,
    skipTypeCheck: true,
    // A later release may add fields without changing `version`.
    additionalProperties: true,
  }).createSchema('Report');
  return { $schema: schema.$schema, title: 'adversarial-review report', ...schema };
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  writeFileSync(SCHEMA_PATH, `${JSON.stringify(reportSchema(), null, 2)}\n`);
}
