// Each case returns rows of [what, ours, the yardstick, result].
import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { filler, largeChange, ordinaryCommits, realEdits } from './inputs.js';
import { BUG, workshop } from './workshop.js';

const REPEATS = 9;
const edits = realEdits();
const commits = ordinaryCommits(edits, REPEATS + 1);

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const sum = (runs, key) => runs.reduce((total, run) => total + run[key], 0);
const s = (ms) => `${(ms / 1000).toFixed(2)} s`;
const kB = (bytes) => `${Math.round(bytes / 1000)} kB`;
const times = (a, b) => `${(a / b).toFixed(a / b < 5 ? 2 : 1)}×`;
const cost = (runs) => `${s(sum(runs, 'ms'))}, ${sum(runs, 'calls')} calls, ${kB(sum(runs, 'bytes'))}`;
const versus = (ours, peer) =>
  `${times(sum(peer, 'ms'), sum(ours, 'ms'))} less time, ${times(sum(peer, 'bytes'), sum(ours, 'bytes'))} fewer bytes`;

function expectOutcome(shop, outcome) {
  const report = shop.report();
  if (report.outcome !== outcome) throw new Error(`Expected ${outcome}: ${JSON.stringify(report)}`);
  return report;
}

function bareNode() {
  const once = () => {
    const started = performance.now();
    spawnSync(process.execPath, ['-e', '0'], { env: {} });
    return performance.now() - started;
  };
  return median(Array.from({ length: 21 }, once));
}

function againstNode(what, runs) {
  const [ms, node] = [median(runs.map((run) => run.ms)), bareNode()];
  return [what, `${Math.round(ms)} ms`, `node -e 0: ${node.toFixed(1)} ms`, times(ms, node)];
}

function clean() {
  const shop = workshop(edits, { seconds: 2 });
  const [ours, peer] = [[], []];
  let bytes = 0;
  for (const files of commits.slice(0, 3)) {
    shop.commit(files);
    bytes += shop.git('diff', 'HEAD~1').length;
    peer.push(shop.peer());
    ours.push(shop.push());
    expectOutcome(shop, 'clean');
  }
  return [
    [`Three clean pushes of ${kB(bytes / 3)} each`, cost(ours), `adverse: ${cost(peer)}`, versus(ours, peer)],
  ];
}

/** Four pushes of new commits, one with a finding; two amends of one file in six; two clean rebases; one PR. */
async function day(settings, withPeer) {
  const shop = workshop(edits, { seconds: 2, settings });
  const [ours, peer] = [[], []];
  async function push() {
    if (settings.review_on_commit) {
      await sleep(1000);
      shop.report();
    }
    ours.push(shop.push());
    if (withPeer) peer.push(shop.peer());
  }
  const append = ({ path, after }, line) => ({ path, after: `${after}${line}\n` });
  for (const [index, [first, ...rest]] of commits.slice(0, 4).entries()) {
    shop.commit([index === 1 ? append(first, BUG) : first, ...rest]);
    await push();
    if (index % 2 === 0) shop.commit([append(first, '// Amended')], 'after', '--amend');
    else {
      const upstream = shop.git('commit-tree', '-p', 'main', '-m', 'Upstream moves on', 'main^{tree}').trim();
      shop.git('push', '-q', '--no-verify', 'origin', `${upstream}:main`);
      shop.git('branch', '-f', 'main', upstream);
      shop.git('rebase', '-q', 'main');
    }
    await push();
  }
  const pr = shop.measure(
    shop.cli(
      'pr',
      'create',
      '--base',
      'main',
      '--title',
      'Update the rules',
      '--body',
      'No breaking change.',
    ),
  );
  expectOutcome(shop, 'findings');
  return { ours, peer, pr, peerPr: withPeer ? shop.peer('main') : null };
}

async function workingDay() {
  const { ours, peer, pr, peerPr } = await day({}, true);
  const ahead = (await day({ review_on_commit: true }, false)).ours;
  const [all, peerAll] = [
    [...ours, pr],
    [...peer, peerPr],
  ];
  return [
    ['A working day', cost(all), `adverse: ${cost(peerAll)}`, versus(all, peerAll)],
    ['Its eight pushes, with review_on_commit', cost(ahead), `adverse: ${cost(peer)}`, versus(ahead, peer)],
  ];
}

function freshPushes(shop) {
  // The first push builds the snapshot.
  const [cold, ...warm] = commits.map((files) => {
    shop.commit(files);
    const run = shop.push();
    expectOutcome(shop, 'clean');
    return run;
  });
  return { cold, warm };
}

async function overhead() {
  const shop = workshop(edits, { seconds: 0 });
  const { warm } = freshPushes(shop);
  await sleep(1000);
  const again = Array.from({ length: REPEATS }, () => {
    shop.git('push', '-qf', '--no-verify', 'origin', 'work~1:work');
    return shop.push();
  });
  const idle = [
    ['origin', 'work'],
    ['origin', ':work'],
  ].map((args) => shop.push(args, { watchNode: true }));
  return [
    [
      'Up to date, and a delete',
      `${Math.round(sum(idle, 'ms') / 2)} ms each`,
      '',
      `${shop.nodePeaks().length} Node processes`,
    ],
    againstNode(`Push already reviewed (${sum(again, 'calls')} calls)`, again),
    againstNode('Fresh push, instant reviewers', warm),
  ];
}

function largeRepository() {
  const shop = workshop([...edits, ...filler(edits, 50_000 - edits.length)], { seconds: 0 });
  const { cold, warm } = freshPushes(shop);
  return [
    againstNode('Fresh push in 50,000 files, the first', [cold]),
    againstNode('Fresh push in 50,000 files, once warm', warm),
  ];
}

async function largeChanges() {
  const rows = [];
  let first;
  for (const copies of [1, 10]) {
    const files = largeChange(edits, 20_000, copies);
    const shop = workshop(files, { seconds: 0, settings: { budget_tokens: 1e9 } });
    shop.commit(files);
    const reached = ({ sent }) => {
      const named = new Set(
        sent.flatMap((text) =>
          [...text.matchAll(/^(?:File: |\+\+\+ b\/)([^\s,]+)/gm)].map((match) => match[1]),
        ),
      );
      return `${named.size} of ${files.length} files`;
    };
    const run = shop.push(undefined, { watchNode: true });
    expectOutcome(shop, 'clean');
    await sleep(1500);
    const memory = shop.nodePeaks().reduce((a, b) => a + b);
    first ??= { ms: run.ms, memory };
    rows.push([
      `${sum(files, 'lines').toLocaleString('en-US')} changed lines, budget lifted`,
      `${reached(run)}, ${s(run.ms)}, ${Math.round(memory)} MB`,
      `adverse: ${reached(shop.peer())}`,
      copies > 1 ? `${times(run.ms, first.ms)} the time, ${times(memory, first.memory)} the memory` : '',
    ]);
  }
  return rows;
}

export const CASES = { clean, day: workingDay, overhead, repository: largeRepository, large: largeChanges };
