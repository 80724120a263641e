// Bundles the command and the library into dist/.
import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

const common = {
  absWorkingDir: root,
  bundle: true,
  minify: !process.argv.includes('--readable'),
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  // cosmiconfig would pull in the compiler, for configuration formats that are never loaded.
  external: ['typescript'],
  // secretlint's profiler keeps every mark and searches them all on each scan.
  alias: { '@secretlint/profiler': './scripts/no-profiler.js' },
  // The Ollama client logs to stdout, which carries our JSON. Nothing of ours uses the console.
  drop: ['console'],
  logLevel: 'warning',
};

rmSync(`${root}dist`, { recursive: true, force: true });

// One function for the launcher to call. A lazily imported module is set up only when a subcommand asks for it.
await build({
  ...common,
  entryPoints: ['src/cli/main.ts'],
  outfile: 'dist/command.js',
  format: 'cjs',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__filename' },
  banner: { js: '(function(require,__filename){' },
  footer: { js: '})' },
});

const hash = createHash('sha1')
  .update(readFileSync(`${root}dist/command.js`))
  .digest('hex');
await build({
  ...common,
  entryPoints: ['src/cli/launcher.ts'],
  outfile: 'dist/cli.js',
  format: 'esm',
  define: { BUNDLE_HASH: JSON.stringify(hash) },
});

await build({
  ...common,
  entryPoints: ['src/index.ts'],
  outdir: 'dist',
  format: 'esm',
  splitting: true,
  // For the CommonJS libraries in it.
  banner: {
    js: "import{createRequire as __require}from'node:module';const require=__require(import.meta.url);",
  },
  define: { __filename: 'import.meta.url' },
});
