import { execa } from 'execa';
import which from 'which';

/** `CONTRACT_CHROMIUM`: the variable itself, the browser on PATH, or, as root, Debian's package. */
export async function install() {
  const locate = () => process.env.CONTRACT_CHROMIUM || which.sync('chromium', { nothrow: true });
  if (!locate()) {
    if (process.getuid() !== 0) {
      throw new Error('The contract tests need Chromium: install it, or set CONTRACT_CHROMIUM to its path.');
    }
    const apt = execa({ stdio: ['ignore', 2, 2], env: { DEBIAN_FRONTEND: 'noninteractive' } });
    await apt`apt-get update`;
    await apt`apt-get install -y --no-install-recommends chromium fonts-dejavu-core`;
  }
  return { CONTRACT_CHROMIUM: locate() };
}
