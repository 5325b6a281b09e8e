import { UsageError } from '../../../../schemas/index.ts';
import type { RateFile } from '../../contracts/rates.ts';
import { RateHistory } from '../rate-history.ts';
import { BadRow, type Row, rowOf, rowsOf } from './call.ts';
import { CodexLogs } from './codex.ts';
import { FlatRows, hasUsualInput } from './columns.ts';
import { CsvRows } from './csv-rows.ts';
import { JsonDocuments, JsonLines } from './json-rows.ts';
import { eachLine, type LogContent, LogError, type RowReader, type RowSink } from './lines.ts';
import { callOf, modelIn } from './replies.ts';
import { attributesOf, Spans, spanModel, spansIn } from './spans.ts';
import { type CostReport, GROUPINGS, Tally, type TallyOptions } from './tally.ts';

export interface Log {
  name: string;
  /** The text or bytes, whole or in pieces of any size. */
  content: LogContent;
  /** It was found in a folder, and is passed over if it holds no call. */
  isOptional?: boolean;
}

export interface CostOptions extends TallyOptions {
  /** Your deployment names, each with a name that the catalogs know. */
  aliases?: Record<string, string>;
}

/** Tells each row's format by its shape, so one file may mix them. */
class FileSink implements RowSink {
  calls = 0;
  readonly refused: Parameters<RowSink['refuse']>[] = [];
  readonly #file: string;
  readonly #tally: Tally;
  readonly #codex: CodexLogs;
  readonly #spans: Spans;
  readonly #flat = new FlatRows();
  readonly #runsWithMessages = new Set<unknown>();

  constructor(file: string, tally: Tally, codex: CodexLogs, spans: Spans) {
    this.#file = file;
    this.#tally = tally;
    this.#codex = codex;
    this.#spans = spans;
  }

  refuse(line: number, model: string | undefined, reason: string): void {
    if (this.calls > 0) this.#tally.refuse(this.#file, line, model, reason);
    else this.refused.push([line, model, reason]);
  }

  take(row: Row, line: number): void {
    try {
      if (this.#read(row, line)) this.calls++;
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      this.calls++;
      const model = modelIn(row) ?? modelIn(rowOf(row.message ?? row.response)) ?? spanModel(attributesOf(row));
      this.refuse(line, model ?? this.#codex.model, error.message);
    }
  }

  #read(row: Row, line: number): boolean {
    const file = this.#file;
    const { type } = row;
    // Claude Code ends a run with the sum of its messages.
    if (type === 'assistant') this.#runsWithMessages.add(row.session_id);
    else if (type === 'result' && this.#runsWithMessages.has(row.session_id)) return false;
    let call = callOf((hasUsualInput(row) && this.#flat.respelled(row)) || row, file, line, this.#tally);
    if (!call) {
      if (row.payload !== undefined && type !== undefined) return this.#codex.add(row, file, line);
      if (row.attributes !== undefined || row.spanId !== undefined) return this.#spans.add(row, file, line);
      const flat = this.#flat.respelled(row);
      call = flat && callOf(flat, file, line, this.#tally);
    }
    if (call) {
      // Claude Code writes its own error messages as replies.
      if (call.model !== '<synthetic>') this.#tally.add(call);
      return true;
    }
    for (const inner of row.resourceSpans ? spansIn(row) : rowsOf(row.data)) this.take(inner, line);
    const isEvent = row.object === 'chat.completion.chunk' || (row.sessionId ?? row.session_id) !== undefined;
    const model = modelIn(row) ?? (type === undefined ? modelIn(rowOf(row.response)) : undefined);
    if (model && !(isEvent && (type ?? row.object))) this.refuse(line, model, 'it has no usage');
    return false;
  }
}

function readerFor(first: string, name: string, sink: RowSink): RowReader {
  if (/^\s*(\[\s*(\{|\]|$)|\{\s*$)/.test(first)) return new JsonDocuments(sink);
  return /^\s*\{/.test(first) || /\.(jsonl|ndjson)(\.gz)?$/i.test(name) ? new JsonLines(sink) : new CsvRows(sink);
}

async function readLog({ name, content, isOptional }: Log, sink: FileSink, tally: Tally): Promise<void> {
  let reader: RowReader | undefined;
  try {
    await eachLine(content, (text, line) => {
      if (!reader && text.trim()) reader = readerFor(text, name, sink);
      reader?.add(text, line);
    });
    reader?.end();
  } catch (error) {
    if (!(error instanceof LogError)) throw error;
    if (!isOptional || sink.calls > 0) throw new UsageError(`${name}: ${error.message}`);
  }
  if (sink.calls > 0 || !isOptional) for (const refusal of sink.refused) tally.refuse(name, ...refusal);
  if (sink.calls === 0 && (isOptional || sink.refused.length === 0)) {
    tally.note('a file with no usage was passed over', { file: name, line: 1 });
  }
}

/** Prices every call in some logs at the rates of its own day. It makes no request. A `RateHistory` brings its own aliases. */
export async function priceLogs(
  rates: RateFile | RateHistory,
  logs: Iterable<Log> | AsyncIterable<Log>,
  options: CostOptions = {},
): Promise<CostReport> {
  if (!GROUPINGS.includes(options.by ?? 'model')) throw new UsageError(`by must be one of ${GROUPINGS.join(', ')}`);
  const tally = new Tally(rates instanceof RateHistory ? rates : new RateHistory(rates, options.aliases), options);
  const [codex, spans] = [new CodexLogs(tally), new Spans(tally)];
  for await (const log of logs) {
    await readLog(log, new FileSink(log.name, tally, codex, spans), tally);
    codex.endFile();
  }
  codex.end();
  spans.end();
  return tally.report();
}
