/** All of a stream. Past `maxBytes` it stops reading and throws. */
export async function readUpTo(
  maxBytes: number,
  stream: AsyncIterable<Buffer>,
  error: () => Error,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    if ((size += chunk.length) > maxBytes) throw error();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}
