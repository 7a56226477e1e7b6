import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

// Rules that need types are left to `tsc --strict`, which keeps this quick.
export default defineConfig(js.configs.recommended, typescript.configs.strict, typescript.configs.stylistic, {
  linterOptions: { reportUnusedDisableDirectives: 'error' },
  rules: {
    'no-undef': 'off', // tsc checks the JavaScript files too, and knows the globals.
    'no-eval': 'error',
    'no-implied-eval': 'error',
    'no-new-func': 'error',
    'no-var': 'error',
    'prefer-const': 'error',
    eqeqeq: ['error', 'always', { null: 'ignore' }],
    '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    '@typescript-eslint/prefer-for-of': 'off', // An iterator is garbage, which a frame must not make.
  },
});
