// What each action does to the rows of the table. Nothing here touches the page.
//
// A *row* is { text, clue, picture, form, sentence }. What the user gave always stays. What the page
// filled in belongs to the word, and goes when the word changes:
//   senses      the word's meanings in the clue bank. A clue or sentence from them is a suggestion
//   foundFor    the language and word for which the picture was looked up
//   aside       the suggestions of the word that a swap has made the clue, for the swap back

const SUGGESTED = ["clue", "sentence"];

export const isSuggested = (row, name) =>
  Boolean(row?.senses?.some((sense) => sense[name] === row[name]));

/** Returns a row without what the page filled in. */
function ownPartOf(row) {
  const own = { ...row, senses: undefined, foundFor: undefined };
  for (const name of SUGGESTED) if (isSuggested(row, name)) own[name] = "";
  if (row.foundFor) own.picture = "";
  return own;
}

/** Returns a row in which the user has set one cell. A new word has its notation read afresh. */
export function withCell(row, name, value) {
  if (name === "text") return { ...ownPartOf(row), text: value, form: undefined };
  return { ...row, [name]: value, ...(name === "picture" && value && { foundFor: undefined }) };
}

/** Returns a row that has one of its senses in each cell that the user has not filled. */
export function withSense(row, senses, index) {
  const [own, filled] = [ownPartOf(row), { ...row, senses }];
  for (const name of SUGGESTED) if (!own[name]?.trim()) filled[name] = senses[index][name];
  return filled;
}

/** Returns a row with its word and clue exchanged. One with no clue keeps its word. */
export function swapped(row) {
  const { text, clue, senses, aside } = row;
  if (!clue?.trim()) return row;
  const sentence = isSuggested(row, "sentence") ? row.sentence : "";
  const own = { ...withCell(row, "text", clue), clue: text };
  own.aside = senses && { text, senses, sentence };
  if (aside?.text !== clue) return own;
  return { ...own, senses: aside.senses, sentence: own.sentence || aside.sentence };
}

export const lookUpOf = (work, row) => `${work.options.language ?? ""} ${row.text}`;

/** Returns whether a row's picture has yet to be looked up for its present word and language. */
export const wantsPicture = (work, row) =>
  Boolean(work.findsPictures && row.text.trim()) &&
  (row.foundFor ? row.foundFor !== lookUpOf(work, row) : !row.picture);

function keyOf(row) {
  const { text, clue, picture, sentence } = ownPartOf(row);
  return JSON.stringify([text, clue || "", picture || "", sentence || ""]);
}

/**
 * Returns the rows once their list, which was read as `before`, is read as `after`. Only what
 * differs between the readings changes, so rows that were added, edited or removed stay so.
 */
export function withReading(rows, before, after) {
  const [old, fresh] = [before, after].map((list) => new Set(list.map(keyOf)));
  const isOutdated = (row) => old.has(keyOf(row)) && !fresh.has(keyOf(row));
  const staying = rows.filter((row) => !isOutdated(row));
  const texts = new Set(staying.map((row) => row.text));
  const added = after.filter((row) => !old.has(keyOf(row)) && !texts.has(row.text));
  const place = rows.findIndex(isOutdated);
  return staying.toSpliced(place < 0 ? staying.length : place, 0, ...added);
}
