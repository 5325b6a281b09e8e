// almanac.yaml, parsed so that any value can be traced to its line.
import { relative } from 'node:path';
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { messageOf, UsageError } from '../../schemas/errors.ts';
import { firstProblem } from './first-problem.ts';

export type Place = readonly PropertyKey[];

/** What the parser's own message leaves out. */
const ADVICE: Record<string, string> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put a value that holds ": " in quotes or under `|`.',
};

/** Undoes what copying from a web page or a chat adds, and moves no line. */
function asTyped(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^```(ya?ml)?$/gm, '')
    .replace(/^[ \u00a0]*([^\s'"]+:\u00a0)?/gm, (start) => start.replaceAll('\u00a0', ' '));
}

export class ConfigFile {
  readonly path: string;
  readonly #lines = new LineCounter();
  readonly #document: Document;

  constructor(path: string, text: string) {
    this.path = path;
    const options = { lineCounter: this.#lines, prettyErrors: false, stringKeys: true, merge: true };
    this.#document = parseDocument(asTyped(text), options);
    // As a failed save leaves it. Taken as all defaults, it would take the operator's files down.
    if (text.trim() === '') throw this.#errorOn(1, 'the file is empty. Delete it, or write it again.');
    const [error] = [...this.#document.errors, ...this.#document.warnings];
    if (!error) return;
    const advice = /alias/i.test(error.message) ? 'Put a value that starts with * in quotes.' : ADVICE[error.code];
    throw this.#errorOn(this.#lineAt(error.pos[0]), `${error.message}. ${advice ?? ''}`.trim());
  }

  #lineAt(offset: number | undefined): number {
    return this.#lines.linePos(offset ?? 0).line;
  }

  #errorOn(line: number, message: string): UsageError {
    const near = relative('.', this.path);
    return new UsageError(`${near.startsWith('..') ? this.path : near}:${line}: ${message}`);
  }

  /** The value there, and the line of the last step that exists. */
  #find(place: Place): { node: unknown; line: number } {
    let node: unknown = this.#document.contents;
    let line = 1;
    for (const step of place) {
      const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
      const marker: unknown = isSeq(node) ? node.items[Number(step)] : pair?.key;
      if (!isNode(marker)) return { node: undefined, line };
      line = this.#lineAt(marker.range?.[0]);
      node = pair ? pair.value : marker;
      if (isAlias(node)) node = node.resolve(this.#document);
    }
    return { node, line };
  }

  /** `lineWithin` counts from 1 in a `|` block, whose lines are the file's own. */
  error(place: Place, message: string, lineWithin?: number): UsageError {
    const { node, line } = this.#find(place);
    const isBlock = isScalar(node) && node.type === 'BLOCK_LITERAL';
    const own = isBlock && lineWithin ? this.#lineAt(node.range?.[0]) + lineWithin : line;
    return this.#errorOn(own, place.length > 0 ? `${place.join('.')}: ${message}` : message);
  }

  /** A value as it is typed: YAML would read the postcode 0150 as 150. */
  textAt(place: Place): string | undefined {
    const { node } = this.#find(place);
    return isScalar(node) && node.value !== null ? (node.source ?? String(node.value)) : undefined;
  }

  /** YAML ends an unquoted value at " #", which would silently cut a query or a summary short. */
  isCutByComment(place: Place): boolean {
    const { node } = this.#find(place);
    return isScalar(node) && node.type === 'PLAIN' && /^\S/.test(node.comment ?? '');
  }

  #content(): unknown {
    try {
      return this.#document.toJS() ?? {};
    } catch (error) {
      throw this.error([], messageOf(error));
    }
  }

  read<Value>(schema: z.ZodType<Value>): Value {
    const result = schema.safeParse(this.#content(), { reportInput: true });
    if (result.success) return result.data;
    const { place, message } = firstProblem(schema, result.error);
    throw this.error(place, message);
  }
}
