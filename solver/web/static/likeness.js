// Tells edited data from new data, by a sample of the earlier rows.

const SAMPLE_SIZE = 40;
/** Fewer rows may be a table that is still being typed. */
export const FEWEST_ROWS = 3;

export const rowsOf = (text = "") => text.split("\n").filter((line) => /\d/.test(line));

export function sampleOf(rows) {
  const step = Math.ceil(rows.length / SAMPLE_SIZE);
  return rows.filter((_, index) => index % step === 0);
}

export function mostlySurvives(sample, rows) {
  const present = new Set(rows);
  return 2 * sample.filter((row) => present.has(row)).length > Math.min(sample.length, present.size);
}
