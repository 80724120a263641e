/** `OLLAMA_HOST` as a URL. As for Ollama itself, it may lack the scheme, the host or the port. */
export function ollamaHost(value = process.env.OLLAMA_HOST?.trim() ?? ''): string {
  if (value.includes('://')) return value.replace(/\/+$/, '');
  const [, host, port = ':11434', path = ''] = /^(.*?)(:\d+)?(\/.*?)?\/*$/.exec(value) ?? [];
  // 0.0.0.0 is where the server listens, not an address to call.
  return `http://${!host || host === '0.0.0.0' ? '127.0.0.1' : host}${port}${path}`;
}
