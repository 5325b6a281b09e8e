// yarn.lock, classic and berry.
import { badLine, type Dependencies, isOwnFolder, isRegistryTarball, splitAtName } from './dependencies.ts';
import { fieldOf, keyOf, type OutlineNode, outlineOf } from './outline.ts';

function readBerry(resolution: string, found: Dependencies): void {
  const [name, target] = splitAtName(resolution);
  // A patched package is also listed as itself.
  const patched = /^patch:.{1,214}?@npm%3A([\w.+-]+)(#|%3A%3A)/.exec(target)?.[1];
  if (patched) found.resolved(name, patched);
  else if (target.startsWith('npm:')) found.resolved(name, target.slice('npm:'.length).split('::')[0] as string);
  else if (target.startsWith('workspace:')) found.own(name);
  else found.foreign(name, target);
}

function readClassic(entry: OutlineNode, found: Dependencies): void {
  const descriptor = (entry.text.slice(0, -1).split(',')[0] as string).replaceAll('"', '');
  const [alias, wanted] = splitAtName(descriptor);
  const [name, range] = wanted.startsWith('npm:') ? splitAtName(wanted.slice('npm:'.length)) : [alias, wanted];
  const version = fieldOf(entry, 'version');
  if (!version) throw badLine(entry.line, entry.text, 'the entry has no version');
  const resolved = fieldOf(entry, 'resolved');
  const isForeign = resolved ? !isRegistryTarball(name, resolved) : /[:/]/.test(range);
  // npm writes a workspace into yarn.lock as a link to its folder.
  if (resolved?.startsWith('file:') && isOwnFolder(resolved.slice('file:'.length))) found.own(name);
  else if (isForeign) found.foreign(name, resolved ?? range);
  else found.pinned(name, version);
}

export function readYarnLock(text: string, found: Dependencies): void {
  const entries = outlineOf(text);
  const isBerry = entries.some((entry) => keyOf(entry) === '__metadata');
  for (const entry of entries) {
    // YAML writes a key of over 1,024 characters as `? key`, with its fields under a line that starts with a colon.
    if (isBerry && (entry.text.startsWith('? ') || keyOf(entry) === '__metadata')) continue;
    const resolution = fieldOf(entry, 'resolution');
    found.at({ line: entry.line });
    if (resolution) readBerry(resolution, found);
    else if (isBerry) throw badLine(entry.line, entry.text, 'expected an entry with a resolution');
    else if (keyOf(entry)) readClassic(entry, found);
    else throw badLine(entry.line, entry.text, 'expected an entry such as "name@^1.0.0":');
  }
}
