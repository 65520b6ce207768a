// A small NDJSON file of which only the latest records matter.
import { appendRecord, readRecords, writeAtomic } from './files.ts';

/** Appends a record. A log that has grown to twice `kept` is first cut back to that many, so that most calls only append. */
export function appendCapped(file: string, record: object, kept: number): void {
  const records = readRecords<object>(file);
  if (records.length >= 2 * kept) {
    const lines = records.slice(-kept).map((earlier) => `${JSON.stringify(earlier)}\n`);
    writeAtomic(file, lines.join(''), { durable: false });
  }
  appendRecord(file, record);
}
