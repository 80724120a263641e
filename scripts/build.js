// Bundles the command and the library into dist/. Each lazy import becomes a chunk of its own,
// so a subcommand loads only what it uses.
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

rmSync(`${root}dist`, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  // cosmiconfig would pull in the compiler, for configuration formats that are never loaded.
  external: ['typescript'],
  banner: {
    js: "import{createRequire as __require}from'node:module';const require=__require(import.meta.url);",
  },
  // secretlint's profiler keeps every mark and searches them all on each scan.
  alias: { '@secretlint/profiler': './scripts/no-profiler.js' },
  // write-file-atomic names its temporary files after it.
  define: { __filename: 'import.meta.url' },
  logLevel: 'warning',
});
