import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { buildCatalog, type Catalog } from '../catalog/catalog.ts';
import { OwnFiles } from '../catalog/config/own-files.ts';
import type { Domain } from '../catalog/domain.ts';
import { BUILT_IN } from '../domains/index.ts';
import type { Settings, SettingValues } from '../platform/settings.ts';
import { UsageError } from '../schemas/errors.ts';
import * as core from '../schemas/service/settings.ts';
import { setting } from '../schemas/setting.ts';

export const NAMES = Object.keys(BUILT_IN);
const NONE = 'none';
export const DEFAULT_FILE = 'almanac.yaml';

const pinnedFiles = setting({
  name: 'ALMANAC_PINNED_FILES',
  description: 'What a parent process read of the operator’s files, as JSON.',
  schema: z.string().optional(),
});

/** The absolute path of the `almanac.yaml` in use. */
export function configFileOf(settings: Settings): string | undefined {
  const file = settings.get(core.config) ?? (existsSync(DEFAULT_FILE) ? DEFAULT_FILE : NONE);
  return file === NONE ? undefined : resolve(file);
}

/** For commands that must not pick up a file that happens to be in the working directory. */
export function withoutConfig(settings: Settings): Settings {
  return settings.with({ [core.config.name]: NONE });
}

/** These built-in packs and all that they need, in the order of their list. */
export async function loadBuiltIn(names: readonly string[] = NAMES): Promise<Domain[]> {
  const loaded = new Map<string, Domain>();
  const wanted = new Set(names);
  for (const name of wanted) {
    if (!NAMES.includes(name))
      throw new UsageError(`There is no built-in pack "${name}". Choose from: ${NAMES.join(', ')}`);
    const domain = (await BUILT_IN[name as keyof typeof BUILT_IN].load()).default as Domain;
    loaded.set(name, domain);
    for (const needed of domain.needs) wanted.add(needed);
  }
  return NAMES.flatMap((name) => loaded.get(name) ?? []);
}

/** With these, a child process builds the same catalog, whatever has been edited since. */
export function pinnedSettings({ ownFiles }: Catalog): SettingValues {
  return {
    [core.config.name]: ownFiles?.config ?? NONE,
    [pinnedFiles.name]: ownFiles && JSON.stringify(ownFiles.texts),
  };
}

export async function loadCatalog(settings: Settings): Promise<Catalog> {
  const chosen = settings.get(core.domains)?.filter((name) => name !== NONE);
  const file = configFileOf(settings);
  if (!file) return buildCatalog(await loadBuiltIn(chosen));
  const ownFiles = new OwnFiles(file, JSON.parse(settings.get(pinnedFiles) ?? '{}'));
  const limits = { seconds: settings.get(core.sqlSeconds), rows: settings.get(core.sqlRows) };
  const { compileConfig } = await import('../catalog/config/compile-config.ts');
  return { ...(await compileConfig(ownFiles, { names: NAMES, chosen, load: loadBuiltIn }, limits)), ownFiles };
}
