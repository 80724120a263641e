import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';

/** JSON with comments. The library itself would return its best guess at a damaged file. */
export function parseJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0])
    throw new SyntaxError(`${printParseErrorCode(errors[0].error)} at character ${errors[0].offset}`);
  return value;
}
