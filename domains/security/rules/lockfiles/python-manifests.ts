// pyproject.toml, with the tables of Poetry, uv, PDM and Hatch, and Pipfile.
import { normalizePackageName } from '../../../common/cohort.ts';
import { exactVersion } from '../versions.ts';
import { badLine, type Dependencies, isOwnFolder, isTable, LockfileError, type Place } from './dependencies.ts';
import { badEntry, entriesOf, type Table, textOf } from './json.ts';
import { foreignOrigin } from './python-locks.ts';
import { readEntry } from './requirements.ts';
import { linesWhere, parseToml } from './toml.ts';

type Kind = Omit<Place, 'line'>;

const ASKED: Kind = { isDirect: true };
const FORCED: Kind = { isDirect: false, mayBeUnused: true };

/** Lists of requirements. A `*` is any key. */
const LISTS: Record<string, Kind> = {
  'project.dependencies': ASKED,
  'project.optional-dependencies.*': ASKED,
  'dependency-groups.*': ASKED,
  'tool.uv.dev-dependencies': ASKED,
  'tool.pdm.dev-dependencies.*': ASKED,
  'tool.hatch.envs.*.dependencies': ASKED,
  'tool.hatch.envs.*.extra-dependencies': ASKED,
  'tool.uv.override-dependencies': FORCED,
  'tool.uv.constraint-dependencies': FORCED,
  'tool.uv.build-constraint-dependencies': FORCED,
};
/** Tables from a name to a version, or to a table with one. */
const TABLES: Record<string, Kind> = {
  'tool.poetry.dependencies': ASKED,
  'tool.poetry.dev-dependencies': ASKED,
  'tool.poetry.group.*.dependencies': ASKED,
  'tool.pdm.resolution.overrides': FORCED,
};
const PIPFILE_SETTINGS = ['source', 'requires', 'scripts', 'pipenv'];

function valuesAt(file: Table, path: string): unknown[] {
  const step = (values: unknown[], key: string): unknown[] =>
    values.filter(isTable).flatMap((table) => (key === '*' ? Object.values(table) : key in table ? [table[key]] : []));
  return path.split('.').reduce(step, [file]);
}

const nameIn = (requirement: string): string =>
  normalizePackageName('PyPI', /^\s*[\w.-]*/.exec(requirement)?.[0] ?? '');

/** True if the package is not from an index. */
function readOrigin(name: string, source: Table, found: Dependencies): boolean {
  const origin = source.workspace === true ? '.' : foreignOrigin(source);
  if (origin === undefined) return false;
  if (isOwnFolder(origin)) found.own(name);
  else found.foreign(name, origin);
  return true;
}

/** Where such a source of uv's does not apply, the package comes from the index. */
const isConditional = (source: Table): boolean => ['marker', 'extra', 'group'].some((key) => key in source);

function readTable(table: unknown, kind: Kind, text: string, found: Dependencies): void {
  for (const [name, given] of entriesOf(table, 'dependencies')) {
    if (name === 'python') continue;
    const isKey = (line: string): boolean => line.split('=')[0]?.replace(/["'\s]/g, '') === name;
    found.at({ ...kind, line: () => linesWhere(text, isKey)[0] ?? 1 });
    for (const wanted of [given].flat()) {
      if (isTable(wanted) && readOrigin(name, wanted, found)) continue;
      if (!isTable(wanted) && typeof wanted !== 'string') throw badEntry(name);
      const range = textOf(isTable(wanted) ? wanted.version : wanted);
      const version = range.replace(/^={1,3}\s*/, '');
      if (exactVersion('PyPI', version)) found.pinned(name, version);
      else if (range.includes('/')) found.foreign(name, range);
      else found.unpinned(name, range === '*' ? '' : range);
    }
  }
}

export function readPyproject(text: string, found: Dependencies): void {
  const file = parseToml(text);
  const project = nameIn(textOf(valuesAt(file, 'project.name')[0]));
  const sources = new Map(
    entriesOf(valuesAt(file, 'tool.uv.sources')[0], 'sources').map(([name, source]) => [
      nameIn(name),
      [source].flat().find(isTable),
    ]),
  );
  const read = (requirement: string, kind: Kind): void => {
    const [head, marker] = requirement.split(';');
    const spellings = [...`"'`].map((quote) => `${quote}${head}${marker === undefined ? quote : ';'}`);
    const line = (): number => linesWhere(text, (one) => spellings.some((spelled) => one.includes(spelled)))[0] ?? 1;
    const name = nameIn(requirement);
    const source = sources.get(name);
    found.at({ ...kind, line });
    if (project && name === project) found.own(name);
    else if (!source || !readOrigin(name, source, found) || (isConditional(source) && head?.includes('=='))) {
      const problem = readEntry(requirement.trim(), found);
      if (problem) throw badLine(line(), requirement, problem);
    }
  };
  for (const [path, kind] of Object.entries(LISTS)) {
    for (const list of valuesAt(file, path)) {
      if (!Array.isArray(list)) throw new LockfileError(`has a "${path}" that is not a list`);
      // A table in a group includes another group, which is read anyway.
      for (const requirement of list.filter((one) => !isTable(one))) read(String(requirement), kind);
    }
  }
  // A build tool is not installed with the project, so only a pinned one counts.
  for (const requirement of valuesAt(file, 'build-system.requires').flat()) {
    if (/^[^;]*==[^*]*$/.test(textOf(requirement).slice(0, 300))) read(textOf(requirement), ASKED);
  }
  for (const [path, kind] of Object.entries(TABLES))
    for (const table of valuesAt(file, path)) readTable(table, kind, text, found);
  if (valuesAt(file, 'project.dynamic').flat().includes('dependencies')) readDynamic(file, found);
}

/** Dependencies that `[project]` leaves to the build tool. Poetry's are in its own table, which is read anyway. */
function readDynamic(file: Table, found: Dependencies): void {
  const lists = valuesAt(file, 'tool.setuptools.dynamic.dependencies.file').flat().map(textOf);
  for (const includes of lists) readEntry(`-r ${includes}`, found.at({ line: 1, includes }));
  if (lists.length > 0 || valuesAt(file, 'tool.poetry.dependencies').length > 0) return;
  found
    .at({ line: 1, mayBeUnused: true })
    .skipped('dynamic dependencies', 'the build tool works them out; audit a lockfile');
}

export function readPipfile(text: string, found: Dependencies): void {
  for (const [category, table] of Object.entries(parseToml(text))) {
    if (!PIPFILE_SETTINGS.includes(category)) readTable(table, ASKED, text, found);
  }
}
