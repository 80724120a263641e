import type { Role } from '../../backends/types.js';
import { RESPONSES, SEVERITIES, VERDICTS } from '../../model/finding.js';

// Strict structured output wants every property required and no others, so optional ones are nullable.
const object = (properties: Record<string, object>) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const list = (properties: Record<string, object>) => ({ type: 'array', items: object(properties) });
const oneOf = (values: readonly string[]) => ({ type: 'string', enum: values });
const text = { type: 'string' };
const maybe = { type: ['string', 'null'] };

const findings = list({
  severity: oneOf(SEVERITIES),
  file: maybe,
  line: { type: ['integer', 'null'] },
  claim: text,
  evidence: text,
  suggestion: maybe,
});

const SCHEMAS: Record<Role, object> = {
  review: object({ findings }),
  critique: object({
    verdicts: list({
      finding: text,
      verdict: oneOf(VERDICTS),
      reason: text,
      file: maybe,
      evidence: maybe,
      duplicateOf: maybe,
    }),
    findings,
  }),
  defend: object({
    responses: list({
      finding: text,
      response: oneOf(RESPONSES),
      reason: text,
      file: maybe,
      evidence: maybe,
    }),
  }),
  fix: object({ edits: list({ finding: text, file: text, find: text, replace: text }), changelog: text }),
};

const WITH_RESOLVED = object({ findings, resolved: list({ finding: text, file: maybe, evidence: text }) });

export function schemaFor(role: Role, withOpenFindings = false): object {
  return withOpenFindings ? WITH_RESOLVED : SCHEMAS[role];
}
