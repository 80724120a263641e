import { config } from './config.js';
import type { SetupOptions } from './define.js';
import { install } from './install.js';
import { openHere } from './open.js';

export async function setup(options: SetupOptions): Promise<void> {
  const project = await openHere(options);
  const configured = project.files.length > 0 || project.config.reviewers !== null;
  if (!configured || options.reviewers !== undefined || options.self !== undefined)
    await config(options, 'setup');
  await install(options);
}
