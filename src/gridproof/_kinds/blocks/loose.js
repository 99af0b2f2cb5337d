// Laying out the board and its loose blocks, as large as the screen allows.
// Positions are in half cells, so that the gap between two blocks costs little room.

const LARGEST_CELL = 64;

/** Return the four half-size cells of each cell. */
function halves(cells) {
  return cells.flatMap(([row, column]) =>
    [0, 1, 2, 3].map((i) => [2 * row + (i >> 1), 2 * column + (i & 1)]),
  );
}

/** Return a layout within so many half cells, or null if the blocks do not all fit. */
function tryLayout([rows, columns], outlines, [height, width]) {
  if (2 * rows > height || 2 * columns > width) return null;
  const taken = new Uint8Array(height * width);
  function take(cells, [top, left], gap) {
    for (const [row, column] of cells) {
      for (let r = Math.max(0, top + row - gap); r <= Math.min(height - 1, top + row + gap); r++) {
        const middle = r * width + left + column;
        taken.fill(
          1,
          Math.max(r * width, middle - gap),
          Math.min((r + 1) * width, middle + gap + 1),
        );
      }
    }
  }
  const isTall = height / rows > width / columns;
  const board = isTall ? [0, Math.floor(width / 2 - columns)] : [Math.floor(height / 2 - rows), 0];
  const squares = Array.from({ length: rows * columns }, (_, i) => [
    Math.floor(i / columns),
    i % columns,
  ]);
  take(halves(squares), board, 1);
  const starts = new Map();
  let [bottom, right] = [board[0] + 2 * rows, board[1] + 2 * columns];
  for (const outline of [...outlines].sort((a, b) => b.length - a.length)) {
    const cells = halves(outline);
    const [tall, wide] = [0, 1].map((axis) => 1 + Math.max(...cells.map((cell) => cell[axis])));
    const [tops, lefts] = [height - tall + 1, width - wide + 1];
    for (let i = 0; tops > 0 && i < tops * lefts && !starts.has(outline); i++) {
      const [top, left] = isTall
        ? [Math.floor(i / lefts), i % lefts]
        : [i % tops, Math.floor(i / tops)];
      if (cells.some(([row, column]) => taken[(top + row) * width + left + column])) continue;
      starts.set(outline, [top, left]);
      take(cells, [top, left], 1);
      [bottom, right] = [Math.max(bottom, top + tall), Math.max(right, left + wide)];
    }
    if (!starts.has(outline)) return null;
  }
  const corner = [0, 1].map((axis) =>
    Math.min(board[axis], ...[...starts.values()].map((at) => at[axis])),
  );
  const fromBoard = (start) => start.map((half, axis) => (half - board[axis]) / 2);
  return {
    starts: outlines.map((outline) => fromBoard(starts.get(outline))),
    board: board.map((half, axis) => (half - corner[axis]) / 2),
    size: [(bottom - corner[0]) / 2, (right - corner[1]) / 2],
  };
}

/** Return the largest cell that fits, in pixels, and where the board and each block then go. */
export function layOut(size, outlines, height, width) {
  for (let cell = LARGEST_CELL; ; cell *= 0.96) {
    const room = [height, width].map((pixels) => Math.floor((2 * Math.max(40, pixels)) / cell));
    const layout = tryLayout(size, outlines, room);
    if (layout) return { cell, ...layout };
  }
}
