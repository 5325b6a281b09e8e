// What the end of a CSV file says about the rest of it.
import { bytesAt } from './text-file.ts';

const END_BYTES = 16 * 1024;
const TOTAL_WORDS = [
  'totals?|totale|totaal|totalt|grand total|total général|total general|total geral',
  'sum|summe|summa|suma|somme',
  'gesamt|gesamtsumme|gesamtergebnis|insgesamt',
  'razem|celkem|итого|合計|合计',
].join('|');
/** The word is the whole of the row's first cell that holds anything. */
const TOTALS_ROW = new RegExp(String.raw`^[\s",;|]*(${TOTAL_WORDS}) ?:?[ "]*[\t,;|].*\d`, 'iu');

export interface FileEnd {
  /** Its last line has no line break, as a file that is cut short has none. */
  hasOpenEnd: boolean;
  /** The label of a last row that looks like a spreadsheet's totals. */
  totals?: string;
}

export async function endOf(file: string): Promise<FileEnd> {
  const lines = (await bytesAt(file, -END_BYTES, END_BYTES)).toString().split(/[\r\n]/);
  const lastRow = lines.findLast((line) => /[^\s",;|]/.test(line)) ?? '';
  return { hasOpenEnd: lines.at(-1) !== '', totals: TOTALS_ROW.exec(lastRow)?.[1] };
}
