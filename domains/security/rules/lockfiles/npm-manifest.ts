// package.json and pnpm-workspace.yaml: what a project asks for, and the versions that it forces.
import { exactVersion } from '../versions.ts';
import { badLine, type Dependencies, isTable, splitAtName } from './dependencies.ts';
import { badEntry, entriesOf, type LineAt, MAX_NESTING, type Table, textOf } from './json.ts';
import { keyOf, outlineOf, unquote } from './outline.ts';

export const MANIFEST_SECTIONS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];
/** Where npm, Yarn, pnpm and Bun keep overrides and catalogs. */
const FORCING = [
  'overrides',
  'resolutions',
  'pnpm.overrides',
  'catalog',
  'catalogs',
  'workspaces.catalog',
  'workspaces.catalogs',
];
/** No real selector is longer, and the limit bounds the pattern. */
const MAX_SELECTOR_LENGTH = 500;

/** `"x-cjs": "npm:x@1.0.0"` installs x. Yarn also writes `npm:1.0.0`, for the package's own name. */
export function unalias(name: string, target: string): [name: string, target: string] {
  if (!target.startsWith('npm:')) return [name, target];
  const rest = target.slice('npm:'.length);
  return /^([\^~<>=*]|\d+\.)[^@]*$/.test(rest) ? [name, rest] : splitAtName(rest);
}

function readWanted(key: string, wanted: string, found: Dependencies): void {
  const patched = /^patch:.{1,214}?@(?:npm(?:%3A|:))?([\w.+-]+)#/.exec(wanted)?.[1];
  const [name, target] = unalias(key, patched ?? wanted.trim());
  const version = exactVersion('npm', target);
  if (version) found.pinned(name, version);
  else if (target.startsWith('workspace:')) found.own(name);
  else if (target.startsWith('catalog:')) found.unpinned(name, '');
  else if (/[:/]|^\./.test(target)) found.foreign(name, target);
  else found.unpinned(name, target);
}

/** The last package of a selector such as `a@1>@s/b@<2` (pnpm) or `a/@s/b` (Yarn). */
function selectedBy(selector: string): string {
  if (selector.length > MAX_SELECTOR_LENGTH) throw badEntry(selector);
  const steps = (selector.split(/(?<=[^@\s|])>(?!=)/).at(-1) as string).trim().split('/');
  return splitAtName(steps.slice(steps.at(-2)?.startsWith('@') ? -2 : -1).join('/'))[0];
}

function readForced(selector: string, wanted: string, found: Dependencies): void {
  // `$name` repeats a dependency's own version, and `-` removes the package.
  if (!/^(\$|-$|catalog:)/.test(wanted)) readWanted(selectedBy(selector), wanted, found);
}

const sectionAt = (manifest: Table, path: string): unknown =>
  path.split('.').reduce((value: unknown, key) => (isTable(value) ? value[key] : undefined), manifest);

export const isManifest = (file: Table): boolean =>
  [...MANIFEST_SECTIONS, ...FORCING].some((path) => sectionAt(file, path));

export function readManifest(manifest: Table, found: Dependencies, lineAt: LineAt): void {
  if (typeof manifest.name === 'string')
    found.self = { ecosystem: 'npm', name: manifest.name, version: textOf(manifest.version) || null };
  found.hasWorkspaces = 'workspaces' in manifest;
  const seen = new Set<string>();
  for (const section of MANIFEST_SECTIONS) {
    for (const [key, wanted] of entriesOf(manifest[section], section)) {
      if (typeof wanted !== 'string') throw badEntry(key);
      const isPeer = section === 'peerDependencies';
      if (isPeer && seen.has(key)) continue;
      seen.add(key);
      readWanted(key, wanted, found.at({ line: lineAt(section, key), isDirect: true, mayBeUnused: isPeer }));
    }
  }
  const tables = FORCING.map((path) => ({ path: path.split('.'), table: sectionAt(manifest, path) }));
  for (const { path, table } of tables) {
    for (const [key, wanted] of entriesOf(table, path.join('.'))) {
      if (isTable(wanted) && path.length < MAX_NESTING) tables.push({ path: [...path, key], table: wanted });
      else if (typeof wanted !== 'string') throw badEntry(key);
      else {
        found.at({ line: key === '.' ? lineAt(...path) : lineAt(...path, key), isDirect: false, mayBeUnused: true });
        readForced(key === '.' ? (path.at(-1) as string) : key, wanted, found);
      }
    }
  }
}

export function readPnpmWorkspace(text: string, found: Dependencies): void {
  const nodes = outlineOf(text).filter((node) => /^(overrides|catalogs?):/.test(node.text));
  for (const section of nodes) {
    if (!keyOf({ ...section, text: section.text.replace(/\s#.*/, '').trim() }))
      throw badLine(section.line, section.text, 'expected its entries on lines of their own');
    for (const entry of section.children) {
      const [, key, wanted] = /^(.{1,500}?): +(\S.*)$/.exec(entry.text.replace(/\s#.*/, '').trim()) ?? [];
      if (!key || !wanted) nodes.push(entry);
      else
        readForced(unquote(key), unquote(wanted), found.at({ line: entry.line, isDirect: false, mayBeUnused: true }));
    }
  }
}
