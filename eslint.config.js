import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/*.spec.ts', '**/testing/**', 'e2e/**'];

/** The folders that each layer of the core must not import: imports point one way. */
const HOSTS = ['app', 'browser', 'node', 'store', 'workers'];
const ABOVE_TASKS = [
  ...HOSTS,
  'analysis',
  'kit',
  'labelling',
  'phrases',
  'plan',
  'referrals',
  'review',
  'sweep',
];
const FORBIDDEN = {
  analysis: HOSTS,
  kit: HOSTS,
  labelling: HOSTS,
  phrases: HOSTS,
  plan: HOSTS,
  referrals: HOSTS,
  review: HOSTS,
  sweep: HOSTS,
  tasks: ABOVE_TASKS,
  train: [...ABOVE_TASKS, 'tasks'],
  model: [...ABOVE_TASKS, 'tasks', 'train'],
  tensor: [...ABOVE_TASKS, 'tasks', 'train', 'model', 'text', 'data'],
  lexicon: [...ABOVE_TASKS, 'tasks', 'train', 'model', 'tensor'],
  context: [...ABOVE_TASKS, 'tasks', 'train', 'model', 'tensor', 'lexicon'],
  text: [...ABOVE_TASKS, 'tasks', 'train', 'model', 'tensor', 'data'],
  data: [...ABOVE_TASKS, 'tasks', 'train', 'model', 'tensor', 'text'],
};

const NO_NODE = { regex: '^node:', message: "Only src/node uses Node's APIs." };

function layer(files, forbidden) {
  const upward = {
    regex: `^(\\.\\./)+(src/)?(${forbidden.join('|')})/`,
    message: 'Imports point one way.',
  };
  return {
    files,
    ignores: TESTS,
    rules: {
      'no-restricted-imports': ['error', { patterns: [upward, NO_NODE] }],
      'no-console': 'error',
    },
  };
}

export default defineConfig(
  globalIgnores(['**/dist', 'build', 'test-results', 'playwright-report', '**/.venv']),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      'no-restricted-properties': [
        'error',
        ...['dataSync', 'arraySync'].map((property) => ({
          property,
          message: 'On WebGPU this throws or gives stale values. Await data().',
        })),
      ],
    },
  },
  {
    files: ['src/**/*.ts', 'workers/**/*.ts'],
    ignores: [...TESTS, '**/*.svelte.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
    },
  },
  {
    files: ['**/*.ts'],
    ignores: TESTS,
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  { files: TESTS, rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  ...Object.entries(FORBIDDEN).map(([name, forbidden]) => layer([`src/${name}/**`], forbidden)),
  layer(['src/app/**', 'src/browser/**', 'src/store/**', 'workers/**'], ['node']),
  {
    files: Object.keys(FORBIDDEN).map((name) => `src/${name}/**`),
    ignores: TESTS,
    rules: {
      'no-restricted-globals': [
        'error',
        ...['document', 'window', 'indexedDB', 'localStorage', 'fetch', 'process', 'Buffer'],
      ],
    },
  },
  // A kit's launcher, which the core only copies.
  {
    files: ['src/kit/start.mjs'],
    rules: { 'no-console': 'off', 'no-restricted-globals': 'off', 'no-restricted-imports': 'off' },
  },
);
