// CycloneDX and SPDX, as JSON. A package URL (purl) says which registry a component is from.
import type { Ecosystem } from '../../../common/cohort.ts';
import { type Dependencies, isInProject, isTable, LockfileError, shown } from './dependencies.ts';
import { badEntry, type LineAt, MAX_NESTING, type Table, tablesIn, textOf } from './json.ts';

const PURL_TYPES = new Map<string, Ecosystem>([
  ['npm', 'npm'],
  ['pypi', 'PyPI'],
]);

interface Component {
  purl: string;
  name: string;
  version: string;
  group?: string;
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new LockfileError(`has a purl with a bad escape (${shown(text)})`);
  }
}

function readComponent({ purl, name, version, group = '' }: Component, found: Dependencies): void {
  const [, type, path = '', qualifiers] = /^pkg:\/*([\w.+-]+)\/([^?#]+)(?:\?([^#]*))?/i.exec(purl) ?? [];
  const label = [group, name].filter(Boolean).join('/') || purl;
  const ecosystem = PURL_TYPES.get(type?.toLowerCase() ?? '');
  if (!ecosystem) {
    found.uncover(
      label,
      type ? `this ecosystem is not covered (${shown(type)})` : 'it has no package URL, so its registry is not known',
    );
    return;
  }

  // An unescaped scope starts with an `@` too.
  const at = path.lastIndexOf('@');
  const own = decoded(at > 0 ? path.slice(0, at) : path);
  const full = ecosystem === 'npm' && group.startsWith('@') && !own.includes('/') ? `${group}/${own}` : own;
  const scoped = full.includes('/') && !full.startsWith('@') ? `@${full}` : full;
  const pin = (at > 0 && decoded(path.slice(at + 1))) || version;
  const repository = new URLSearchParams(qualifiers).get('vcs_url');
  found.from(ecosystem);
  // Some tools add the source repository to registry packages too; only an install from git names a commit.
  if (repository && /[#@][0-9a-f]{7,40}$/.test(repository)) found.foreign(scoped, repository);
  else if (/^[\^~<>=]/.test(pin)) found.unpinned(scoped, pin);
  else found.resolved(scoped, pin);
}

/** Some tools for npm give each component's folder, and that of a workspace is outside node_modules. */
const isWorkspace = (folder: unknown): boolean =>
  typeof folder === 'string' && isInProject(folder) && !folder.includes('node_modules');

export function readCycloneDx(bom: Table, found: Dependencies, lineAt: LineAt): void {
  const subject = isTable(bom.metadata) && isTable(bom.metadata.component) ? bom.metadata.component : {};
  const asked = tablesIn(bom.dependencies, 'dependencies').find(({ ref }) => ref === subject['bom-ref'])?.dependsOn;
  const direct = Array.isArray(asked) ? new Set(asked) : undefined;
  const parents: { table: Table; path: (string | number)[] }[] = [
    { table: bom, path: [] },
    { table: subject, path: ['metadata', 'component'] },
  ];
  for (const parent of parents) {
    for (const [index, table] of tablesIn(parent.table.components, 'components').entries()) {
      const path = [...parent.path, 'components', index];
      const [purl, name, version, group] = [
        textOf(table.purl),
        textOf(table.name),
        textOf(table.version),
        textOf(table.group),
      ];
      if (path.length > MAX_NESTING) throw badEntry(name);
      parents.push({ table, path });
      const folder = tablesIn(table.properties, 'properties').find((one) => one.name === 'cdx:npm:package:path')?.value;
      found.at({ line: lineAt(...path), isDirect: direct?.has(table['bom-ref']) });
      if (isWorkspace(folder)) found.from('npm').own(name);
      else if (purl || table.type !== 'file') readComponent({ purl, name, version, group }, found);
    }
  }
}

export function readSpdx(document: Table, found: Dependencies, lineAt: LineAt): void {
  const links = tablesIn(document.relationships, 'relationships').map((link) => {
    const type = textOf(link.relationshipType);
    const ends = [link.spdxElementId, link.relatedSpdxElement].map(textOf);
    const [from, to] = /_(OF|BY|FOR)$/.test(type) ? ends.reverse() : ends;
    return { type, from, to };
  });
  const described = new Set([
    ...[document.documentDescribes ?? []].flat().map(textOf),
    ...links.filter(({ type }) => type.startsWith('DESCRIBE')).map(({ to }) => to),
  ]);
  const packages = tablesIn(document.packages, 'packages');
  // One described package among others is the project itself.
  const [project] = described.size === 1 && packages.length > 1 ? described : [];
  const direct = new Set(
    links.filter(({ type, from }) => from === project && /DEPEND|PREREQ/.test(type)).map(({ to }) => to),
  );
  for (const [index, table] of packages.entries()) {
    const references = tablesIn(table.externalRefs, 'externalRefs');
    const purl = textOf(references.find(({ referenceType }) => referenceType === 'purl')?.referenceLocator);
    const name = textOf(table.name);
    found.at({
      line: lineAt('packages', index),
      isDirect: direct.size > 0 ? direct.has(textOf(table.SPDXID)) : undefined,
    });
    if (project && textOf(table.SPDXID) === project) found.own(name);
    else readComponent({ purl, name, version: textOf(table.versionInfo).replace('NOASSERTION', '') }, found);
  }
}
