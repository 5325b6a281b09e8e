// Settings that shape the data are kept in the release, so that a command run without them deletes and publishes the same.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Log } from '../platform/log.ts';
import type { Settings } from '../platform/settings.ts';
import { openStores } from '../platform/store/open-stores.ts';
import { UsageError } from '../schemas/errors.ts';
import { canonicalJson } from '../schemas/protocol/canonical-json.ts';
import { wallet } from '../schemas/service/payment-settings.ts';
import * as core from '../schemas/service/settings.ts';
import { flagOf, type Setting } from '../schemas/setting.ts';
import { latestRelease } from '../snapshots/release.ts';
import type { Warehouse } from '../snapshots/warehouse.ts';
import type { Context } from './context.ts';
import { configFileOf } from './load-catalog.ts';

/** Given as a setting's value, it says that the default is meant. */
export const DEFAULT_WORD = 'default';
/** They decide which other settings exist. */
export const PACK_SETTINGS: Setting[] = [core.domains, core.config];
/** A load or a repair may do less than the service does, so it records these only for new data. */
const NARROWING: Setting[] = [...PACK_SETTINGS, core.disabledSources];
const MAX_SHOWN_LENGTH = 80;

export type Recorded = Readonly<Record<string, string>>;

/** `server` listens and sells, `observer` only looks, and `worker` is any other that uses the store. */
export type Role = 'server' | 'observer' | 'worker';

export async function readRecorded(settings: Settings): Promise<Recorded> {
  return (await latestRelease((await openStores(settings)).private)).settings ?? {};
}

function isInherited(setting: Setting, value: string, settings: Settings, role: Role): boolean {
  const refuse = (problem: string): never => {
    const flag = `--${flagOf(setting)}`;
    throw new UsageError(
      `This data was made with ${setting.name}=${value}, ${problem}. Give ${flag}, or ${flag} ${DEFAULT_WORD} to go on without.`,
    );
  };
  if (setting === core.config)
    return !configFileOf(settings) && (existsSync(value) || refuse('which is not there now'));
  // Selling takes a node and a facilitator too, which are secret and so not recorded.
  if (setting === wallet) return role === 'server' ? refuse('and now no wallet is set') : role === 'worker';
  return role !== 'server' || (setting !== core.host && setting !== core.port);
}

/** Fills in those of `known` that were recorded and are not given. */
export function withRecorded(
  settings: Settings,
  known: readonly Setting[],
  recorded: Recorded,
  role: Role,
  log?: Log,
): Settings {
  const values: Record<string, string | undefined> = {};
  for (const setting of known.filter(({ isRecorded }) => isRecorded)) {
    const { name } = setting;
    const value = recorded[name];
    if (settings.textOf(setting) === DEFAULT_WORD) values[name] = undefined;
    else if (value && !settings.isGiven(setting) && isInherited(setting, value, settings, role)) {
      values[name] = value;
      log?.info(
        `Using ${name}=${value.slice(0, MAX_SHOWN_LENGTH)}, as recorded. --${flagOf(setting)} ${DEFAULT_WORD} clears it.`,
      );
    }
  }
  return settings.with(values);
}

function textToRecord(setting: Setting, settings: Settings): string | undefined {
  if (setting === core.config) return configFileOf(settings);
  const text = settings.textOf(setting);
  // A later command may run in another directory.
  return text && setting.mayBePath && existsSync(text) ? resolve(text) : text;
}

/** For a command that publishes in passing: with other packs, it would take the service's files down. Warns if not. */
export function mayPublish({ settings, log }: Context, { data }: Warehouse): boolean {
  const recorded = data.release.settings ?? {};
  const isSame = PACK_SETTINGS.every((setting) => textToRecord(setting, settings) === recorded[setting.name]);
  if (!isSame) log.warn('These are not the recorded packs, so nothing was published. Run almanac publish.');
  return isSame;
}

export async function recordSettings(
  { catalog, settings }: Context,
  warehouse: Warehouse,
  isWholeService: boolean,
): Promise<void> {
  const { release } = warehouse.data;
  const own = catalog.settings.filter(
    (setting) => setting.isRecorded && (isWholeService || release.sequence === 0 || !NARROWING.includes(setting)),
  );
  const given = Object.fromEntries(own.map((setting) => [setting.name, textToRecord(setting, settings)]));
  // Port 0 names no address.
  if (settings.get(core.port) === 0) given[core.port.name] = undefined;
  const merged = (before: Recorded = {}): string => canonicalJson({ ...before, ...given });
  if (merged(release.settings) === canonicalJson(release.settings ?? {})) return;
  await warehouse.release(async (base) => ({ settings: JSON.parse(merged(base.settings)) }));
}
