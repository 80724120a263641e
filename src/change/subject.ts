import { checkFindings, type Sighting } from '../checks/findings.js';
import { maskChange } from '../checks/mask-change.js';
import type { Masker, MaskRules } from '../checks/masker.js';
import { scan } from '../checks/scan.js';
import type { Change, ChangedFile } from '../model/change.js';
import type { Finding } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { withPlainNewlines } from '../support/text.js';
import { unique } from '../support/values.js';

/** A change ready for review, with what the tool needs to know about it and no model sees. Plain data. */
export interface Subject {
  target: Omit<Report['target'], 'files'>;
  change: Change;
  checks: Finding[];
  /** The unmasked secrets in the change's files and text, to be masked wherever else they stand. Never stored. */
  secrets: string[];
  /** Files that are here only because an earlier push left them unread. */
  backlog: string[];
  /** The commit or tree that reviewers may open files of; null when there is only a diff. */
  tree: string | null;
  /** The branch on which open findings follow it; null for a change that stands alone. */
  branch: string | null;
  notes: string[];
}

/** What keeps text from reviewers. */
export interface Privacy extends MaskRules {
  ignore: string[];
}

export interface Description {
  kind: Report['target']['kind'];
  label: string;
  branch?: string | null;
  title?: string | null;
  body?: string | null;
  /** Commit and tag messages besides those of the range. */
  messages?: string[];
  /** Names that are published too, such as a pushed branch's. */
  names?: string[];
  backlog?: string[];
  notes?: string[];
}

/** A subject before its text is checked and anything is masked. */
export interface Draft {
  files: ChangedFile[];
  commits: { id: string; message: string }[];
  sightings: Sighting[];
  /** Names that files were given in any commit, also if a later one took them back. */
  passingPaths?: string[];
  /** Knows every secret in the old and new files. */
  masker: Masker;
  tree: string | null;
  notes: string[];
}

/** The one way to a Change: checks the text that is published beside the files, then masks everything. */
export async function finishSubject(draft: Draft, description: Description): Promise<Subject> {
  const { files, commits, masker, tree } = draft;
  const {
    kind,
    label,
    branch = null,
    title = null,
    body = null,
    messages = [],
    names = [],
    notes = [],
  } = description;
  const newPaths = files
    .filter(({ status }) => status === 'added' || status === 'renamed')
    .map(({ path }) => path);
  const texts = [
    ...commits.map(({ id, message }) => ({
      text: message,
      where: `the message of commit ${id.slice(0, 7)}`,
    })),
    ...messages.map((text) => ({ text, where: 'a commit or tag message' })),
    { text: `${title ?? ''}\n${body ?? ''}`, where: 'the PR text' },
    {
      text: unique([...names, ...newPaths, ...(draft.passingPaths ?? [])]).join('\n'),
      where: 'the name of a file, branch or tag',
    },
  ];
  const sightings = [...draft.sightings];
  for await (const [{ where }, hits] of scan(texts, masker.rules)) {
    for (const hit of hits) masker.learn(hit.fragments);
    sightings.push({ file: null, where, hits });
  }

  const { mask } = masker;
  const prose = (text: string | null) => withPlainNewlines(text ?? '').trim() || null;
  return {
    target: { kind, label: mask(label), commits: commits.length },
    change: maskChange(
      {
        files,
        messages: [...commits.map(({ message }) => message), ...messages],
        title: prose(title),
        body: prose(body),
      },
      masker,
    ),
    checks: checkFindings(sightings, mask),
    secrets: masker.secrets,
    backlog: (description.backlog ?? []).map(mask),
    tree,
    branch,
    notes: [...notes, ...draft.notes].map(mask),
  };
}
