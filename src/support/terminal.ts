/** How to lay out text for a stream. */
export function textOptionsFor(stream: NodeJS.WriteStream): { color: boolean; width: number } {
  return stream.isTTY
    ? { color: stream.hasColors(), width: stream.columns }
    : { color: false, width: Infinity };
}
