export const secretLintProfiler = { mark() {} };
