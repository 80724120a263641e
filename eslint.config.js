import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

// A folder may import from its own layer and from the layers after it.
const LAYERS = [
  ['cli'],
  ['gate', 'fix', 'install'],
  ['review', 'report'],
  ['config', 'git', 'github', 'change', 'checks', 'backends', 'harness', 'store'],
  ['support'],
  ['model'],
];

const importDirection = LAYERS.slice(1).map((layer, index) => ({
  files: layer.map((folder) => `src/${folder}/**`),
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${LAYERS.slice(0, index + 1)
              .flat()
              .join('|')})/`,
            message: 'Imports point one way: see docs/architecture.md.',
          },
        ],
      },
    ],
  },
}));

export default typescript.config(
  { ignores: ['dist', 'eval/cases', 'tests/fixtures'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  ...importDirection,
);
