// Reports to render: an ordinary one, and one in which every outside string is the same given text.
import { numberedLines } from '../../src/model/change.ts';
import { NO_USAGE } from '../../src/model/report.ts';

export const PLAIN = { color: false, width: Infinity };

const usage = {
  ...NO_USAGE,
  calls: 2,
  inputTokens: 9000,
  cachedTokens: 2000,
  outputTokens: 1400,
  costUsd: 0.04,
};

const hunk = {
  oldStart: 37,
  newStart: 37,
  lines: [
    ' /* Returns the claims of a token,',
    '    or null if it has expired. */',
    ' export function verify(token: string): Claims | null {',
    '   log.debug(`verifying ${token}`);',
    '   const { exp } = decode(token);',
    '-  if (exp < now()) return null;',
    '+  if (exp && exp < now()) return null;',
    '+  cache.set(token, decode(token));',
    '   return cache.get(token);',
    ' }',
  ],
};

export const changedFile = (fields) => ({
  path: 'src/auth/token.ts',
  oldPath: null,
  status: 'modified',
  note: null,
  hunks: [hunk],
  leftOut: null,
  hash: '',
  steps: [],
  ...fields,
});

export const change = (
  files = [changedFile(), changedFile({ path: 'yarn.lock', hunks: [], leftOut: 'generated' })],
) => ({ files, messages: [], title: null, body: null });

export const reviewer = (name, fields) => ({
  name,
  backend: name,
  persona: null,
  model: null,
  status: 'ok',
  reason: null,
  ms: 41_000,
  usage,
  ...fields,
});

export const turn = (name, move, reason, fields) => ({
  round: 1,
  reviewer: name,
  move,
  reason,
  file: null,
  evidence: null,
  quoteFound: false,
  ...fields,
});

export function finding(fields) {
  const base = {
    id: 'a1b2c3',
    severity: 'high',
    file: 'src/auth/token.ts',
    line: 42,
    claim: 'An expired token is accepted when exp is 0',
    evidence: 'if (exp && exp < now()) return null;',
    suggestion: 'Check `exp !== undefined` instead of its truthiness.',
    reviewers: ['codex', 'gemini'],
    grounded: true,
    status: 'cross-validated',
    dismissed: false,
    state: 'new',
    inChange: true,
    oneFamily: false,
    excerpt: [4, 6].map((index) => numberedLines(hunk)[index]),
    debate: [],
    ...fields,
  };
  const { severity, claim, evidence, suggestion } = base;
  const statements = base.reviewers.map((name) => ({
    reviewer: name,
    family: name,
    severity,
    claim,
    evidence,
    suggestion,
  }));
  return { statements, ...base };
}

export const disputed = finding({
  id: 'd4e5f6',
  severity: 'medium',
  line: 43,
  claim: 'The token cache grows without bound',
  evidence: 'cache.set(token, decode(token));',
  suggestion: null,
  reviewers: ['gemini'],
  status: 'disputed',
  state: 'open',
  excerpt: numberedLines(hunk).slice(6, 8),
  debate: [
    turn('codex', 'DISAGREE_EVIDENCE', 'The cache evicts old entries.', {
      file: 'src/cache.ts',
      evidence: 'new Lru({ max })',
      quoteFound: true,
    }),
    turn('gemini', 'DEFEND', 'The limit is off by default.', {
      file: 'src/cache.ts',
      evidence: 'max = Infinity',
      quoteFound: true,
    }),
  ],
});

export const setAside = [
  finding({
    id: '111aaa',
    severity: 'low',
    claim: 'Withdrawn claim',
    status: 'withdrawn',
    reviewers: ['codex'],
  }),
  finding({ id: '222bbb', claim: 'Dismissed claim', dismissed: true }),
  finding({
    id: '333ccc',
    claim: 'Invented claim',
    grounded: false,
    status: 'solo',
    excerpt: [],
    reviewers: ['codex'],
  }),
];

export const report = (fields) => ({
  version: 1,
  id: 'run',
  createdAt: '2026-01-02T03:04:05.000Z',
  target: { kind: 'push', label: 'origin/login', commits: 3, files: 2 },
  depth: 'standard',
  outcome: 'findings',
  verdict: 'hold',
  reviewers: [
    reviewer('codex'),
    reviewer('gemini', { ms: 58_000 }),
    reviewer('claude', { status: 'skipped', reason: 'self', ms: 0, usage: NO_USAGE }),
  ],
  coverage: {
    reviewed: ['src/auth/token.ts'],
    skipped: [{ file: 'yarn.lock', reason: 'generated', unread: false }],
  },
  findings: [finding(), disputed, ...setAside],
  fixed: [],
  notes: [],
  usage,
  timing: { totalMs: 61_000 },
  ...fields,
});

export const clean = (fields) => report({ outcome: 'clean', verdict: 'ship', findings: [], ...fields });

export const notReviewed = report({
  outcome: 'not-reviewed',
  verdict: null,
  findings: [],
  reviewers: [
    reviewer('codex', { status: 'unavailable', reason: 'logged out; run codex login', usage: NO_USAGE }),
  ],
  coverage: {
    reviewed: [],
    skipped: [{ file: 'src/auth/token.ts', reason: 'unread: no reviewer answered', unread: true }],
  },
  usage: NO_USAGE,
});

export const partial = {
  ...notReviewed,
  outcome: 'partial',
  verdict: 'ship-with-caveats',
  reviewers: [...notReviewed.reviewers, reviewer('gemini')],
};

export function filledWith(text) {
  const lines = { oldStart: 1, newStart: 1, lines: [`+${text}`] };
  const words = { file: text, line: 1, claim: text, evidence: text, suggestion: text, reviewers: [text] };
  const debate = ['DISAGREE_EVIDENCE', 'DEFEND'].map((move) =>
    turn(text, move, text, { file: text, evidence: text }),
  );
  const findings = [
    finding({ ...words, status: 'disputed', debate, excerpt: numberedLines(lines) }),
    finding({ ...words, id: 'd4e5f6', file: `${text}.html`, excerpt: numberedLines(lines) }),
    finding({ ...words, id: '111aaa', excerpt: [] }),
    finding({ ...words, id: '222bbb', dismissed: true }),
  ];
  return {
    change: change([changedFile({ path: text, oldPath: text, note: text, hunks: [lines] })]),
    report: report({
      outcome: 'partial',
      target: { kind: 'branch', label: text, commits: 1, files: 1 },
      reviewers: [reviewer(text, { model: text }), reviewer(text, { status: 'error', reason: text })],
      coverage: {
        reviewed: [text],
        skipped: [true, false].map((unread) => ({ file: text, reason: text, unread })),
      },
      findings,
      fixed: findings,
      notes: [text],
    }),
  };
}
