// npm runs this twice for an install from git, and also after `npm ci`, whose callers go on to build for themselves.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build, inProject } from './set-up.mjs';

/**
 * To prepare a global install from git, npm installs its temporary clone globally by mistake: the clone gets no
 * packages, and the real install's folder becomes a link to it, which is soon left dangling (npm/cli issue 8440).
 * Whatever was in that folder is lost too, which is why the package has no dependencies.
 */
function mendGlobalInstall() {
  const { npm_config_global_prefix: prefix } = process.env;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/coppice');
  if (existsSync(installed) && realpathSync(installed) === realpathSync(inProject(''))) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}

if (process.env.npm_command !== 'ci') {
  // Set only in a clone of npm's own, so the link of `npm link` is left alone.
  if (process.env._PACOTE_NO_PREPARE_) mendGlobalInstall();
  Object.assign(process.env, { npm_config_global: 'false', npm_config_location: 'project' });
  if (!existsSync(inProject('dist/main/cli.mjs'))) build();
}
