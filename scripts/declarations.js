// Writes dist/types: the declarations of src/index.ts, and of what they refer to.
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const root = fileURLToPath(new URL('..', import.meta.url));
const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root, {
  declaration: true,
  emitDeclarationOnly: true,
  outDir: join(root, 'dist/types'),
});

const sources = new Set([join(root, 'src/index.ts')]);
const program = ts.createProgram([...sources], options);
for (const source of sources) {
  const { emitSkipped } = program.emit(program.getSourceFile(source), (path, text) => {
    ts.sys.writeFile(path, text);
    for (const { fileName } of ts.preProcessFile(text).importedFiles)
      if (fileName.startsWith('.')) sources.add(resolve(dirname(source), fileName.replace(/\.js$/, '.ts')));
  });
  if (emitSkipped) throw new Error(`No declarations for ${source}. Run "npx tsc --noEmit --declaration".`);
}
